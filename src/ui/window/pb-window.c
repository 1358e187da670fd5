/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-window.h"

#include "turn/pb-profiles.h"
#include "turn/pb-titler.h"
#include "ui/artifacts/pb-canvas-area.h"
#include "ui/compat/pb-split-view.h"
#include "ui/inspect/pb-inspect-actions.h"
#include "ui/models/pb-chat-settings-dialog.h"
#include "ui/models/pb-model-button.h"
#include "ui/window/pb-chat-banner.h"
#include "ui/window/pb-chat-opener.h"
#include "ui/window/pb-server-status.h"
#include "ui/window/pb-sidebar.h"

struct _PbWindow
{
  AdwApplicationWindow parent_instance;

  PbSplitView *sidebar_split;
  GtkBox *chat_column;
  AdwHeaderBar *header;
  GtkWidget *new_chat_button;
  PbChatBanner *chat_banner;

  PbCore *core;
  PbSidebar *sidebar;
  PbModelButton *model_button;
  PbChatView *chat_view;
  PbCanvasArea *canvas;
  PbChat *chat;
  PbChatOpener *opener;
  gboolean has_painted;
};

G_DEFINE_FINAL_TYPE (PbWindow, pb_window, ADW_TYPE_APPLICATION_WINDOW)

static GParamSpec *chat_property;

static void
update_title (PbWindow *self)
{
  const char *title = pb_chat_get_title (self->chat);

  pb_model_button_set_title (self->model_button, *title != '\0' ? title : "Plugboard");
}

/* The window's buttons go to whichever header bar is at the edge. */
static void
update_header (PbWindow *self)
{
  gboolean beside_sidebar = pb_split_view_get_show_side (self->sidebar_split) &&
                            !pb_split_view_get_collapsed (self->sidebar_split);

  adw_header_bar_set_show_start_title_buttons (self->header, !beside_sidebar);
  gtk_widget_set_visible (self->new_chat_button, !beside_sidebar);
}

static void
set_chat (PbWindow *self, PbChat *chat)
{
  if (self->chat == chat)
    return;

  if (self->chat != NULL)
    g_signal_handlers_disconnect_by_data (self->chat, self);
  g_set_object (&self->chat, chat);
  g_signal_connect_object (chat, "notify::title", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);

  pb_core_attend_to (self->core, chat);
  pb_chat_banner_set_chat (self->chat_banner, chat);
  pb_canvas_area_set_chat (self->canvas, chat);
  pb_chat_view_set_chat (self->chat_view, chat);
  pb_sidebar_set_current (self->sidebar, chat);
  update_title (self);
  g_object_notify_by_pspec (G_OBJECT (self), chat_property);
}

static void
turn_to_chat (PbWindow *self)
{
  if (pb_split_view_get_collapsed (self->sidebar_split))
    pb_split_view_set_show_side (self->sidebar_split, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->chat_view));
}

static void
chat_opened_cb (PbWindow *self, PbChat *chat)
{
  if (chat != NULL)
    set_chat (self, chat);
  else
    pb_sidebar_set_current (self->sidebar, self->chat);
}

static void
show_chat_cb (GtkWidget *widget, const char *action, GVariant *id)
{
  pb_chat_opener_open (PB_WINDOW (widget)->opener, g_variant_get_string (id, NULL), NULL, NULL);
}

static void
chat_deleted_cb (PbWindow *self, PbChat *deleted)
{
  g_autoptr (PbChat) chat = pb_chat_new ();

  if (deleted == self->chat)
    set_chat (self, chat);
}

static void
chat_outdated_cb (PbWindow *self, PbChat *chat)
{
  if (chat == self->chat && pb_core_get_turn (self->core, chat) == NULL)
    pb_chat_list_open_async (pb_core_get_chats (self->core), pb_chat_get_id (chat), NULL, NULL,
                             NULL);
}

/* An empty chat of the same kind is as good as @chat. */
static void
begin_chat (PbWindow *self, PbChat *chat)
{
  g_autofree char *profile = pb_profiles_dup_name_of (self->chat);

  pb_chat_opener_cancel (self->opener);
  if (self->chat == NULL || profile != NULL || pb_chat_get_last (self->chat) != NULL ||
      pb_chat_id_is_temporary (pb_chat_get_id (self->chat)) !=
          pb_chat_id_is_temporary (pb_chat_get_id (chat)))
    set_chat (self, chat);
  turn_to_chat (self);
}

static void
new_temporary_chat_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (PbChat) chat = pb_chat_new_temporary ();

  begin_chat (PB_WINDOW (widget), chat);
}

static void
find_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  turn_to_chat (PB_WINDOW (widget));
  pb_chat_view_find (PB_WINDOW (widget)->chat_view);
}

static void
search_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_window_search (PB_WINDOW (widget), NULL);
}

static void
focus_chat_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  turn_to_chat (PB_WINDOW (widget));
}

static void
choose_model_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_model_button_open (PB_WINDOW (widget)->model_button);
}

static void
chat_settings_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_chat_settings_dialog_show (GTK_WINDOW (widget), PB_WINDOW (widget)->core,
                                PB_WINDOW (widget)->chat);
}

static void
compose_cb (GtkWidget *widget, const char *action, GVariant *text)
{
  pb_chat_view_compose (PB_WINDOW (widget)->chat_view, g_variant_get_string (text, NULL));
  pb_canvas_area_tell_of_draft (PB_WINDOW (widget)->canvas);
}

static void
toggle_sidebar_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbWindow *self = PB_WINDOW (widget);

  gboolean show = !pb_split_view_get_show_side (self->sidebar_split);

  pb_split_view_set_show_side (self->sidebar_split, show);
  gtk_widget_grab_focus (show && pb_split_view_get_collapsed (self->sidebar_split)
                             ? GTK_WIDGET (self->sidebar)
                             : GTK_WIDGET (self->chat_view));
}

/* Some file systems tell of no changes. */
static void
active_changed_cb (PbWindow *self)
{
  if (self->has_painted && gtk_window_is_active (GTK_WINDOW (self)))
    pb_sidebar_load (self->sidebar);
}

/* Many servers that start at once leave little processor time to show the chat. */
static void
start_servers_cb (PbWindow *self, GdkFrameClock *clock)
{
  if (pb_chat_opener_is_opening (self->opener))
    return;

  g_signal_handlers_disconnect_by_func (clock, start_servers_cb, self);
  pb_hub_start (pb_core_get_hub (self->core));
}

static void
first_paint_cb (PbWindow *self, GdkFrameClock *clock)
{
  g_signal_handlers_disconnect_by_func (clock, first_paint_cb, self);
  self->has_painted = TRUE;
  pb_chat_opener_restore (self->opener);
  pb_sidebar_load (self->sidebar);
}

static void
pb_window_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pb_window_parent_class)->realize (widget);

  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint",
                           G_CALLBACK (first_paint_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "after-paint",
                           G_CALLBACK (start_servers_cb), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
pb_window_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, PB_WINDOW (object)->chat);
}

static void
pb_window_dispose (GObject *object)
{
  PbWindow *self = PB_WINDOW (object);

  g_clear_object (&self->opener);
  self->has_painted = FALSE;
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_WINDOW);
  g_clear_object (&self->chat);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_window_parent_class)->dispose (object);
}

static void
pb_window_class_init (PbWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_window_dispose;
  G_OBJECT_CLASS (klass)->get_property = pb_window_get_property;
  widget_class->realize = pb_window_realize;

  chat_property = g_param_spec_object ("chat", NULL, NULL, PB_TYPE_CHAT,
                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, chat_property);

  g_type_ensure (PB_TYPE_CHAT_BANNER);
  g_type_ensure (PB_TYPE_SPLIT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/window/pb-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PbWindow, sidebar_split);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, chat_column);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, header);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, new_chat_button);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, chat_banner);
  gtk_widget_class_bind_template_callback (widget_class, update_header);
  gtk_widget_class_bind_template_callback (widget_class, active_changed_cb);

  gtk_widget_class_install_action (widget_class, "win.choose-model", NULL, choose_model_cb);
  gtk_widget_class_install_action (widget_class, "win.chat-settings", NULL, chat_settings_cb);
  gtk_widget_class_install_action (widget_class, "win.compose", "s", compose_cb);
  gtk_widget_class_install_action (widget_class, "win.focus-chat", NULL, focus_chat_cb);
  gtk_widget_class_install_action (widget_class, "win.new-temporary-chat", NULL,
                                   new_temporary_chat_cb);
  gtk_widget_class_install_action (widget_class, "win.find", NULL, find_cb);
  gtk_widget_class_install_action (widget_class, "win.search", NULL, search_cb);
  gtk_widget_class_install_action (widget_class, "win.show-chat", "s", show_chat_cb);
  gtk_widget_class_install_action (widget_class, "win.toggle-sidebar", NULL, toggle_sidebar_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "win.search",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.find", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_k, GDK_CONTROL_MASK,
                                       "win.choose-model", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F9, 0, "win.toggle-sidebar", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
}

static void
pb_window_init (PbWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

PbWindow *
pb_window_new (GtkApplication *application, PbCore *core)
{
  PbWindow *self = g_object_new (PB_TYPE_WINDOW, "application", application, NULL);

  self->core = g_object_ref (core);
  pb_titler_attach (core);
  pb_inspect_actions_add (GTK_WINDOW (self), core);
  pb_chat_banner_set_core (self->chat_banner, core);
  pb_server_status_add (self->header, self->chat_column, pb_core_get_hub (core));
  self->sidebar = PB_SIDEBAR (pb_sidebar_new (core));
  self->model_button = PB_MODEL_BUTTON (pb_model_button_new (pb_core_get_model (core)));
  adw_header_bar_set_title_widget (self->header, GTK_WIDGET (self->model_button));
  self->chat_view = PB_CHAT_VIEW (pb_chat_view_new (core));
  self->opener = pb_chat_opener_new (pb_core_get_chats (core), self->chat_view);
  self->canvas = PB_CANVAS_AREA (
      pb_canvas_area_new (core, GTK_WIDGET (self->chat_column), GTK_WIDGET (self->chat_view)));
  g_object_set (self->sidebar_split, "side", self->sidebar, "content", self->canvas, NULL);
  gtk_box_append (self->chat_column, GTK_WIDGET (self->chat_view));

  g_object_bind_property (self->canvas, "open", self->header, "show-end-title-buttons",
                          G_BINDING_INVERT_BOOLEAN);
  g_object_bind_property (self->canvas, "fullscreen", self->sidebar, "visible",
                          G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_swapped (self->opener, "opened", G_CALLBACK (chat_opened_cb), self);
  g_signal_connect_swapped (self->opener, "restored", G_CALLBACK (turn_to_chat), self);
  g_signal_connect_swapped (self->sidebar, "chosen", G_CALLBACK (turn_to_chat), self);
  g_signal_connect_object (pb_core_get_chats (core), "deleted", G_CALLBACK (chat_deleted_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_core_get_chats (core), "outdated", G_CALLBACK (chat_outdated_cb),
                           self, G_CONNECT_SWAPPED);

  pb_window_new_chat (self, NULL);
  update_header (self);
  return self;
}

void
pb_window_new_chat (PbWindow *self, const char *text)
{
  pb_window_new_chat_from (self, NULL, text);
}

void
pb_window_new_chat_from (PbWindow *self, const char *profile, const char *text)
{
  g_autoptr (PbChat) chat = pb_chat_new ();

  begin_chat (self, chat);
  if (profile != NULL)
    pb_profiles_set_up_chat (pb_core_get_settings (self->core), profile, self->chat);
  if (text != NULL)
    pb_chat_view_ask (self->chat_view, text);
}

void
pb_window_open_chat (PbWindow *self, const char *id, const char *text)
{
  pb_chat_opener_open (self->opener, id, NULL, text);
  turn_to_chat (self);
}

void
pb_window_open_message (PbWindow *self, const char *chat_id, const char *message_id)
{
  pb_chat_opener_open (self->opener, chat_id, message_id, NULL);
  turn_to_chat (self);
}

void
pb_window_search (PbWindow *self, const char *text)
{
  /* A restored chat would take the focus, and cover the results in a narrow window. */
  if (pb_chat_opener_is_restoring (self->opener))
    pb_chat_opener_cancel (self->opener);
  pb_split_view_set_show_side (self->sidebar_split, TRUE);
  pb_sidebar_search (self->sidebar, text);
}

void
pb_window_restore_chat (PbWindow *self, const char *id)
{
  pb_chat_opener_plan_restoring (self->opener, id);
}

PbChat *
pb_window_get_chat (PbWindow *self)
{
  return self->chat;
}
