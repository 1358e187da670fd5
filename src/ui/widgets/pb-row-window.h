/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef GtkWidget *(*PbCreateRowFunc) (gpointer item, gpointer user_data);

/* The rows that exist for a stretch of a list model. They are the children of @parent. */
typedef struct
{
  GtkWidget *parent;
  GListModel *model;
  PbCreateRowFunc create_row;
  gpointer user_data;
  guint first;
  guint end; /* the position after the last row */
} PbRowWindow;

/* NULL if that item has no row. */
GtkWidget *pb_row_window_get (const PbRowWindow *self, guint position);
/* With the gap below it. A hidden row has none. */
int pb_row_window_measure (const PbRowWindow *self, GtkWidget *row);
/* The height of the rows before @position. */
int pb_row_window_get_y (const PbRowWindow *self, guint position);

/* Lays the rows out, the first one at @y. */
void pb_row_window_allocate (const PbRowWindow *self, int y);

void pb_row_window_remove_from (PbRowWindow *self, guint position);
/* Starts anew with the row at @position, unless that exists. */
void pb_row_window_move_to (PbRowWindow *self, guint position);
/* Both add up to @count visible rows, and say whether there were any to add. */
gboolean pb_row_window_grow_up (PbRowWindow *self, guint count);
gboolean pb_row_window_grow_down (PbRowWindow *self, guint count);
/* Drops rows from either end, of no more than these heights, while there are many. */
void pb_row_window_trim (PbRowWindow *self, double above, double below);

G_END_DECLS
