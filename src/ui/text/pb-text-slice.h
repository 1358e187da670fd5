/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PB_TYPE_TEXT_SLICE (pb_text_slice_get_type ())

/**
 * PbTextSlice:
 *
 * It is as tall as all the text of a GtkTextView, but gives that view only the part near what is in
 * sight. So a frame costs the same however long the text is. Without wrapping, it is also as wide
 * as the longest line.
 */
G_DECLARE_FINAL_TYPE (PbTextSlice, pb_text_slice, PB, TEXT_SLICE, GtkWidget)

GtkWidget *pb_text_slice_new (GtkWidget *view);
GtkTextView *pb_text_slice_get_view (PbTextSlice *self);

G_END_DECLS
