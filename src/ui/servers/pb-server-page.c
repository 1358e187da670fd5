/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-server-page.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "servers/pb-server-preview.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/servers/pb-log-group.h"
#include "ui/servers/pb-offer-group.h"
#include "ui/servers/pb-permissions-group.h"
#include "ui/servers/pb-removal.h"
#include "ui/servers/pb-review-group.h"
#include "ui/servers/pb-roots-group.h"
#include "ui/servers/pb-sandbox-group.h"
#include "ui/servers/pb-secret-row.h"
#include "ui/servers/pb-sign-in-bar.h"
#include "ui/servers/pb-status-label.h"
#include "ui/widgets/pb-widgets.h"

#define TEXT_CHARS 4000
#define SUMMARY_CHARS 60

struct _PbServerPage
{
  PbDialogPage parent_instance;

  PbServerIcon *icon;
  GtkLabel *name;
  PbStatusLabel *status;
  GtkWidget *edit_button;
  GtkWidget *restart_button;
  GtkButton *disable_button;
  GtkWidget *trouble;
  GtkLabel *reason;
  GtkLabel *output;
  PbSignInBar *sign_in;
  GtkWidget *secrets_group;
  GtkListBox *secrets;
  GtkWidget *details;
  AdwActionRow *own_name;
  AdwActionRow *version;
  AdwActionRow *protocol;
  AdwActionRow *target;
  AdwActionRow *note;
  AdwExpanderRow *instructions_row;
  GtkLabel *instructions;
  PbReviewGroup *review;
  PbPermissionsGroup *permissions;
  PbSandboxGroup *sandbox;
  PbRootsGroup *roots;
  PbOfferGroup *tools;
  PbOfferGroup *resources;
  PbOfferGroup *templates;
  PbOfferGroup *prompts;
  GtkWidget *run_row;
  GtkActionable *run_button;
  GtkActionable *traffic_button;
  PbLogGroup *log;
  GtkWidget *remove_button;

  PbServer *server;
  PbServerConfig *shown_config;
};

G_DEFINE_FINAL_TYPE (PbServerPage, pb_server_page, PB_TYPE_DIALOG_PAGE)

static gboolean
show_detail (AdwActionRow *row, const char *value)
{
  g_autofree char *shown = g_strstrip (pb_text_shorten (value != NULL ? value : "", TEXT_CHARS));

  adw_action_row_set_subtitle (row, shown);
  gtk_widget_set_visible (GTK_WIDGET (row), *shown != '\0');
  return *shown != '\0';
}

/* They can fill several screens, and would bury the tools and the log. */
static void
show_instructions (PbServerPage *self, const char *instructions)
{
  g_autofree char *summary = pb_text_summarize (instructions, SUMMARY_CHARS);

  adw_expander_row_set_subtitle (self->instructions_row, summary);
  pb_label_show (self->instructions, instructions, TEXT_CHARS);
  gtk_widget_set_visible (GTK_WIDGET (self->instructions_row), !pb_text_is_blank (summary));
}

static void
update_details (PbServerPage *self, const PbServerConfig *config)
{
  static const PbServerInfo unknown;
  const PbServerInfo *known = pb_server_get_info (self->server);
  const PbServerInfo *info = known != NULL ? known : &unknown;
  g_autofree char *target = pb_server_preview_dup_target (config);
  gboolean any = show_detail (self->target, target);

  pb_server_icon_set (self->icon, config->id, NULL, info->icons);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->target),
                                 config->url != NULL ? _ ("Address") : _ ("Command"));
  any |= show_detail (self->note, config->note);
  show_detail (self->own_name, info->name);
  show_detail (self->version, info->version);
  show_detail (self->protocol, info->protocol);
  show_instructions (self, info->instructions != NULL ? info->instructions : "");
  gtk_widget_set_visible (self->details, any);
}

static void
update_trouble (PbServerPage *self)
{
  const char *error = pb_sign_in_bar_filter_error (self->server);
  g_auto (GStrv) parts = g_strsplit (error != NULL ? error : "", "\n", 2);

  pb_label_show (self->reason, parts[0], TEXT_CHARS);
  pb_label_show (self->output, parts[0] != NULL ? parts[1] : NULL, TEXT_CHARS);
  gtk_widget_set_visible (self->trouble, error != NULL);
}

static void
update_buttons (PbServerPage *self, const PbServerConfig *config)
{
  gtk_widget_set_visible (self->edit_button, !config->is_bundled);
  gtk_widget_set_visible (self->restart_button, !config->is_bundled);
  gtk_widget_set_visible (self->remove_button, !config->is_bundled);
  gtk_widget_set_sensitive (self->restart_button, !config->disabled && config->problem == NULL);
  gtk_widget_set_visible (self->run_row, g_list_model_get_n_items (pb_server_get_offers (
                                             self->server, PB_OFFER_TOOL)) > 0);
  gtk_button_set_label (self->disable_button, config->disabled ? _ ("E_nable") : _ ("_Disable"));
}

static void
update_secrets (PbServerPage *self, PbServerConfig *config)
{
  g_autoptr (PbServerConfig) previous = self->shown_config;
  PbSecrets *secrets = pb_server_editor_get_secrets (pb_dialog_page_get_editor (self));
  GtkListBoxRow *row;

  /* New rows would lose what is being typed. */
  self->shown_config = pb_server_config_ref (config);
  if (previous != NULL && g_strcmp0 (previous->entry, config->entry) == 0)
    return;

  while ((row = gtk_list_box_get_row_at_index (self->secrets, 0)) != NULL)
    gtk_list_box_remove (self->secrets, GTK_WIDGET (row));
  for (guint i = 0; i < config->missing_inputs->len; i++)
    gtk_list_box_append (
        self->secrets, pb_secret_row_new (self->server, config->missing_inputs->pdata[i], secrets));
  gtk_widget_set_visible (self->secrets_group, config->missing_inputs->len > 0);
}

static void
update (PbServerPage *self)
{
  PbServerConfig *config = pb_server_get_config (self->server);

  pb_status_label_update (self->status, self->server);
  update_buttons (self, config);
  update_trouble (self);
  update_secrets (self, config);
  update_details (self, config);
}

static void
restart_cb (PbServerPage *self)
{
  pb_server_start (self->server);
}

static void
edited_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbServerPage) self = user_data;
  g_autoptr (GError) error = NULL;

  if (pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error))
    pb_dialog_page_set_problem (self, NULL, FALSE);
  else
    pb_dialog_page_report (self, error);
}

static void
toggle_disabled_cb (PbServerPage *self)
{
  const PbServerConfig *config = pb_server_get_config (self->server);
  PbServersEdit edit = { config->disabled ? PB_SERVERS_EDIT_ENABLE : PB_SERVERS_EDIT_DISABLE,
                         config->id };

  pb_servers_file_edit_async (pb_hub_get_file (pb_dialog_page_get_hub (self)), &edit, 1, edited_cb,
                              g_object_ref (self));
}

static void
remove_cb (PbServerPage *self)
{
  pb_removal_start (PB_DIALOG_PAGE (self), pb_server_get_config (self->server));
}

static void
pb_server_page_finalize (GObject *object)
{
  PbServerPage *self = PB_SERVER_PAGE (object);

  g_object_unref (self->server);
  pb_server_config_unref (self->shown_config);

  G_OBJECT_CLASS (pb_server_page_parent_class)->finalize (object);
}

static void
pb_server_page_class_init (PbServerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_server_page_finalize;

  g_type_ensure (PB_TYPE_LOG_GROUP);
  g_type_ensure (PB_TYPE_OFFER_GROUP);
  g_type_ensure (PB_TYPE_PERMISSIONS_GROUP);
  g_type_ensure (PB_TYPE_REVIEW_GROUP);
  g_type_ensure (PB_TYPE_ROOTS_GROUP);
  g_type_ensure (PB_TYPE_SANDBOX_GROUP);
  g_type_ensure (PB_TYPE_SERVER_ICON);
  g_type_ensure (PB_TYPE_SIGN_IN_BAR);
  g_type_ensure (PB_TYPE_STATUS_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-server-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, icon);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, name);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, status);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, edit_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, restart_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, disable_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, trouble);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, reason);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, output);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, sign_in);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, secrets_group);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, secrets);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, details);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, own_name);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, version);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, protocol);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, target);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, note);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, instructions_row);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, instructions);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, permissions);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, review);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, roots);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, sandbox);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, tools);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, resources);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, templates);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, prompts);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, traffic_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, run_row);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, run_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, log);
  gtk_widget_class_bind_template_child (widget_class, PbServerPage, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, restart_cb);
  gtk_widget_class_bind_template_callback (widget_class, toggle_disabled_cb);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
pb_server_page_init (PbServerPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_server_page_new (PbServerEditor *editor, PbServer *server)
{
  PbServerPage *self = pb_dialog_page_new (PB_TYPE_SERVER_PAGE, editor);
  g_autofree char *name = pb_text_summarize (pb_server_get_id (server), PB_NAME_CHARS);

  self->server = g_object_ref (server);
  g_object_set (self, "title", name, NULL);
  gtk_label_set_text (self->name, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->edit_button), "s",
                                    pb_server_get_id (server));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->edit_button), "servers.edit");
  gtk_actionable_set_action_target (self->traffic_button, "s", pb_server_get_id (server));
  gtk_actionable_set_action_name (self->traffic_button, "inspect.traffic");
  gtk_actionable_set_action_target (self->run_button, "s", pb_server_get_id (server));
  gtk_actionable_set_action_name (self->run_button, "inspect.run");

  pb_review_group_bind (self->review, server);
  pb_permissions_group_bind (self->permissions, server, pb_server_editor_get_settings (editor));
  pb_sandbox_group_bind (self->sandbox, server,
                         pb_hub_get_file (pb_server_editor_get_hub (editor)));
  pb_roots_group_bind (self->roots, pb_server_get_id (server),
                       pb_server_editor_get_settings (editor));
  pb_offer_group_bind (self->tools, server, PB_OFFER_TOOL);
  pb_offer_group_bind (self->resources, server, PB_OFFER_RESOURCE);
  pb_offer_group_bind (self->templates, server, PB_OFFER_TEMPLATE);
  pb_offer_group_bind (self->prompts, server, PB_OFFER_PROMPT);
  pb_log_group_bind (self->log, pb_server_get_log (server));
  pb_sign_in_bar_bind (self->sign_in, server, TRUE);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

gboolean
pb_server_page_is_stale (PbServerPage *self)
{
  return pb_hub_find (pb_dialog_page_get_hub (self), pb_server_get_id (self->server)) !=
         self->server;
}
