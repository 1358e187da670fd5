/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PB_TYPE_CODE_VIEW (pb_code_view_get_type ())

/* Monospaced text under a title, with a Copy button that takes all of it. */
G_DECLARE_FINAL_TYPE (PbCodeView, pb_code_view, PB, CODE_VIEW, GtkBox)

/* With @is_data, lines wrap and long text starts folded. Otherwise lines scroll sideways. */
GtkWidget *pb_code_view_new (gboolean is_data);
/* The @title of code is its language, and may be empty. Data is highlighted if it is formatted
 * JSON. */
void pb_code_view_set (PbCodeView *self, const char *title, const char *text);
GtkTextView *pb_code_view_get_text_view (PbCodeView *self);

G_END_DECLS
