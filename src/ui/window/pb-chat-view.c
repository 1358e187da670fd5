/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-view.h"

#include "ui/branches/pb-branch-control.h"
#include "ui/branches/pb-message-actions.h"
#include "ui/composer/pb-file-chips.h"
#include "ui/composer/pb-file-intake.h"
#include "ui/composer/pb-pin-chips.h"
#include "ui/composer/pb-queue-view.h"
#include "ui/composer/pb-turn-status-bar.h"
#include "ui/control/pb-tools-button.h"
#include "ui/questions/pb-question-tray.h"
#include "ui/offers/pb-lookup-chips.h"
#include "ui/offers/pb-mentions.h"
#include "ui/offers/pb-offer-actions.h"
#include "ui/transcript/pb-transcript.h"
#include "ui/window/pb-start-page.h"

struct _PbChatView
{
  GtkBox parent_instance;

  AdwBin *content;
  GtkWidget *problem;
  GtkLabel *problem_label;
  GtkWidget *preferences_button;
  PbTurnStatusBar *status_bar;
  AdwBin *queue;
  PbPinChips *pins;
  PbFileChips *files;
  PbLookupChips *chips;
  PbComposer *composer;
  PbMentions *mentions;
  GtkWidget *tools;

  PbCore *core;
  PbChat *chat;
  PbOutbox *outbox;
  PbBranchControl *branches;
};

G_DEFINE_FINAL_TYPE (PbChatView, pb_chat_view, GTK_TYPE_BOX)

static PbTurn *
get_turn (PbChatView *self)
{
  return pb_core_get_turn (self->core, self->chat);
}

static gboolean
is_empty (PbChatView *self)
{
  return pb_chat_get_last (self->chat) == NULL;
}

static gboolean
runs_elsewhere (PbChatView *self)
{
  return pb_chat_has_flag (self->chat, PB_CHAT_RUNS_ELSEWHERE);
}

static PbUnsent *
get_unsent (PbChatView *self)
{
  return pb_outbox_get_current (self->outbox);
}

static void
update_actions (PbChatView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_busy = get_turn (self) != NULL;
  gboolean is_editing = pb_unsent_get_replaced_id (get_unsent (self)) != NULL;
  gboolean may_branch = !is_busy && !is_editing && !is_empty (self) && !runs_elsewhere (self);

  gtk_widget_action_set_enabled (widget, "chat.send",
                                 pb_unsent_is_ready (get_unsent (self)) &&
                                     !(is_busy && is_editing) && !runs_elsewhere (self));
  gtk_widget_action_set_enabled (widget, "chat.stop", is_busy);
  gtk_widget_action_set_enabled (widget, "chat.go-on", is_busy);
  gtk_widget_action_set_enabled (widget, "chat.cancel-edit", is_editing);
  gtk_widget_action_set_enabled (widget, "chat.retry", may_branch);
  pb_branch_control_set_enabled (self->branches, may_branch);
}

static void
update_outbox (PbChatView *self)
{
  PbUnsent *unsent = get_unsent (self);

  if (pb_composer_get_unsent (self->composer) != NULL)
    g_signal_handlers_disconnect_by_data (pb_composer_get_unsent (self->composer), self);
  g_signal_connect_object (unsent, "text-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (unsent, "files-changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  pb_composer_set_unsent (self->composer, unsent);
  pb_file_chips_show (self->files, unsent);
  pb_lookup_chips_show (self->chips, pb_unsent_get_lookups (unsent));
  adw_bin_set_child (self->queue, pb_queue_view_new (self->outbox));
  update_actions (self);
}

/* NULL while the chat is empty. */
static PbTranscript *
get_transcript (PbChatView *self)
{
  GtkWidget *content = adw_bin_get_child (self->content);

  return PB_IS_TRANSCRIPT (content) ? PB_TRANSCRIPT (content) : NULL;
}

static void
update_turn (PbChatView *self)
{
  PbTurn *turn = get_turn (self);
  gboolean asking = turn != NULL && pb_turn_status_needs_user (pb_turn_get_status (turn));

  if (get_transcript (self) != NULL)
    pb_transcript_keep_in_sight (get_transcript (self),
                                 asking ? pb_turn_get_current_call (turn) : NULL);
  pb_composer_set_busy (self->composer, turn != NULL);
  pb_turn_status_bar_show (self->status_bar, self->chat, turn);
  update_actions (self);
}

static void
show_chat (PbChatView *self)
{
  GtkWidget *content = is_empty (self)
                           ? pb_start_page_new (self->core, self->chat)
                           : pb_transcript_new (self->chat, pb_core_get_hub (self->core));

  if (self->outbox != NULL)
    g_signal_handlers_disconnect_by_data (self->outbox, self);
  g_set_object (&self->outbox, pb_core_get_outbox (self->core, self->chat));
  g_signal_connect_object (self->outbox, "changed", G_CALLBACK (update_outbox), self,
                           G_CONNECT_SWAPPED);
  update_outbox (self);

  pb_message_actions_provide (content, self->core, self->chat,
                              pb_branch_control_get_action (self->branches));
  adw_bin_set_child (self->content, content);
}

static void
hide_problem (PbChatView *self)
{
  gtk_widget_set_visible (self->problem, FALSE);
}

static void
show_problem (PbChatView *self, const GError *error)
{
  gtk_label_set_text (self->problem_label, error->message);
  gtk_widget_set_visible (self->preferences_button, error->domain != G_IO_ERROR);
  gtk_widget_set_visible (self->problem, TRUE);
}

static gboolean
require_model (PbChatView *self)
{
  g_autoptr (GError) error = NULL;

  hide_problem (self);
  if (!pb_model_choice_check (pb_core_get_model (self->core), &error))
    show_problem (self, error);
  return error == NULL;
}

/* No @message_id stands for the end. */
static void
reveal (PbChatView *self, const char *message_id)
{
  if (get_transcript (self) != NULL && message_id != NULL)
    pb_transcript_reveal (get_transcript (self), message_id);
  else if (get_transcript (self) != NULL)
    pb_transcript_scroll_to_end (get_transcript (self));
}

static void
send_or_queue (PbChatView *self, PbUnsent *unsent)
{
  g_autoptr (PbUnsent) typed = NULL;
  gboolean was_empty = is_empty (self);

  if (get_turn (self) != NULL)
    {
      pb_outbox_enqueue (self->outbox, unsent);
      return;
    }

  pb_core_send_draft (self->core, self->chat, unsent);
  if (was_empty)
    {
      /* The chat has an outbox of its own from now on. */
      typed = pb_outbox_take_current (self->outbox);
      show_chat (self);
      pb_unsent_prepend (get_unsent (self), typed);
      update_outbox (self);
    }
  reveal (self, NULL);
}

static void
send_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbChatView *self = PB_CHAT_VIEW (widget);
  g_autofree char *text = g_strdup (pb_unsent_get_text (get_unsent (self)));
  const char *replaced_id = pb_unsent_get_replaced_id (get_unsent (self));
  g_autoptr (PbUnsent) unsent = NULL;

  if (!require_model (self))
    return;

  /* A search or another program has led away from the message that is being edited. */
  if (replaced_id != NULL && !pb_chat_find_message (self->chat, replaced_id, NULL))
    {
      pb_branch_control_open (self->branches, replaced_id);
      return;
    }

  unsent = pb_outbox_take_current (self->outbox);
  pb_unsent_set_text (unsent, g_strchomp (text));
  send_or_queue (self, unsent);
}

static void
recall_cb (GtkWidget *widget, const char *action, GVariant *position)
{
  gtk_widget_grab_focus (widget);
  pb_outbox_recall (PB_CHAT_VIEW (widget)->outbox, g_variant_get_uint32 (position), 1);
}

static void
attach_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_file_intake_choose (PB_CHAT_VIEW (widget)->composer);
}

static void
cancel_edit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
  g_object_unref (pb_outbox_take_current (PB_CHAT_VIEW (widget)->outbox));
}

static void
focus_composer_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static void
retry_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbChatView *self = PB_CHAT_VIEW (widget);

  gtk_widget_grab_focus (widget);
  if (require_model (self))
    pb_core_retry (self->core, self->chat);
}

static void
stop_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_turn_stop (get_turn (PB_CHAT_VIEW (widget)));
}

static void
go_on_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
  pb_turn_go_on (get_turn (PB_CHAT_VIEW (widget)));
}

static void
turn_changed_cb (PbChatView *self, PbChat *chat)
{
  if (chat != self->chat)
    return;

  if (get_turn (self) == NULL)
    hide_problem (self);
  update_turn (self);
}

/* The text views of the composer and of the replies would take these keys for themselves. */
static gboolean
key_pressed_cb (PbChatView *self, guint key, guint code, GdkModifierType modifiers)
{
  if ((key != GDK_KEY_Page_Up && key != GDK_KEY_Page_Down) ||
      (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0 || get_transcript (self) == NULL)
    return GDK_EVENT_PROPAGATE;

  pb_transcript_scroll_by_pages (get_transcript (self), key == GDK_KEY_Page_Up ? -1 : 1);
  return GDK_EVENT_STOP;
}

static gboolean
pb_chat_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PB_CHAT_VIEW (widget)->composer));
}

static void
pb_chat_view_dispose (GObject *object)
{
  PbChatView *self = PB_CHAT_VIEW (object);

  g_clear_object (&self->branches);
  g_clear_object (&self->mentions);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_CHAT_VIEW);
  g_clear_object (&self->chat);
  g_clear_object (&self->core);
  g_clear_object (&self->outbox);

  G_OBJECT_CLASS (pb_chat_view_parent_class)->dispose (object);
}

static void
pb_chat_view_class_init (PbChatViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_chat_view_dispose;
  widget_class->grab_focus = pb_chat_view_grab_focus;

  g_type_ensure (PB_TYPE_COMPOSER);
  g_type_ensure (PB_TYPE_FILE_CHIPS);
  g_type_ensure (PB_TYPE_LOOKUP_CHIPS);
  g_type_ensure (PB_TYPE_PIN_CHIPS);
  g_type_ensure (PB_TYPE_TURN_STATUS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/window/pb-chat-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PbChatView, content);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, problem);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, problem_label);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, status_bar);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, preferences_button);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, queue);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, pins);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, files);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, chips);
  gtk_widget_class_bind_template_child (widget_class, PbChatView, composer);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);

  gtk_widget_class_install_action (widget_class, "chat.send", NULL, send_cb);
  gtk_widget_class_install_action (widget_class, "chat.recall", "u", recall_cb);
  gtk_widget_class_install_action (widget_class, "chat.attach", NULL, attach_cb);
  gtk_widget_class_install_action (widget_class, "chat.cancel-edit", NULL, cancel_edit_cb);
  gtk_widget_class_install_action (widget_class, "chat.retry", NULL, retry_cb);
  gtk_widget_class_install_action (widget_class, "chat.stop", NULL, stop_cb);
  gtk_widget_class_install_action (widget_class, "chat.go-on", NULL, go_on_cb);
  gtk_widget_class_install_action (widget_class, "chat.focus-composer", NULL, focus_composer_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "chat.stop", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "chat.cancel-edit", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "chat.attach",
                                       NULL);
}

static void
pb_chat_view_init (PbChatView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_chat_view_new (PbCore *core)
{
  PbChatView *self = g_object_new (PB_TYPE_CHAT_VIEW, NULL);

  self->core = g_object_ref (core);
  self->mentions = pb_mentions_new (core, GTK_WIDGET (self->composer),
                                    pb_composer_get_text_view (self->composer));
  g_signal_connect_swapped (self->mentions, "picked", G_CALLBACK (pb_lookup_chips_add),
                            self->chips);
  self->branches = pb_branch_control_new (core, GTK_WIDGET (self));
  g_signal_connect_swapped (self->branches, "failed", G_CALLBACK (show_problem), self);
  g_signal_connect_swapped (self->branches, "reveal", G_CALLBACK (reveal), self);
  pb_file_chips_set_model (self->files, pb_core_get_model (core));
  pb_file_intake_accept_drops (GTK_WIDGET (self), self->composer);
  self->tools = pb_tools_button_new (core);
  pb_composer_pack (self->composer, GTK_PACK_START, self->tools);
  pb_offer_actions_add (GTK_WIDGET (self), core);
  gtk_box_prepend (GTK_BOX (self), pb_question_tray_new (pb_core_get_inbox (core)));
  g_signal_connect_object (core, "turn-changed", G_CALLBACK (turn_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_core_get_model (core), "changed", G_CALLBACK (hide_problem), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
pb_chat_view_set_chat (PbChatView *self, PbChat *chat)
{
  if (self->chat != NULL)
    g_signal_handlers_disconnect_by_func (self->chat, update_actions, self);
  pb_branch_control_set_chat (self->branches, chat);
  g_set_object (&self->chat, chat);
  g_signal_connect_object (chat, "notify::flags", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  pb_pin_chips_set_chat (self->pins, chat);
  pb_tools_button_set_chat (PB_TOOLS_BUTTON (self->tools), chat);
  hide_problem (self);
  show_chat (self);
  update_turn (self);
}

void
pb_chat_view_find (PbChatView *self)
{
  if (get_transcript (self) != NULL)
    pb_transcript_find (get_transcript (self));
}

void
pb_chat_view_reveal (PbChatView *self, const char *message_id)
{
  hide_problem (self);
  pb_branch_control_open (self->branches, message_id);
}

void
pb_chat_view_compose (PbChatView *self, const char *text)
{
  const char *draft = pb_unsent_get_text (get_unsent (self));
  g_autofree char *both = g_strconcat (draft, *draft != '\0' ? "\n" : "", text, NULL);

  pb_unsent_set_text (get_unsent (self), both);
}

void
pb_chat_view_ask (PbChatView *self, const char *text)
{
  g_autofree char *trimmed = g_strchomp (g_strdup (text));
  g_autoptr (PbUnsent) unsent = pb_unsent_new (trimmed, NULL);

  if (pb_unsent_is_ready (unsent) && !runs_elsewhere (self) && require_model (self))
    send_or_queue (self, unsent);
  else
    pb_chat_view_compose (self, pb_unsent_get_text (unsent));
}
