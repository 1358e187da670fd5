/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PB_ROW_CALL_KIND "call"
#define PB_ROW_ATTACHMENT_KIND "attachment"

/* The stored words, in the order of their enumerations. Each list ends with NULL. */
extern const char *const pb_row_roles[];
extern const char *const pb_row_states[];
extern const char *const pb_row_text_kinds[];
extern const char *const pb_row_statuses[];

G_END_DECLS
