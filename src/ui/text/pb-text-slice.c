/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-text-slice.h"

#include "ui/widgets/pb-sight.h"

/* How far the view reaches past each end of what is in sight. */
#define RESERVE 200
#define FIRST_REACH 1500

struct _PbTextSlice
{
  GtkWidget parent_instance;

  GtkWidget *view;
  GtkAdjustment *adjustment;
  int reach;
  int width;           /* as last allocated */
  gboolean is_probing; /* The view is taller than its text may be. */
  int text_width;
  gboolean allocating;
};

G_DEFINE_FINAL_TYPE (PbTextSlice, pb_text_slice, GTK_TYPE_WIDGET)

/* Past GTK's cache, since a text view learns its height in the middle of being allocated. */
static int
get_text_height (PbTextSlice *self)
{
  int minimum, natural, unused;

  GTK_WIDGET_GET_CLASS (self->view)
      ->measure (self->view, GTK_ORIENTATION_VERTICAL, -1, &minimum, &natural, &unused, &unused);
  return natural;
}

static gboolean
update_text_width (PbTextSlice *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  int width = (int) gtk_adjustment_get_upper (adjustment);

  if (gtk_text_view_get_wrap_mode (GTK_TEXT_VIEW (self->view)) != GTK_WRAP_NONE ||
      width <= MAX (self->width, self->text_width))
    return FALSE;

  self->text_width = width;
  return TRUE;
}

static void
laid_out_cb (GtkWidget *widget, PbSight sight)
{
  PbTextSlice *self = PB_TEXT_SLICE (widget);
  int height = get_text_height (self), reach = sight.bottom - sight.top + 2 * RESERVE;
  double top = gtk_adjustment_get_value (self->adjustment);

  if (update_text_width (self) || height != gtk_widget_get_height (widget))
    gtk_widget_queue_resize (widget);
  else if (self->is_probing || (reach != self->reach && height > MIN (reach, self->reach)))
    gtk_widget_queue_allocate (widget);
  self->reach = reach;

  if (sight.top < height && sight.bottom > 0 &&
      (MAX (sight.top, 0) < top || MIN (sight.bottom, height) > top + reach))
    gtk_adjustment_set_value (self->adjustment, sight.top - RESERVE);
}

static void
scrolled_cb (PbTextSlice *self)
{
  if (!self->allocating)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
cursor_moved_cb (PbTextSlice *self)
{
  GdkRectangle cursor;

  gtk_text_view_get_cursor_locations (GTK_TEXT_VIEW (self->view), NULL, &cursor, NULL);
  pb_sight_show (GTK_WIDGET (self), (PbSight){ cursor.y, cursor.y + cursor.height });
}

static void
pb_text_slice_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  PbTextSlice *self = PB_TEXT_SLICE (widget);

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? get_text_height (self) : self->text_width;
}

static GtkSizeRequestMode
pb_text_slice_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void
pb_text_slice_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbTextSlice *self = PB_TEXT_SLICE (widget);
  GtkAllocation place = { 0, -1, width };
  int unused;

  /* A text view lays out at once only as much as it has room for. */
  self->is_probing = width != self->width;
  self->width = width;
  place.height = self->is_probing ? self->reach : MIN (self->reach, height);

  self->allocating = TRUE;
  for (int i = 0; i < 2 && place.y != (int) gtk_adjustment_get_value (self->adjustment); i++)
    {
      place.y = (int) gtk_adjustment_get_value (self->adjustment);
      gtk_widget_measure (self->view, GTK_ORIENTATION_HORIZONTAL, -1, &unused, NULL, NULL, NULL);
      gtk_widget_size_allocate (self->view, &place, -1);
    }
  self->allocating = FALSE;
}

static void
pb_text_slice_dispose (GObject *object)
{
  PbTextSlice *self = PB_TEXT_SLICE (object);

  g_clear_pointer (&self->view, gtk_widget_unparent);
  g_clear_object (&self->adjustment);

  G_OBJECT_CLASS (pb_text_slice_parent_class)->dispose (object);
}

static void
pb_text_slice_class_init (PbTextSliceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_text_slice_dispose;
  widget_class->measure = pb_text_slice_measure;
  widget_class->get_request_mode = pb_text_slice_get_request_mode;
  widget_class->size_allocate = pb_text_slice_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
pb_text_slice_init (PbTextSlice *self)
{
  self->reach = FIRST_REACH;
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  pb_sight_watch (GTK_WIDGET (self), laid_out_cb);
}

GtkWidget *
pb_text_slice_new (GtkWidget *view)
{
  PbTextSlice *self = g_object_new (PB_TYPE_TEXT_SLICE, NULL);

  self->view = view;
  self->adjustment = g_object_ref (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)));
  gtk_widget_set_parent (view, GTK_WIDGET (self));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (scrolled_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "move-cursor", G_CALLBACK (cursor_moved_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return GTK_WIDGET (self);
}

GtkTextView *
pb_text_slice_get_view (PbTextSlice *self)
{
  return GTK_TEXT_VIEW (self->view);
}
