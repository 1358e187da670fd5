/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/pb-preferences-home.h"

#include <glib/gi18n.h>

#include "ui/models/pb-local-group.h"
#include "ui/widgets/pb-link-row.h"

struct _PbPreferencesHome
{
  GtkBox parent_instance;

  GtkListBox *services;
  AdwBin *local_bin;
  GtkSwitch *titles_switch;
  GtkSwitch *search_switch;
};

G_DEFINE_FINAL_TYPE (PbPreferencesHome, pb_preferences_home, GTK_TYPE_BOX)

static void
list_services (PbPreferencesHome *self, PbServices *services)
{
  GPtrArray *all = pb_services_get_all (services);
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (self->services, 0)) != NULL)
    gtk_list_box_remove (self->services, GTK_WIDGET (row));
  for (guint i = 0; i < all->len; i++)
    {
      const PbServiceConfig *config = pb_service_get_config (all->pdata[i]);

      gtk_list_box_append (self->services,
                           pb_link_row_new (config->name, config->url, "preferences.edit",
                                            g_variant_new_uint32 (i)));
    }
}

static void
pb_preferences_home_class_init (PbPreferencesHomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, PB_RESOURCE_PATH
                                               "/preferences/pb-preferences-home.ui");
  gtk_widget_class_bind_template_child (widget_class, PbPreferencesHome, services);
  gtk_widget_class_bind_template_child (widget_class, PbPreferencesHome, local_bin);
  gtk_widget_class_bind_template_child (widget_class, PbPreferencesHome, titles_switch);
  gtk_widget_class_bind_template_child (widget_class, PbPreferencesHome, search_switch);
}

static void
pb_preferences_home_init (PbPreferencesHome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_preferences_home_new (PbCore *core)
{
  PbPreferencesHome *self = g_object_new (PB_TYPE_PREFERENCES_HOME, NULL);
  PbServices *services = pb_model_choice_get_services (pb_core_get_model (core));

  adw_bin_set_child (self->local_bin,
                     pb_local_group_new (pb_core_get_model (core), _ ("Local Models")));
  g_signal_connect_object (services, "changed", G_CALLBACK (list_services), self,
                           G_CONNECT_SWAPPED);
  g_settings_bind (pb_core_get_settings (core), "automatic-titles", self->titles_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (pb_core_get_settings (core), "tool-search", self->search_switch, "active",
                   G_SETTINGS_BIND_DEFAULT);
  list_services (self, services);
  return GTK_WIDGET (self);
}
