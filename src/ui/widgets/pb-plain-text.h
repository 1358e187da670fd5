/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* As much of @text as a text view can lay out without stalling, and JSON indented if @is_json. Any
 * thread may call it. */
char *pb_plain_text_prepare (const char *text, gboolean is_json, gboolean *is_cut);
/* A scrolling, read-only view of what pb_plain_text_prepare() gave. */
GtkWidget *pb_plain_text_view_new (const char *text, const char *name);

/* Puts the cursor in the first line that has a letter. Any other line would take the keyboard's
 * direction, which mirrors a lone brace under a Hebrew or Arabic layout. */
void pb_plain_text_park_cursor (GtkTextBuffer *buffer);

G_END_DECLS
