/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-sandbox-group.h"

#include <glib/gi18n.h>

#include "ui/compat/pb-file-chooser.h"
#include "ui/servers/pb-folder-widgets.h"
#include "ui/widgets/pb-widgets.h"

#define N_FIXED_ROWS 3
#define FOLDER_PATH "pb-folder-path"

struct _PbSandboxGroup
{
  AdwPreferencesGroup parent_instance;

  GtkListBox *list;
  GtkSwitch *enabled;
  GtkSwitch *network;
  GtkWidget *network_row;
  GtkWidget *add_row;
  GtkWidget *add_button;

  PbServer *server;
  PbServersFile *file;
  PbServerConfig *config;   /* The last one seen. */
  PbSandboxSettings *shown; /* Ahead of the file while that is being saved. */
  guint n_saving;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE (PbSandboxGroup, pb_sandbox_group, ADW_TYPE_PREFERENCES_GROUP)

static void show (PbSandboxGroup *self, const PbSandboxSettings *settings);

static void
saved_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSandboxGroup) self = user_data;
  g_autoptr (GError) error = NULL;

  self->n_saving--;
  if (pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error) ||
      gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  /* A switch must never promise a sandbox that is not there. */
  show (self, self->config->sandbox);
  pb_widget_alert (self, _ ("Could Not Change the Sandbox"), error->message);
}

static void
save (PbSandboxGroup *self)
{
  g_autofree char *entry = pb_sandbox_settings_dup_entry (self->shown, self->config->entry);
  PbServersEdit edit = { PB_SERVERS_EDIT_SET, self->config->id, entry, self->config->id };

  self->n_saving++;
  pb_servers_file_edit_async (self->file, &edit, 1, saved_cb, g_object_ref (self));
}

static void
access_chosen_cb (PbSandboxGroup *self, GParamSpec *pspec, GtkDropDown *access)
{
  pb_sandbox_settings_grant (self->shown, g_object_get_data (G_OBJECT (access), FOLDER_PATH),
                             gtk_drop_down_get_selected (access) != 0);
  save (self);
}

static GtkWidget *
create_row (PbSandboxGroup *self, const PbSandboxFolder *folder)
{
  g_autofree char *name = g_path_get_basename (folder->path);
  AdwActionRow *row = pb_plain_row_new (name, folder->path);
  GtkWidget *access =
      gtk_drop_down_new_from_strings ((const char *[]){ _ ("Read"), _ ("Write"), NULL });
  GtkWidget *button = pb_remove_folder_button_new ("sandbox.remove", folder->path);

  gtk_widget_set_valign (access, GTK_ALIGN_CENTER);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (access), folder->is_writable);
  /* Translators: %s is a folder's name. */
  pb_widget_name_after (access, _ ("Access to %s"), name);
  pb_widget_name_after (gtk_widget_get_first_child (access), _ ("Access to %s"), name);
  g_object_set_data_full (G_OBJECT (access), FOLDER_PATH, g_strdup (folder->path), g_free);
  g_signal_connect_object (access, "notify::selected", G_CALLBACK (access_chosen_cb), self,
                           G_CONNECT_SWAPPED);
  adw_action_row_add_suffix (row, access);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}

static void
show_rows (PbSandboxGroup *self)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->list, N_FIXED_ROWS)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; self->shown->enabled && i < self->shown->folders->len; i++)
    gtk_list_box_insert (self->list, create_row (self, self->shown->folders->pdata[i]),
                         N_FIXED_ROWS + (int) i);
  gtk_widget_set_visible (self->network_row, self->shown->enabled);
  gtk_widget_set_visible (self->add_row, self->shown->enabled);
}

static void
show (PbSandboxGroup *self, const PbSandboxSettings *settings)
{
  /* New rows would take the focus away. */
  gboolean keeps_rows =
      self->shown != NULL && pb_sandbox_settings_confine_alike (self->shown, settings);

  g_clear_pointer (&self->shown, pb_sandbox_settings_free);
  self->shown = pb_sandbox_settings_copy (settings);
  self->is_showing = TRUE;
  gtk_switch_set_active (self->enabled, settings->enabled);
  gtk_switch_set_active (self->network, settings->network);
  self->is_showing = FALSE;
  if (!keeps_rows)
    show_rows (self);
}

static void
update (PbSandboxGroup *self)
{
  PbServerConfig *config = pb_server_get_config (self->server);

  if (config == self->config)
    return;

  g_clear_pointer (&self->config, pb_server_config_unref);
  self->config = pb_server_config_ref (config);
  gtk_widget_set_visible (GTK_WIDGET (self), pb_server_config_can_have_sandbox (config));
  if (self->n_saving == 0)
    show (self, config->sandbox);
}

static void
toggled_cb (PbSandboxGroup *self)
{
  if (self->is_showing)
    return;

  self->shown->enabled = gtk_switch_get_active (self->enabled);
  self->shown->network = gtk_switch_get_active (self->network);
  show_rows (self);
  save (self);
}

static void
chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbSandboxGroup *self = PB_SANDBOX_GROUP (source);
  g_autofree char *path = pb_folder_choose_finish (result);

  if (path == NULL || pb_sandbox_settings_find (self->shown, path) != NULL ||
      !pb_widget_accepts_folder (self, path))
    return;

  pb_sandbox_settings_grant (self->shown, path, FALSE);
  show_rows (self);
  save (self);
}

static void
add_cb (GtkWidget *widget)
{
  pb_folder_choose_async (widget, _ ("Share a Folder"), chosen_cb, NULL);
}

static void
remove_cb (GtkWidget *widget, const char *action, GVariant *path)
{
  PbSandboxGroup *self = PB_SANDBOX_GROUP (widget);

  gtk_widget_grab_focus (self->add_button);
  g_ptr_array_remove (self->shown->folders,
                      pb_sandbox_settings_find (self->shown, g_variant_get_string (path, NULL)));
  show_rows (self);
  save (self);
}

static void
pb_sandbox_group_finalize (GObject *object)
{
  PbSandboxGroup *self = PB_SANDBOX_GROUP (object);

  g_clear_object (&self->server);
  g_clear_object (&self->file);
  g_clear_pointer (&self->config, pb_server_config_unref);
  g_clear_pointer (&self->shown, pb_sandbox_settings_free);

  G_OBJECT_CLASS (pb_sandbox_group_parent_class)->finalize (object);
}

static void
pb_sandbox_group_class_init (PbSandboxGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_sandbox_group_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-sandbox-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, list);
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, enabled);
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, network);
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, network_row);
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, add_row);
  gtk_widget_class_bind_template_child (widget_class, PbSandboxGroup, add_button);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_install_action (widget_class, "sandbox.remove", "s", remove_cb);
}

static void
pb_sandbox_group_init (PbSandboxGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_sandbox_group_bind (PbSandboxGroup *self, PbServer *server, PbServersFile *file)
{
  self->server = g_object_ref (server);
  self->file = g_object_ref (file);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
