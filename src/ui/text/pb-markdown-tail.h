/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A reply that is still arriving, as it is best shown now: open spans are closed, and what could
 * yet turn into something else is held back. */
char *pb_markdown_tail_mend (const char *text);

G_END_DECLS
