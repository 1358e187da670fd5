/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-removal.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

#define UNDO_SECONDS 10

/* Shared by the toast and the steps under way. */
typedef struct
{
  GtkWidget *overlay; /* weak */
  PbChatList *chats;
  PbChat *chat;
  PbDeletionStep step;
} Removal;

static void
removal_clear (gpointer data)
{
  Removal *removal = data;

  g_clear_weak_pointer (&removal->overlay);
  g_object_unref (removal->chats);
  g_object_unref (removal->chat);
}

static void
step_done_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  Removal *removal = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_store_save_finish (PB_STORE (store), result, &error) && removal->overlay != NULL)
    pb_widget_alert (removal->overlay,
                     removal->step == PB_DELETION_UNDO ? _ ("Cannot Restore Chat")
                                                       : _ ("Cannot Delete Chat"),
                     error->message);
  g_rc_box_release_full (removal, removal_clear);
}

static void
take_step (Removal *removal, PbDeletionStep step)
{
  removal->step = step;
  pb_chat_list_delete_async (removal->chats, removal->chat, step, step_done_cb,
                             g_rc_box_acquire (removal));
}

static void
undo_cb (AdwToast *toast, Removal *removal)
{
  take_step (removal, PB_DELETION_UNDO);
  gtk_widget_activate_action (removal->overlay, "app.open-chat", "s",
                              pb_chat_get_id (removal->chat));
}

/* Not on `dismissed`, which comes before the click of the button is told. */
static void
toast_gone_cb (gpointer data, GClosure *closure)
{
  Removal *removal = data;

  if (removal->step == PB_DELETION_MARK)
    take_step (removal, PB_DELETION_ERASE);
  g_rc_box_release_full (removal, removal_clear);
}

void
pb_chat_removal_start (GtkWidget *widget, PbChatList *chats, PbChat *chat)
{
  Removal *removal = g_rc_box_new0 (Removal);
  /* Translators: %s is the title of a chat. */
  AdwToast *toast = pb_toast_new_about (_ ("“%s” deleted"), pb_chat_get_title (chat));

  g_set_weak_pointer (&removal->overlay, gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY));
  removal->chats = g_object_ref (chats);
  removal->chat = g_object_ref (chat);
  take_step (removal, PB_DELETION_MARK);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_timeout (toast, UNDO_SECONDS);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (undo_cb), removal, toast_gone_cb, 0);
  pb_toast_show (removal->overlay, toast);
}
