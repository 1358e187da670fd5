/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-removal.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

#define UNDO_SECONDS 10

/* Shared by the toast and the edits under way. The last to let go ends the offer. */
typedef struct
{
  PbServerEditor *editor;
  PbServerConfig *config;
  PbDialogPage *page;    /* Until the entry is removed. */
  GAsyncResult *removed; /* From then on. */
  GtkWidget *overlay;    /* weak */
} Removal;

static AdwToast *create_toast (Removal *removal, guint seconds);

static void
removal_clear (gpointer data)
{
  Removal *removal = data;

  /* This does nothing to a server that is back in the file. */
  pb_server_editor_forget (removal->editor, removal->config);
  g_object_unref (removal->editor);
  pb_server_config_unref (removal->config);
  g_clear_object (&removal->removed);
  g_clear_weak_pointer (&removal->overlay);
}

static void
removal_release (gpointer removal)
{
  g_rc_box_release_full (removal, removal_clear);
}

static PbServersFile *
get_file (Removal *removal)
{
  return pb_hub_get_file (pb_server_editor_get_hub (removal->editor));
}

static void
restored_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  Removal *removal = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error) &&
      removal->overlay != NULL)
    {
      pb_widget_alert (removal->overlay, _ ("Could Not Restore the Server"), error->message);
      pb_toast_show (removal->overlay, create_toast (removal, 0));
    }
  removal_release (removal);
}

static void
undo_cb (Removal *removal)
{
  PbServersEdit add = { PB_SERVERS_EDIT_SET, removal->config->id, removal->config->entry };

  pb_servers_file_undo_async (get_file (removal), removal->removed, &add, restored_cb,
                              g_rc_box_acquire (removal));
}

static AdwToast *
create_toast (Removal *removal, guint seconds)
{
  /* Translators: %s is a server's name. */
  AdwToast *toast = pb_toast_new_about (_ ("“%s” removed"), removal->config->id);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_timeout (toast, seconds);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (undo_cb), g_rc_box_acquire (removal),
                         (GClosureNotify) removal_release, G_CONNECT_SWAPPED);
  return toast;
}

static void
removed_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  Removal *removal = user_data;
  g_autoptr (PbDialogPage) page = g_steal_pointer (&removal->page);
  g_autoptr (GError) error = NULL;

  removal->removed = g_object_ref (result);
  if (pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error))
    pb_dialog_page_finish (page, create_toast (removal, UNDO_SECONDS));
  else
    pb_dialog_page_report (page, error);
  removal_release (removal);
}

void
pb_removal_start (PbDialogPage *page, PbServerConfig *config)
{
  Removal *removal = g_rc_box_new0 (Removal);

  removal->editor = g_object_ref (pb_dialog_page_get_editor (page));
  removal->config = pb_server_config_ref (config);
  removal->page = g_object_ref (page);
  g_set_weak_pointer (&removal->overlay,
                      gtk_widget_get_ancestor (GTK_WIDGET (page), ADW_TYPE_TOAST_OVERLAY));
  pb_servers_file_edit_async (get_file (removal),
                              &(PbServersEdit){ PB_SERVERS_EDIT_REMOVE, config->id }, 1, removed_cb,
                              removal);
}
