/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A row that leads to another page by @action, whose parameter is @target. The text is plain. */
GtkWidget *
pb_link_row_new (const char *title, const char *subtitle, const char *action, GVariant *target);

G_END_DECLS
