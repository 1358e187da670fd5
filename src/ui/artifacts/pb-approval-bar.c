/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-approval-bar.h"

#include "questions/pb-question.h"
#include "ui/calls/pb-tool-card.h"
#include "ui/widgets/pb-fitting-scroller.h"

#define MAX_HEIGHT 320

struct _PbApprovalBar
{
  AdwBin parent_instance;

  PbChat *chat;
  PbHub *hub;
  PbToolCall *call; /* held by its card */
  guint update_id;
};

G_DEFINE_FINAL_TYPE (PbApprovalBar, pb_approval_bar, ADW_TYPE_BIN)

/* @call may be NULL. */
static void
show_call (PbApprovalBar *self, PbToolCall *call, const char *message_id, guint position)
{
  GtkWidget *card;

  if (self->call == call)
    return;

  self->call = call;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "canvas.focus", NULL);
  adw_bin_set_child (ADW_BIN (self), NULL);
  if (call == NULL)
    return;

  card = pb_tool_card_new (call, g_variant_new ("(su)", message_id, position), self->hub);
  adw_bin_set_child (
      ADW_BIN (self),
      pb_fitting_scroller_new (g_object_new (ADW_TYPE_CLAMP, "child", card, NULL), MAX_HEIGHT));
}

static void
update (gpointer user_data)
{
  PbApprovalBar *self = user_data;
  GListModel *messages = pb_chat_get_messages (self->chat);

  self->update_id = 0;
  /* A card that changed under the pointer would get an answer meant for another. */
  if (self->call != NULL && pb_question_holds_up (self->call))
    return;

  for (guint i = 0; i < g_list_model_get_n_items (messages); i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i);

      for (guint position = 0; position < pb_message_get_n_parts (message); position++)
        {
          gpointer part = pb_message_get_part (message, position);

          if (PB_IS_TOOL_CALL (part) && pb_question_holds_up (part))
            {
              show_call (self, part, pb_message_get_header (message)->id, position);
              return;
            }
        }
    }
  show_call (self, NULL, NULL, 0);
}

static void
queue_update (PbApprovalBar *self)
{
  if (self->update_id == 0)
    self->update_id = g_idle_add_once (update, self);
}

static void
messages_changed_cb (PbApprovalBar *self, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (pb_chat_get_messages (self->chat), i);

      g_signal_connect_object (message, "changed", G_CALLBACK (queue_update), self,
                               G_CONNECT_SWAPPED);
    }
  queue_update (self);
}

static void
pb_approval_bar_dispose (GObject *object)
{
  PbApprovalBar *self = PB_APPROVAL_BAR (object);

  g_clear_handle_id (&self->update_id, g_source_remove);
  g_clear_object (&self->chat);
  g_clear_object (&self->hub);

  G_OBJECT_CLASS (pb_approval_bar_parent_class)->dispose (object);
}

static void
pb_approval_bar_class_init (PbApprovalBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pb_approval_bar_dispose;
}

static void
pb_approval_bar_init (PbApprovalBar *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "approval-bar");
}

GtkWidget *
pb_approval_bar_new (PbChat *chat, PbHub *hub)
{
  PbApprovalBar *self = g_object_new (PB_TYPE_APPROVAL_BAR, NULL);
  GListModel *messages = pb_chat_get_messages (chat);

  self->chat = g_object_ref (chat);
  self->hub = g_object_ref (hub);
  g_signal_connect_object (messages, "items-changed", G_CALLBACK (messages_changed_cb), self,
                           G_CONNECT_SWAPPED);
  messages_changed_cb (self, 0, 0, g_list_model_get_n_items (messages));
  return GTK_WIDGET (self);
}
