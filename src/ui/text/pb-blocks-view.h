/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows the blocks of a tool's @result in order, its text under @title. A link activates
 * `offers.open-link` with @server_id (nullable). */
GtkWidget *pb_blocks_view_new (const char *title, GBytes *result, const char *server_id);
/* Shows @text under @title, and JSON indented. */
GtkWidget *pb_blocks_view_new_text (const char *title, const char *text);

G_END_DECLS
