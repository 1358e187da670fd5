/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-offer-group.h"

#include "base/pb-text.h"
#include "ui/servers/pb-tool-row.h"
#include "ui/widgets/pb-widgets.h"

#define FIRST_ROWS 8
#define MORE_ROWS 50
#define DESCRIPTION_CHARS 400

struct _PbOfferGroup
{
  AdwPreferencesGroup parent_instance;

  GtkLabel *count;
  GtkEditable *search;
  GtkListBox *list;
  GtkWidget *more;

  PbServer *server; /* The page keeps it. */
  PbOfferKind kind;
  /* Both are nullable, and outlive the group. */
  PbChat *chat;
  GSettings *settings;

  /* The list owns these. */
  GtkStringFilter *filter;
  GtkFilterListModel *found;
  GtkSliceListModel *shown;
};

G_DEFINE_FINAL_TYPE (PbOfferGroup, pb_offer_group, ADW_TYPE_PREFERENCES_GROUP)

static char *
dup_key (PbOffer *offer, gpointer user_data)
{
  return g_strdup (pb_offer_get_key (offer));
}

static GtkWidget *
create_row (gpointer offer, gpointer user_data)
{
  g_autofree char *description = pb_offer_dup_description (offer);
  g_autofree char *title = pb_offer_dup_title (offer);
  const char *key = pb_offer_get_key (offer);
  const char *about = description != NULL ? description : g_str_equal (title, key) ? "" : title;
  g_autofree char *summary = pb_text_summarize (about, DESCRIPTION_CHARS);
  AdwActionRow *row = pb_plain_row_new (key, summary);
  PbOfferGroup *self = user_data;

  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                                NULL));
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "(sus)", pb_server_get_id (self->server),
                                    self->kind, key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "offers.preview");
  return GTK_WIDGET (row);
}

static GtkWidget *
create_tool_row (gpointer tool, gpointer user_data)
{
  PbOfferGroup *self = user_data;

  return pb_tool_row_new (self->server, tool, self->chat, self->settings);
}

static void
update (PbOfferGroup *self)
{
  guint total = g_list_model_get_n_items (gtk_filter_list_model_get_model (self->found));
  guint found = g_list_model_get_n_items (G_LIST_MODEL (self->found));
  g_autofree char *count = g_strdup_printf ("%u", total);

  gtk_label_set_text (self->count, count);
  gtk_widget_set_visible (GTK_WIDGET (self), total > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->search), total > FIRST_ROWS || found < total);
  gtk_widget_set_visible (self->more, found > gtk_slice_list_model_get_size (self->shown));
}

static void
search_changed_cb (PbOfferGroup *self)
{
  gtk_slice_list_model_set_size (self->shown, FIRST_ROWS);
  gtk_string_filter_set_search (self->filter, gtk_editable_get_text (self->search));
  update (self);
}

/* The entry takes Escape for itself. */
static void
stop_search_cb (PbOfferGroup *self)
{
  if (*gtk_editable_get_text (self->search) != '\0')
    gtk_editable_set_text (self->search, "");
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "servers.back", NULL);
}

static void
show_more_cb (PbOfferGroup *self)
{
  gtk_slice_list_model_set_size (self->shown,
                                 gtk_slice_list_model_get_size (self->shown) + MORE_ROWS);
  update (self);
}

static void
pb_offer_group_class_init (PbOfferGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-offer-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbOfferGroup, count);
  gtk_widget_class_bind_template_child (widget_class, PbOfferGroup, search);
  gtk_widget_class_bind_template_child (widget_class, PbOfferGroup, list);
  gtk_widget_class_bind_template_child (widget_class, PbOfferGroup, more);
  gtk_widget_class_bind_template_callback (widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_more_cb);
}

static void
pb_offer_group_init (PbOfferGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_offer_group_bind (PbOfferGroup *self, PbServer *server, PbOfferKind kind)
{
  GListModel *offers = pb_server_get_offers (server, kind);

  self->server = server;
  self->kind = kind;
  self->filter = gtk_string_filter_new (
      gtk_cclosure_expression_new (G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (dup_key), NULL, NULL));
  self->found = gtk_filter_list_model_new (g_object_ref (offers), GTK_FILTER (self->filter));
  self->shown = gtk_slice_list_model_new (G_LIST_MODEL (self->found), 0, FIRST_ROWS);
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (self->shown),
                           kind == PB_OFFER_TOOL ? create_tool_row : create_row, self, NULL);
  g_object_unref (self->shown);

  g_signal_connect_object (offers, "items-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
}

GtkWidget *
pb_offer_group_new_for_chat (PbServer *server, PbChat *chat, GSettings *settings)
{
  PbOfferGroup *self = g_object_new (PB_TYPE_OFFER_GROUP, NULL);

  /* The server may leave the list while this is on view. */
  g_object_set_data_full (G_OBJECT (self), "server", g_object_ref (server), g_object_unref);
  self->chat = chat;
  self->settings = settings;
  adw_preferences_group_set_header_suffix (ADW_PREFERENCES_GROUP (self), NULL);
  pb_offer_group_bind (self, server, PB_OFFER_TOOL);
  return GTK_WIDGET (self);
}
