/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/inspect/pb-traffic-window.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/inspect/pb-record-row.h"
#include "ui/widgets/pb-widgets.h"

#define REFRESH_MS 100

struct _PbTrafficWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *empty;
  GtkWidget *paned;
  GtkScrolledWindow *scroller;
  GtkListView *list;
  GtkTextView *text;

  PbTraffic *traffic;
  GListStore *shown; /* Follows the traffic in steps, so that a flood cannot hold up the window. */
  GtkSingleSelection *selection;
  guint refresh_id;
};

G_DEFINE_FINAL_TYPE (PbTrafficWindow, pb_traffic_window, ADW_TYPE_WINDOW)

static const char *const kinds[][2] = {
  [PB_TRAFFIC_REQUEST] = { N_ ("Request received"), N_ ("Request sent") },
  [PB_TRAFFIC_NOTIFICATION] = { N_ ("Notification received"), N_ ("Notification sent") },
  [PB_TRAFFIC_RESULT] = { N_ ("Result received"), N_ ("Result sent") },
  [PB_TRAFFIC_ERROR] = { N_ ("Error received"), N_ ("Error sent") },
  [PB_TRAFFIC_OTHER] = { N_ ("Other text received"), N_ ("Other text sent") },
};

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *row)
{
  PbTrafficItem *item = gtk_list_item_get_item (row);
  const PbTrafficFacts *facts = pb_traffic_item_get_facts (item);
  const char *kind = _ (kinds[facts->kind][facts->is_sent]);
  g_autoptr (GDateTime) when = g_date_time_new_from_unix_local (facts->time / G_USEC_PER_SEC);
  g_autofree char *seconds = g_date_time_format (when, "%T");
  g_autofree char *time = g_strdup_printf ("%s.%03d", seconds, (int) (facts->time / 1000 % 1000));
  g_autofree char *subject = pb_traffic_item_dup_subject (item);
  g_autofree char *size = g_format_size (facts->size);
  g_autofree char *subtitle = g_strjoin (" · ", kind, size, NULL);
  g_autofree char *elapsed = g_strdup_printf (_ ("%.1f ms"), (double) facts->elapsed_us / 1000);

  pb_record_row_show (
      row, &(PbRecord){ facts->is_sent ? "network-transmit-symbolic" : "network-receive-symbolic",
                        *subject != '\0' ? subject : kind, subtitle,
                        facts->elapsed_us >= 0 ? elapsed : "",
                        facts->kind == PB_TRAFFIC_ERROR ? "error" : NULL, time });
}

/* Nullable. */
static char *
dup_selected_text (PbTrafficWindow *self)
{
  PbTrafficItem *item = gtk_single_selection_get_selected_item (self->selection);

  return item != NULL ? pb_traffic_item_dup_text (item) : NULL;
}

static void
selected_cb (PbTrafficWindow *self)
{
  g_autofree char *text = dup_selected_text (self);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->text), text != NULL ? text : "", -1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "traffic.copy", text != NULL);
}

/* The newest come first, where they are seen without scrolling. */
static void
refresh_cb (gpointer user_data)
{
  PbTrafficWindow *self = user_data;
  GListModel *items = pb_traffic_get_items (self->traffic);
  guint n_items = g_list_model_get_n_items (items);
  g_autoptr (GObject) newest_shown = g_list_model_get_item (G_LIST_MODEL (self->shown), 0);
  g_autoptr (GPtrArray) news = g_ptr_array_new ();
  gboolean is_at_top =
      gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (self->scroller)) == 0;

  self->refresh_id = 0;
  for (guint i = n_items; i > 0; i--)
    {
      g_autoptr (GObject) item = g_list_model_get_item (items, i - 1);

      if (item == newest_shown)
        break;
      g_ptr_array_add (news, item);
    }
  g_list_store_splice (self->shown, 0, 0, news->pdata, news->len);
  g_list_store_splice (self->shown, n_items,
                       g_list_model_get_n_items (G_LIST_MODEL (self->shown)) - n_items, NULL, 0);

  if (is_at_top && n_items > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", 0);
  gtk_widget_set_visible (self->empty, n_items == 0);
  gtk_widget_set_visible (self->paned, n_items > 0);
}

static void
queue_refresh (PbTrafficWindow *self)
{
  if (self->refresh_id == 0)
    self->refresh_id = g_timeout_add_once (REFRESH_MS, refresh_cb, self);
}

static void
clear_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_traffic_clear (PB_TRAFFIC_WINDOW (widget)->traffic);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *text = dup_selected_text (PB_TRAFFIC_WINDOW (widget));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
pb_traffic_window_dispose (GObject *object)
{
  PbTrafficWindow *self = PB_TRAFFIC_WINDOW (object);

  if (self->traffic != NULL)
    {
      g_signal_handlers_disconnect_by_data (pb_traffic_get_items (self->traffic), self);
      g_signal_handlers_disconnect_by_data (self->selection, self);
    }
  g_clear_handle_id (&self->refresh_id, g_source_remove);
  g_clear_object (&self->traffic);
  g_clear_object (&self->selection);

  G_OBJECT_CLASS (pb_traffic_window_parent_class)->dispose (object);
}

static void
pb_traffic_window_class_init (PbTrafficWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_traffic_window_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/inspect/pb-traffic-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, empty);
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, paned);
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, list);
  gtk_widget_class_bind_template_child (widget_class, PbTrafficWindow, text);
  gtk_widget_class_install_action (widget_class, "traffic.clear", NULL, clear_cb);
  gtk_widget_class_install_action (widget_class, "traffic.copy", NULL, copy_cb);
}

static void
pb_traffic_window_init (PbTrafficWindow *self)
{
  g_autoptr (GtkListItemFactory) factory = pb_record_row_new_factory (G_CALLBACK (bind_cb), NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->shown = g_list_store_new (PB_TYPE_TRAFFIC_ITEM);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->shown));
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  g_signal_connect_swapped (self->selection, "notify::selected-item", G_CALLBACK (selected_cb),
                            self);
  selected_cb (self);
}

GtkWindow *
pb_traffic_window_new (PbServer *server)
{
  PbTrafficWindow *self = g_object_new (PB_TYPE_TRAFFIC_WINDOW, "title", _ ("Traffic"), NULL);
  g_autofree char *name = pb_text_summarize (pb_server_get_id (server), PB_NAME_CHARS);

  g_object_set (self->title, "title", _ ("Traffic"), "subtitle", name, NULL);
  self->traffic = g_object_ref (pb_connection_get_traffic (pb_server_get_connection (server)));
  g_signal_connect_swapped (pb_traffic_get_items (self->traffic), "items-changed",
                            G_CALLBACK (queue_refresh), self);
  refresh_cb (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->list));
  return GTK_WINDOW (self);
}
