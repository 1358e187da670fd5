/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-page-calls.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "turn/pb-recent-chats.h"

/* Of the cards in a row, and of those among them that show the very same call. */
#define MAX_CARDS 20
#define MAX_EQUAL_CARDS 3
#define MAX_LOGGED_CHARS 300

struct _PbPageCalls
{
  GObject parent_instance;

  PbHub *hub;
  PbGate *gate;
  PbStore *store;
  PbApproval approval;
  PbChat *chat;
  GQueue waiting; /* GTask items, held back while the user is asked */
  GTask *asking;
};

typedef struct
{
  PbToolCall *call;
  PbMessage *message; /* if it has a card */
} Run;

G_DEFINE_FINAL_TYPE (PbPageCalls, pb_page_calls, G_TYPE_OBJECT)

static void run_waiting (PbPageCalls *self);

static void
run_free (gpointer data)
{
  Run *run = data;

  g_object_unref (run->call);
  g_clear_object (&run->message);
  g_free (run);
}

static void
save (PbPageCalls *self, PbMessage *message)
{
  pb_store_save_async (self->store, self->chat, message, NULL, NULL);
}

/* The gate asks the user about it, or may yet do so. */
static gboolean
is_held (PbToolCall *call)
{
  return pb_tool_call_get_status (call) <= PB_CALL_ASKING;
}

static gboolean
is_same_call (PbToolCall *a, PbToolCall *b)
{
  return g_str_equal (pb_tool_call_get_server_id (a), pb_tool_call_get_server_id (b)) &&
         g_str_equal (pb_tool_call_get_tool (a), pb_tool_call_get_tool (b)) &&
         g_str_equal (pb_tool_call_get_request (a)->arguments,
                      pb_tool_call_get_request (b)->arguments);
}

static gboolean
has_room_for (PbMessage *message, PbToolCall *call)
{
  g_autoptr (GPtrArray) cards = pb_message_list_calls (message);
  guint n_equal = 0;

  for (guint i = 0; i < cards->len; i++)
    n_equal += is_same_call (cards->pdata[i], call);
  return cards->len < MAX_CARDS && n_equal < MAX_EQUAL_CARDS;
}

static void
tell_of_log (PbPageCalls *self, PbMessage *message)
{
  g_autoptr (GPtrArray) cards = pb_message_list_calls (message);

  if (pb_message_get_n_parts (message) > cards->len)
    return;

  pb_message_add_text (
      message, PB_TEXT_NOTICE,
      _ ("The page makes many calls. Those not shown here are in its server’s log."));
  save (self, message);
}

static void
record (PbPageCalls *self, Run *run)
{
  PbMessage *message = pb_chat_ensure_page_message (self->chat);

  if (!is_held (run->call) && !has_room_for (message, run->call))
    {
      tell_of_log (self, message);
      return;
    }

  run->message = g_object_ref (message);
  pb_message_add_part (message, PB_PART (run->call));
  save (self, message);
}

static void
log_call (PbPageCalls *self, PbToolCall *call)
{
  PbServer *server = pb_hub_find (self->hub, pb_tool_call_get_server_id (call));
  g_autofree char *whole = g_strdup_printf ("%s %s", pb_tool_call_get_tool (call),
                                            pb_tool_call_get_request (call)->arguments);
  g_autofree char *brief = pb_text_summarize (whole, MAX_LOGGED_CHARS);
  g_autofree char *line = g_strdup_printf (
      "Page call %s: %s",
      pb_tool_call_get_status (call) == PB_CALL_COMPLETE ? "complete" : "failed", brief);

  if (server != NULL)
    pb_server_log_note (pb_server_get_log (server), line);
}

static void
ended_cb (GObject *gate, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbPageCalls *self = g_task_get_source_object (task);
  Run *run = g_task_get_task_data (task);

  pb_gate_run_finish (PB_GATE (gate), result);
  if (run->message != NULL)
    save (self, run->message);
  else
    log_call (self, run->call);
  g_task_return_boolean (task, TRUE);
}

static void
resume_cb (gpointer user_data)
{
  g_autoptr (PbPageCalls) self = user_data;

  g_clear_object (&self->asking);
  run_waiting (self);
}

/* Not at once: Always Allow is only stored after the call has gone on. */
static void
asking_changed_cb (PbPageCalls *self, PbToolCall *call)
{
  if (is_held (call))
    return;

  g_signal_handlers_disconnect_by_data (call, self);
  g_idle_add_once (resume_cb, g_object_ref (self));
}

static void
run_waiting (PbPageCalls *self)
{
  while (self->asking == NULL && !g_queue_is_empty (&self->waiting))
    {
      g_autoptr (GTask) task = g_queue_pop_head (&self->waiting);
      Run *run = g_task_get_task_data (task);

      pb_gate_run_for_page_async (self->gate, run->call, self->chat, self->approval,
                                  g_task_get_cancellable (task), ended_cb, g_object_ref (task));
      if (is_held (run->call))
        {
          self->asking = g_object_ref (task);
          g_signal_connect_swapped (run->call, "changed", G_CALLBACK (asking_changed_cb), self);
        }
      record (self, run);
    }
}

static void
pb_page_calls_finalize (GObject *object)
{
  PbPageCalls *self = PB_PAGE_CALLS (object);

  pb_recent_chats_release (self->chat);
  g_object_unref (self->chat);
  g_object_unref (self->store);
  g_object_unref (self->gate);
  g_object_unref (self->hub);

  G_OBJECT_CLASS (pb_page_calls_parent_class)->finalize (object);
}

static void
pb_page_calls_class_init (PbPageCallsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_page_calls_finalize;
}

static void
pb_page_calls_init (PbPageCalls *self)
{
}

PbPageCalls *
pb_page_calls_new (const PbTurnContext *context, PbChat *chat)
{
  PbPageCalls *self = g_object_new (PB_TYPE_PAGE_CALLS, NULL);

  self->hub = g_object_ref (context->hub);
  self->gate = g_object_ref (context->gate);
  self->store = g_object_ref (context->store);
  self->approval = context->approval;
  self->chat = g_object_ref (chat);
  pb_recent_chats_hold (chat);
  return self;
}

void
pb_page_calls_run_async (PbPageCalls *self,
                         PbToolCall *call,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Run *run = g_new0 (Run, 1);

  run->call = g_object_ref (call);
  g_task_set_source_tag (task, pb_page_calls_run_async);
  g_task_set_task_data (task, run, run_free);
  g_queue_push_tail (&self->waiting, task);
  run_waiting (self);
}

PbToolCall *
pb_page_calls_run_finish (PbPageCalls *self, GAsyncResult *result)
{
  const Run *run = g_task_get_task_data (G_TASK (result));

  g_task_propagate_boolean (G_TASK (result), NULL);
  return run->call;
}

void
pb_page_calls_withdraw (PbPageCalls *self)
{
  const Run *asking = self->asking != NULL ? g_task_get_task_data (self->asking) : NULL;

  while (!g_queue_is_empty (&self->waiting))
    {
      g_autoptr (GTask) task = g_queue_pop_head (&self->waiting);
      const Run *run = g_task_get_task_data (task);

      pb_tool_call_finish (run->call, PB_CALL_STOPPED, NULL, _ ("The page was closed."), -1);
      g_task_return_boolean (task, TRUE);
    }
  if (asking != NULL && is_held (asking->call))
    g_cancellable_cancel (g_task_get_cancellable (self->asking));
}
