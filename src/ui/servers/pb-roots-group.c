/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-roots-group.h"

#include <glib/gi18n.h>

#include "base/pb-settings.h"
#include "servers/pb-roots.h"
#include "ui/compat/pb-file-chooser.h"
#include "ui/servers/pb-folder-widgets.h"
#include "ui/widgets/pb-widgets.h"

struct _PbRootsGroup
{
  AdwPreferencesGroup parent_instance;

  GtkWidget *add_button;
  GtkWidget *none;

  char *server_id;
  GSettings *settings;
  GList *rows;
};

G_DEFINE_FINAL_TYPE (PbRootsGroup, pb_roots_group, ADW_TYPE_PREFERENCES_GROUP)

static void
add_row (PbRootsGroup *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  AdwActionRow *row = pb_plain_row_new (name, path);
  GtkWidget *button = pb_remove_folder_button_new ("roots.remove", path);

  adw_action_row_add_suffix (row, button);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (row));
  self->rows = g_list_prepend (self->rows, row);
}

static void
update (PbRootsGroup *self)
{
  g_auto (GStrv) roots = pb_roots_list (self->settings, self->server_id);

  for (GList *row = self->rows; row != NULL; row = row->next)
    adw_preferences_group_remove (ADW_PREFERENCES_GROUP (self), row->data);
  g_clear_list (&self->rows, NULL);
  for (char **path = roots; *path != NULL; path++)
    add_row (self, *path);
  gtk_widget_set_visible (self->none, *roots == NULL);
}

static void
chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbRootsGroup *self = PB_ROOTS_GROUP (source);
  g_autofree char *path = pb_folder_choose_finish (result);

  if (path != NULL && pb_widget_accepts_folder (self, path))
    pb_roots_set (self->settings, self->server_id, path, TRUE);
}

static void
add_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_folder_choose_async (widget, _ ("Add Folder"), chosen_cb, NULL);
}

static void
remove_cb (GtkWidget *widget, const char *action, GVariant *path)
{
  PbRootsGroup *self = PB_ROOTS_GROUP (widget);

  gtk_widget_grab_focus (self->add_button);
  pb_roots_set (self->settings, self->server_id, g_variant_get_string (path, NULL), FALSE);
}

static void
pb_roots_group_finalize (GObject *object)
{
  PbRootsGroup *self = PB_ROOTS_GROUP (object);

  g_free (self->server_id);
  g_clear_object (&self->settings);
  g_list_free (self->rows);

  G_OBJECT_CLASS (pb_roots_group_parent_class)->finalize (object);
}

static void
pb_roots_group_class_init (PbRootsGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_roots_group_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-roots-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbRootsGroup, add_button);
  gtk_widget_class_bind_template_child (widget_class, PbRootsGroup, none);
  gtk_widget_class_install_action (widget_class, "roots.add", NULL, add_cb);
  gtk_widget_class_install_action (widget_class, "roots.remove", "s", remove_cb);
}

static void
pb_roots_group_init (PbRootsGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_roots_group_bind (PbRootsGroup *self, const char *server_id, GSettings *settings)
{
  self->server_id = g_strdup (server_id);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::" PB_KEY_SERVER_ROOTS, G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
