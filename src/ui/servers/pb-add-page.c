/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-add-page.h"

#include <glib/gi18n.h>

#include "servers/pb-server-presets.h"
#include "servers/pb-server-preview.h"
#include "ui/compat/pb-file-chooser.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/widgets/pb-widgets.h"

struct _PbAddPage
{
  PbDialogPage parent_instance;

  AdwPreferencesGroup *local;
  AdwPreferencesGroup *remote;

  char *adding_id; /* Set while a preset is being saved. */
};

G_DEFINE_FINAL_TYPE (PbAddPage, pb_add_page, PB_TYPE_DIALOG_PAGE)

static void
added_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbAddPage) self = user_data;
  g_autofree char *id = g_steal_pointer (&self->adding_id);
  g_autoptr (GError) error = NULL;

  if (pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error))
    /* Translators: %s is a server's name. */
    pb_dialog_page_finish (self, pb_toast_new_about (_ ("“%s” added"), id));
  else
    pb_dialog_page_report (self, error);
}

static void
add_preset (PbAddPage *self, const PbServerPreset *preset, const char *folder)
{
  PbHub *hub = pb_dialog_page_get_hub (self);
  g_autofree char *entry = pb_server_preset_dup_entry (preset, folder);

  if (self->adding_id != NULL)
    return;

  self->adding_id = pb_server_preview_dup_free_id (hub, preset->id, NULL);
  pb_servers_file_edit_async (pb_hub_get_file (hub),
                              &(PbServersEdit){ PB_SERVERS_EDIT_SET, self->adding_id, entry }, 1,
                              added_cb, g_object_ref (self));
}

static void
folder_chosen_cb (GObject *page, GAsyncResult *result, gpointer preset)
{
  g_autofree char *folder = pb_folder_choose_finish (result);

  if (folder != NULL)
    add_preset (PB_ADD_PAGE (page), preset, folder);
}

static void
preset_clicked_cb (GtkWidget *button, gpointer user_data)
{
  GtkWidget *page = gtk_widget_get_ancestor (button, PB_TYPE_ADD_PAGE);
  const PbServerPreset *preset = user_data;

  if (preset->needs_folder)
    pb_folder_choose_async (page, _ ("Select a Folder for the Server"), folder_chosen_cb,
                            user_data);
  else
    add_preset (PB_ADD_PAGE (page), preset, NULL);
}

/* A preset that takes a folder can be added again, for another one. */
static GtkWidget *
create_suffix (PbAddPage *self, const PbServerPreset *preset)
{
  GtkWidget *button;

  if (!preset->needs_folder && pb_hub_find (pb_dialog_page_get_hub (self), preset->id) != NULL)
    return g_object_new (GTK_TYPE_LABEL, "label", _ ("Added"), "css-classes",
                         (const char *[]){ "dim-label", NULL }, NULL);

  button = gtk_button_new_with_label (preset->needs_folder ? _ ("Add…") : _ ("Add"));
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (button, "preset-button");
  /* Translators: %s is a server's name. */
  pb_widget_name_after (button, _ ("Add %s"), _ (preset->title));
  g_signal_connect (button, "clicked", G_CALLBACK (preset_clicked_cb), (gpointer) preset);
  return button;
}

static void
add_preset_row (PbAddPage *self, const PbServerPreset *preset)
{
  AdwActionRow *row = pb_plain_row_new (_ (preset->title), _ (preset->summary));
  GtkWidget *icon = pb_server_icon_new ();

  pb_server_icon_set (PB_SERVER_ICON (icon), preset->id, NULL, NULL);
  gtk_widget_set_valign (icon, GTK_ALIGN_CENTER);
  gtk_widget_set_focusable (GTK_WIDGET (row), FALSE);
  adw_action_row_add_prefix (row, icon);
  adw_action_row_add_suffix (row, create_suffix (self, preset));
  adw_preferences_group_add (preset->is_remote ? self->remote : self->local, GTK_WIDGET (row));
}

static void
pb_add_page_class_init (PbAddPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-add-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbAddPage, local);
  gtk_widget_class_bind_template_child (widget_class, PbAddPage, remote);
}

static void
pb_add_page_init (PbAddPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_add_page_new (PbServerEditor *editor)
{
  PbAddPage *self = pb_dialog_page_new (PB_TYPE_ADD_PAGE, editor);
  gsize count;
  const PbServerPreset *presets = pb_server_presets_get (&count);

  for (gsize i = 0; i < count; i++)
    add_preset_row (self, &presets[i]);
  return GTK_WIDGET (self);
}
