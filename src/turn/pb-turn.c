/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-turn.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "base/pb-text.h"
#include "turn/pb-consultation.h"
#include "turn/pb-reply-calls.h"
#include "turn/pb-search-tool.h"

#define MIN_CALL_TOKENS 5
#define SAVE_INTERVAL_MS 250

struct _PbTurn
{
  GObject parent_instance;

  PbTurnContext context;
  PbChat *chat;
  GCancellable *stopping;
  PbTurnStatus status;
  char *pause;
  GError *error;

  char *model;
  PbConsultation *consultation;
  PbProvider *provider;
  guint rounds_left;
  gboolean told_of_missing_servers;

  /* The round under way. */
  PbMessage *reply;
  guint unfinished_calls;
  guint save_id;
};

G_DEFINE_FINAL_TYPE (PbTurn, pb_turn, G_TYPE_OBJECT)

static guint changed_signal;

static void begin_round (PbTurn *self);

static void
set_status (PbTurn *self, PbTurnStatus status)
{
  self->status = status;
  g_signal_emit (self, changed_signal, 0);
}

static void
save_reply (PbTurn *self, GAsyncReadyCallback callback)
{
  g_clear_handle_id (&self->save_id, g_source_remove);
  pb_store_save_async (self->context.store, self->chat, self->reply, callback, self);
}

static void
save_due_cb (gpointer user_data)
{
  PbTurn *self = user_data;

  self->save_id = 0;
  save_reply (self, NULL);
}

static void
reply_changed_cb (PbTurn *self)
{
  if (self->save_id == 0)
    self->save_id = g_timeout_add_once (SAVE_INTERVAL_MS, save_due_cb, self);
  if (self->status == PB_TURN_RUNNING_TOOL)
    g_signal_emit (self, changed_signal, 0);
}

static void
drop_reply (PbTurn *self)
{
  g_clear_handle_id (&self->save_id, g_source_remove);
  if (self->reply != NULL)
    g_signal_handlers_disconnect_by_data (self->reply, self);
  g_clear_object (&self->reply);
}

static void
last_save_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbTurn) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_store_save_finish (PB_STORE (store), result, &error) && self->error == NULL)
    {
      pb_message_set_state (self->reply, PB_MESSAGE_FAILED, error->message);
      self->error = g_steal_pointer (&error);
    }
  drop_reply (self);
  set_status (self, PB_TURN_ENDED);
}

/* Takes @error (nullable). */
static void
end (PbTurn *self, GError *error)
{
  gboolean stopped = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  pb_reply_calls_stop (self->reply);
  self->error = error;
  if (error != NULL)
    pb_message_set_state (self->reply, stopped ? PB_MESSAGE_STOPPED : PB_MESSAGE_FAILED,
                          stopped ? NULL : error->message);
  save_reply (self, last_save_cb);
}

static gboolean
end_if_stopped (PbTurn *self)
{
  GError *error = NULL;

  if (!g_cancellable_set_error_if_cancelled (self->stopping, &error))
    return FALSE;

  end (self, error);
  return TRUE;
}

/* Ends the turn if the save has failed, or the user has stopped it meanwhile. */
static gboolean
may_go_on_after_save (PbTurn *self, GAsyncResult *result)
{
  GError *error = NULL;

  if (pb_store_save_finish (self->context.store, result, &error))
    return !end_if_stopped (self);

  end (self, error);
  return FALSE;
}

static void
results_saved_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;

  if (!may_go_on_after_save (self, result))
    return;

  if (--self->rounds_left > 0)
    begin_round (self);
  else
    set_status (self, PB_TURN_WAITING_TO_GO_ON);
}

static void
call_ended_cb (GObject *gate, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;

  pb_gate_run_finish (PB_GATE (gate), result);
  save_reply (self, --self->unfinished_calls == 0 ? results_saved_cb : NULL);
}

static void
search_ended_cb (GObject *call, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;

  pb_search_tool_run_finish (result);
  save_reply (self, --self->unfinished_calls == 0 ? results_saved_cb : NULL);
}

static void
run_call (PbTurn *self, PbToolCall *call)
{
  if (pb_search_tool_is_target (call))
    pb_search_tool_run_async (call, pb_catalog_new (self->context.hub, self->chat),
                              pb_consultation_has_calls_as_text (self->consultation),
                              self->stopping, search_ended_cb, self);
  else
    pb_gate_run_async (self->context.gate, call, self->chat, self->context.approval, self->stopping,
                       call_ended_cb, self);
}

static void
calls_saved_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;
  g_autoptr (GPtrArray) calls = pb_reply_calls_list_open (self->reply);

  if (!may_go_on_after_save (self, result))
    return;

  /* Malformed calls have failed already, and there may be no others. */
  if (calls->len == 0)
    {
      save_reply (self, results_saved_cb);
      return;
    }

  self->unfinished_calls = calls->len;
  for (guint i = 0; i < calls->len; i++)
    run_call (self, calls->pdata[i]);
  set_status (self, PB_TURN_RUNNING_TOOL);
}

static void
all_servers_ready_cb (GObject *hub, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;
  g_autoptr (PbCatalog) catalog = pb_catalog_new (PB_HUB (hub), self->chat);

  pb_hub_wait_finish (PB_HUB (hub), result, NULL);
  pb_reply_calls_aim (self->reply, catalog);
  save_reply (self, calls_saved_cb);
}

/* Ollama drops a call to a tool that it was not given, and only its count of tokens tells. */
static const char *
explain_empty_reply (PbMessage *reply)
{
  const PbUsage *usage = &pb_message_get_details (reply)->usage;

  if (pb_message_get_n_parts (reply) > 0 || usage->output - usage->reasoning < MIN_CALL_TOKENS)
    return _ ("The model sent an empty reply.");
  return _ ("The model wrote a reply, but its service passed none of it on. It may have been a "
            "faulty tool call. Regenerate it, or choose another model.");
}

static void
replied_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;
  g_autoptr (GPtrArray) calls = pb_message_list_calls (self->reply);
  g_autofree char *body = pb_message_dup_body (self->reply);
  gboolean knows_all_tools =
      pb_reply_calls_aim (self->reply, pb_consultation_get_catalog (self->consultation));
  GError *error = NULL;

  if (!pb_consultation_ask_finish (result, &error))
    {
      end (self, error);
      return;
    }

  if (calls->len == 0 && pb_text_is_blank (body))
    pb_message_add_text (self->reply, PB_TEXT_NOTICE, explain_empty_reply (self->reply));
  pb_message_set_state (self->reply, PB_MESSAGE_COMPLETE, NULL);
  if (calls->len == 0)
    end (self, NULL);
  else if (knows_all_tools)
    save_reply (self, calls_saved_cb);
  else /* The name may be that of a blocked server's tool, which nothing has waited for so far. */
    pb_hub_wait_for_all_async (self->context.hub, self->stopping, all_servers_ready_cb, self);
}

static void
tell_of_missing_servers (PbTurn *self)
{
  GListModel *servers = G_LIST_MODEL (self->context.hub);

  for (guint i = 0; i < g_list_model_get_n_items (servers); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (servers, i);
      g_autofree char *notice = NULL;

      if (!pb_server_is_connecting (server) || pb_server_get_blocked (server))
        continue;

      notice = g_strdup_printf (
          _ ("Going on without the server “%s”, which is still connecting after %d s."),
          pb_server_get_id (server), PB_LIMIT_SERVER_WAIT_SECONDS);
      pb_message_add_text (self->reply, PB_TEXT_NOTICE, notice);
      self->told_of_missing_servers = TRUE;
    }
}

static void
pause_cb (const char *reason, gpointer user_data)
{
  PbTurn *self = user_data;

  pb_text_set (&self->pause, reason);
  set_status (self, PB_TURN_WAITING_FOR_MODEL);
}

static void
servers_ready_cb (GObject *hub, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;
  GError *error = NULL;

  if (!pb_hub_wait_finish (PB_HUB (hub), result, &error))
    {
      end (self, error);
      return;
    }

  if (!self->told_of_missing_servers)
    tell_of_missing_servers (self);
  set_status (self, PB_TURN_WAITING_FOR_MODEL);
  pb_consultation_ask_async (self->consultation, self->provider, self->reply, self->stopping,
                             replied_cb, self);
}

static void
wait_for_servers (PbTurn *self)
{
  if (!pb_hub_is_settled (self->context.hub))
    set_status (self, PB_TURN_WAITING_FOR_SERVERS);
  pb_hub_wait_async (self->context.hub, self->stopping, servers_ready_cb, self);
}

static void
provider_opened_cb (GObject *model, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;
  GError *error = NULL;

  self->provider = pb_model_choice_open_finish (PB_MODEL_CHOICE (model), result, &error);
  if (self->provider != NULL)
    wait_for_servers (self);
  else
    end (self, error);
}

static void
round_saved_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  PbTurn *self = user_data;

  if (!may_go_on_after_save (self, result))
    return;

  if (self->provider != NULL)
    {
      wait_for_servers (self);
      return;
    }

  if (pb_model_choice_needs_start (self->context.model))
    set_status (self, PB_TURN_STARTING_MODEL);
  pb_model_choice_open_async (self->context.model, self->stopping, provider_opened_cb, self);
}

/* The store keeps the order, so once the empty reply is saved, so is all that comes before it. */
static void
begin_round (PbTurn *self)
{
  drop_reply (self);
  self->reply = g_object_ref (pb_chat_begin_reply (self->chat, self->model));
  g_signal_connect_swapped (self->reply, "changed", G_CALLBACK (reply_changed_cb), self);
  save_reply (self, round_saved_cb);
  set_status (self, PB_TURN_WAITING_FOR_MODEL);
}

static gboolean
has_calls_as_text (const PbTurnContext *context)
{
  PbService *service = pb_model_choice_get_service (context->model);

  if (context->call_style != PB_CALL_STYLE_OF_SERVICE)
    return context->call_style == PB_CALL_STYLE_TEXT;
  return service != NULL && pb_service_get_config (service)->xml_calls;
}

static void
pb_turn_finalize (GObject *object)
{
  PbTurn *self = PB_TURN (object);

  pb_consultation_free (self->consultation);
  g_object_unref (self->context.hub);
  g_object_unref (self->context.gate);
  g_object_unref (self->context.model);
  g_object_unref (self->context.store);
  g_object_unref (self->chat);
  g_object_unref (self->stopping);
  g_clear_object (&self->provider);
  g_clear_error (&self->error);
  g_free (self->pause);
  g_free (self->model);

  G_OBJECT_CLASS (pb_turn_parent_class)->finalize (object);
}

static void
pb_turn_class_init (PbTurnClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_turn_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_TURN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
pb_turn_init (PbTurn *self)
{
  self->stopping = g_cancellable_new ();
  self->rounds_left = PB_LIMIT_TOOL_ROUNDS;
}

PbTurn *
pb_turn_start (const PbTurnContext *context, PbChat *chat)
{
  PbTurn *self = g_object_new (PB_TYPE_TURN, NULL);

  self->context = (PbTurnContext){ g_object_ref (context->hub),
                                   g_object_ref (context->gate),
                                   g_object_ref (context->model),
                                   g_object_ref (context->store),
                                   context->approval,
                                   context->call_style };
  self->chat = g_object_ref (chat);
  self->model = pb_model_choice_dup_model (context->model);
  self->consultation = pb_consultation_new (&(PbConsultationTerms){
      context->hub, chat, self->model, pb_model_choice_get_context_size (context->model),
      has_calls_as_text (context), g_settings_get_boolean (context->settings, "tool-search"),
      pause_cb, self });
  begin_round (g_object_ref (self));
  return self;
}

void
pb_turn_stop (PbTurn *self)
{
  g_cancellable_cancel (self->stopping);
  if (self->status != PB_TURN_WAITING_TO_GO_ON)
    return;

  self->status = PB_TURN_WAITING_FOR_MODEL;
  end_if_stopped (self);
}

void
pb_turn_go_on (PbTurn *self)
{
  if (self->status != PB_TURN_WAITING_TO_GO_ON)
    return;

  self->rounds_left = PB_LIMIT_TOOL_ROUNDS;
  begin_round (self);
}

PbChat *
pb_turn_get_chat (PbTurn *self)
{
  return self->chat;
}

PbTurnStatus
pb_turn_get_status (PbTurn *self)
{
  if (self->status != PB_TURN_RUNNING_TOOL)
    return self->status;
  return pb_reply_calls_find (self->reply, PB_CALL_ASKING, TRUE) != NULL
             ? PB_TURN_WAITING_FOR_APPROVAL
         : pb_reply_calls_find (self->reply, PB_CALL_RUNNING, TRUE) != NULL
             ? PB_TURN_WAITING_FOR_ANSWER
             : self->status;
}

PbToolCall *
pb_turn_get_current_call (PbTurn *self)
{
  PbToolCall *asking = pb_reply_calls_find (self->reply, PB_CALL_ASKING, TRUE);

  if (asking == NULL)
    asking = pb_reply_calls_find (self->reply, PB_CALL_RUNNING, TRUE);
  return asking != NULL ? asking : pb_reply_calls_find (self->reply, PB_CALL_RUNNING, FALSE);
}

const char *
pb_turn_get_delay (PbTurn *self)
{
  return self->status == PB_TURN_STARTING_MODEL ? _ ("Starting the local model…") : self->pause;
}

const GError *
pb_turn_get_error (PbTurn *self)
{
  return self->error;
}
