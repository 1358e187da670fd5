/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-artifact-save.h"

#include <glib/gi18n.h>

#include "ui/compat/pb-alert.h"
#include "ui/compat/pb-file-chooser.h"

typedef struct
{
  GWeakRef parent;
  GBytes *content;
} Save;

static void
save_free (Save *save)
{
  g_weak_ref_clear (&save->parent);
  g_bytes_unref (save->content);
  g_free (save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Save, save_free)

static void
tell_of_failure (GtkWidget *parent, const GError *error)
{
  /* Translators: %s is the system's reason. */
  g_autofree char *body =
      g_strdup_printf (_ ("%s\n\nChoose another folder and try again."), error->message);

  pb_alert_choose_async (parent,
                         &(PbAlert){ _ ("Could Not Save"), body, NULL, { { _ ("_Close") } } }, NULL,
                         NULL, NULL);
}

static void
written_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Save) save = user_data;
  g_autoptr (GtkWidget) parent = g_weak_ref_get (&save->parent);
  g_autoptr (GError) error = NULL;
  gboolean is_saved = g_file_replace_contents_finish (G_FILE (file), result, NULL, &error);

  if (parent == NULL || gtk_widget_get_root (parent) == NULL)
    return;
  if (!is_saved)
    tell_of_failure (parent, error);
  else if (ADW_IS_TOAST_OVERLAY (parent))
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (parent), adw_toast_new (_ ("File saved")));
}

static void
file_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Save *save = user_data;
  g_autoptr (GFile) file = pb_file_choose_new_finish (result);

  if (file != NULL)
    g_file_replace_contents_bytes_async (file, save->content, NULL, FALSE, G_FILE_CREATE_NONE, NULL,
                                         written_cb, save);
  else
    save_free (save);
}

void
pb_content_save (GtkWidget *parent, const char *title, const char *name, GBytes *content)
{
  Save *save = g_new0 (Save, 1);

  g_weak_ref_init (&save->parent, parent);
  save->content = g_bytes_ref (content);
  pb_file_choose_new_async (parent, title, name, file_chosen_cb, save);
}

void
pb_artifact_save (AdwToastOverlay *parent, PbArtifact *artifact, GBytes *content)
{
  g_autofree char *name = pb_artifact_dup_file_name (artifact);

  pb_content_save (GTK_WIDGET (parent), _ ("Save Artifact"), name, content);
}
