/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/text/pb-markdown.h"

G_BEGIN_DECLS

#define PB_TYPE_PROSE_VIEW (pb_prose_view_get_type ())

/* Styled, selectable text with links. Both constructors return the PbTextSlice around it. */
G_DECLARE_FINAL_TYPE (PbProseView, pb_prose_view, PB, PROSE_VIEW, GtkTextView)

GtkWidget *pb_prose_view_new (void);
/* For text of any length, which a wrapping label takes quadratic time to measure. */
GtkWidget *pb_prose_view_new_plain (const char *name, const char *text);
/* Keeps a reference to @runs. Only what differs from the previous ones is laid out again. Returns
 * FALSE if @deadline came first; the next call goes on from there. */
gboolean pb_prose_view_set_runs (PbProseView *self, GPtrArray *runs, gint64 deadline);

G_END_DECLS
