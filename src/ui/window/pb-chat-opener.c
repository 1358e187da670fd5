/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-opener.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/widgets/pb-widgets.h"

struct _PbChatOpener
{
  GObject parent_instance;

  PbChatList *chats;
  PbChatView *view;
  GCancellable *opening;
  char *text_to_send;
  char *message_to_reveal;
  char *id_to_restore;
};

G_DEFINE_FINAL_TYPE (PbChatOpener, pb_chat_opener, G_TYPE_OBJECT)

static guint opened_signal;
static guint restored_signal;

/* Meanwhile the start page must neither flash up nor take what is typed. */
static void
set_id_to_restore (PbChatOpener *self, const char *id)
{
  if (pb_text_set (&self->id_to_restore, id))
    gtk_widget_set_visible (GTK_WIDGET (self->view), id == NULL);
}

static void
opened_cb (GObject *chats, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PbChat) chat = pb_chat_list_open_finish (PB_CHAT_LIST (chats), result, &error);
  PbChatOpener *self = user_data;
  gboolean was_restoring;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->opening);
  was_restoring = pb_chat_opener_is_restoring (self);
  set_id_to_restore (self, NULL);
  g_signal_emit (self, opened_signal, 0, chat);
  if (was_restoring)
    g_signal_emit (self, restored_signal, 0);
  else if (chat == NULL)
    pb_widget_alert (self->view, _ ("Cannot Open Chat"), error->message);

  if (chat != NULL && self->message_to_reveal != NULL)
    pb_chat_view_reveal (self->view, self->message_to_reveal);
  if (chat != NULL && self->text_to_send != NULL)
    pb_chat_view_ask (self->view, self->text_to_send);
}

static void
start (PbChatOpener *self, const char *id)
{
  self->opening = g_cancellable_new ();
  pb_chat_list_open_async (self->chats, id, self->opening, opened_cb, self);
}

static void
pb_chat_opener_finalize (GObject *object)
{
  PbChatOpener *self = PB_CHAT_OPENER (object);

  g_clear_pointer (&self->id_to_restore, g_free);
  pb_chat_opener_cancel (self);
  g_object_unref (self->chats);

  G_OBJECT_CLASS (pb_chat_opener_parent_class)->finalize (object);
}

static void
pb_chat_opener_class_init (PbChatOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_chat_opener_finalize;

  opened_signal = g_signal_new ("opened", PB_TYPE_CHAT_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, PB_TYPE_CHAT);
  restored_signal = g_signal_new ("restored", PB_TYPE_CHAT_OPENER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
pb_chat_opener_init (PbChatOpener *self)
{
}

PbChatOpener *
pb_chat_opener_new (PbChatList *chats, PbChatView *view)
{
  PbChatOpener *self = g_object_new (PB_TYPE_CHAT_OPENER, NULL);

  self->chats = g_object_ref (chats);
  self->view = view;
  return self;
}

void
pb_chat_opener_open (PbChatOpener *self, const char *id, const char *message_id, const char *text)
{
  pb_chat_opener_cancel (self);
  self->message_to_reveal = g_strdup (message_id);
  self->text_to_send = g_strdup (text);
  start (self, id);
}

void
pb_chat_opener_cancel (PbChatOpener *self)
{
  set_id_to_restore (self, NULL);
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  g_clear_pointer (&self->text_to_send, g_free);
  g_clear_pointer (&self->message_to_reveal, g_free);
}

void
pb_chat_opener_plan_restoring (PbChatOpener *self, const char *id)
{
  pb_chat_opener_cancel (self);
  set_id_to_restore (self, id);
}

void
pb_chat_opener_restore (PbChatOpener *self)
{
  if (pb_chat_opener_is_restoring (self) && self->opening == NULL)
    start (self, self->id_to_restore);
}

gboolean
pb_chat_opener_is_opening (PbChatOpener *self)
{
  return self->opening != NULL;
}

gboolean
pb_chat_opener_is_restoring (PbChatOpener *self)
{
  return self->id_to_restore != NULL;
}
