/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/branches/pb-message-actions.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "turn/pb-branches.h"
#include "turn/pb-rounds.h"
#include "ui/compat/pb-names.h"
#include "ui/models/pb-model-list.h"
#include "ui/usage/pb-usage-button.h"

#define SCOPE_KEY "message-actions-scope"
#define LIST_WIDTH 300

/* What all in one transcript share. */
typedef struct
{
  PbCore *core;
  PbChat *chat;
  GAction *branching; /* enabled when all of the branch actions are */
  char *focused_fork; /* The arrows of this message get the focus when they appear. */
  gboolean went_back;
} Scope;

/* The buttons have no `action-name`. For each such button that comes and goes, GTK keeps a
 * subscription in the transcript, and then tells of every change once for each. */
struct _PbMessageActions
{
  GtkBox parent_instance;

  GtkWidget *arrows;
  GtkWidget *previous_button;
  GtkLabel *count_label;
  GtkWidget *next_button;
  GtkWidget *edit_button;
  GtkWidget *regenerate_button;
  GtkMenuButton *model_button;
  GtkLabel *model_label;
  PbUsageButton *usage_button;

  PbMessage *message;
  Scope *scope; /* while in a window */
  guint position;
  char *previous_id; /* Both are nullable. */
  char *next_id;
  gboolean has_chosen_model;
};

G_DEFINE_FINAL_TYPE (PbMessageActions, pb_message_actions, GTK_TYPE_BOX)

static void
scope_free (gpointer data)
{
  Scope *scope = data;

  g_object_unref (scope->core);
  g_object_unref (scope->chat);
  g_object_unref (scope->branching);
  g_free (scope->focused_fork);
  g_free (scope);
}

static const char *
get_id (PbMessage *message)
{
  return pb_message_get_header (message)->id;
}

static gboolean
is_from_user (PbMessageActions *self)
{
  return pb_message_get_header (self->message)->role == PB_ROLE_USER;
}

static gboolean
locate (PbMessageActions *self)
{
  g_autoptr (PbMessage) there =
      g_list_model_get_item (pb_chat_get_messages (self->scope->chat), self->position);

  return there == self->message ||
         pb_chat_find_message (self->scope->chat, get_id (self->message), &self->position);
}

static void
update_sensitivity (PbMessageActions *self)
{
  gboolean may_branch = g_action_get_enabled (self->scope->branching);

  gtk_widget_set_sensitive (self->previous_button, may_branch && self->previous_id != NULL);
  gtk_widget_set_sensitive (self->next_button, may_branch && self->next_id != NULL);
  gtk_widget_set_sensitive (self->edit_button, may_branch);
  gtk_widget_set_sensitive (self->regenerate_button, may_branch);
}

static void
focus_arrows_cb (gpointer data)
{
  g_autoptr (PbMessageActions) self = data;
  gboolean back = self->scope != NULL && self->scope->went_back;

  if (self->scope != NULL &&
      !gtk_widget_grab_focus (back ? self->previous_button : self->next_button))
    gtk_widget_grab_focus (back ? self->next_button : self->previous_button);
}

static void
show_arrows (PbMessageActions *self, PbMessage *fork)
{
  const char *const *ids = pb_message_get_siblings (fork);
  guint count = g_strv_length ((GStrv) ids);
  guint own = 0;
  g_autofree char *text = NULL;

  while (own < count - 1 && !g_str_equal (ids[own], get_id (fork)))
    own++;
  /* Translators: Which of a message's branches is shown, such as “2/3”. */
  text = g_strdup_printf (_ ("%u/%u"), own + 1, count);
  gtk_label_set_text (self->count_label, text);
  pb_text_set (&self->previous_id, own > 0 ? ids[own - 1] : NULL);
  pb_text_set (&self->next_id, ids[own + 1]);
  update_sensitivity (self);

  if (g_strcmp0 (self->scope->focused_fork, get_id (fork)) == 0)
    {
      g_clear_pointer (&self->scope->focused_fork, g_free);
      g_idle_add_once (focus_arrows_cb, g_object_ref (self));
    }
}

static void
show_usage (PbMessageActions *self)
{
  PbChat *chat = self->scope->chat;
  g_autoptr (GPtrArray) rounds = pb_rounds_list (
      chat, pb_branches_find_reply_start (chat, self->position), self->position + 1);

  pb_usage_button_set_rounds (self->usage_button, rounds, pb_core_get_hub (self->scope->core));
}

static void
update (PbMessageActions *self)
{
  PbChat *chat = self->scope->chat;
  gboolean is_reply_end;
  PbMessage *fork;

  if (!locate (self))
    return;

  is_reply_end = pb_branches_is_reply_end (chat, self->position);
  if (is_reply_end && pb_core_get_turn (self->scope->core, chat) != NULL &&
      pb_branches_is_latest_reply (chat, self->position))
    {
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
      return;
    }

  if (is_reply_end)
    show_usage (self);
  fork = pb_branches_find_fork (chat, self->position);
  if (fork != NULL)
    show_arrows (self, fork);
  (fork != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (
      gtk_widget_get_parent (GTK_WIDGET (self)), "has-branches");
  gtk_widget_set_visible (self->arrows, fork != NULL);
  gtk_widget_set_visible (self->edit_button, is_from_user (self));
  gtk_widget_set_visible (self->regenerate_button, is_reply_end);
  gtk_widget_set_visible (GTK_WIDGET (self->model_button), is_reply_end);
  gtk_widget_set_visible (GTK_WIDGET (self->usage_button), is_reply_end);
  gtk_widget_set_visible (GTK_WIDGET (self), fork != NULL || is_reply_end || is_from_user (self));
}

static void
step_cb (PbMessageActions *self, GtkWidget *button)
{
  gboolean goes_back = button == self->previous_button;
  const char *id = goes_back ? self->previous_id : self->next_id;

  if (self->scope == NULL || id == NULL)
    return;

  if (is_from_user (self))
    gtk_widget_activate_action (button, "transcript.hold-still", NULL);
  if (gtk_widget_is_focus (button))
    {
      pb_text_set (&self->scope->focused_fork, id);
      self->scope->went_back = goes_back;
      gtk_widget_activate_action (button, "chat.focus-composer", NULL);
    }
  /* This replaces the widget. */
  gtk_widget_activate_action (button, "branch.switch", "s", id);
}

static void
redo_cb (PbMessageActions *self, GtkWidget *button)
{
  gtk_widget_activate_action (button,
                              button == self->edit_button ? "branch.edit" : "branch.regenerate",
                              "s", get_id (self->message));
}

static void
model_chosen_cb (PbMessageActions *self)
{
  self->has_chosen_model = TRUE;
}

static void
regenerate_cb (gpointer data)
{
  g_autoptr (PbMessageActions) self = data;

  if (self->scope != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "branch.regenerate", "s",
                                get_id (self->message));
}

static void
list_done_cb (PbMessageActions *self)
{
  gtk_menu_button_popdown (self->model_button);
  if (self->has_chosen_model)
    g_idle_add_once (regenerate_cb, g_object_ref (self));
}

/* Services are contacted only once the user asks to see their models. */
static void
create_popover_cb (GtkMenuButton *button, gpointer user_data)
{
  PbMessageActions *self = user_data;
  GtkWidget *list = pb_model_list_new (pb_core_get_model (self->scope->core), NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", list, NULL);

  self->has_chosen_model = FALSE;
  gtk_widget_set_size_request (list, LIST_WIDTH, -1);
  gtk_widget_add_css_class (popover, "pick");
  g_signal_connect_swapped (list, "done", G_CALLBACK (list_done_cb), self);
  gtk_menu_button_set_popover (button, popover);
}

static void
pb_message_actions_root (GtkWidget *widget)
{
  PbMessageActions *self = PB_MESSAGE_ACTIONS (widget);

  GTK_WIDGET_CLASS (pb_message_actions_parent_class)->root (widget);

  for (; widget != NULL && self->scope == NULL; widget = gtk_widget_get_parent (widget))
    self->scope = g_object_get_data (G_OBJECT (widget), SCOPE_KEY);
  if (self->scope == NULL)
    return;

  g_signal_connect_swapped (pb_chat_get_messages (self->scope->chat), "items-changed",
                            G_CALLBACK (update), self);
  g_signal_connect_swapped (self->scope->core, "turn-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (pb_core_get_model (self->scope->core), "changed",
                            G_CALLBACK (model_chosen_cb), self);
  g_signal_connect_swapped (self->scope->branching, "notify::enabled",
                            G_CALLBACK (update_sensitivity), self);
  update_sensitivity (self);
  update (self);
}

static void
pb_message_actions_unroot (GtkWidget *widget)
{
  Scope *scope = g_steal_pointer (&PB_MESSAGE_ACTIONS (widget)->scope);

  if (scope != NULL)
    {
      g_signal_handlers_disconnect_by_data (pb_chat_get_messages (scope->chat), widget);
      g_signal_handlers_disconnect_by_data (scope->core, widget);
      g_signal_handlers_disconnect_by_data (scope->branching, widget);
      g_signal_handlers_disconnect_by_data (pb_core_get_model (scope->core), widget);
    }

  GTK_WIDGET_CLASS (pb_message_actions_parent_class)->unroot (widget);
}

static void
pb_message_actions_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), PB_TYPE_MESSAGE_ACTIONS);
  g_clear_object (&PB_MESSAGE_ACTIONS (object)->message);
  g_clear_pointer (&PB_MESSAGE_ACTIONS (object)->previous_id, g_free);
  g_clear_pointer (&PB_MESSAGE_ACTIONS (object)->next_id, g_free);

  G_OBJECT_CLASS (pb_message_actions_parent_class)->dispose (object);
}

static void
pb_message_actions_class_init (PbMessageActionsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_message_actions_dispose;
  widget_class->root = pb_message_actions_root;
  widget_class->unroot = pb_message_actions_unroot;

  g_type_ensure (PB_TYPE_USAGE_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/branches/pb-message-actions.ui");
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, arrows);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, previous_button);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, count_label);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, next_button);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, edit_button);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, regenerate_button);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, model_button);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, model_label);
  gtk_widget_class_bind_template_child (widget_class, PbMessageActions, usage_button);
  gtk_widget_class_bind_template_callback (widget_class, step_cb);
  gtk_widget_class_bind_template_callback (widget_class, redo_cb);
}

static void
pb_message_actions_init (PbMessageActions *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->model_button, create_popover_cb, self, NULL);
  pb_name_menu_button (self->model_button, _ ("Regenerate With Another Model"));
}

GtkWidget *
pb_message_actions_new (PbMessage *message)
{
  PbMessageActions *self = g_object_new (PB_TYPE_MESSAGE_ACTIONS, NULL);
  const char *model = pb_message_get_header (message)->model;

  self->message = g_object_ref (message);
  gtk_label_set_text (self->model_label, pb_text_is_blank (model) ? _ ("Model") : model);
  return GTK_WIDGET (self);
}

void
pb_message_actions_provide (GtkWidget *transcript, PbCore *core, PbChat *chat, GAction *branching)
{
  Scope scope = { g_object_ref (core), g_object_ref (chat), g_object_ref (branching) };

  g_object_set_data_full (G_OBJECT (transcript), SCOPE_KEY, g_memdup2 (&scope, sizeof scope),
                          scope_free);
}
