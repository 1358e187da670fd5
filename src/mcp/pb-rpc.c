/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-rpc.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "mcp/pb-responder.h"

struct _PbRpc
{
  GObject parent_instance;

  PbTransport *transport;
  const PbRevision *revision;
  GHashTable *pending; /* id → Request */
  gint64 last_id;
  guint holds;
  GError *closed;
};

typedef struct
{
  gint64 id;
  PbRpc *rpc;
  GTask *task;
  PbRequestOptions options;
  gboolean needs_cancelling;
  guint timeout_id;
  GSource *cancelled;
  GCancellable *sending; /* nullable */
} Request;

G_DEFINE_FINAL_TYPE (PbRpc, pb_rpc, G_TYPE_OBJECT)

static guint notified_signal;
static guint asked_signal;

static Request *
find_request (PbRpc *self, gint64 id)
{
  return g_hash_table_lookup (self->pending, &id);
}

/* Takes @result or @error. */
static void
complete (Request *request, GBytes *result, GError *error)
{
  g_autoptr (GTask) task = request->task;
  g_autoptr (GCancellable) sending = request->sending;

  g_clear_handle_id (&request->timeout_id, g_source_remove);
  if (request->cancelled != NULL)
    {
      g_source_destroy (request->cancelled);
      g_source_unref (request->cancelled);
    }
  pb_request_options_clear (&request->options);
  g_hash_table_remove (request->rpc->pending, &request->id);
  g_cancellable_cancel (sending);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, (GDestroyNotify) g_bytes_unref);
}

static void
abandon (Request *request, GError *error)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  g_autoptr (GBytes) params = NULL;

  pb_json_writer_add_int (writer, "requestId", request->id);
  pb_json_writer_add_string (writer, "reason", error->message);
  params = pb_json_writer_finish_bytes (writer);
  if (request->needs_cancelling)
    pb_rpc_notify (request->rpc, "notifications/cancelled", pb_json_view_bytes (params), NULL,
                   NULL);
  complete (request, NULL, error);
}

static void
abandon_all (PbRpc *self, const GError *reason)
{
  g_autoptr (PbRpc) keep = g_object_ref (self);

  /* By id, since each callback may end other requests or make new ones. */
  for (gint64 id = self->last_id; id > 0 && g_hash_table_size (self->pending) > 0; id--)
    if (find_request (self, id) != NULL)
      abandon (find_request (self, id), g_error_copy (reason));
}

static void
timeout_cb (gpointer user_data)
{
  Request *request = user_data;

  request->timeout_id = 0;
  abandon (
      request,
      g_error_new (
          PB_MCP_ERROR, PB_MCP_ERROR_TIMED_OUT,
          _ ("Timed out: the server was silent for %g s. If it needs longer, raise its “timeout”."),
          request->options.timeout_ms / 1000.0));
}

static gboolean
cancelled_cb (GCancellable *cancellable, gpointer request)
{
  GError *error = NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, &error))
    abandon (request, error);
  return G_SOURCE_REMOVE;
}

static void
restart_timeout (gpointer id, gpointer data, gpointer unused)
{
  Request *request = data;

  g_clear_handle_id (&request->timeout_id, g_source_remove);
  if (request->rpc->holds == 0 && request->options.timeout_ms > 0)
    request->timeout_id = g_timeout_add_once (request->options.timeout_ms, timeout_cb, request);
}

static void
handle_response (Request *request, const PbRpcMessage *message, GBytes *text)
{
  if (pb_json_is_set (message->error))
    complete (request, NULL, pb_mcp_error_new_remote (message->error));
  else if (pb_json_get_kind (message->result) == PB_JSON_OBJECT)
    complete (request, pb_json_slice (message->result, text), NULL);
  else
    complete (request, NULL,
              g_error_new_literal (PB_MCP_ERROR, PB_MCP_ERROR_PROTOCOL,
                                   _ ("The server’s answer holds no result")));
}

static Request *
find_named_request (PbRpc *self, PbJson params, const char *member)
{
  return find_request (self, pb_rpc_message_read_id (pb_json_get_member (params, member)));
}

static void
handle_progress (PbRpc *self, PbJson params)
{
  Request *request = find_named_request (self, params, "progressToken");
  g_autofree char *message = pb_json_dup_member (params, "message");
  double progress = pb_json_get_double (pb_json_get_member (params, "progress"), 0);
  double total = pb_json_get_double (pb_json_get_member (params, "total"), 0);

  if (request == NULL || request->options.progress_func == NULL)
    return;

  restart_timeout (NULL, request, NULL);
  request->options.progress_func (total > 0 ? CLAMP (progress / total, 0, 1) : -1, message,
                                  request->options.progress_data);
}

static void
handle_notification (PbRpc *self, const char *method, PbJson params)
{
  Request *request;

  if (g_str_equal (method, "notifications/progress"))
    handle_progress (self, params);
  /* A server that sends no requests can only mean one of ours: it ends a subscription this way. */
  else if (g_str_equal (method, "notifications/cancelled") &&
           pb_revision_has (self->revision, PB_TRAIT_LISTEN) &&
           (request = find_named_request (self, params, "requestId")) != NULL)
    complete (
        request, NULL,
        g_error_new_literal (PB_MCP_ERROR, PB_MCP_ERROR_CUT, _ ("The server gave up the request")));
  else
    g_signal_emit (self, notified_signal, 0, method, &params);
}

/* Only a request's own stream tells what a question belongs to. Else it is a guess. */
static GObject *
find_caller (PbRpc *self, gint64 stream)
{
  Request *request = find_request (self, stream), *newest = NULL;
  GHashTableIter iter;

  if (request != NULL)
    return request->options.caller;

  g_hash_table_iter_init (&iter, self->pending);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &request))
    if (request->options.caller != NULL && (newest == NULL || request->id > newest->id))
      newest = request;
  return newest != NULL ? newest->options.caller : NULL;
}

static void
handle_message (PbRpc *self, PbJson json, GBytes *text, gint64 stream)
{
  PbRpcMessage message;
  gboolean is_message = pb_rpc_message_read (json, &message);
  g_autofree char *method = pb_json_dup_string (message.method);
  /* Servers make up the id of an error that they raise before they read the request. */
  Request *request = find_request (self, stream != 0 && pb_json_is_set (message.error)
                                             ? stream
                                             : pb_rpc_message_read_id (message.id));

  if (is_message && method != NULL && pb_json_is_set (message.id))
    g_signal_emit (self, asked_signal, 0, &message.id,
                   &(PbServerQuestion){ method, message.params, find_caller (self, stream) });
  else if (is_message && method != NULL)
    handle_notification (self, method, message.params);
  else if (is_message && request != NULL &&
           (message.result.text != NULL || message.error.text != NULL))
    handle_response (request, &message, text);
  else if (!is_message || message.result.text == NULL)
    pb_transport_log_line (self->transport, json.text, json.length);
}

static void
lost_cb (PbRpc *self, const GError *error)
{
  /* There is no telling whose answer it was, and waiting for a timeout would hide the cause. */
  pb_transport_log_line (self->transport, error->message, -1);
  abandon_all (self, error);
}

static void
handle_stray_text (PbRpc *self, GBytes *text, gint64 stream, const GError *fault)
{
  gsize length;
  const char *data = g_bytes_get_data (text, &length);
  PbJson message = pb_rpc_message_find_trailing (data, length);
  g_autoptr (GError) error = NULL;

  pb_transport_log_line (self->transport, data,
                         message.text != NULL ? message.text - data : (gssize) length);
  if (message.text != NULL)
    handle_message (self, message, text, stream);
  else if (pb_rpc_message_resembles_answer (data, length))
    {
      error = g_error_new (PB_MCP_ERROR, PB_MCP_ERROR_PROTOCOL,
                           _ ("The server’s answer cannot be read. %s"), fault->message);
      if (stream == 0)
        lost_cb (self, error);
      else if (find_request (self, stream) != NULL)
        complete (find_request (self, stream), NULL, g_steal_pointer (&error));
    }
}

static void
received_cb (PbRpc *self, GBytes *text, gint64 stream)
{
  g_autoptr (PbRpc) keep = g_object_ref (self);
  g_autoptr (GError) error = NULL;
  PbJson json;

  if (self->closed != NULL)
    return;

  if (!pb_json_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), &json, &error))
    handle_stray_text (self, text, stream, error);
  else if (pb_json_get_kind (json) == PB_JSON_ARRAY &&
           pb_json_get_kind (pb_json_get_first (json)) == PB_JSON_OBJECT)
    {
      PbJsonIter batch = pb_json_iterate (json);

      while (pb_json_iter_next (&batch, NULL, &json))
        handle_message (self, json, text, stream);
    }
  else
    handle_message (self, json, text, stream);
}

/* An ended request has cancelled its sending, so any other error finds it still pending. */
static void
sent_cb (GObject *transport, GAsyncResult *result, gpointer request)
{
  g_autoptr (GError) error = NULL;

  if (!pb_transport_send_finish (PB_TRANSPORT (transport), result, &error) &&
      !g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    complete (request, NULL, g_steal_pointer (&error));
}

static void
send_one_way (PbRpc *self,
              PbJsonWriter *message,
              const char *method,
              GAsyncReadyCallback callback,
              gpointer user_data)
{
  g_autoptr (GBytes) text = pb_json_writer_finish_bytes (message);

  pb_transport_send_async (self->transport, &(PbOutgoing){ text, 0, method, self->revision }, NULL,
                           callback, user_data);
}

static GBytes *
write_request (gint64 id, const PbRpcRequest *request, gboolean wants_progress)
{
  g_autoptr (PbJsonWriter) message = pb_rpc_message_begin ();

  pb_json_writer_add_int (message, "id", id);
  pb_json_writer_add_string (message, "method", request->method);
  pb_json_writer_begin_object (message, "params");
  pb_rpc_message_add_members (message, request->params);
  if (wants_progress || pb_json_is_set (request->meta))
    pb_json_writer_begin_object (message, "_meta");
  pb_rpc_message_add_members (message, request->meta);
  if (wants_progress)
    pb_json_writer_add_int (message, "progressToken", id);
  return pb_json_writer_finish_bytes (message);
}

static Request *
add_request (PbRpc *self, GTask *task, const PbRequestOptions *options)
{
  Request *request = g_new0 (Request, 1);

  *request =
      (Request){ self->last_id, self, g_object_ref (task), pb_request_options_copy (options) };
  g_hash_table_insert (self->pending, &request->id, request);
  restart_timeout (NULL, request, NULL);
  if (g_task_get_cancellable (task) != NULL)
    {
      request->cancelled = g_cancellable_source_new (g_task_get_cancellable (task));
      g_source_set_callback (request->cancelled, G_SOURCE_FUNC (cancelled_cb), request, NULL);
      g_source_attach (request->cancelled, NULL);
    }
  return request;
}

static void
pb_rpc_finalize (GObject *object)
{
  PbRpc *self = PB_RPC (object);

  pb_transport_close (self->transport);
  g_object_unref (self->transport);
  g_hash_table_unref (self->pending);
  g_clear_error (&self->closed);

  G_OBJECT_CLASS (pb_rpc_parent_class)->finalize (object);
}

static void
pb_rpc_class_init (PbRpcClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_rpc_finalize;

  notified_signal = g_signal_new ("notified", PB_TYPE_RPC, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  asked_signal = g_signal_new ("asked", PB_TYPE_RPC, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void
pb_rpc_init (PbRpc *self)
{
  self->pending = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
}

PbRpc *
pb_rpc_new (PbTransport *transport)
{
  PbRpc *self = g_object_new (PB_TYPE_RPC, NULL);

  self->transport = g_object_ref (transport);
  g_signal_connect_object (transport, "received", G_CALLBACK (received_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (transport, "lost", G_CALLBACK (lost_cb), self, G_CONNECT_SWAPPED);
  /* After the owner of the transport, which may close with a fuller reason. */
  g_signal_connect_object (transport, "closed", G_CALLBACK (pb_rpc_close), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

PbTransport *
pb_rpc_get_transport (PbRpc *self)
{
  return self->transport;
}

void
pb_rpc_set_revision (PbRpc *self, const PbRevision *revision)
{
  self->revision = revision;
}

void
pb_rpc_request_async (PbRpc *self,
                      const PbRpcRequest *call,
                      const PbRequestOptions *options,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  g_autoptr (GBytes) text = write_request (++self->last_id, call, options->progress_func != NULL);
  Request *request;

  g_task_set_source_tag (task, pb_rpc_request_async);
  if (g_task_return_error_if_cancelled (task))
    return;

  if (self->closed != NULL)
    g_task_return_error (task, g_error_copy (self->closed));
  else if (g_bytes_get_size (text) > PB_LIMIT_MESSAGE)
    g_task_return_new_error (task, PB_MCP_ERROR, PB_MCP_ERROR_LIMIT,
                             _ ("The request is larger than the limit of %u MiB"),
                             (guint) (PB_LIMIT_MESSAGE / PB_MIB));
  else
    {
      /* An answer that has arrived counts, even if the caller cancels before hearing of it. */
      g_task_set_check_cancellable (task, FALSE);
      request = add_request (self, task, options);
      /* With no session, closing the request's stream says it all. */
      request->needs_cancelling =
          !call->is_greeting && (pb_revision_has (call->revision, PB_TRAIT_SESSION) ||
                                 !pb_transport_has_request_streams (self->transport));
      if (pb_transport_try_write (self->transport, text))
        return;

      request->sending = g_cancellable_new ();
      pb_transport_send_async (
          self->transport,
          &(PbOutgoing){ text, request->id, call->method, call->revision, call->headers },
          request->sending, sent_cb, request);
    }
}

GBytes *
pb_rpc_request_finish (PbRpc *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
pb_rpc_notify (PbRpc *self,
               const char *method,
               PbJson params,
               GAsyncReadyCallback callback,
               gpointer user_data)
{
  g_autoptr (PbJsonWriter) message = pb_rpc_message_begin ();

  pb_json_writer_add_string (message, "method", method);
  pb_json_writer_add_json (message, "params", params);
  send_one_way (self, message, method, callback, user_data);
}

void
pb_rpc_respond (PbRpc *self, PbJson id, PbJson result)
{
  g_autoptr (PbJsonWriter) message = pb_rpc_message_begin ();

  pb_json_writer_add_json (message, "id", id);
  pb_json_writer_add_json (message, "result", result);
  send_one_way (self, message, NULL, NULL, NULL);
}

void
pb_rpc_refuse (PbRpc *self, PbJson id, int code, const char *reason)
{
  g_autoptr (PbJsonWriter) message = pb_rpc_message_begin ();

  pb_json_writer_add_json (message, "id", id);
  pb_json_writer_begin_object (message, "error");
  pb_json_writer_add_int (message, "code", code);
  pb_json_writer_add_string (message, "message", reason);
  send_one_way (self, message, NULL, NULL, NULL);
}

void
pb_rpc_hold_timeouts (PbRpc *self)
{
  if (self->holds++ == 0)
    g_hash_table_foreach (self->pending, restart_timeout, NULL);
}

void
pb_rpc_release_timeouts (PbRpc *self)
{
  if (--self->holds == 0)
    g_hash_table_foreach (self->pending, restart_timeout, NULL);
}

void
pb_rpc_close (PbRpc *self, const GError *reason)
{
  if (self->closed != NULL)
    return;

  self->closed = g_error_copy (reason);
  pb_transport_close (self->transport);
  abandon_all (self, reason);
}

const GError *
pb_rpc_get_close_reason (PbRpc *self)
{
  return self->closed;
}
