/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-sight.h"

/* GDK lays a frame out four times at most. */
#define MAX_CALLS_PER_FRAME 2

typedef struct
{
  GtkWidget *widget;
  PbSightFunc func;
  gulong layout_id;
  gint64 frame;
  guint n_calls;
} Watch;

/* Nullable. */
static GtkWidget *
find_scroller (GtkWidget *widget)
{
  GtkPolicyType policy = GTK_POLICY_NEVER;

  while (policy == GTK_POLICY_NEVER && (widget = gtk_widget_get_parent (widget)) != NULL)
    if (GTK_IS_SCROLLED_WINDOW (widget))
      gtk_scrolled_window_get_policy (GTK_SCROLLED_WINDOW (widget), NULL, &policy);
  return widget;
}

static PbSight
get_sight (GtkWidget *widget)
{
  GtkWidget *frame = find_scroller (widget);
  graphene_point_t top;

  if (frame == NULL)
    frame = GTK_WIDGET (gtk_widget_get_native (widget));
  if (!gtk_widget_compute_point (frame, widget, &GRAPHENE_POINT_INIT (0, 0), &top))
    top.y = 0;
  return (PbSight){ (int) top.y, (int) top.y + gtk_widget_get_height (frame) };
}

static gboolean
request_layout_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
  return G_SOURCE_REMOVE;
}

static void
laid_out_cb (GdkFrameClock *clock, Watch *watch)
{
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  watch->n_calls = frame == watch->frame ? watch->n_calls + 1 : 1;
  watch->frame = frame;
  if (watch->n_calls <= MAX_CALLS_PER_FRAME)
    watch->func (watch->widget, get_sight (watch->widget));
  else
    gtk_widget_add_tick_callback (watch->widget, request_layout_cb, NULL, NULL);
}

static void
mapped_cb (GtkWidget *widget, Watch *watch)
{
  watch->layout_id = g_signal_connect_after (gtk_widget_get_frame_clock (widget), "layout",
                                             G_CALLBACK (laid_out_cb), watch);
}

static void
unmapped_cb (GtkWidget *widget, Watch *watch)
{
  g_clear_signal_handler (&watch->layout_id, gtk_widget_get_frame_clock (widget));
}

void
pb_sight_watch (GtkWidget *widget, PbSightFunc func)
{
  Watch *watch = g_new (Watch, 1);

  *watch = (Watch){ widget, func };
  g_object_set_data_full (G_OBJECT (widget), "pb-sight-watch", watch, g_free);
  g_signal_connect (widget, "map", G_CALLBACK (mapped_cb), watch);
  g_signal_connect (widget, "unmap", G_CALLBACK (unmapped_cb), watch);
}

void
pb_sight_snapshot_children (GtkWidget *widget, GtkSnapshot *snapshot, PbSight sight)
{
  graphene_rect_t bounds;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_compute_bounds (child, widget, &bounds) && bounds.origin.y < sight.bottom &&
        bounds.origin.y + bounds.size.height > sight.top)
      gtk_widget_snapshot_child (widget, child, snapshot);
}

void
pb_sight_show (GtkWidget *widget, PbSight part)
{
  GtkWidget *scroller = find_scroller (widget);
  PbSight sight = get_sight (widget);
  int to_top = part.top - sight.top, to_bottom = part.bottom - sight.bottom;
  GtkAdjustment *adjustment;

  if (scroller == NULL)
    return;

  adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  gtk_adjustment_set_value (adjustment,
                            gtk_adjustment_get_value (adjustment) +
                                CLAMP (0, MIN (to_top, to_bottom), MAX (to_top, to_bottom)));
}
