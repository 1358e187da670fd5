/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-import-page.h"

#include <glib/gi18n.h>

#include "servers/pb-flatpak.h"
#include "servers/pb-server-import.h"
#include "ui/servers/pb-candidate-list.h"
#include "ui/widgets/pb-widgets.h"

struct _PbImportPage
{
  PbDialogPage parent_instance;

  GtkWidget *spinner;
  GtkWidget *nothing;
  PbCandidateList *candidates;
};

G_DEFINE_FINAL_TYPE (PbImportPage, pb_import_page, PB_TYPE_DIALOG_PAGE)

static void
add_source (PbImportPage *self, const PbImportSource *source)
{
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autoptr (GFile) file = g_file_new_for_path (source->path);
  g_autofree char *relative = g_file_get_relative_path (home, file);
  g_autofree char *path =
      relative != NULL ? g_build_filename ("~", relative, NULL) : g_strdup (source->path);
  g_autofree char *shown = g_filename_display_name (path);
  g_autofree char *description = g_strjoin ("\n", shown, source->error, NULL);

  pb_candidate_list_add_group (self->candidates, source->client, description, source->servers,
                               FALSE);
}

static void
found_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbImportPage) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) sources = pb_server_import_find_finish (result, &error);

  if (sources == NULL)
    {
      g_autofree char *reason = g_markup_escape_text (error->message, -1);

      g_object_set (self->nothing, "title", _ ("Cannot Look for Servers"), "description", reason,
                    NULL);
    }
  gtk_widget_set_visible (self->spinner, FALSE);
  gtk_widget_set_visible (self->nothing, sources == NULL || sources->len == 0);
  for (guint i = 0; sources != NULL && i < sources->len; i++)
    add_source (self, sources->pdata[i]);
}

static void
import_cb (PbImportPage *self)
{
  pb_candidate_list_submit (self->candidates);
}

static void
pb_import_page_class_init (PbImportPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PB_TYPE_CANDIDATE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-import-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbImportPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, PbImportPage, nothing);
  gtk_widget_class_bind_template_child (widget_class, PbImportPage, candidates);
  gtk_widget_class_bind_template_callback (widget_class, import_cb);
}

static void
pb_import_page_init (PbImportPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_import_page_new (PbServerEditor *editor)
{
  PbImportPage *self = pb_dialog_page_new (PB_TYPE_IMPORT_PAGE, editor);
  g_autofree char *config_dir = pb_flatpak_dup_host_config_dir ();

  pb_server_import_find_async (g_get_home_dir (), config_dir, NULL, found_cb, g_object_ref (self));
  return GTK_WIDGET (self);
}
