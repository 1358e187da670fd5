/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-permissions-group.h"

#include <glib/gi18n.h>

#include "base/pb-settings.h"
#include "base/pb-text.h"
#include "servers/pb-server-preview.h"
#include "ui/servers/pb-grant-row.h"
#include "ui/widgets/pb-widgets.h"

#define APPROVALS_CHARS 1000

struct _PbPermissionsGroup
{
  AdwPreferencesGroup parent_instance;

  GtkSwitch *scripts;
  AdwComboRow *rule;
  AdwActionRow *approvals;

  PbServer *server;
  GSettings *settings;
  GPtrArray *granted;
  GList *grant_rows;
};

G_DEFINE_FINAL_TYPE (PbPermissionsGroup, pb_permissions_group, ADW_TYPE_PREFERENCES_GROUP)

static PbRule
get_rule (PbPermissionsGroup *self)
{
  gint64 since;

  return pb_grants_get_rule (self->settings, self->server, &since);
}

static void
scripts_toggled_cb (PbPermissionsGroup *self)
{
  pb_settings_set_listed (self->settings, PB_KEY_INTERACTIVE_SERVERS,
                          pb_server_get_id (self->server), gtk_switch_get_active (self->scripts));
}

static void
rule_selected_cb (PbPermissionsGroup *self)
{
  if (self->server != NULL && adw_combo_row_get_selected (self->rule) != get_rule (self))
    pb_grants_set_rule (self->settings, self->server, adw_combo_row_get_selected (self->rule));
}

static void
update_grants (PbPermissionsGroup *self)
{
  g_autoptr (GPtrArray) grants = pb_grants_list (self->settings);
  g_autoptr (GPtrArray) previous = self->granted;
  gboolean is_same;

  for (guint i = grants->len; i > 0; i--)
    if (((PbGrantRecord *) grants->pdata[i - 1])->kind != PB_GRANT_ALWAYS ||
        !pb_grant_record_is_for (grants->pdata[i - 1], self->server))
      g_ptr_array_remove_index (grants, i - 1);
  self->granted = g_ptr_array_ref (grants);

  is_same = previous != NULL && previous->len == grants->len;
  for (guint i = 0; is_same && i < grants->len; i++)
    is_same = g_variant_equal (((PbGrantRecord *) previous->pdata[i])->stored,
                               ((PbGrantRecord *) grants->pdata[i])->stored);
  if (is_same)
    return;

  if (self->grant_rows != NULL && gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->rule));
  for (GList *row = self->grant_rows; row != NULL; row = row->next)
    adw_preferences_group_remove (ADW_PREFERENCES_GROUP (self), row->data);
  g_clear_list (&self->grant_rows, NULL);
  for (guint i = 0; i < grants->len; i++)
    {
      self->grant_rows = g_list_prepend (self->grant_rows,
                                         pb_grant_row_new (grants->pdata[i], self->settings, NULL));
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), self->grant_rows->data);
    }
}

static void
update (PbPermissionsGroup *self)
{
  const PbServerConfig *config = pb_server_get_config (self->server);
  g_autofree char *approvals = pb_server_preview_dup_approvals (config);
  g_autofree char *shown = pb_text_summarize (approvals != NULL ? approvals : "", APPROVALS_CHARS);

  gtk_switch_set_active (
      self->scripts,
      pb_settings_is_listed (self->settings, PB_KEY_INTERACTIVE_SERVERS, config->id));
  adw_action_row_set_subtitle (self->approvals, shown);
  gtk_widget_set_visible (GTK_WIDGET (self->approvals), approvals != NULL);
  adw_combo_row_set_selected (self->rule, get_rule (self));
  adw_action_row_set_subtitle (
      ADW_ACTION_ROW (self->rule),
      get_rule (self) != PB_RULE_ASK ? _ ("Tools that are added later still ask") : "");
  update_grants (self);
}

static void
pb_permissions_group_finalize (GObject *object)
{
  PbPermissionsGroup *self = PB_PERMISSIONS_GROUP (object);

  g_object_unref (self->server);
  g_object_unref (self->settings);
  g_clear_pointer (&self->granted, g_ptr_array_unref);
  g_list_free (self->grant_rows);

  G_OBJECT_CLASS (pb_permissions_group_parent_class)->finalize (object);
}

static void
pb_permissions_group_class_init (PbPermissionsGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_permissions_group_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, PB_RESOURCE_PATH
                                               "/ui/servers/pb-permissions-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbPermissionsGroup, scripts);
  gtk_widget_class_bind_template_child (widget_class, PbPermissionsGroup, rule);
  gtk_widget_class_bind_template_child (widget_class, PbPermissionsGroup, approvals);
  gtk_widget_class_bind_template_callback (widget_class, scripts_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, rule_selected_cb);
}

static void
pb_permissions_group_init (PbPermissionsGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_permissions_group_bind (PbPermissionsGroup *self, PbServer *server, GSettings *settings)
{
  self->server = g_object_ref (server);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}
