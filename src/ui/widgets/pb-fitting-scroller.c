/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-fitting-scroller.h"

struct _PbFittingScroller
{
  GtkWidget parent_instance;

  GtkWidget *scroller;
  GtkWidget *content;
  int max_height;
};

G_DEFINE_FINAL_TYPE (PbFittingScroller, pb_fitting_scroller, GTK_TYPE_WIDGET)

static void
pb_fitting_scroller_measure (GtkWidget *widget,
                             GtkOrientation orientation,
                             int for_size,
                             int *minimum,
                             int *natural,
                             int *minimum_baseline,
                             int *natural_baseline)
{
  PbFittingScroller *self = PB_FITTING_SCROLLER (widget);

  gtk_widget_measure (self->scroller, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;

  gtk_widget_measure (self->content, orientation, for_size, NULL, natural, NULL, NULL);
  *natural = MAX (*minimum, MIN (*natural, self->max_height));
}

static GtkSizeRequestMode
pb_fitting_scroller_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
pb_fitting_scroller_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (PB_FITTING_SCROLLER (widget)->scroller, width, height, -1, NULL);
}

static void
pb_fitting_scroller_dispose (GObject *object)
{
  g_clear_pointer (&PB_FITTING_SCROLLER (object)->scroller, gtk_widget_unparent);

  G_OBJECT_CLASS (pb_fitting_scroller_parent_class)->dispose (object);
}

static void
pb_fitting_scroller_class_init (PbFittingScrollerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_fitting_scroller_dispose;
  widget_class->measure = pb_fitting_scroller_measure;
  widget_class->get_request_mode = pb_fitting_scroller_get_request_mode;
  widget_class->size_allocate = pb_fitting_scroller_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
pb_fitting_scroller_init (PbFittingScroller *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "fitting-scroller");
}

GtkWidget *
pb_fitting_scroller_new (GtkWidget *content, int max_height)
{
  PbFittingScroller *self = g_object_new (PB_TYPE_FITTING_SCROLLER, NULL);
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", content, NULL);

  self->content = content;
  self->max_height = max_height;
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "child", viewport, NULL);
  gtk_widget_set_parent (self->scroller, GTK_WIDGET (self));
  return GTK_WIDGET (self);
}
