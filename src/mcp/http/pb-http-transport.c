/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-http-transport.h"

#include <glib/gi18n.h>

#include "mcp/http/pb-event-stream.h"
#include "mcp/http/pb-fetch.h"
#include "mcp/http/pb-http-failure.h"
#include "mcp/http/pb-listener.h"
#include "mcp/pb-backoff.h"

#define MAX_FAILED_RESUMES 3

struct _PbHttpTransport
{
  PbRemoteTransport parent_instance;

  GCancellable *listening;
};

typedef struct
{
  gint64 id;
  const PbRevision *revision;
  gboolean opens_session;
  gboolean opens_listener;
  PbEventStream *events;
  GCancellable *abort;
  gboolean is_legacy;
  guint resumes;
  guint failed_resumes;

  /* How the last exchange has ended, while its messages are in the intake. */
  SoupMessage *message;
  GError *error;
} Post;

G_DEFINE_FINAL_TYPE (PbHttpTransport, pb_http_transport, PB_TYPE_REMOTE_TRANSPORT)

static void fetched_cb (GObject *source, GAsyncResult *result, gpointer user_data);

static void
post_free (gpointer data)
{
  Post *post = data;

  pb_event_stream_free (post->events);
  g_object_unref (post->abort);
  g_free (post);
}

static void
stop_listening (PbHttpTransport *self)
{
  g_cancellable_cancel (self->listening);
  g_clear_object (&self->listening);
}

/* Some servers of legacy SSE open their stream for a POST too. */
static void
endpoint_cb (const char *address, gpointer user_data)
{
  Post *post = user_data;

  post->is_legacy = TRUE;
  g_cancellable_cancel (post->abort);
}

static GError *
explain_legacy (void)
{
  GError *error =
      g_error_new_literal (PB_MCP_ERROR, PB_MCP_ERROR_HTTP,
                           _ ("The server speaks legacy SSE. Set the type in the entry to “sse”."));

  pb_mcp_error_set_status (error, SOUP_STATUS_METHOD_NOT_ALLOWED);
  return error;
}

static void
opened_cb (SoupMessage *message, gpointer task)
{
  Post *post = g_task_get_task_data (task);

  if (post->opens_session && post->resumes == 0)
    pb_remote_set_session_id (pb_remote_transport_get_remote (g_task_get_source_object (task)),
                              message);
}

static void
start_fetch (GTask *task, PbFetch *fetch)
{
  Post *post = g_task_get_task_data (task);

  fetch->events = post->id != 0 ? pb_event_stream_begin (post->events) : NULL;
  fetch->opened_func = opened_cb;
  fetch->opened_data = task;
  pb_fetch_async (pb_remote_transport_get_remote (g_task_get_source_object (task)), fetch,
                  post->abort, fetched_cb, g_object_ref (task));
}

static void
resume_cb (gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Post *post = g_task_get_task_data (task);
  g_auto (GStrv) headers = pb_event_stream_dup_headers (post->events, post->revision);

  post->resumes++;
  start_fetch (task, &(PbFetch){ "GET", .headers = headers });
}

/* Resuming repeats nothing: it only asks for the rest of the answer. @error is nullable. */
static void
resume_or_fail (GTask *task, const GError *error)
{
  Post *post = g_task_get_task_data (task);
  gboolean has_failed = error != NULL && post->resumes > 0;

  post->failed_resumes = has_failed ? post->failed_resumes + 1 : 0;
  if (pb_event_stream_can_resume (post->events) &&
      !pb_revision_has (post->revision, PB_TRAIT_ENVELOPE) &&
      post->failed_resumes < MAX_FAILED_RESUMES &&
      (error == NULL || pb_mcp_error_is_transient (error)))
    pb_pause (pb_event_stream_get_retry_ms (post->events) << post->failed_resumes, post->abort,
              resume_cb, g_object_ref (task));
  else
    g_task_return_error (task, pb_http_failure_new_cut ());
}

static void
handle_refusal (GTask *task, SoupMessage *message, const GError *refusal)
{
  GError *error = g_error_copy (refusal);

  if (pb_refusal_ends_session (message, error))
    error->code = PB_MCP_ERROR_SESSION_GONE;
  pb_remote_transport_weigh_failure (g_task_get_source_object (task), error);
  g_task_return_error (task, error);
}

static gboolean
is_answered (GTask *task)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (task));
}

static void
handle_body (GTask *task, SoupMessage *message, GBytes *body)
{
  Post *post = g_task_get_task_data (task);
  PbJson json = pb_json_try_parse (g_bytes_get_data (body, NULL), g_bytes_get_size (body));

  if (pb_json_is_set (json))
    pb_transport_emit_received (g_task_get_source_object (task), body, post->id);

  if (is_answered (task))
    g_task_return_boolean (task, TRUE);
  else if (pb_json_is_set (json))
    g_task_return_error (task, pb_http_failure_from_answer (message, body));
  else
    g_task_return_error (task, pb_http_failure_new_cut ());
}

static void
finish_one_way (GTask *task, const GError *error)
{
  PbHttpTransport *self = g_task_get_source_object (task);
  Post *post = g_task_get_task_data (task);

  if (error != NULL && !pb_remote_transport_is_closing (self))
    pb_transport_log_line (PB_TRANSPORT (self), error->message, -1);
  if (post->opens_listener)
    {
      self->listening = g_cancellable_new ();
      pb_listener_start (PB_REMOTE_TRANSPORT (self), post->revision, self->listening);
    }
  g_task_return_boolean (task, TRUE);
}

static void
conclude_cb (GBytes *body, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Post *post = g_task_get_task_data (task);
  g_autoptr (SoupMessage) message = g_steal_pointer (&post->message);
  g_autoptr (GError) error = g_steal_pointer (&post->error);

  if (post->id == 0)
    finish_one_way (task, error);
  else if (post->is_legacy)
    g_task_return_error (task, explain_legacy ());
  /* After a 202, the answer comes on the server's own stream. */
  else if (is_answered (task) || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
           (body != NULL && soup_message_get_status (message) == SOUP_STATUS_ACCEPTED &&
            pb_revision_has (post->revision, PB_TRAIT_SESSION) && g_bytes_get_size (body) == 0))
    g_task_return_boolean (task, TRUE);
  else if (body != NULL && g_bytes_get_size (body) > 0)
    handle_body (task, message, body);
  else if (error == NULL || pb_mcp_error_is (error, PB_MCP_ERROR_CUT) ||
           (post->resumes > 0 && !pb_mcp_error_is (error, PB_MCP_ERROR_LIMIT)))
    resume_or_fail (task, error);
  else
    handle_refusal (task, message, error);
}

static void
fetched_cb (GObject *source, GAsyncResult *result, gpointer task)
{
  PbTransport *transport = g_task_get_source_object (task);
  Post *post = g_task_get_task_data (task);
  g_autoptr (GBytes) body = pb_fetch_finish (result, &post->error);

  post->message = g_object_ref (pb_fetch_get_message (result));
  pb_remote_transport_report_refusal (transport, result);
  if (post->id != 0)
    pb_event_stream_end (post->events);
  pb_intake_add (pb_transport_get_intake (transport), body, conclude_cb, task);
}

static void
pb_http_transport_send (PbTransport *transport, const PbOutgoing *message, GTask *task)
{
  PbHttpTransport *self = PB_HTTP_TRANSPORT (transport);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) headers = NULL;
  gboolean is_farewell = g_strcmp0 (message->method, "tasks/cancel") == 0;
  Post *post = g_new0 (Post, 1);

  *post = (Post){ message->id,
                  message->revision,
                  g_strcmp0 (message->method, "initialize") == 0,
                  g_strcmp0 (message->method, "notifications/initialized") == 0,
                  pb_event_stream_new (transport, message->id, endpoint_cb, post),
                  g_cancellable_new () };
  g_task_set_task_data (task, post, post_free);
  /* This is often the last thing before the end, which would drop it as it drops any request. */
  if (g_task_get_cancellable (task) != NULL && !is_farewell)
    g_signal_connect_object (g_task_get_cancellable (task), "cancelled",
                             G_CALLBACK (g_cancellable_cancel), post->abort, G_CONNECT_SWAPPED);

  if (post->opens_session)
    {
      stop_listening (self);
      pb_remote_set_session_id (pb_remote_transport_get_remote (self), NULL);
    }
  if (post->opens_listener)
    pb_remote_transport_set_revision (self, message->revision);

  pb_revision_add_headers (message->revision, message->method, builder);
  if (message->headers != NULL)
    g_strv_builder_addv (builder, (const char **) message->headers);
  headers = g_strv_builder_end (builder);
  start_fetch (task, &(PbFetch){ "POST", NULL, headers, message->text,
                                 .is_one_way = message->id == 0 || is_farewell });
}

static void
pb_http_transport_close (PbTransport *transport)
{
  stop_listening (PB_HTTP_TRANSPORT (transport));
  PB_TRANSPORT_CLASS (pb_http_transport_parent_class)->close (transport);
}

static void
pb_http_transport_finalize (GObject *object)
{
  stop_listening (PB_HTTP_TRANSPORT (object));

  G_OBJECT_CLASS (pb_http_transport_parent_class)->finalize (object);
}

static void
pb_http_transport_class_init (PbHttpTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_http_transport_finalize;
  PB_TRANSPORT_CLASS (klass)->has_request_streams = TRUE;
  PB_TRANSPORT_CLASS (klass)->send = pb_http_transport_send;
  PB_TRANSPORT_CLASS (klass)->close = pb_http_transport_close;
}

static void
pb_http_transport_init (PbHttpTransport *self)
{
}

PbTransport *
pb_http_transport_new (PbRemote *remote)
{
  return pb_remote_transport_new (PB_TYPE_HTTP_TRANSPORT, remote);
}
