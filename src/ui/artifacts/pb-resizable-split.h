/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PB_TYPE_RESIZABLE_SPLIT (pb_resizable_split_get_type ())

/**
 * PbResizableSplit:
 *
 * Content, and at its end a side that gets the `share` of the width which the user chooses. The
 * side takes the content's place where both do not fit, which GtkPaned cannot do; the read-only
 * `covered` says so.
 */
G_DECLARE_FINAL_TYPE (PbResizableSplit, pb_resizable_split, PB, RESIZABLE_SPLIT, GtkWidget)

/* The side starts hidden. @handle_name is for screen readers. */
GtkWidget *pb_resizable_split_new (GtkWidget *content, GtkWidget *side, const char *handle_name);
/* With @alone the side covers the content at any width. */
void pb_resizable_split_show_side (PbResizableSplit *self, gboolean show, gboolean alone);
gboolean pb_resizable_split_has_room (PbResizableSplit *self);
gboolean pb_resizable_split_get_covered (PbResizableSplit *self);

G_END_DECLS
