/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/inspect/pb-tool-picker.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/widgets/pb-widgets.h"

#define LABEL_CHARS 40

static void
set_up_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                                               LABEL_CHARS, NULL));
}

static void
bind_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  g_autofree char *name = pb_text_summarize (
      gtk_string_object_get_string (gtk_list_item_get_item (item)), PB_NAME_CHARS);

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), name);
}

static void
update (GtkDropDown *picker, guint position, guint removed, guint added, GListModel *tools)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  guint selected = 0;

  if (g_list_model_get_n_items (tools) == 0)
    return;

  for (guint i = 0; i < g_list_model_get_n_items (tools); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);

      gtk_string_list_append (names, pb_offer_get_key (tool));
      if (g_strcmp0 (pb_offer_get_key (tool), pb_tool_picker_get_tool (picker)) == 0)
        selected = i;
    }

  /* Or the first tool would be chosen for a moment, and empty the form. */
  g_object_freeze_notify (G_OBJECT (picker));
  gtk_drop_down_set_model (picker, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (picker, selected);
  g_object_thaw_notify (G_OBJECT (picker));
}

void
pb_tool_picker_bind (GtkDropDown *picker, PbServer *server)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkExpression) name =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  GListModel *tools = pb_server_get_offers (server, PB_OFFER_TOOL);

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  /* GTK 4.8 gives the focus to a button inside that has no name. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_first_child (GTK_WIDGET (picker))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Tool"), -1);
  gtk_drop_down_set_expression (picker, name);
  gtk_drop_down_set_factory (picker, factory);
  gtk_drop_down_set_enable_search (picker, TRUE);
  g_signal_connect_object (tools, "items-changed", G_CALLBACK (update), picker, G_CONNECT_SWAPPED);
  update (picker, 0, 0, 0, tools);
}

const char *
pb_tool_picker_get_tool (GtkDropDown *picker)
{
  GtkStringObject *name = gtk_drop_down_get_selected_item (picker);

  return name != NULL ? gtk_string_object_get_string (name) : NULL;
}

void
pb_tool_picker_set_tool (GtkDropDown *picker, const char *tool)
{
  GListModel *names = gtk_drop_down_get_model (picker);

  for (guint i = 0; names != NULL && i < g_list_model_get_n_items (names); i++)
    if (g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (names), i), tool))
      gtk_drop_down_set_selected (picker, i);
}
