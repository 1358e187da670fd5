/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-row-window.h"

#define GAP 12
#define KEPT_ROWS 40
#define KEPT_ROWS_WITH_FOCUS 120

static GtkWidget *
create_row (PbRowWindow *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (self->model, position);

  return self->create_row (item, self->user_data);
}

/* Left to GTK, the focus would go to the first control of the window. */
static void
drop_row (PbRowWindow *self, GtkWidget *row)
{
  if (row == gtk_widget_get_focus_child (self->parent) && gtk_widget_get_mapped (row))
    gtk_widget_activate_action (self->parent, "chat.focus-composer", NULL);
  gtk_widget_unparent (row);
}

static gboolean
drop_if_far (PbRowWindow *self, GtkWidget *row, double *room)
{
  guint kept = row == gtk_widget_get_focus_child (self->parent) ? KEPT_ROWS_WITH_FOCUS : KEPT_ROWS;

  if (self->end - self->first <= kept || (*room -= pb_row_window_measure (self, row)) < 0)
    return FALSE;

  drop_row (self, row);
  return TRUE;
}

GtkWidget *
pb_row_window_get (const PbRowWindow *self, guint position)
{
  GtkWidget *row = gtk_widget_get_first_child (self->parent);

  if (position < self->first || position >= self->end)
    return NULL;

  for (guint i = self->first; i < position; i++)
    row = gtk_widget_get_next_sibling (row);
  return row;
}

int
pb_row_window_measure (const PbRowWindow *self, GtkWidget *row)
{
  int width, height;

  if (!gtk_widget_should_layout (row))
    return 0;

  gtk_widget_measure (row, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL,
                      MAX (width, gtk_widget_get_width (self->parent)), NULL, &height, NULL, NULL);
  return height + GAP;
}

int
pb_row_window_get_y (const PbRowWindow *self, guint position)
{
  GtkWidget *row = gtk_widget_get_first_child (self->parent);
  int y = 0;

  for (guint i = self->first; i < MIN (position, self->end); i++)
    {
      y += pb_row_window_measure (self, row);
      row = gtk_widget_get_next_sibling (row);
    }
  return y;
}

void
pb_row_window_allocate (const PbRowWindow *self, int y)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->parent); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      int height = pb_row_window_measure (self, row);

      if (height > 0)
        gtk_widget_size_allocate (
            row, &(GtkAllocation){ 0, y, gtk_widget_get_width (self->parent), height - GAP }, -1);
      y += height;
    }
}

void
pb_row_window_remove_from (PbRowWindow *self, guint position)
{
  for (; self->end > MAX (position, self->first); self->end--)
    drop_row (self, gtk_widget_get_last_child (self->parent));
}

void
pb_row_window_move_to (PbRowWindow *self, guint position)
{
  if (pb_row_window_get (self, position) != NULL)
    return;

  pb_row_window_remove_from (self, 0);
  self->first = self->end = position;
  pb_row_window_grow_down (self, 1);
}

gboolean
pb_row_window_grow_up (PbRowWindow *self, guint count)
{
  guint first = self->first;

  while (count > 0 && self->first > 0)
    {
      GtkWidget *row = create_row (self, --self->first);

      gtk_widget_insert_after (row, self->parent, NULL);
      count -= gtk_widget_get_visible (row);
    }
  return self->first < first;
}

gboolean
pb_row_window_grow_down (PbRowWindow *self, guint count)
{
  guint end = self->end;

  while (count > 0 && self->end < g_list_model_get_n_items (self->model))
    {
      GtkWidget *row = create_row (self, self->end++);

      gtk_widget_insert_before (row, self->parent, NULL);
      count -= gtk_widget_get_visible (row);
    }
  return self->end > end;
}

void
pb_row_window_trim (PbRowWindow *self, double above, double below)
{
  while (drop_if_far (self, gtk_widget_get_first_child (self->parent), &above))
    self->first++;
  while (drop_if_far (self, gtk_widget_get_last_child (self->parent), &below))
    self->end--;
}
