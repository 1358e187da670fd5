/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-row-list.h"

#include <math.h>

#include "ui/widgets/pb-sight.h"

#define MARGIN 18
#define END_TOLERANCE 8
/* What a row that does not exist counts for in the scroll bar. */
#define GUESSED_HEIGHT 120
#define ROWS_AT_ONCE 8
#define ROWS_AHEAD 2
#define MAX_PAGES_BEHIND 20

struct _PbRowList
{
  GtkWidget parent_instance;

  PbRowWindow rows;
  GtkAdjustment *adjustment;

  /* Unless it follows the end, the view starts @offset below the top of the row at @anchor. */
  gboolean following;
  guint anchor;
  double offset;
  GtkWidget *kept_in_sight; /* weak */
  GtkWidget *revealed;      /* weak */
  PbLocateFunc locate;

  double value; /* of the adjustment, as last seen */
  gboolean at_end;
  gboolean allocating;
  guint fill_id;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (PbRowList,
                               pb_row_list,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_AT_END = 1,
  PROP_VADJUSTMENT,
  PROP_HADJUSTMENT,
  PROP_VSCROLL_POLICY,
  PROP_HSCROLL_POLICY,
};

static guint
count_items (PbRowList *self)
{
  return g_list_model_get_n_items (self->rows.model);
}

static int
get_page (PbRowList *self)
{
  return gtk_widget_get_height (GTK_WIDGET (self));
}

static int
get_total (PbRowList *self)
{
  return pb_row_window_get_y (&self->rows, self->rows.end);
}

/* Where the view starts, below the top of the first row that exists. */
static double
get_top (PbRowList *self)
{
  return pb_row_window_get_y (&self->rows, self->anchor) + self->offset;
}

static void
set_top (PbRowList *self, double top)
{
  GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self));

  for (self->anchor = self->rows.first; self->anchor + 1 < self->rows.end &&
                                        pb_row_window_measure (&self->rows, row) <= MAX (top, 0);
       self->anchor++, row = gtk_widget_get_next_sibling (row))
    top -= pb_row_window_measure (&self->rows, row);
  self->offset = top;
}

static void
move_rows (PbRowList *self)
{
  guint position = self->following ? MAX (count_items (self), 1) - 1 : self->anchor;

  if (pb_row_window_get (&self->rows, position) != NULL)
    return;

  pb_row_window_move_to (&self->rows, position);
  pb_row_window_grow_down (&self->rows, ROWS_AT_ONCE);
  pb_row_window_grow_up (&self->rows, self->following ? ROWS_AT_ONCE : ROWS_AHEAD);
  if (self->following)
    self->anchor = self->rows.first;
}

/* A few rows a frame, until there are two pages of them on either side of the view. */
static gboolean
fill_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  PbRowList *self = PB_ROW_LIST (widget);
  int page = get_page (self);
  double above = get_top (self), below = get_total (self) - above - page;

  self->fill_id = 0;
  if (pb_row_window_get (&self->rows, self->following ? count_items (self) - 1 : self->anchor) ==
      NULL)
    move_rows (self);
  else
    {
      pb_row_window_trim (&self->rows, above - 3 * page, self->following ? 0 : below - 3 * page);
      if (above < 2 * page)
        pb_row_window_grow_up (&self->rows, above < 0 ? ROWS_AT_ONCE : ROWS_AHEAD);
      if (below < 2 * page)
        pb_row_window_grow_down (&self->rows, below < 0 ? ROWS_AT_ONCE : ROWS_AHEAD);
    }
  gtk_widget_queue_allocate (widget);
  return G_SOURCE_REMOVE;
}

static void
queue_fill (PbRowList *self)
{
  if (self->fill_id == 0)
    self->fill_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), fill_cb, NULL, NULL);
}

static void
release_targets (PbRowList *self)
{
  g_clear_weak_pointer (&self->kept_in_sight);
  g_clear_weak_pointer (&self->revealed);
}

/* Goes to the item that has the place of @value in the scroll bar. */
static void
jump (PbRowList *self, double value, double end, gboolean goes_down)
{
  guint last = MAX (count_items (self), 1) - 1;

  self->anchor = (guint) (value / MAX (end, 1) * last);
  if (value > 0)
    self->anchor = goes_down ? MIN (MAX (self->anchor, self->rows.end), last)
                             : MIN (self->anchor, MAX (self->rows.first, 1) - 1);
  self->offset = -MARGIN;
}

static void
scrolled_cb (PbRowList *self)
{
  int page = get_page (self);
  double value = gtk_adjustment_get_value (self->adjustment);
  double end = gtk_adjustment_get_upper (self->adjustment) - page;
  double step = value - self->value, top, reach;

  self->value = value;
  if (self->allocating)
    return;

  release_targets (self);
  self->following = end - value < (step < 0 ? 1 : END_TOLERANCE);
  top = get_top (self) + step;
  /* Rows catch up with the wheel and the keys, but not with a drag of the scroll bar. */
  reach = ABS (step) <= page ? MAX_PAGES_BEHIND * page : page;
  if (value > 0 && pb_row_window_get (&self->rows, self->anchor) != NULL && top > -reach &&
      top < get_total (self) + reach)
    set_top (self, top);
  else
    jump (self, value, end, step > 0);
  queue_fill (self);
}

static void
items_changed_cb (PbRowList *self, guint position, guint removed)
{
  gboolean reached_end = position <= self->rows.end && position >= self->rows.first;

  pb_row_window_remove_from (&self->rows, position);
  if (self->anchor > position || self->anchor >= count_items (self))
    self->following = TRUE;
  if (reached_end)
    pb_row_window_grow_down (&self->rows, ROWS_AT_ONCE);
  move_rows (self);
  queue_fill (self);
}

static void
focus_changed_cb (PbRowList *self, GParamSpec *pspec, GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  /* The keyboard needs to see its focus; a click into a tall reply must not move the view. */
  if (focus != NULL && gtk_window_get_focus_visible (window) &&
      (gtk_widget_get_state_flags (focus) & GTK_STATE_FLAG_ACTIVE) == 0 &&
      gtk_widget_get_native (focus) == GTK_NATIVE (window) &&
      gtk_widget_is_ancestor (focus, GTK_WIDGET (self)) && gtk_widget_get_height (focus) > 0)
    pb_sight_show (focus,
                   (PbSight){ -END_TOLERANCE, gtk_widget_get_height (focus) + END_TOLERANCE });
}

static gboolean
find_target (PbRowList *self, GtkWidget *target, double *y)
{
  graphene_point_t point;

  if (target == NULL || !gtk_widget_is_ancestor (target, GTK_WIDGET (self)))
    return FALSE;

  pb_row_window_allocate (&self->rows, 0);
  if (!gtk_widget_compute_point (target, GTK_WIDGET (self), &GRAPHENE_POINT_INIT (0, 0), &point))
    return FALSE;

  *y = point.y;
  return TRUE;
}

static double
choose_top (PbRowList *self, double last_top)
{
  double top = self->following ? last_top : get_top (self), y;

  if (find_target (self, self->revealed, &y))
    top =
        y + (self->locate != NULL ? self->locate (self->revealed) - get_page (self) / 3 : -MARGIN);
  else if (self->following && find_target (self, self->kept_in_sight, &y))
    top = MIN (top, y - MARGIN);

  if (self->rows.end == count_items (self))
    top = MIN (top, last_top);
  return round (self->rows.first == 0 ? MAX (top, -MARGIN) : top);
}

/* The room for missing rows gives way, so that new rows do not disturb a scroll under way. */
static void
update_adjustment (PbRowList *self, double top, int total)
{
  double guess = (double) self->rows.first * GUESSED_HEIGHT + MARGIN;
  double above = self->value - top;
  double below = (double) (count_items (self) - self->rows.end) * GUESSED_HEIGHT;
  int page = get_page (self);

  if (self->rows.first == 0 || self->following || above < guess / 2 || above > guess * 2)
    above = MAX (guess, self->rows.first > 0 ? 1 - top : 0);

  self->allocating = TRUE;
  gtk_adjustment_configure (self->adjustment, above + top, 0,
                            MAX (above + total + below, above + top + page), page * 0.1, page * 0.9,
                            page);
  self->allocating = FALSE;
}

static void
place_rows (PbRowList *self, int total, int height)
{
  double top = choose_top (self, total - height);
  gboolean has_end = self->rows.end == count_items (self);

  self->at_end = has_end && total - height - top < END_TOLERANCE;
  self->following |= has_end && total - height - top < 1 && self->revealed == NULL;
  set_top (self, top);
  pb_row_window_allocate (&self->rows, (int) -top);
  update_adjustment (self, top, total);
  if ((self->rows.first > 0 && top < 2 * height) || (!has_end && total - top < 3 * height))
    queue_fill (self);
}

static void
pb_row_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbRowList *self = PB_ROW_LIST (widget);
  int total = get_total (self), grown;

  place_rows (self, total, height);
  /* A text view learns its height while it is placed, and GTK does not ask for another pass. */
  grown = get_total (self);
  if (grown != total)
    place_rows (self, grown, height);
}

/* A widget that this shows cannot be laid out in the middle of an allocation. */
static void
laid_out_cb (GtkWidget *widget, PbSight sight)
{
  g_object_notify (G_OBJECT (widget), "at-end");
}

static void
pb_row_list_measure (GtkWidget *widget,
                     GtkOrientation orientation,
                     int for_size,
                     int *minimum,
                     int *natural,
                     int *minimum_baseline,
                     int *natural_baseline)
{
  for (GtkWidget *row = gtk_widget_get_first_child (widget);
       orientation == GTK_ORIENTATION_HORIZONTAL && row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      int width;

      gtk_widget_measure (row, orientation, -1, &width, NULL, NULL, NULL);
      *natural = *minimum = MAX (*minimum, width);
    }
}

static void
pb_row_list_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  pb_sight_snapshot_children (widget, snapshot,
                              (PbSight){ -MARGIN, gtk_widget_get_height (widget) + MARGIN });
}

static void
pb_row_list_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pb_row_list_parent_class)->root (widget);

  g_signal_connect_object (gtk_widget_get_root (widget), "notify::focus-widget",
                           G_CALLBACK (focus_changed_cb), widget, G_CONNECT_SWAPPED);
}

static void
pb_row_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_AT_END)
    g_value_set_boolean (value, PB_ROW_LIST (object)->at_end);
  else if (id == PROP_VADJUSTMENT)
    g_value_set_object (value, PB_ROW_LIST (object)->adjustment);
}

static void
pb_row_list_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PbRowList *self = PB_ROW_LIST (object);

  if (id == PROP_VADJUSTMENT && g_value_get_object (value) != NULL &&
      g_set_object (&self->adjustment, g_value_get_object (value)))
    g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                             G_CONNECT_SWAPPED);
}

static void
pb_row_list_dispose (GObject *object)
{
  PbRowList *self = PB_ROW_LIST (object);

  release_targets (self);
  pb_row_window_remove_from (&self->rows, 0);
  g_clear_object (&self->rows.model);
  g_clear_object (&self->adjustment);

  G_OBJECT_CLASS (pb_row_list_parent_class)->dispose (object);
}

static void
pb_row_list_class_init (PbRowListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = pb_row_list_get_property;
  object_class->set_property = pb_row_list_set_property;
  object_class->dispose = pb_row_list_dispose;
  widget_class->measure = pb_row_list_measure;
  widget_class->size_allocate = pb_row_list_size_allocate;
  widget_class->snapshot = pb_row_list_snapshot;
  widget_class->root = pb_row_list_root;

  g_object_class_install_property (
      object_class, PROP_AT_END,
      g_param_spec_boolean ("at-end", NULL, NULL, TRUE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
pb_row_list_init (PbRowList *self)
{
  self->rows.parent = GTK_WIDGET (self);
  self->following = self->at_end = TRUE;
  pb_sight_watch (GTK_WIDGET (self), laid_out_cb);
}

void
pb_row_list_bind (PbRowList *self,
                  GListModel *model,
                  PbCreateRowFunc create_row,
                  gpointer user_data)
{
  self->rows = (PbRowWindow){ GTK_WIDGET (self), g_object_ref (model), create_row, user_data };
  g_signal_connect_object (model, "items-changed", G_CALLBACK (items_changed_cb), self,
                           G_CONNECT_SWAPPED);
  move_rows (self);
}

void
pb_row_list_follow_end (PbRowList *self)
{
  release_targets (self);
  self->following = TRUE;
  move_rows (self);
  queue_fill (self);
}

void
pb_row_list_hold_still (PbRowList *self)
{
  release_targets (self);
  self->following = FALSE;
}

GtkWidget *
pb_row_list_go_to (PbRowList *self, guint position)
{
  pb_row_list_hold_still (self);
  self->anchor = position;
  self->offset = -MARGIN;
  move_rows (self);
  queue_fill (self);
  return pb_row_window_get (&self->rows, position);
}

void
pb_row_list_reveal (PbRowList *self, GtkWidget *target, PbLocateFunc locate)
{
  g_set_weak_pointer (&self->revealed, target);
  self->locate = locate;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
pb_row_list_keep_in_sight (PbRowList *self, GtkWidget *target)
{
  if (g_set_weak_pointer (&self->kept_in_sight, target))
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

guint
pb_row_list_get_position (PbRowList *self)
{
  return self->following ? MAX (count_items (self), 1) - 1 : self->anchor;
}
