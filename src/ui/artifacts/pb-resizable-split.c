/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-resizable-split.h"

#define HANDLE_WIDTH 9
#define KEY_STEP 40

struct _PbResizableSplit
{
  GtkWidget parent_instance;

  GtkWidget *content;
  GtkWidget *side;
  GtkWidget *handle;

  double share;         /* as last chosen */
  double dragged_share; /* negative unless a drag is under way */
  int side_width;
  int width_before_drag;
  gboolean alone;
  gboolean covered;
};

G_DEFINE_FINAL_TYPE (PbResizableSplit, pb_resizable_split, GTK_TYPE_WIDGET)

enum
{
  PROP_SHARE = 1,
  PROP_COVERED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static int
get_minimum_width (GtkWidget *child)
{
  int minimum, requested;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  /* A hidden widget measures nothing. */
  gtk_widget_get_size_request (child, &requested, NULL);
  return MAX (minimum, requested);
}

static int
get_direction (PbResizableSplit *self)
{
  return gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL ? -1 : 1;
}

static double
share_for_width (PbResizableSplit *self, double side_width)
{
  return CLAMP (side_width / MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1), 0, 1);
}

static void
set_covered (PbResizableSplit *self, gboolean covered)
{
  gtk_widget_set_child_visible (self->content, !covered);
  gtk_widget_set_child_visible (self->handle, !covered && gtk_widget_get_visible (self->side));
  if (self->covered == covered)
    return;

  self->covered = covered;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COVERED]);
}

static void
update_covered (PbResizableSplit *self)
{
  set_covered (self, gtk_widget_get_visible (self->side) &&
                         (self->alone || !pb_resizable_split_has_room (self)));
}

static void
drag_begin_cb (PbResizableSplit *self, double x, double y, GtkGesture *gesture)
{
  gboolean on_handle = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) == self->handle;

  self->width_before_drag = self->side_width;
  gtk_gesture_set_state (gesture,
                         on_handle ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void
drag_update_cb (PbResizableSplit *self, double x, double y)
{
  self->dragged_share = share_for_width (self, self->width_before_drag - x * get_direction (self));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
drag_end_cb (PbResizableSplit *self)
{
  if (self->dragged_share >= 0)
    g_object_set (self, "share", self->dragged_share, NULL);
  self->dragged_share = -1;
}

static gboolean
key_pressed_cb (PbResizableSplit *self, guint key)
{
  int step = (key == GDK_KEY_Left ? KEY_STEP : -KEY_STEP) * get_direction (self);

  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return GDK_EVENT_PROPAGATE;

  self->side_width += step;
  g_object_set (self, "share", share_for_width (self, self->side_width), NULL);
  return GDK_EVENT_STOP;
}

static void
pb_resizable_split_measure (GtkWidget *widget,
                            GtkOrientation orientation,
                            int for_size,
                            int *minimum,
                            int *natural,
                            int *minimum_baseline,
                            int *natural_baseline)
{
  *minimum = *natural = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int child_minimum, child_natural;

      gtk_widget_measure (child, orientation, -1, &child_minimum, &child_natural, NULL, NULL);
      *minimum = MAX (*minimum, child_minimum);
      *natural = MAX (*natural, child_natural);
    }
}

/* @start counts from the content's edge. */
static void
place (PbResizableSplit *self, GtkWidget *child, int start, int width)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int x = get_direction (self) > 0 ? start : gtk_widget_get_width (widget) - start - width;

  if (gtk_widget_get_visible (child) && gtk_widget_get_child_visible (child))
    gtk_widget_size_allocate (child,
                              &(GtkAllocation){ x, 0, MAX (width, get_minimum_width (child)),
                                                gtk_widget_get_height (widget) },
                              -1);
}

static void
pb_resizable_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbResizableSplit *self = PB_RESIZABLE_SPLIT (widget);
  int wanted = (int) (width * (self->dragged_share >= 0 ? self->dragged_share : self->share) + 0.5);

  update_covered (self);
  if (self->covered || !gtk_widget_get_visible (self->side))
    self->side_width = self->covered ? width : 0;
  else
    self->side_width =
        CLAMP (wanted, get_minimum_width (self->side), width - get_minimum_width (self->content));

  place (self, self->content, 0, width - self->side_width);
  place (self, self->side, width - self->side_width, self->side_width);
  place (self, self->handle, width - self->side_width, HANDLE_WIDTH);
}

static void
pb_resizable_split_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_SHARE)
    g_value_set_double (value, PB_RESIZABLE_SPLIT (object)->share);
  else
    g_value_set_boolean (value, PB_RESIZABLE_SPLIT (object)->covered);
}

static void
pb_resizable_split_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PB_RESIZABLE_SPLIT (object)->share = g_value_get_double (value);
  gtk_widget_queue_allocate (GTK_WIDGET (object));
}

static void
pb_resizable_split_dispose (GObject *object)
{
  PbResizableSplit *self = PB_RESIZABLE_SPLIT (object);

  g_clear_pointer (&self->handle, gtk_widget_unparent);
  g_clear_pointer (&self->side, gtk_widget_unparent);
  g_clear_pointer (&self->content, gtk_widget_unparent);

  G_OBJECT_CLASS (pb_resizable_split_parent_class)->dispose (object);
}

static void
pb_resizable_split_class_init (PbResizableSplitClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = pb_resizable_split_get_property;
  object_class->set_property = pb_resizable_split_set_property;
  object_class->dispose = pb_resizable_split_dispose;
  widget_class->measure = pb_resizable_split_measure;
  widget_class->size_allocate = pb_resizable_split_size_allocate;

  properties[PROP_SHARE] =
      g_param_spec_double ("share", NULL, NULL, 0, 1, 0.5,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS);
  properties[PROP_COVERED] = g_param_spec_boolean ("covered", NULL, NULL, FALSE,
                                                   G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  gtk_widget_class_set_css_name (widget_class, "resizable-split");
}

static void
pb_resizable_split_init (PbResizableSplit *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->dragged_share = -1;
  self->handle = g_object_new (GTK_TYPE_SEPARATOR, "orientation", GTK_ORIENTATION_VERTICAL,
                               "focusable", TRUE, NULL);
  gtk_widget_set_cursor_from_name (self->handle, "col-resize");
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (self->handle, keys);

  /* The handle moves under the pointer, so it cannot be the one to measure the drag. */
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}

GtkWidget *
pb_resizable_split_new (GtkWidget *content, GtkWidget *side, const char *handle_name)
{
  PbResizableSplit *self = g_object_new (PB_TYPE_RESIZABLE_SPLIT, NULL);

  self->content = content;
  self->side = side;
  gtk_widget_set_parent (content, GTK_WIDGET (self));
  gtk_widget_set_parent (side, GTK_WIDGET (self));
  gtk_widget_set_parent (self->handle, GTK_WIDGET (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->handle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  handle_name, -1);
  pb_resizable_split_show_side (self, FALSE, FALSE);
  return GTK_WIDGET (self);
}

void
pb_resizable_split_show_side (PbResizableSplit *self, gboolean show, gboolean alone)
{
  self->alone = alone;
  gtk_widget_set_visible (self->side, show);
  update_covered (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

gboolean
pb_resizable_split_has_room (PbResizableSplit *self)
{
  return gtk_widget_get_width (GTK_WIDGET (self)) >=
         get_minimum_width (self->content) + get_minimum_width (self->side);
}

gboolean
pb_resizable_split_get_covered (PbResizableSplit *self)
{
  return self->covered;
}
