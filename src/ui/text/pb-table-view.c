/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-table-view.h"

#include "base/pb-text.h"
#include "ui/text/pb-cell-view.h"
#include "ui/text/pb-phrase.h"
#include "ui/widgets/pb-sight.h"

/* Narrower cells do not wrap, so that a narrow window scrolls the table and does not crush it. */
#define MIN_WRAPPED_WIDTH 180
/* A table with no more cells has all of them all the time. */
#define MAX_WHOLE_CELLS 120
#define RESERVE 100
#define GUESSED_HEIGHT 32

struct _PbTableView
{
  AdwBin parent_instance;

  GtkWidget *grid;
  GPtrArray *cells;
  GPtrArray *views; /* for each cell: its widget, or NULL */
  GArray *heights;  /* int, for each row: as last measured, or else a guess */
  GArray *columns;  /* GtkRequestedSize: what the cells seen so far need */
  guint first;      /* The header and the rows from this one up to @end have widgets. */
  guint end;

  char *phrase;
  guint current_cell;
  int current_match;
};

G_DEFINE_FINAL_TYPE (PbTableView, pb_table_view, ADW_TYPE_BIN)

static PbTableView *
get_owner (GtkWidget *grid)
{
  return PB_TABLE_VIEW (gtk_widget_get_ancestor (grid, PB_TYPE_TABLE_VIEW));
}

static int *
get_height (PbTableView *self, guint row)
{
  return &g_array_index (self->heights, int, row);
}

static int
get_y (PbTableView *self, guint row)
{
  int y = 0;

  for (guint i = 0; i < row; i++)
    y += *get_height (self, i);
  return y;
}

static guint
find_row (PbTableView *self, int y)
{
  guint row = 0;

  while (row < self->heights->len && (y -= *get_height (self, row)) >= 0)
    row++;
  return row;
}

static void
drop_view (gpointer view)
{
  if (view != NULL)
    gtk_widget_unparent (view);
}

static void
update_views (PbTableView *self)
{
  GtkWidget *previous = NULL;

  for (guint i = 0; i < self->views->len && self->columns->len > 0; i++)
    {
      guint row = i / self->columns->len;

      if (row > 0 && (row < self->first || row >= self->end))
        {
          g_clear_pointer (&self->views->pdata[i], drop_view);
          continue;
        }

      if (self->views->pdata[i] == NULL)
        gtk_widget_insert_after (self->views->pdata[i] = pb_cell_view_new (row == 0), self->grid,
                                 previous);
      previous = self->views->pdata[i];
      pb_cell_view_set (PB_CELL_VIEW (previous), self->cells->pdata[i]);
      pb_cell_view_mark (PB_CELL_VIEW (previous), self->phrase,
                         i == self->current_cell ? self->current_match : -1);
    }
}

/* Returns the least width of the table. The columns of a long one never shrink, so that scrolling
 * does not sway them.
 */
static int
measure_columns (PbTableView *self)
{
  int width = 0;

  if (self->columns->len == 0)
    return 0;

  if (self->cells->len <= MAX_WHOLE_CELLS)
    memset (self->columns->data, 0, self->columns->len * sizeof (GtkRequestedSize));
  for (guint i = 0; i < self->views->len; i++)
    if (self->views->pdata[i] != NULL)
      {
        GtkRequestedSize *column =
            &g_array_index (self->columns, GtkRequestedSize, i % self->columns->len);
        int minimum, natural;

        gtk_widget_measure (self->views->pdata[i], GTK_ORIENTATION_HORIZONTAL, -1, &minimum,
                            &natural, NULL, NULL);
        minimum = MAX (minimum, MIN (natural, MIN_WRAPPED_WIDTH));
        column->minimum_size = MAX (column->minimum_size, minimum);
        column->natural_size = MAX (column->natural_size, natural);
      }
  for (guint i = 0; i < self->columns->len; i++)
    width += g_array_index (self->columns, GtkRequestedSize, i).minimum_size;
  return width;
}

/* Updates the heights of the rows, and returns the columns' widths as their `minimum_size`. */
static GtkRequestedSize *
measure_rows (PbTableView *self, int width)
{
  guint n_columns = self->columns->len;
  int extra = width - measure_columns (self);
  GtkRequestedSize *columns = g_memdup2 (self->columns->data, n_columns * sizeof *columns);

  extra = gtk_distribute_natural_allocation (MAX (extra, 0), n_columns, columns);
  for (guint i = 0; i < n_columns; i++)
    columns[i].minimum_size += (extra + i) / n_columns;

  for (guint i = 0; i < self->views->len && n_columns > 0; i++)
    if (self->views->pdata[i] != NULL)
      {
        int *row = get_height (self, i / n_columns), height;

        gtk_widget_measure (self->views->pdata[i], GTK_ORIENTATION_VERTICAL,
                            columns[i % n_columns].minimum_size, NULL, &height, NULL, NULL);
        *row = MAX (i % n_columns > 0 ? *row : 0, height);
      }
  return columns;
}

/* A scrolled window does not ask for the height at a given width, so this goes by the last one. */
static void
measure (GtkWidget *grid,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  PbTableView *self = get_owner (grid);

  if (orientation == GTK_ORIENTATION_VERTICAL)
    g_free (measure_rows (self, gtk_widget_get_width (grid)));
  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? get_y (self, self->heights->len)
                                                                : measure_columns (self);
}

static void
allocate (GtkWidget *grid, int width, int height, int baseline)
{
  PbTableView *self = get_owner (grid);
  g_autofree GtkRequestedSize *columns = measure_rows (self, width);
  gboolean is_rtl = gtk_widget_get_direction (grid) == GTK_TEXT_DIR_RTL;

  for (guint row = 0, i = 0, y = 0; row < self->heights->len; y += *get_height (self, row++))
    for (guint column = 0, x = 0; column < self->columns->len;
         x += columns[column++].minimum_size, i++)
      if (self->views->pdata[i] != NULL)
        gtk_widget_size_allocate (
            self->views->pdata[i],
            &(GtkAllocation){ is_rtl ? width - x - columns[column].minimum_size : x, y,
                              columns[column].minimum_size, *get_height (self, row) },
            -1);
}

static void
laid_out_cb (GtkWidget *grid, PbSight sight)
{
  PbTableView *self = get_owner (grid);
  guint first = find_row (self, sight.top - RESERVE);
  guint end = sight.bottom + RESERVE > 0 ? find_row (self, sight.bottom + RESERVE) + 1 : 0;

  if (self->cells->len > MAX_WHOLE_CELLS && (first != self->first || end != self->end))
    {
      self->first = first;
      self->end = end;
      update_views (self);
    }
  if (get_y (self, self->heights->len) != gtk_widget_get_height (grid))
    gtk_widget_queue_resize (grid);
}

static int
locate_current (GtkWidget *widget)
{
  PbTableView *self = PB_TABLE_VIEW (widget);

  return self->current_cell < self->cells->len
             ? get_y (self, self->current_cell / self->columns->len)
             : 0;
}

static void
scroll_to_column (PbTableView *self, guint column)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (self)));
  graphene_rect_t header;

  if (gtk_widget_compute_bounds (self->views->pdata[column], self->grid, &header))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_hadjustment (scroller), header.origin.x,
                               header.origin.x + header.size.width);
}

static void
pb_table_view_dispose (GObject *object)
{
  PbTableView *self = PB_TABLE_VIEW (object);

  g_clear_pointer (&self->views, g_ptr_array_unref);
  g_clear_pointer (&self->cells, g_ptr_array_unref);
  g_clear_pointer (&self->heights, g_array_unref);
  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_pointer (&self->phrase, g_free);

  G_OBJECT_CLASS (pb_table_view_parent_class)->dispose (object);
}

static void
pb_table_view_class_init (PbTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pb_table_view_dispose;
}

static void
pb_table_view_init (PbTableView *self)
{
  self->cells = g_ptr_array_new ();
  self->views = g_ptr_array_new_with_free_func (drop_view);
  self->heights = g_array_new (FALSE, FALSE, sizeof (int));
  self->columns = g_array_new (FALSE, TRUE, sizeof (GtkRequestedSize));
  self->current_cell = G_MAXUINT;
  self->grid = adw_bin_new ();
  gtk_widget_set_layout_manager (self->grid, gtk_custom_layout_new (NULL, measure, allocate));
  pb_sight_watch (self->grid, laid_out_cb);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy",
                                                   GTK_POLICY_NEVER, "child", self->grid, NULL));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "table-view");
}

GtkWidget *
pb_table_view_new (void)
{
  return g_object_new (PB_TYPE_TABLE_VIEW, NULL);
}

void
pb_table_view_set (PbTableView *self, const PbTextBlock *table)
{
  guint n_rows = table->n_columns > 0 ? table->cells->len / table->n_columns : 0;

  if (table->n_columns != self->columns->len)
    {
      g_ptr_array_set_size (self->views, 0);
      g_array_set_size (g_array_set_size (self->columns, 0), table->n_columns);
    }
  if (n_rows != self->heights->len)
    gtk_widget_queue_resize (self->grid);
  while (self->heights->len < n_rows)
    g_array_append_vals (self->heights,
                         &(int){ self->heights->len > 1 ? *get_height (self, self->heights->len - 1)
                                                        : GUESSED_HEIGHT },
                         1);
  g_array_set_size (self->heights, n_rows);
  g_ptr_array_set_size (self->views, n_rows * table->n_columns);

  g_ptr_array_unref (self->cells);
  self->cells = g_ptr_array_ref (table->cells);
  if (self->cells->len <= MAX_WHOLE_CELLS)
    {
      self->first = 0;
      self->end = n_rows;
    }
  update_views (self);
}

void
pb_table_view_mark (PbTableView *self, PbMarks *marks)
{
  pb_text_set (&self->phrase, marks->phrase);
  self->current_cell = G_MAXUINT;
  for (guint i = 0; i < self->views->len; i++)
    {
      guint count =
          pb_phrase_count_in_runs (marks->phrase, ((PbCell *) self->cells->pdata[i])->runs);
      int current = pb_marks_pass (marks, count, GTK_WIDGET (self), locate_current);

      if (current < 0)
        continue;

      self->current_cell = i;
      self->current_match = current;
      scroll_to_column (self, i % self->columns->len);
    }
  update_views (self);
}
