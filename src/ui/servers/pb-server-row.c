/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-server-row.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-text.h"
#include "turn/pb-tool-cost.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/servers/pb-review-group.h"
#include "ui/servers/pb-sign-in-bar.h"
#include "ui/servers/pb-status-label.h"
#include "ui/widgets/pb-widgets.h"

#define MAX_TOOLS 20
#define TEXT_CHARS 2500

struct _PbServerRow
{
  GtkListBoxRow parent_instance;

  PbServerIcon *icon;
  GtkLabel *name;
  PbStatusLabel *status;
  GtkToggleButton *expander;
  GtkLabel *count;
  GtkLabel *cost;
  GtkWidget *toggle;
  GtkWidget *page_button;
  GtkLabel *reason;
  GtkLabel *output;
  PbSignInBar *sign_in;
  GtkBox *tools;

  PbServer *server;
};

G_DEFINE_FINAL_TYPE (PbServerRow, pb_server_row, GTK_TYPE_LIST_BOX_ROW)

static void
lead_to_page (PbServerRow *self, gpointer actionable)
{
  gtk_actionable_set_action_target (actionable, "s", pb_server_get_id (self->server));
  gtk_actionable_set_action_name (actionable, "servers.show");
}

static void
append_line (GtkWidget *box, const char *text, const char *css_class)
{
  g_autofree char *revealed = pb_invisible_reveal (text);
  g_autofree char *line = pb_text_summarize (revealed, PB_NAME_CHARS);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", line, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
}

static void
append_tool (PbServerRow *self, PbOffer *tool)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *description = pb_offer_dup_description (tool);

  append_line (box, pb_offer_get_key (tool), "caption-heading");
  if (!pb_text_is_blank (description))
    append_line (box, description, "description");
  gtk_box_append (self->tools, box);
}

static void
append_all_tools_button (PbServerRow *self)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Show All Tools"));

  gtk_widget_set_halign (button, GTK_ALIGN_START);
  lead_to_page (self, button);
  gtk_box_append (self->tools, button);
}

static void
update_tools (PbServerRow *self)
{
  GListModel *tools = pb_server_get_offers (self->server, PB_OFFER_TOOL);
  guint count = g_list_model_get_n_items (tools);
  gboolean expanded = gtk_toggle_button_get_active (self->expander);

  gtk_accessible_update_state (GTK_ACCESSIBLE (self->expander), GTK_ACCESSIBLE_STATE_EXPANDED,
                               expanded, -1);
  if (!expanded)
    return;

  pb_box_clear (self->tools);
  for (guint i = 0; i < MIN (count, MAX_TOOLS); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);

      append_tool (self, tool);
    }
  if (count > MAX_TOOLS)
    append_all_tools_button (self);
  gtk_widget_set_visible (GTK_WIDGET (self->tools), count > 0);
}

static void
update_count (PbServerRow *self, gboolean running)
{
  guint count = g_list_model_get_n_items (pb_server_get_offers (self->server, PB_OFFER_TOOL));
  g_autofree char *text = g_strdup_printf (ngettext ("%u tool", "%u tools", count), count);
  gint64 tokens = running ? pb_tool_cost_peek_server (self->server, NULL) : 0;
  g_autofree char *cost = tokens > 0 ? pb_tool_cost_format (tokens) : NULL;

  pb_label_show (self->cost, cost, PB_NAME_CHARS);
  gtk_label_set_text (self->count, text);
  pb_widget_name_after (self->expander, "%s", text);
  gtk_widget_set_visible (GTK_WIDGET (self->expander), running);
  gtk_widget_set_sensitive (GTK_WIDGET (self->expander), count > 0);
}

/* The server's page has all of the output. */
static void
update_reason (PbServerRow *self)
{
  const char *error = pb_sign_in_bar_filter_error (self->server);
  g_auto (GStrv) parts = g_strsplit (error != NULL ? error : "", "\n", 2);
  g_autofree char *notice = pb_review_group_dup_notice (self->server);

  pb_label_show (self->reason, parts[0] != NULL ? parts[0] : notice, TEXT_CHARS);
  /* All of the tail: Node and npm print the cause several lines before their end. */
  pb_label_show (self->output, parts[0] != NULL ? parts[1] : NULL, TEXT_CHARS);
}

static void
update (PbServerRow *self)
{
  const PbServerInfo *info = pb_server_get_info (self->server);

  pb_server_icon_set (self->icon, pb_server_get_id (self->server), NULL,
                      info != NULL ? info->icons : NULL);
  pb_status_label_update (self->status, self->server);
  gtk_widget_set_sensitive (self->toggle, info != NULL);
  update_count (self, info != NULL);
  update_reason (self);
}

static void
pb_server_row_finalize (GObject *object)
{
  g_object_unref (PB_SERVER_ROW (object)->server);

  G_OBJECT_CLASS (pb_server_row_parent_class)->finalize (object);
}

static void
pb_server_row_class_init (PbServerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_server_row_finalize;

  g_type_ensure (PB_TYPE_SERVER_ICON);
  g_type_ensure (PB_TYPE_SIGN_IN_BAR);
  g_type_ensure (PB_TYPE_STATUS_LABEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-server-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, name);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, status);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, expander);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, count);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, cost);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, page_button);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, reason);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, output);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, sign_in);
  gtk_widget_class_bind_template_child (widget_class, PbServerRow, tools);

  gtk_widget_class_bind_template_callback (widget_class, update_tools);
}

static void
pb_server_row_init (PbServerRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_server_row_new (PbServer *server)
{
  PbServerRow *self = g_object_new (PB_TYPE_SERVER_ROW, NULL);
  const char *id = pb_server_get_id (server);
  g_autofree char *name = pb_text_summarize (id, PB_NAME_CHARS);

  self->server = g_object_ref (server);
  gtk_label_set_text (self->name, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, id,
                                  -1);
  pb_widget_name_after (self, "%s", id);
  /* Translators: %s is a server's name. */
  pb_widget_name_after (self->page_button, _ ("Details of %s"), id);
  lead_to_page (self, self);
  lead_to_page (self, self->page_button);

  g_object_bind_property (server, "blocked", self->toggle, "active",
                          G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL |
                              G_BINDING_INVERT_BOOLEAN);
  pb_sign_in_bar_bind (self->sign_in, server, FALSE);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_server_get_offers (server, PB_OFFER_TOOL), "items-changed",
                           G_CALLBACK (update_tools), self, G_CONNECT_SWAPPED);
  update (self);
  update_tools (self);
  return GTK_WIDGET (self);
}
