/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-sidebar.h"

#include <glib/gi18n.h>

#include "store/pb-chat-group.h"
#include "store/pb-chat-watcher.h"
#include "store/pb-gradual-list.h"
#include "ui/compat/pb-names.h"
#include "ui/search/pb-search-pane.h"
#include "ui/window/pb-chat-actions.h"
#include "ui/window/pb-chat-menu.h"
#include "ui/window/pb-chat-row.h"
#include "ui/window/pb-chat-transfer.h"

struct _PbSidebar
{
  GtkBox parent_instance;

  GtkMenuButton *menu_button;
  GtkToggleButton *search_button;
  AdwBin *search_bin;
  PbChatMenu *chat_menu;
  GtkWidget *scroller;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkLabel *placeholder;

  PbCore *core;
  GListModel *chats;
  PbChat *current;
  PbSearchPane *search; /* made on first use */
  PbChatActions *actions;
  PbChatWatcher *watcher;
  GPtrArray *bound_items; /* GtkListItem */
  int day;                /* of the year, when all headings were last set */
};

G_DEFINE_FINAL_TYPE (PbSidebar, pb_sidebar, GTK_TYPE_BOX)

static guint chosen_signal;

static guint
find_current (PbSidebar *self)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->chats); i++)
    {
      g_autoptr (PbChat) chat = g_list_model_get_item (self->chats, i);

      if (chat == self->current)
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

static void
update (PbSidebar *self)
{
  gboolean has_chats = g_list_model_get_n_items (self->chats) > 0;

  gtk_widget_set_visible (self->scroller, has_chats);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), !has_chats);
  gtk_single_selection_set_selected (self->selection, find_current (self));
  pb_chat_actions_set_chat (self->actions,
                            gtk_single_selection_get_selected_item (self->selection));
}

static void
update_heading (gpointer item, gpointer user_data)
{
  PbSidebar *self = user_data;
  guint position = gtk_list_item_get_position (item);
  g_autoptr (PbChat) above =
      position > 0 ? g_list_model_get_item (self->chats, position - 1) : NULL;
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *group = pb_chat_dup_group (gtk_list_item_get_item (item), now);
  g_autofree char *group_above = above != NULL ? pb_chat_dup_group (above, now) : NULL;

  pb_chat_row_set_heading (PB_CHAT_ROW (gtk_list_item_get_child (item)),
                           g_strcmp0 (group, group_above) != 0 ? group : NULL);
}

/* Of the rows from @first to @last, and on a new day of all. */
static void
update_headings (PbSidebar *self, guint first, guint last)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  gboolean is_new_day = self->day != g_date_time_get_day_of_year (now);

  self->day = g_date_time_get_day_of_year (now);
  for (guint i = 0; i < self->bound_items->len; i++)
    {
      guint position = gtk_list_item_get_position (self->bound_items->pdata[i]);

      if (is_new_day || (position >= first && position <= last))
        update_heading (self->bound_items->pdata[i], self);
    }
}

static void
reveal_current (PbSidebar *self)
{
  guint position = find_current (self);

  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
}

static void
chats_changed_cb (PbSidebar *self, guint position, guint removed, guint added)
{
  guint current = find_current (self);
  gboolean was_at_top =
      gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list))) < 1;

  update (self);
  update_headings (self, position, position + added);
  /* The list holds its rows still, so a chat that moves to the top would be out of sight. */
  if (current >= position && current < position + added)
    reveal_current (self);
  else if (was_at_top && position == 0 && added > 0)
    gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", 0);
}

static void
selected_cb (PbSidebar *self)
{
  PbChat *chat = gtk_single_selection_get_selected_item (self->selection);

  if (chat != NULL && chat != self->current)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-chat", "s", pb_chat_get_id (chat));
}

static void
chosen_cb (PbSidebar *self)
{
  g_signal_emit (self, chosen_signal, 0);
}

static void
import_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_chat_transfer_import (widget, pb_core_get_chats (PB_SIDEBAR (widget)->core));
}

static void
create_menu_cb (GtkMenuButton *button, gpointer user_data)
{
  g_autoptr (GtkBuilder) builder = NULL;

  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;

  builder = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/window/main-menu.ui");
  gtk_menu_button_set_menu_model (button,
                                  G_MENU_MODEL (gtk_builder_get_object (builder, "main_menu")));
}

static void
ensure_search (PbSidebar *self)
{
  if (self->search != NULL)
    return;

  self->search = g_object_new (PB_TYPE_SEARCH_PANE, NULL);
  adw_bin_set_child (self->search_bin, GTK_WIDGET (self->search));
  pb_search_pane_set_up (self->search, self->core, self->search_button,
                         GTK_WIDGET (self->chat_menu));
}

static void
setup_row_cb (PbSidebar *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, pb_chat_row_new (self->core));
}

static void
bind_row_cb (PbSidebar *self, GtkListItem *item)
{
  pb_chat_row_set_chat (PB_CHAT_ROW (gtk_list_item_get_child (item)),
                        gtk_list_item_get_item (item));
  g_ptr_array_add (self->bound_items, item);
  update_heading (item, self);
}

static void
unbind_row_cb (PbSidebar *self, GtkListItem *item)
{
  pb_chat_row_set_chat (PB_CHAT_ROW (gtk_list_item_get_child (item)), NULL);
  g_ptr_array_remove_fast (self->bound_items, item);
}

static void
loaded_cb (GObject *chats, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkLabel) placeholder = user_data;
  g_autoptr (GError) error = NULL;

  gtk_label_set_text (placeholder, pb_chat_list_read_finish (PB_CHAT_LIST (chats), result, &error)
                                       ? _ ("No Chats Yet")
                                       : error->message);
}

static gboolean
pb_sidebar_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PB_SIDEBAR (widget)->menu_button));
}

static void
pb_sidebar_dispose (GObject *object)
{
  PbSidebar *self = PB_SIDEBAR (object);

  if (self->selection != NULL)
    gtk_list_view_set_model (self->list, NULL);
  if (self->chats != NULL)
    g_signal_handlers_disconnect_by_data (self->chats, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_SIDEBAR);
  g_clear_object (&self->watcher);
  g_clear_object (&self->chats);
  g_clear_object (&self->current);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_sidebar_parent_class)->dispose (object);
}

static void
pb_sidebar_finalize (GObject *object)
{
  g_ptr_array_unref (PB_SIDEBAR (object)->bound_items);

  G_OBJECT_CLASS (pb_sidebar_parent_class)->finalize (object);
}

static void
pb_sidebar_class_init (PbSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_sidebar_dispose;
  G_OBJECT_CLASS (klass)->finalize = pb_sidebar_finalize;
  widget_class->grab_focus = pb_sidebar_grab_focus;

  chosen_signal = g_signal_new ("chosen", PB_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);

  g_type_ensure (PB_TYPE_CHAT_MENU);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/window/pb-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, menu_button);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, search_button);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, search_bin);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, chat_menu);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, scroller);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, list);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, selection);
  gtk_widget_class_bind_template_child (widget_class, PbSidebar, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, ensure_search);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row_cb);

  gtk_widget_class_install_action (widget_class, "sidebar.import", NULL, import_cb);
}

static void
pb_sidebar_init (PbSidebar *self)
{
  self->bound_items = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu_cb, NULL, NULL);
  pb_name_menu_button (self->menu_button, _ ("Main Menu"));
}

GtkWidget *
pb_sidebar_new (PbCore *core)
{
  PbSidebar *self = g_object_new (PB_TYPE_SIDEBAR, NULL);

  self->core = g_object_ref (core);
  self->chats = pb_gradual_list_new (pb_chat_list_get_model (pb_core_get_chats (core)));
  self->actions = pb_chat_actions_add (GTK_WIDGET (self), core);
  pb_chat_menu_set_core (self->chat_menu, core);
  gtk_single_selection_set_model (self->selection, self->chats);
  g_signal_connect_object (self->chats, "items-changed", G_CALLBACK (chats_changed_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return GTK_WIDGET (self);
}

void
pb_sidebar_set_current (PbSidebar *self, PbChat *chat)
{
  g_set_object (&self->current, chat);
  update (self);
  reveal_current (self);
}

void
pb_sidebar_search (PbSidebar *self, const char *text)
{
  ensure_search (self);
  pb_search_pane_start (self->search, text);
}

void
pb_sidebar_load (PbSidebar *self)
{
  pb_chat_list_read_async (pb_core_get_chats (self->core), loaded_cb,
                           g_object_ref (self->placeholder));
  if (self->watcher == NULL)
    self->watcher = pb_chat_watcher_new (pb_core_get_chats (self->core));
  /* It may be another day by now. */
  update_headings (self, 0, G_MAXUINT);
}
