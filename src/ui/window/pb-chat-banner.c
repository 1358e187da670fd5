/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-banner.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

struct _PbChatBanner
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkWidget *button;

  PbStore *store;
  PbChat *chat;
};

G_DEFINE_FINAL_TYPE (PbChatBanner, pb_chat_banner, GTK_TYPE_BOX)

static void
update (PbChatBanner *self)
{
  gboolean has_unsaved = pb_store_has_unsaved (self->store);
  const char *text = NULL;

  if (has_unsaved)
    text = _ ("Recent changes could not be saved, and will be lost if Plugboard quits");
  else if (pb_chat_id_is_temporary (pb_chat_get_id (self->chat)))
    text = _ ("Temporary chat: it is not saved, and ends when Plugboard quits");
  else if (pb_chat_has_flag (self->chat, PB_CHAT_RUNS_ELSEWHERE))
    text = _ ("This chat is running in another program");

  gtk_label_set_text (self->label, text);
  gtk_widget_set_visible (self->button, has_unsaved);
  pb_widget_set_class (self, "quiet", !has_unsaved);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}

static void
saved_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbChatBanner) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_store_save_finish (PB_STORE (store), result, &error))
    pb_widget_alert (self, _ ("Cannot Save Chats"), error->message);
}

static void
save_cb (PbChatBanner *self)
{
  pb_store_retry_async (self->store, saved_cb, g_object_ref (self));
}

static void
set_aside_cb (PbChatBanner *self, const char *message)
{
  pb_widget_alert (self, _ ("Chats Were Damaged"), message);
}

static void
pb_chat_banner_dispose (GObject *object)
{
  PbChatBanner *self = PB_CHAT_BANNER (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_CHAT_BANNER);
  g_clear_object (&self->chat);
  g_clear_object (&self->store);

  G_OBJECT_CLASS (pb_chat_banner_parent_class)->dispose (object);
}

static void
pb_chat_banner_class_init (PbChatBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_chat_banner_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/window/pb-chat-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, PbChatBanner, label);
  gtk_widget_class_bind_template_child (widget_class, PbChatBanner, button);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
}

static void
pb_chat_banner_init (PbChatBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_chat_banner_set_core (PbChatBanner *self, PbCore *core)
{
  self->store = g_object_ref (pb_core_get_context (core)->store);
  g_signal_connect_object (self->store, "unsaved-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->store, "set-aside", G_CALLBACK (set_aside_cb), self,
                           G_CONNECT_SWAPPED);
}

void
pb_chat_banner_set_chat (PbChatBanner *self, PbChat *chat)
{
  if (self->chat != NULL)
    g_signal_handlers_disconnect_by_data (self->chat, self);
  g_set_object (&self->chat, chat);
  g_signal_connect_object (chat, "notify::flags", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
