/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PB_TYPE_FITTING_SCROLLER (pb_fitting_scroller_get_type ())
G_DECLARE_FINAL_TYPE (PbFittingScroller, pb_fitting_scroller, PB, FITTING_SCROLLER, GtkWidget)

/* As tall as @content is at the given width, and scrolls past @max_height. A scrolled window's own
 * natural height leaves out the lines into which text and buttons wrap. */
GtkWidget *pb_fitting_scroller_new (GtkWidget *content, int max_height);

G_END_DECLS
