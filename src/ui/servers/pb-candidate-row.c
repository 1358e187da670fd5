/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-candidate-row.h"

#include <glib/gi18n.h>

#include "servers/pb-server-import.h"
#include "servers/pb-server-preview.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/widgets/pb-widgets.h"

#define TEXT_CHARS 4000

struct _PbCandidateRow
{
  AdwPreferencesRow parent_instance;

  PbServerIcon *icon;
  GtkLabel *title;
  GtkWidget *twin;
  GtkCheckButton *choice;
  GtkLabel *target;
  GtkLabel *remarks;
  GtkLabel *problem;
  GtkWidget *naming;
  GtkLabel *naming_reason;
  GtkEditable *name;
  GtkWidget *wishes;
  GtkLabel *wished;
  GtkCheckButton *approve;

  PbServerConfig *config;
};

G_DEFINE_FINAL_TYPE (PbCandidateRow, pb_candidate_row, ADW_TYPE_PREFERENCES_ROW)

static guint toggled_signal;

static void
toggled_cb (PbCandidateRow *self)
{
  g_signal_emit (self, toggled_signal, 0);
}

static void
describe (PbCandidateRow *self, const PbServerConfig *config)
{
  g_autofree char *target = pb_server_preview_dup_target (config);
  g_autofree char *remarks = pb_server_preview_dup_remarks (config);
  g_autofree char *approvals = pb_server_preview_dup_approvals (config);
  /* Translators: %s is a list of tools, or “All tools”. */
  g_autofree char *wished =
      approvals != NULL ? g_strdup_printf (_ ("It wishes to run without asking: %s"), approvals)
                        : NULL;

  pb_server_icon_set (self->icon, config->id, NULL, NULL);
  pb_label_show (self->target, target, TEXT_CHARS);
  pb_label_show (self->remarks, remarks, TEXT_CHARS);
  pb_label_show (self->problem, config->problem, TEXT_CHARS);
  pb_label_show (self->wished, wished, TEXT_CHARS);
  gtk_widget_set_visible (self->wishes, wished != NULL);
}

static void
propose_name (PbCandidateRow *self, PbHub *hub, GHashTable *reserved)
{
  const char *id = self->config->id;
  const char *title = *id != '\0' ? id : _ ("Unnamed Server");
  char *free_id = pb_server_preview_dup_free_id (hub, id, reserved);

  pb_label_show (self->title, title, PB_NAME_CHARS);
  pb_widget_name_after (self->choice, "%s", title);
  /* Translators: %s is a server's name. */
  pb_widget_name_after (self->name, _ ("Name for %s"), title);
  gtk_editable_set_text (self->name, free_id);
  gtk_label_set_text (self->naming_reason, *id != '\0' ? _ ("That name is taken. Add it as:")
                                                       : _ ("It has no name. Add it as:"));
  gtk_widget_set_visible (self->naming, *id == '\0' || !g_str_equal (id, free_id));
  g_hash_table_add (reserved, free_id);
}

static void
pb_candidate_row_finalize (GObject *object)
{
  pb_server_config_unref (PB_CANDIDATE_ROW (object)->config);

  G_OBJECT_CLASS (pb_candidate_row_parent_class)->finalize (object);
}

static void
pb_candidate_row_class_init (PbCandidateRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_candidate_row_finalize;
  toggled_signal = g_signal_new ("toggled", PB_TYPE_CANDIDATE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  g_type_ensure (PB_TYPE_SERVER_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-candidate-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, title);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, twin);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, choice);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, target);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, remarks);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, problem);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, naming);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, naming_reason);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, name);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, wishes);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, wished);
  gtk_widget_class_bind_template_child (widget_class, PbCandidateRow, approve);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
}

static void
pb_candidate_row_init (PbCandidateRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_candidate_row_new (PbServerConfig *config, PbHub *hub, GHashTable *reserved, gboolean chosen)
{
  PbCandidateRow *self = g_object_new (PB_TYPE_CANDIDATE_ROW, NULL);
  gboolean has_twin = pb_server_preview_find_twin (hub, config) != NULL;

  self->config = pb_server_config_ref (config);
  describe (self, config);
  propose_name (self, hub, reserved);
  gtk_widget_set_visible (self->twin, has_twin);
  gtk_check_button_set_active (self->choice, chosen && !has_twin);
  return GTK_WIDGET (self);
}

gboolean
pb_candidate_row_is_chosen (PbCandidateRow *self)
{
  return gtk_check_button_get_active (self->choice);
}

char *
pb_candidate_row_dup_id (PbCandidateRow *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
}

char *
pb_candidate_row_dup_entry (PbCandidateRow *self)
{
  return pb_server_import_dup_entry (self->config, gtk_check_button_get_active (self->approve));
}
