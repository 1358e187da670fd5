/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-prose-view.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/compat/pb-launch.h"
#include "ui/text/pb-formula.h"
#include "ui/text/pb-marks.h"
#include "ui/text/pb-prose-indent.h"
#include "ui/text/pb-prose-tags.h"
#include "ui/text/pb-text-slice.h"

#define NOWHERE G_MAXUINT

/* Where a run lies in the buffer. */
typedef struct
{
  int start;
  int end;
  PbFormula *formula; /* nullable; the buffer holds it */
} Place;

struct _PbProseView
{
  GtkTextView parent_instance;

  GPtrArray *runs;
  GArray *places; /* of the runs that are shown so far */
  gboolean has_quotes;
  gboolean has_formulas;
  char *menu_link;
  guint fit_id;
};

G_DEFINE_FINAL_TYPE (PbProseView, pb_prose_view, GTK_TYPE_TEXT_VIEW)

static GtkTextIter
get_iter (PbProseView *self, int offset)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self)), &iter,
                                      offset);
  return iter;
}

static Place *
get_place (PbProseView *self, guint position)
{
  return &g_array_index (self->places, Place, position);
}

static void
fit_formula (PbProseView *self, guint position)
{
  const Place *place = get_place (self, position);
  const PbRun *run = self->runs->pdata[position];
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  GtkTextIter start, end;
  GdkRectangle extents;

  if (place->formula == NULL ||
      !pb_formula_fit (place->formula, GTK_WIDGET (self),
                       width > 0 ? width - (int) run->indent * PB_PROSE_INDENT_WIDTH - 4
                                 : G_MAXINT))
    return;

  start = get_iter (self, place->start);
  end = get_iter (self, place->end);
  extents = pb_formula_get_extents (place->formula);
  pb_prose_tags_show_formula (&start, &end, extents.y + extents.height);
  pb_marks_follow_formula (&start, &end);
}

static gboolean
fit_cb (gpointer user_data)
{
  PbProseView *self = user_data;

  self->fit_id = 0;
  for (guint i = 0; i < self->places->len; i++)
    fit_formula (self, i);
  return G_SOURCE_REMOVE;
}

static void
queue_fit (PbProseView *self)
{
  if (self->has_formulas && self->fit_id == 0)
    self->fit_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, fit_cb, self, NULL);
}

/* Shows the text of the last place's run, from the byte @from on. */
static void
complete_run (PbProseView *self, gsize from)
{
  Place *place = get_place (self, self->places->len - 1);
  const PbRun *run = self->runs->pdata[self->places->len - 1];
  GtkTextIter start, end = get_iter (self, -1);

  gtk_text_buffer_insert (gtk_text_iter_get_buffer (&end), &end, run->text->str + from,
                          run->text->len - from);
  start = get_iter (self, from > 0 ? place->end : place->start);
  place->end = gtk_text_iter_get_offset (&end);
  pb_prose_tags_apply (run, &start, &end);
}

static void
append_run (PbProseView *self)
{
  const PbRun *run = self->runs->pdata[self->places->len];
  g_autoptr (PbFormula) formula = run->tex != NULL ? pb_formula_new (run) : NULL;
  GtkTextIter end = get_iter (self, -1);

  g_array_append_vals (self->places, &(Place){ gtk_text_iter_get_offset (&end), 0, formula }, 1);
  self->has_quotes |= run->bars != 0;
  if (formula != NULL)
    {
      self->has_formulas = TRUE;
      gtk_text_buffer_insert_paintable (gtk_text_iter_get_buffer (&end), &end,
                                        GDK_PAINTABLE (formula));
      g_signal_connect_object (formula, "ready", G_CALLBACK (queue_fit), self, G_CONNECT_SWAPPED);
    }
  complete_run (self, 0);
  fit_formula (self, self->places->len - 1);
}

/* Returns NOWHERE if no run has @offset. */
static guint
find_position (PbProseView *self, int offset)
{
  guint low = 0, high = self->places->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (offset < get_place (self, middle)->end)
        high = middle;
      else
        low = middle + 1;
    }
  return low < self->places->len && offset >= 0 ? low : NOWHERE;
}

static guint
find_under_pointer (PbProseView *self, double pointer_x, double pointer_y)
{
  GtkTextIter iter;
  int x, y;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET,
                                         (int) pointer_x, (int) pointer_y, &x, &y);
  return gtk_text_view_get_iter_at_position (GTK_TEXT_VIEW (self), &iter, &(int){ 0 }, x, y)
             ? find_position (self, gtk_text_iter_get_offset (&iter))
             : NOWHERE;
}

static guint
find_at_cursor (PbProseView *self)
{
  int offset;

  g_object_get (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self)), "cursor-position", &offset, NULL);
  return find_position (self, offset);
}

static guint32
get_bars (PbProseView *self, int offset)
{
  guint position = find_position (self, offset);

  return position != NOWHERE ? ((PbRun *) self->runs->pdata[position])->bars : 0;
}

/* Nullable. */
static const char *
get_link (PbProseView *self, guint position)
{
  return position != NOWHERE ? ((PbRun *) self->runs->pdata[position])->link : NULL;
}

static gboolean
is_small_formula (PbProseView *self, guint position)
{
  return position != NOWHERE && get_place (self, position)->formula != NULL &&
         pb_formula_is_small (get_place (self, position)->formula);
}

static void
enlarge_formula (PbProseView *self, const Place *place)
{
  GtkTextIter start = get_iter (self, place->start);
  GdkRectangle area;

  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &start, &area);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, area.x,
                                         area.y, &area.x, &area.y);
  pb_formula_enlarge (place->formula, GTK_WIDGET (self), &area);
}

static gboolean
open_run (PbProseView *self, guint position)
{
  if (pb_prose_is_safe_link (get_link (self, position)))
    pb_launch_uri (GTK_WIDGET (self), get_link (self, position));
  else if (is_small_formula (self, position))
    enlarge_formula (self, get_place (self, position));
  else
    return FALSE;
  return TRUE;
}

static void
released_cb (PbProseView *self, int n_press, double x, double y)
{
  if (!gtk_text_buffer_get_has_selection (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self))))
    open_run (self, find_under_pointer (self, x, y));
}

static void
motion_cb (PbProseView *self, double x, double y)
{
  guint position = find_under_pointer (self, x, y);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   pb_prose_is_safe_link (get_link (self, position)) ? "pointer"
                                   : is_small_formula (self, position)               ? "zoom-in"
                                                                                     : "text");
}

static gboolean
open_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return open_run (PB_PROSE_VIEW (widget), find_at_cursor (PB_PROSE_VIEW (widget)));
}

static void
pressed_cb (PbProseView *self, int n_press, double x, double y)
{
  pb_text_set (&self->menu_link, get_link (self, find_under_pointer (self, x, y)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "prose.copy-link", self->menu_link != NULL);
}

static void
copy_link_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), PB_PROSE_VIEW (widget)->menu_link);
}

static GMenuModel *
get_menu (void)
{
  static GtkBuilder *builder;

  if (builder == NULL)
    builder = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/text/prose-menu.ui");
  return G_MENU_MODEL (gtk_builder_get_object (builder, "menu"));
}

static void
pb_prose_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (pb_prose_view_parent_class)->size_allocate (widget, width, height, baseline);
  queue_fit (PB_PROSE_VIEW (widget));
}

static void
pb_prose_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  PbProseView *self = PB_PROSE_VIEW (view);
  GtkTextIter line, last;
  GdkRectangle visible;

  if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT || !self->has_quotes)
    return;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &line, visible.y, NULL);
  gtk_text_view_get_line_at_y (view, &last, visible.y + visible.height, NULL);
  do
    {
      int offset = gtk_text_iter_get_offset (&line);

      if (get_bars (self, offset) != 0)
        pb_prose_indent_draw_bars (view, snapshot, &line, get_bars (self, offset),
                                   get_bars (self, offset - 1));
    }
  while (gtk_text_iter_forward_line (&line) && gtk_text_iter_compare (&line, &last) <= 0);
}

static gboolean
pb_prose_view_query_tooltip (GtkWidget *widget,
                             int x,
                             int y,
                             gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  PbProseView *self = PB_PROSE_VIEW (widget);
  const char *link =
      get_link (self, by_keyboard ? find_at_cursor (self) : find_under_pointer (self, x, y));
  g_autofree char *shown = link != NULL ? pb_text_summarize (link, PB_MAX_ADDRESS_CHARS) : NULL;

  gtk_tooltip_set_text (tooltip, shown);
  return link != NULL;
}

static void
pb_prose_view_state_flags_changed (GtkWidget *widget, GtkStateFlags previous)
{
  gtk_text_view_set_cursor_visible (GTK_TEXT_VIEW (widget), (gtk_widget_get_state_flags (widget) &
                                                             GTK_STATE_FLAG_FOCUS_VISIBLE) != 0);

  GTK_WIDGET_CLASS (pb_prose_view_parent_class)->state_flags_changed (widget, previous);
}

static void
pb_prose_view_dispose (GObject *object)
{
  PbProseView *self = PB_PROSE_VIEW (object);

  g_clear_handle_id (&self->fit_id, g_source_remove);
  self->has_formulas = FALSE;
  g_clear_pointer (&self->menu_link, g_free);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_pointer (&self->runs, g_ptr_array_unref);

  G_OBJECT_CLASS (pb_prose_view_parent_class)->dispose (object);
}

static void
pb_prose_view_class_init (PbProseViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_prose_view_dispose;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = pb_prose_view_snapshot_layer;
  widget_class->size_allocate = pb_prose_view_size_allocate;
  widget_class->query_tooltip = pb_prose_view_query_tooltip;
  widget_class->state_flags_changed = pb_prose_view_state_flags_changed;

  gtk_widget_class_install_action (widget_class, "prose.copy-link", NULL, copy_link_cb);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, open_cb, NULL);
}

static void
pb_prose_view_init (PbProseView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *menu_click =
      g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, "propagation-phase",
                    GTK_PHASE_CAPTURE, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->runs = g_ptr_array_new ();
  self->places = g_array_new (FALSE, FALSE, sizeof (Place));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "prose.copy-link", FALSE);
  g_signal_connect_swapped (menu_click, "pressed", G_CALLBACK (pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), menu_click);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_css_class (GTK_WIDGET (self), "prose");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Reply"),
                                  -1);
}

GtkWidget *
pb_prose_view_new (void)
{
  g_autoptr (GtkTextBuffer) buffer = gtk_text_buffer_new (pb_prose_tags_get ());

  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  return pb_text_slice_new (g_object_new (
      PB_TYPE_PROSE_VIEW, "buffer", buffer, "editable", FALSE, "cursor-visible", FALSE,
      "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR, "pixels-above-lines", 3,
      "pixels-inside-wrap", 3, "has-tooltip", TRUE, "extra-menu", get_menu (), NULL));
}

gboolean
pb_prose_view_set_runs (PbProseView *self, GPtrArray *runs, gint64 deadline)
{
  g_autoptr (GPtrArray) previous = self->runs;
  guint kept =
      MIN (self->places->len, runs == previous ? runs->len : pb_runs_count_equal (runs, previous));
  gboolean grows = kept < MIN (self->places->len, runs->len) &&
                   pb_run_extends (runs->pdata[kept], previous->pdata[kept]);
  gboolean is_same = kept == runs->len && kept == self->places->len;
  GtkTextIter changed;
  int kept_length;

  self->runs = g_ptr_array_ref (runs);
  if (is_same)
    return TRUE;

  if (kept + grows < self->places->len)
    {
      GtkTextIter start = get_iter (self, get_place (self, kept + grows)->start),
                  end = get_iter (self, -1);

      g_array_set_size (self->places, kept + grows);
      gtk_text_buffer_delete (gtk_text_iter_get_buffer (&start), &start, &end);
    }
  kept_length = gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self)));
  if (grows)
    complete_run (self, ((PbRun *) previous->pdata[kept])->text->len);

  while (self->places->len < runs->len)
    {
      append_run (self);
      if (g_get_monotonic_time () > deadline)
        break;
    }
  changed = get_iter (self, kept_length);
  pb_prose_tags_settle_lines (&changed);
  return self->places->len == runs->len;
}

GtkWidget *
pb_prose_view_new_plain (const char *name, const char *text)
{
  GtkWidget *slice = pb_prose_view_new ();
  GtkTextView *self = pb_text_slice_get_view (PB_TEXT_SLICE (slice));
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (pb_run_free);
  PbRun run = { g_string_new (NULL) };
  gsize column = 0;

  g_object_set (self, "pixels-above-lines", 0, "pixels-inside-wrap", 0, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  pb_run_append (run.text, text, strlen (text), &column);
  g_ptr_array_add (runs, g_memdup2 (&run, sizeof run));
  pb_prose_view_set_runs (PB_PROSE_VIEW (self), runs, G_MAXINT64);
  return slice;
}
