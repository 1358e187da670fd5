/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/control/pb-profile-list.h"

#include <glib/gi18n.h>

#include "base/pb-settings.h"
#include "turn/pb-profiles.h"
#include "ui/widgets/pb-widgets.h"

struct _PbProfileList
{
  GtkBox parent_instance;

  GtkListBox *list;
  GtkEditable *name;
  GtkButton *save_button;

  PbCore *core;
  PbChat *chat;
};

G_DEFINE_FINAL_TYPE (PbProfileList, pb_profile_list, GTK_TYPE_BOX)

static char *
dup_name (PbProfileList *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
}

static void
name_changed_cb (PbProfileList *self)
{
  g_autofree char *name = dup_name (self);

  gtk_button_set_label (self->save_button,
                        pb_profiles_check (pb_core_get_settings (self->core), name, NULL)
                            ? _ ("Replace")
                            : _ ("Save"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->save_button), *name != '\0');
}

static GtkWidget *
create_row (gpointer item, gpointer settings)
{
  const char *name = gtk_string_object_get_string (item);
  g_autofree char *model = pb_profiles_dup_model (settings, name);
  AdwActionRow *row = pb_plain_row_new (name, model);
  GtkWidget *start = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Start"), "valign",
                                   GTK_ALIGN_CENTER, "action-target", g_variant_new_string (name),
                                   "action-name", "tools.start-from", NULL);
  GtkWidget *remove = g_object_new (
      GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE, "valign",
      GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove Profile"), "action-target",
      g_variant_new_string (name), "action-name", "profiles.remove", NULL);

  g_object_set (row, "title-lines", 1, "subtitle-lines", 1, "focusable", FALSE,
                "activatable-widget", start, NULL);
  /* Translators: In these two, %s is a profile's name. */
  pb_widget_name_after (start, _ ("Start a Chat From %s"), name);
  pb_widget_name_after (remove, _ ("Remove the Profile %s"), name);
  adw_action_row_add_suffix (row, start);
  adw_action_row_add_suffix (row, remove);
  return GTK_WIDGET (row);
}

static void
update (PbProfileList *self)
{
  GSettings *settings = pb_core_get_settings (self->core);
  g_auto (GStrv) names = pb_profiles_list (settings);
  g_autoptr (GtkStringList) items = gtk_string_list_new ((const char *const *) names);

  gtk_list_box_bind_model (self->list, G_LIST_MODEL (items), create_row, settings, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), names[0] != NULL);
  name_changed_cb (self);
}

static void
save_cb (PbProfileList *self)
{
  g_autofree char *name = dup_name (self);

  if (*name == '\0')
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  pb_profiles_save (pb_core_get_settings (self->core), name, self->chat,
                    pb_core_get_model (self->core));
  gtk_editable_set_text (self->name, "");
}

static void
remove_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbProfileList *self = PB_PROFILE_LIST (widget);
  g_autofree char *name = g_variant_dup_string (parameter, NULL);

  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  pb_profiles_remove (pb_core_get_settings (self->core), name, NULL);
}

static void
pb_profile_list_finalize (GObject *object)
{
  PbProfileList *self = PB_PROFILE_LIST (object);

  g_object_unref (self->core);
  g_object_unref (self->chat);

  G_OBJECT_CLASS (pb_profile_list_parent_class)->finalize (object);
}

static void
pb_profile_list_class_init (PbProfileListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_profile_list_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/control/pb-profile-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PbProfileList, list);
  gtk_widget_class_bind_template_child (widget_class, PbProfileList, name);
  gtk_widget_class_bind_template_child (widget_class, PbProfileList, save_button);
  gtk_widget_class_bind_template_callback (widget_class, name_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
  gtk_widget_class_install_action (widget_class, "profiles.remove", "s", remove_cb);
}

static void
pb_profile_list_init (PbProfileList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_profile_list_new (PbCore *core, PbChat *chat)
{
  PbProfileList *self = g_object_new (PB_TYPE_PROFILE_LIST, NULL);

  self->core = g_object_ref (core);
  self->chat = g_object_ref (chat);
  g_signal_connect_object (pb_core_get_settings (core), "changed::" PB_KEY_PROFILES,
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
