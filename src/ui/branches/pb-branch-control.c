/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/branches/pb-branch-control.h"

#include "turn/pb-branches.h"

struct _PbBranchControl
{
  GObject parent_instance;

  PbCore *core;
  GtkWidget *view; /* unowned */
  GActionMap *actions;
  PbChat *chat;
  GCancellable *switching;
  char *message_to_reveal;
};

G_DEFINE_FINAL_TYPE (PbBranchControl, pb_branch_control, G_TYPE_OBJECT)

static guint failed_signal;
static guint reveal_signal;

static void
switched_cb (GObject *core, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  gboolean succeeded = pb_branches_switch_finish (result, &error);
  PbBranchControl *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (!succeeded)
    g_signal_emit (self, failed_signal, 0, error);
  else if (self->message_to_reveal != NULL)
    g_signal_emit (self, reveal_signal, 0, self->message_to_reveal);
}

static void
cancel_switching (PbBranchControl *self)
{
  g_cancellable_cancel (self->switching);
  g_clear_object (&self->switching);
  g_clear_pointer (&self->message_to_reveal, g_free);
}

static void
switch_to (PbBranchControl *self, const char *message_id)
{
  cancel_switching (self);
  self->switching = g_cancellable_new ();
  pb_branches_switch_async (self->core, self->chat, message_id, self->switching, switched_cb, self);
}

static void
switch_cb (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  switch_to (user_data, g_variant_get_string (id, NULL));
}

static void
edit_cb (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  PbBranchControl *self = user_data;
  g_autoptr (PbMessage) message = NULL;
  guint position;

  if (!pb_chat_find_message (self->chat, g_variant_get_string (id, NULL), &position))
    return;

  gtk_widget_grab_focus (self->view);
  message = g_list_model_get_item (pb_chat_get_messages (self->chat), position);
  pb_outbox_begin_edit (pb_core_get_outbox (self->core, self->chat), message);
}

static void
regenerate_cb (GSimpleAction *action, GVariant *id, gpointer user_data)
{
  PbBranchControl *self = user_data;
  g_autoptr (GError) error = NULL;
  guint position;

  gtk_widget_grab_focus (self->view);
  if (!pb_model_choice_check (pb_core_get_model (self->core), &error))
    g_signal_emit (self, failed_signal, 0, error);
  else if (pb_chat_find_message (self->chat, g_variant_get_string (id, NULL), &position))
    {
      pb_core_regenerate (self->core, self->chat,
                          pb_branches_find_reply_start (self->chat, position));
      g_signal_emit (self, reveal_signal, 0, NULL);
    }
}

static const GActionEntry entries[] = {
  { "edit", edit_cb, "s" },
  { "regenerate", regenerate_cb, "s" },
  { "switch", switch_cb, "s" },
};

static void
pb_branch_control_finalize (GObject *object)
{
  PbBranchControl *self = PB_BRANCH_CONTROL (object);

  cancel_switching (self);
  pb_branch_control_set_enabled (self, FALSE);
  g_object_unref (self->actions);
  g_clear_object (&self->chat);
  g_object_unref (self->core);

  G_OBJECT_CLASS (pb_branch_control_parent_class)->finalize (object);
}

static void
pb_branch_control_class_init (PbBranchControlClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_branch_control_finalize;

  failed_signal = g_signal_new ("failed", PB_TYPE_BRANCH_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_ERROR);
  reveal_signal = g_signal_new ("reveal", PB_TYPE_BRANCH_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
pb_branch_control_init (PbBranchControl *self)
{
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
}

PbBranchControl *
pb_branch_control_new (PbCore *core, GtkWidget *view)
{
  PbBranchControl *self = g_object_new (PB_TYPE_BRANCH_CONTROL, NULL);

  self->core = g_object_ref (core);
  self->view = view;
  gtk_widget_insert_action_group (view, "branch", G_ACTION_GROUP (self->actions));
  return self;
}

void
pb_branch_control_set_chat (PbBranchControl *self, PbChat *chat)
{
  cancel_switching (self);
  g_set_object (&self->chat, chat);
}

void
pb_branch_control_set_enabled (PbBranchControl *self, gboolean enabled)
{
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, entries[i].name)), enabled);
}

GAction *
pb_branch_control_get_action (PbBranchControl *self)
{
  return g_action_map_lookup_action (self->actions, entries[0].name);
}

void
pb_branch_control_open (PbBranchControl *self, const char *message_id)
{
  switch_to (self, message_id);
  self->message_to_reveal = g_strdup (message_id);
}
