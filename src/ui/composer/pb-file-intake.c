/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/composer/pb-file-intake.h"

#include <glib/gi18n.h>

#include "ui/compat/pb-file-chooser.h"

/* A link comes as a file too. Nothing is fetched unasked, so it stays an address. */
static void
add_file (PbComposer *composer, GFile *file)
{
  gboolean is_link = g_file_has_uri_scheme (file, "http") ||
                     g_file_has_uri_scheme (file, "https") || g_file_peek_path (file) == NULL;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (pb_composer_get_text_view (composer));
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (PbPickedFile) picked = is_link ? NULL : pb_picked_file_new (file);

  if (picked != NULL)
    pb_unsent_add_file (pb_composer_get_unsent (composer), picked);
  else
    {
      gtk_text_buffer_delete_selection (buffer, TRUE, TRUE);
      gtk_text_buffer_insert_interactive_at_cursor (buffer, uri, -1, TRUE);
    }
}

static GBytes *
encode (gpointer texture)
{
  return gdk_texture_save_to_png_bytes (texture);
}

static void
add_value (PbComposer *composer, const GValue *value)
{
  g_autoptr (PbPickedFile) picked = NULL;

  if (G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    {
      for (GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
        add_file (composer, file->data);
      return;
    }

  picked = pb_picked_file_new_for_object (_ ("Image"), g_value_get_object (value), encode);
  pb_unsent_add_file (pb_composer_get_unsent (composer), picked);
}

static void
pasted_cb (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbComposer) composer = user_data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (value == NULL)
    gdk_display_beep (gdk_clipboard_get_display (GDK_CLIPBOARD (clipboard)));
  else if (gtk_widget_get_root (GTK_WIDGET (composer)) != NULL)
    add_value (composer, value);
}

static gboolean
drop_cb (PbComposer *composer, const GValue *value)
{
  add_value (composer, value);
  gtk_widget_grab_focus (GTK_WIDGET (composer));
  return TRUE;
}

static void
chosen_cb (GObject *composer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GListModel) files = pb_files_choose_finish (result);

  if (files == NULL || gtk_widget_get_root (GTK_WIDGET (composer)) == NULL)
    return;

  for (guint i = 0; i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      add_file (PB_COMPOSER (composer), file);
    }
}

void
pb_file_intake_choose (PbComposer *composer)
{
  gtk_widget_grab_focus (GTK_WIDGET (composer));
  pb_files_choose_async (GTK_WIDGET (composer), _ ("Attach Files"), _ ("_Attach"), chosen_cb, NULL);
}

void
pb_file_intake_accept_drops (GtkWidget *area, PbComposer *composer)
{
  GType types[] = { GDK_TYPE_TEXTURE, GDK_TYPE_FILE_LIST };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);

  gtk_drop_target_set_gtypes (target, types, G_N_ELEMENTS (types));
  /* The text view would take a file as its path. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_object (target, "drop", G_CALLBACK (drop_cb), composer, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (target));
}

gboolean
pb_file_intake_paste (PbComposer *composer)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (composer));
  GdkContentFormats *formats = gdk_clipboard_get_formats (clipboard);
  gboolean has_files = gdk_content_formats_contain_gtype (formats, GDK_TYPE_FILE_LIST);

  /* An office suite offers a picture of the copied text too. */
  if (!has_files && (gdk_content_formats_contain_gtype (formats, G_TYPE_STRING) ||
                     !gdk_content_formats_contain_gtype (formats, GDK_TYPE_TEXTURE)))
    return FALSE;

  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : GDK_TYPE_TEXTURE,
                                  G_PRIORITY_DEFAULT, NULL, pasted_cb, g_object_ref (composer));
  return TRUE;
}
