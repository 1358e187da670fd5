/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/control/pb-grants-page.h"

#include <glib/gi18n.h>

#include "base/pb-settings.h"
#include "base/pb-text.h"
#include "servers/pb-server-preview.h"
#include "ui/servers/pb-grant-row.h"
#include "ui/widgets/pb-widgets.h"

#define TITLE_CHARS 60

struct _PbGrantsPage
{
  GtkBox parent_instance;

  GtkWidget *empty;
  GtkBox *groups;

  PbCore *core;
};

G_DEFINE_FINAL_TYPE (PbGrantsPage, pb_grants_page, GTK_TYPE_BOX)

static void
add_row (PbGrantsPage *self, GHashTable *groups, const char *server_id, gpointer row)
{
  AdwPreferencesGroup *group = g_hash_table_lookup (groups, server_id);

  if (group == NULL)
    {
      g_autofree char *name = pb_text_summarize (server_id, TITLE_CHARS);
      g_autofree char *markup = g_markup_escape_text (name, -1);

      group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
      g_hash_table_insert (groups, g_strdup (server_id), group);
      gtk_box_append (self->groups, GTK_WIDGET (group));
    }
  adw_preferences_group_add (group, row);
}

/* Nullable. */
static PbChat *
find_chat (PbGrantsPage *self, const char *id)
{
  GListModel *chats = pb_chat_list_get_model (pb_core_get_chats (self->core));

  for (guint i = 0; i < g_list_model_get_n_items (chats); i++)
    {
      g_autoptr (PbChat) chat = g_list_model_get_item (chats, i);

      if (g_str_equal (pb_chat_get_id (chat), id))
        return chat;
    }
  return NULL;
}

/* NULL if the grant's own words will do. */
static char *
dup_scope (PbGrantsPage *self, const PbGrantRecord *grant)
{
  PbChat *chat = grant->chat_id != NULL ? find_chat (self, grant->chat_id) : NULL;
  g_autofree char *title =
      chat != NULL ? pb_text_summarize (pb_chat_get_title (chat), TITLE_CHARS) : NULL;

  if (!pb_grant_record_is_for (grant, pb_hub_find (pb_core_get_hub (self->core), grant->server_id)))
    return g_strdup (_ ("Suspended: given to another command or address"));
  return title != NULL ? g_strdup_printf (_ ("Allowed in the chat “%s”"), title) : NULL;
}

static void
add_listed_approvals (PbGrantsPage *self, GHashTable *groups, PbServer *server)
{
  g_autofree char *approvals = pb_server_preview_dup_approvals (pb_server_get_config (server));
  AdwActionRow *row;
  GtkWidget *button;

  if (approvals == NULL)
    return;

  row = pb_plain_row_new (_ ("Approved in the Server List"), approvals);
  button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show"), "valign", GTK_ALIGN_CENTER,
                         "action-target", g_variant_new_string (pb_server_get_id (server)),
                         "action-name", "app.server", NULL);
  /* Translators: %s is a server's name. */
  pb_widget_name_after (button, _ ("Show the Server %s"), pb_server_get_id (server));
  adw_action_row_add_suffix (row, button);
  add_row (self, groups, pb_server_get_id (server), row);
}

static void
update (PbGrantsPage *self)
{
  GSettings *settings = pb_core_get_settings (self->core);
  GListModel *servers = G_LIST_MODEL (pb_core_get_hub (self->core));
  g_autoptr (GPtrArray) grants = pb_grants_list (settings);
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GtkWidget *root = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (had_focus)
    gtk_root_set_focus (GTK_ROOT (root), NULL);
  pb_box_clear (self->groups);
  for (guint i = 0; i < grants->len; i++)
    {
      const PbGrantRecord *grant = grants->pdata[i];
      g_autofree char *scope = dup_scope (self, grant);

      add_row (self, groups, grant->server_id, pb_grant_row_new (grant, settings, scope));
    }
  for (guint i = 0; i < g_list_model_get_n_items (servers); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (servers, i);

      add_listed_approvals (self, groups, server);
    }

  gtk_widget_set_visible (self->empty, g_hash_table_size (groups) == 0);
  if (had_focus && !gtk_widget_child_focus (GTK_WIDGET (self->groups), GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (root, GTK_DIR_TAB_FORWARD);
}

static void
pb_grants_page_finalize (GObject *object)
{
  g_object_unref (PB_GRANTS_PAGE (object)->core);

  G_OBJECT_CLASS (pb_grants_page_parent_class)->finalize (object);
}

static void
pb_grants_page_class_init (PbGrantsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_grants_page_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/control/pb-grants-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbGrantsPage, empty);
  gtk_widget_class_bind_template_child (widget_class, PbGrantsPage, groups);
}

static void
pb_grants_page_init (PbGrantsPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_grants_page_new (PbCore *core)
{
  PbGrantsPage *self = g_object_new (PB_TYPE_GRANTS_PAGE, NULL);

  self->core = g_object_ref (core);
  g_signal_connect_object (pb_core_get_settings (core), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_core_get_hub (core), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
