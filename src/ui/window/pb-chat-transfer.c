/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-transfer.h"

#include <glib/gi18n.h>

#include "store/transfer/pb-import.h"
#include "ui/compat/pb-file-chooser.h"
#include "ui/widgets/pb-artifact-save.h"
#include "ui/widgets/pb-widgets.h"

typedef struct
{
  GtkWidget *overlay; /* weak */
  PbChatList *chats;
  char *file_name;
  AdwToast *progress; /* weak */
} Transfer;

static Transfer *
transfer_new (GtkWidget *widget, PbChatList *chats)
{
  Transfer *transfer = g_new0 (Transfer, 1);

  g_set_weak_pointer (&transfer->overlay, gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY));
  transfer->chats = g_object_ref (chats);
  return transfer;
}

static void
transfer_free (Transfer *transfer)
{
  g_clear_weak_pointer (&transfer->overlay);
  g_clear_weak_pointer (&transfer->progress);
  g_object_unref (transfer->chats);
  g_free (transfer->file_name);
  g_free (transfer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Transfer, transfer_free)

static void
exported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Transfer) transfer = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) content = pb_export_finish (result, &error);

  if (transfer->overlay == NULL)
    return;
  if (content != NULL)
    pb_content_save (transfer->overlay, _ ("Export Chat"), transfer->file_name, content);
  else
    pb_widget_alert (transfer->overlay, _ ("Cannot Export Chat"), error->message);
}

static void
tell_of_import (GtkWidget *overlay, GPtrArray *chats)
{
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u chat imported", "%u chats imported", chats->len), chats->len);

  pb_toast_show (
      overlay, adw_toast_new (chats->len > 0 ? count : _ ("All of these chats are here already")));
  if (chats->len == 1)
    gtk_widget_activate_action (overlay, "win.show-chat", "s", pb_chat_get_id (chats->pdata[0]));
}

static void
imported_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Transfer) transfer = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *note = NULL;
  g_autoptr (GPtrArray) chats = pb_import_finish (result, &note, &error);

  pb_chat_list_read_async (transfer->chats, NULL, NULL);
  if (transfer->overlay == NULL)
    return;

  if (transfer->progress != NULL)
    adw_toast_dismiss (transfer->progress);
  if (chats != NULL)
    tell_of_import (transfer->overlay, chats);
  else
    pb_widget_alert (transfer->overlay, _ ("Cannot Import Chats"), error->message);
  if (note != NULL)
    pb_widget_alert (transfer->overlay, _ ("Imported Without Files"), note);
}

static void
file_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GFile) file = pb_file_choose_one_finish (result);
  Transfer *transfer = user_data;

  if (file == NULL || transfer->overlay == NULL)
    {
      transfer_free (transfer);
      return;
    }

  g_set_weak_pointer (&transfer->progress, adw_toast_new (_ ("Importing chats…")));
  adw_toast_set_timeout (transfer->progress, 0);
  pb_toast_show (transfer->overlay, transfer->progress);
  pb_import_async (pb_chat_list_get_store (transfer->chats), file, NULL, imported_cb, transfer);
}

void
pb_chat_transfer_export (GtkWidget *widget, PbChatList *chats, PbChat *chat, PbExportFormat format)
{
  Transfer *transfer = transfer_new (widget, chats);

  transfer->file_name = pb_export_dup_file_name (chat, format);
  pb_export_async (pb_chat_list_get_store (chats), chat, format, exported_cb, transfer);
}

void
pb_chat_transfer_import (GtkWidget *widget, PbChatList *chats)
{
  pb_file_choose_one_async (widget, _ ("Import Chats from Plugboard, ChatGPT or Claude"),
                            file_chosen_cb, transfer_new (widget, chats));
}
