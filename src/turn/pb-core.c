/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-core.h"

#include "base/pb-paths.h"
#include "questions/pb-server-responder.h"
#include "store/pb-activity.h"
#include "turn/pb-chat-settings.h"
#include "turn/pb-draft.h"
#include "turn/pb-grants.h"
#include "turn/pb-profiles.h"
#include "turn/pb-outboxes.h"
#include "turn/pb-recent-chats.h"

struct _PbCore
{
  GObject parent_instance;

  GSettings *settings;
  PbSecrets *secrets;
  PbTurnContext context;
  PbResponderContext responding;
  PbChatList *chats;
  PbOutboxes *outboxes;
  PbRecentChats *recent;
  PbChat *attended;  /* nullable */
  GHashTable *turns; /* PbChat → PbTurn */
};

G_DEFINE_FINAL_TYPE (PbCore, pb_core, G_TYPE_OBJECT)

static guint turn_changed_signal;

static PbHub *
create_hub (PbCore *self, const char *chosen_file)
{
  g_autofree char *own_file = pb_paths_dup_servers_file ();
  g_autofree char *guard = pb_paths_dup_private_file ("plugboard-guard");
  g_autofree char *bundled = pb_paths_dup_private_file ("plugboard-ui-demo");
  g_autoptr (PbServersFile) file =
      pb_servers_file_new (chosen_file != NULL ? chosen_file : own_file, chosen_file != NULL);
  g_autoptr (PbLauncher) launcher = pb_launcher_new (self->secrets, guard);

  return pb_hub_new (file, self->settings, launcher, bundled);
}

static void
server_created_cb (PbCore *self, PbServer *server)
{
  pb_server_responder_attach (&self->responding, server);
}

static void
send_next (PbCore *self, PbChat *chat)
{
  while (pb_core_get_turn (self, chat) == NULL)
    {
      g_autoptr (PbUnsent) next = pb_outboxes_take_next (self->outboxes, chat);

      if (next == NULL)
        return;
      pb_core_send_draft (self, chat, next);
    }
}

static void
turn_changed_cb (PbCore *self, PbTurn *turn)
{
  g_autoptr (PbChat) chat = g_object_ref (pb_turn_get_chat (turn));

  if (pb_turn_get_status (turn) == PB_TURN_ENDED)
    {
      g_hash_table_remove (self->turns, chat);
      pb_recent_chats_release (chat);
      pb_store_set_running (self->context.store, chat, FALSE);
    }
  g_signal_emit (self, turn_changed_signal, 0, chat);
  send_next (self, chat);
}

static void
chat_deleted_cb (PbCore *self, PbChat *chat)
{
  pb_grants_forget_chat (self->settings, pb_chat_get_id (chat));
  if (pb_core_get_turn (self, chat) != NULL)
    pb_turn_stop (pb_core_get_turn (self, chat));
}

static void
follow_attended (PbCore *self)
{
  pb_profiles_use_model_of (self->attended, self->context.model);
}

static void
preference_dropped_cb (PbCore *self)
{
  pb_profiles_drop_model_of (self->attended, self->settings);
  pb_chat_list_save_settings (self->chats, self->attended);
}

/* Before the options, which take the place of what the profile names. */
static gboolean
begin_with_profile (PbCore *self, const char *name, GError **error)
{
  g_autoptr (PbChat) chat = pb_chat_new ();

  if (!pb_profiles_check (self->settings, name, error))
    return FALSE;

  pb_profiles_set_up_chat (self->settings, name, chat);
  pb_core_attend_to (self, chat);
  return TRUE;
}

static PbTurn *
start_turn (PbCore *self, PbChat *chat)
{
  g_autoptr (PbModelChoice) model = pb_profiles_fork_model_for (chat, self->context.model);
  PbTurnContext context = self->context;
  PbTurn *turn;

  context.model = model;
  pb_hub_start (self->context.hub);
  pb_chat_settings_adopt_defaults (chat, self->settings);
  pb_store_set_running (self->context.store, chat, TRUE);
  turn = pb_turn_start (&context, chat);
  g_hash_table_insert (self->turns, chat, turn);
  pb_recent_chats_hold (chat);
  g_signal_connect_object (turn, "changed", G_CALLBACK (turn_changed_cb), self, G_CONNECT_SWAPPED);
  pb_chat_list_place (self->chats, chat);
  g_signal_emit (self, turn_changed_signal, 0, chat);
  return turn;
}

static void
pb_core_finalize (GObject *object)
{
  PbCore *self = PB_CORE (object);

  g_hash_table_unref (self->turns);
  g_clear_object (&self->attended);
  pb_recent_chats_free (self->recent);
  pb_outboxes_free (self->outboxes);
  g_object_unref (self->chats);
  g_object_unref (self->context.gate);
  g_object_unref (self->context.hub);
  g_object_unref (self->responding.inbox);
  g_object_unref (self->context.model);
  g_object_unref (self->context.store);
  g_object_unref (self->secrets);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (pb_core_parent_class)->finalize (object);
}

static void
pb_core_class_init (PbCoreClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_core_finalize;

  turn_changed_signal = g_signal_new ("turn-changed", PB_TYPE_CORE, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, PB_TYPE_CHAT);
}

static void
pb_core_init (PbCore *self)
{
  self->secrets = pb_secrets_new ();
  self->turns = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
}

PbCore *
pb_core_new (const PbOptions *options, gboolean can_ask, GError **error)
{
  GSettings *settings = pb_paths_open_settings (error);
  g_autofree char *data_dir = pb_paths_dup_data_dir ();
  PbCore *self;

  if (settings == NULL)
    return NULL;

  self = g_object_new (PB_TYPE_CORE, NULL);
  self->settings = self->context.settings = settings;
  self->context.hub = create_hub (self, options->servers);
  self->context.gate = pb_gate_new (self->context.hub, settings);
  self->context.model = pb_model_choice_new (settings, self->secrets);
  self->context.store = pb_store_new (data_dir);
  g_signal_connect_object (self->context.gate, "call-noted", G_CALLBACK (pb_activity_note),
                           self->context.store, G_CONNECT_SWAPPED);
  self->context.approval = options->yes ? PB_APPROVAL_GIVEN
                           : can_ask    ? PB_APPROVAL_ASK
                                        : PB_APPROVAL_UNATTENDED;
  self->context.call_style = options->tool_calls == NULL                ? PB_CALL_STYLE_OF_SERVICE
                             : g_str_equal (options->tool_calls, "xml") ? PB_CALL_STYLE_TEXT
                                                                        : PB_CALL_STYLE_NATIVE;
  self->responding =
      (PbResponderContext){ pb_inbox_new (), settings, self->context.model, can_ask, options->yes };
  g_signal_connect_object (self->context.hub, "server-created", G_CALLBACK (server_created_cb),
                           self, G_CONNECT_SWAPPED);
  self->outboxes = pb_outboxes_new (self->context.store, self->context.hub, self->context.gate);
  self->recent = pb_recent_chats_new (self->context.store);
  self->chats = pb_chat_list_new (self->context.store);
  g_signal_connect_object (self->chats, "deleted", G_CALLBACK (chat_deleted_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->context.model, "preference-dropped",
                           G_CALLBACK (preference_dropped_cb), self, G_CONNECT_SWAPPED);
  if ((options->profile != NULL && !begin_with_profile (self, options->profile, error)) ||
      !pb_model_choice_override (
          self->context.model,
          &(PbModelOverride){ options->service, options->api, options->url, options->model },
          error))
    g_clear_object (&self);
  return self;
}

void
pb_core_shut_down (PbCore *self)
{
  g_autoptr (GList) turns = NULL;

  pb_outboxes_close (self->outboxes);
  turns = g_hash_table_get_values (self->turns);
  for (GList *turn = turns; turn != NULL; turn = turn->next)
    pb_turn_stop (turn->data);
  while (g_hash_table_size (self->turns) > 0)
    g_main_context_iteration (NULL, TRUE);

  pb_store_retry_async (self->context.store, NULL, NULL);
  pb_chat_list_erase_marked (self->chats);
  pb_hub_stop (self->context.hub);
  pb_local_models_pause_all (pb_model_choice_get_local_models (self->context.model));
  while (pb_hub_has_processes (self->context.hub) || pb_oauth_jobs_are_running () ||
         pb_store_is_saving (self->context.store))
    g_main_context_iteration (NULL, TRUE);
  g_settings_sync ();
}

GSettings *
pb_core_get_settings (PbCore *self)
{
  return self->settings;
}

PbSecrets *
pb_core_get_secrets (PbCore *self)
{
  return self->secrets;
}

PbHub *
pb_core_get_hub (PbCore *self)
{
  return self->context.hub;
}

PbGate *
pb_core_get_gate (PbCore *self)
{
  return self->context.gate;
}

PbModelChoice *
pb_core_get_model (PbCore *self)
{
  return self->context.model;
}

PbInbox *
pb_core_get_inbox (PbCore *self)
{
  return self->responding.inbox;
}

PbChatList *
pb_core_get_chats (PbCore *self)
{
  return self->chats;
}

const PbTurnContext *
pb_core_get_context (PbCore *self)
{
  return &self->context;
}

PbOutbox *
pb_core_get_outbox (PbCore *self, PbChat *chat)
{
  return pb_outboxes_get (self->outboxes, chat);
}

void
pb_core_attend_to (PbCore *self, PbChat *chat)
{
  if (self->attended != NULL)
    g_signal_handlers_disconnect_by_func (self->attended, follow_attended, self);
  g_set_object (&self->attended, chat);
  pb_recent_chats_add (self->recent, chat);
  pb_outboxes_drop_idle (self->outboxes, chat);
  g_signal_connect_object (chat, "settings-changed", G_CALLBACK (follow_attended), self,
                           G_CONNECT_SWAPPED);
  follow_attended (self);
}

PbTurn *
pb_core_get_turn (PbCore *self, PbChat *chat)
{
  return g_hash_table_lookup (self->turns, chat);
}

PbTurn *
pb_core_send (PbCore *self, PbChat *chat, const char *text)
{
  g_autoptr (PbUnsent) unsent = pb_unsent_new (text, NULL);

  return pb_core_send_draft (self, chat, unsent);
}

PbTurn *
pb_core_send_draft (PbCore *self, PbChat *chat, PbUnsent *unsent)
{
  PbMessage *before = pb_chat_get_last (chat);

  g_return_val_if_fail (pb_core_get_turn (self, chat) == NULL, NULL);

  pb_draft_commit (unsent, chat, self->context.store);
  if (pb_chat_get_last (chat) == before)
    return NULL;
  if (pb_message_get_header (pb_chat_get_last (chat))->role == PB_ROLE_USER)
    return start_turn (self, chat);

  pb_chat_list_place (self->chats, chat);
  return NULL;
}

PbTurn *
pb_core_regenerate (PbCore *self, PbChat *chat, guint position)
{
  g_return_val_if_fail (pb_core_get_turn (self, chat) == NULL, NULL);

  pb_chat_step_back_to (chat, position);
  return start_turn (self, chat);
}

PbTurn *
pb_core_retry (PbCore *self, PbChat *chat)
{
  PbMessage *last = pb_chat_get_last_but_for_pages (chat);
  g_autoptr (GPtrArray) calls = NULL;
  guint position;

  g_return_val_if_fail (last != NULL && pb_core_get_turn (self, chat) == NULL, NULL);

  calls = pb_message_list_calls (last);
  if (pb_message_get_header (last)->role == PB_ROLE_ASSISTANT && calls->len == 0 &&
      pb_chat_find_message (chat, pb_message_get_header (last)->id, &position))
    pb_chat_step_back_to (chat, position);
  return start_turn (self, chat);
}
