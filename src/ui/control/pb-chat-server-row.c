/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/control/pb-chat-server-row.h"

#include <glib/gi18n.h>

#include "turn/pb-switches.h"
#include "turn/pb-tool-cost.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/widgets/pb-widgets.h"

struct _PbChatServerRow
{
  AdwActionRow parent_instance;

  PbServerIcon *icon;
  GtkWidget *review_button;
  GtkSwitch *toggle;
  GtkWidget *tools_button;

  PbServer *server;
  PbChat *chat;
  GSettings *settings;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (PbChatServerRow, pb_chat_server_row, ADW_TYPE_ACTION_ROW)

static char *
dup_state (PbServer *server, PbSwitches *switches)
{
  guint total = g_list_model_get_n_items (pb_server_get_offers (server, PB_OFFER_TOOL));
  guint n_usable = pb_switches_count_usable (switches, server);

  if (pb_server_get_blocked (server))
    return g_strdup (_ ("Off in all chats"));
  if (pb_server_get_status (server) == PB_SERVER_UNAVAILABLE)
    return g_strdup (pb_server_is_connecting (server) ? _ ("Connecting…") : _ ("Not available"));

  return n_usable == total ? g_strdup_printf (ngettext ("%u tool", "%u tools", total), total)
                           : g_strdup_printf (ngettext ("%u of %u tool", "%u of %u tools", total),
                                              n_usable, total);
}

static void
update (PbChatServerRow *self)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (self->chat);
  g_autofree char *state = dup_state (self->server, switches);
  gint64 tokens = pb_tool_cost_peek_server (self->server, switches);
  g_autofree char *cost = tokens > 0 ? pb_tool_cost_format (tokens) : NULL;
  g_autofree char *subtitle = g_strjoin ("\n", state, cost, NULL);
  const PbServerInfo *info = pb_server_get_info (self->server);
  gboolean is_on = pb_switches_judge (switches, self->server, NULL) == PB_STANDING_USABLE;

  self->is_updating = TRUE;
  gtk_switch_set_active (self->toggle, is_on);
  self->is_updating = FALSE;

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), subtitle);
  pb_server_icon_set (self->icon, pb_server_get_id (self->server), NULL,
                      info != NULL ? info->icons : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), !pb_server_get_config (self->server)->disabled);
  gtk_widget_set_sensitive (GTK_WIDGET (self->toggle), !pb_server_get_blocked (self->server));
  gtk_widget_set_sensitive (
      self->tools_button,
      is_on && g_list_model_get_n_items (pb_server_get_offers (self->server, PB_OFFER_TOOL)) > 0);
  gtk_widget_set_visible (self->review_button,
                          pb_review_get_changes (pb_server_get_review (self->server))->len > 0);
}

static void
toggled_cb (PbChatServerRow *self)
{
  g_autoptr (PbSwitches) switches = NULL;

  if (self->is_updating)
    return;

  switches = pb_switches_read (self->chat);
  pb_switches_set_off (switches, pb_server_get_id (self->server), NULL,
                       !gtk_switch_get_active (self->toggle));
  pb_switches_write (switches, self->chat, self->settings);
}

static void
aim (gpointer button, const char *action, const char *name_format, const char *id)
{
  gtk_actionable_set_action_target (button, "s", id);
  gtk_actionable_set_action_name (button, action);
  pb_widget_name_after (button, name_format, id);
}

static void
pb_chat_server_row_finalize (GObject *object)
{
  PbChatServerRow *self = PB_CHAT_SERVER_ROW (object);

  g_object_unref (self->server);
  g_object_unref (self->chat);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (pb_chat_server_row_parent_class)->finalize (object);
}

static void
pb_chat_server_row_class_init (PbChatServerRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_chat_server_row_finalize;

  g_type_ensure (PB_TYPE_SERVER_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/control/pb-chat-server-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbChatServerRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PbChatServerRow, review_button);
  gtk_widget_class_bind_template_child (widget_class, PbChatServerRow, toggle);
  gtk_widget_class_bind_template_child (widget_class, PbChatServerRow, tools_button);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
}

static void
pb_chat_server_row_init (PbChatServerRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_chat_server_row_new (PbServer *server, PbChat *chat, GSettings *settings)
{
  const char *id = pb_server_get_id (server);
  PbChatServerRow *self = g_object_new (PB_TYPE_CHAT_SERVER_ROW, NULL);

  self->server = g_object_ref (server);
  self->chat = g_object_ref (chat);
  self->settings = g_object_ref (settings);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self), id);
  /* Translators: In these three, %s is a server's name. */
  pb_widget_name_after (self->toggle, _ ("Use %s in This Chat"), id);
  aim (self->tools_button, "tools.show", _ ("Choose Tools of %s"), id);
  aim (self->review_button, "tools.review", _ ("Review Changed Tools of %s"), id);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (chat, "settings-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
