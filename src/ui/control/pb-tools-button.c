/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/control/pb-tools-button.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "turn/pb-profiles.h"
#include "turn/pb-switches.h"
#include "ui/control/pb-chat-server-row.h"
#include "ui/control/pb-profile-list.h"
#include "ui/servers/pb-offer-group.h"
#include "ui/servers/pb-review-group.h"
#include "ui/widgets/pb-widgets.h"

struct _PbToolsButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkImage *icon;
  GtkLabel *summary;

  /* Made on first use. */
  GtkPopover *popover;
  GtkStack *stack;
  GtkListBox *servers;
  GtkLabel *title;
  AdwBin *detail;

  PbCore *core;
  PbChat *chat;
};

G_DEFINE_FINAL_TYPE (PbToolsButton, pb_tools_button, ADW_TYPE_BIN)

static gboolean
has_changed_tools (GListModel *servers)
{
  for (guint i = 0; i < g_list_model_get_n_items (servers); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (servers, i);

      if (!pb_server_get_blocked (server) &&
          pb_review_get_changes (pb_server_get_review (server))->len > 0)
        return TRUE;
    }
  return FALSE;
}

static void
update (PbToolsButton *self)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (self->chat);
  g_autofree char *profile = pb_profiles_dup_name_of (self->chat);
  gboolean warns = has_changed_tools (G_LIST_MODEL (pb_core_get_hub (self->core)));
  const char *summary = warns                                ? _ ("Tools changed")
                        : profile != NULL                    ? profile
                        : pb_switches_has_any_off (switches) ? _ ("Some off")
                                                             : "";

  pb_label_show (self->summary, summary, PB_NAME_CHARS);
  pb_widget_set_class (self->summary, "warning", warns);
  pb_widget_set_class (self->icon, "warning", warns);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, summary, -1);
}

static void
settings_changed_cb (PbToolsButton *self)
{
  if (self->popover != NULL && gtk_widget_get_visible (GTK_WIDGET (self->popover)))
    pb_chat_list_save_settings (pb_core_get_chats (self->core), self->chat);
  update (self);
}

static GtkWidget *
create_row (gpointer server, gpointer user_data)
{
  PbToolsButton *self = user_data;

  return pb_chat_server_row_new (server, self->chat, pb_core_get_settings (self->core));
}

static void
shown_cb (PbToolsButton *self)
{
  gtk_stack_set_visible_child_name (self->stack, "servers");
  gtk_list_box_bind_model (self->servers, G_LIST_MODEL (pb_core_get_hub (self->core)), create_row,
                           self, NULL);
}

/* Rows that nobody sees would still count their tools at each change. */
static void
closed_cb (PbToolsButton *self)
{
  if (self->core == NULL)
    return;

  gtk_list_box_bind_model (self->servers, NULL, NULL, NULL, NULL);
  adw_bin_set_child (self->detail, NULL);
}

static void
create_popover_cb (GtkMenuButton *button, gpointer user_data)
{
  PbToolsButton *self = user_data;
  g_autoptr (GtkBuilder) builder = NULL;

  if (self->popover != NULL)
    return;

  builder = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/control/tools-popover.ui");
  self->popover = GTK_POPOVER (gtk_builder_get_object (builder, "popover"));
  self->stack = GTK_STACK (gtk_builder_get_object (builder, "stack"));
  self->servers = GTK_LIST_BOX (gtk_builder_get_object (builder, "servers"));
  self->title = GTK_LABEL (gtk_builder_get_object (builder, "title"));
  self->detail = ADW_BIN (gtk_builder_get_object (builder, "detail"));
  g_signal_connect_swapped (self->popover, "show", G_CALLBACK (shown_cb), self);
  g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (closed_cb), self);
  gtk_menu_button_set_popover (button, GTK_WIDGET (self->popover));
}

static void
turn_to (PbToolsButton *self, const char *page)
{
  gtk_stack_set_visible_child_name (self->stack, page);
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
show_detail (PbToolsButton *self, const char *title, GtkWidget *content)
{
  gtk_label_set_text (self->title, title);
  adw_bin_set_child (self->detail, content);
  turn_to (self, "detail");
}

static void
back_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  turn_to (PB_TOOLS_BUTTON (widget), "servers");
}

static void
show_cb (GtkWidget *widget, const char *action, GVariant *id)
{
  PbToolsButton *self = PB_TOOLS_BUTTON (widget);
  PbServer *server = pb_hub_find (pb_core_get_hub (self->core), g_variant_get_string (id, NULL));

  if (server != NULL)
    show_detail (
        self, pb_server_get_id (server),
        pb_offer_group_new_for_chat (server, self->chat, pb_core_get_settings (self->core)));
}

static void
reviewed_cb (PbToolsButton *self, GtkWidget *group)
{
  /* A widget also hides when it is disposed of. */
  if (gtk_widget_get_parent (group) != NULL)
    turn_to (self, "servers");
}

static void
review_cb (GtkWidget *widget, const char *action, GVariant *id)
{
  PbToolsButton *self = PB_TOOLS_BUTTON (widget);
  PbServer *server = pb_hub_find (pb_core_get_hub (self->core), g_variant_get_string (id, NULL));
  PbReviewGroup *group;

  if (server == NULL)
    return;

  group = g_object_new (PB_TYPE_REVIEW_GROUP, NULL);
  pb_review_group_bind (group, server);
  g_signal_connect_object (group, "hide", G_CALLBACK (reviewed_cb), self, G_CONNECT_SWAPPED);
  show_detail (self, pb_server_get_id (server), GTK_WIDGET (group));
}

static void
profiles_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbToolsButton *self = PB_TOOLS_BUTTON (widget);

  show_detail (self, _ ("Profiles"), pb_profile_list_new (self->core, self->chat));
}

/* For the application's action that does the same, once the popover is out of the way. */
static void
leave_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GVariant) kept = parameter != NULL ? g_variant_ref (parameter) : NULL;
  const char *name =
      g_str_equal (action, "tools.start-from") ? "app.new-chat-from" : "app.permissions";

  gtk_popover_popdown (PB_TOOLS_BUTTON (widget)->popover);
  gtk_widget_activate_action_variant (widget, name, kept);
}

static void
pb_tools_button_dispose (GObject *object)
{
  PbToolsButton *self = PB_TOOLS_BUTTON (object);

  g_clear_object (&self->core);
  g_clear_object (&self->chat);

  G_OBJECT_CLASS (pb_tools_button_parent_class)->dispose (object);
}

static void
pb_tools_button_class_init (PbToolsButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_tools_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/control/pb-tools-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PbToolsButton, button);
  gtk_widget_class_bind_template_child (widget_class, PbToolsButton, icon);
  gtk_widget_class_bind_template_child (widget_class, PbToolsButton, summary);

  /* By the name that PbOfferGroup knows. */
  gtk_widget_class_install_action (widget_class, "servers.back", NULL, back_cb);
  gtk_widget_class_install_action (widget_class, "tools.show", "s", show_cb);
  gtk_widget_class_install_action (widget_class, "tools.profiles", NULL, profiles_cb);
  gtk_widget_class_install_action (widget_class, "tools.start-from", "s", leave_cb);
  gtk_widget_class_install_action (widget_class, "tools.review", "s", review_cb);
  gtk_widget_class_install_action (widget_class, "tools.permissions", NULL, leave_cb);
}

static void
pb_tools_button_init (PbToolsButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, create_popover_cb, self, NULL);
}

GtkWidget *
pb_tools_button_new (PbCore *core)
{
  PbToolsButton *self = g_object_new (PB_TYPE_TOOLS_BUTTON, NULL);

  self->core = g_object_ref (core);
  g_signal_connect_object (pb_core_get_hub (core), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
pb_tools_button_set_chat (PbToolsButton *self, PbChat *chat)
{
  gtk_menu_button_popdown (self->button);
  if (self->chat != NULL)
    g_signal_handlers_disconnect_by_data (self->chat, self);
  g_set_object (&self->chat, chat);
  g_signal_connect_object (chat, "settings-changed", G_CALLBACK (settings_changed_cb), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
