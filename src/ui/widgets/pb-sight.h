/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* What of a tall widget its scrolled window shows, so that the rest need not be laid out. */

/* In the widget's own coordinates. It may lie outside the widget. */
typedef struct
{
  int top;
  int bottom;
} PbSight;

typedef void (*PbSightFunc) (GtkWidget *widget, PbSight sight);

/* Calls @func after each layout while @widget is mapped. If it asks for another layout, that is
 * done before the frame is painted. */
void pb_sight_watch (GtkWidget *widget, PbSightFunc func);
/* Draws only the children that reach into @sight. */
void pb_sight_snapshot_children (GtkWidget *widget, GtkSnapshot *snapshot, PbSight sight);
/* Scrolls just enough that this part of @widget shows. */
void pb_sight_show (GtkWidget *widget, PbSight part);

G_END_DECLS
