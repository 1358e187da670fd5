/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-sse-transport.h"

#include <glib/gi18n.h>

#include "base/pb-http.h"
#include "base/pb-limits.h"
#include "mcp/http/pb-event-stream.h"
#include "mcp/http/pb-fetch.h"
#include "mcp/http/pb-http-failure.h"

/* One GET. It holds the transport until it ends. */
typedef struct
{
  PbSseTransport *transport;
  PbEventStream *events;
  GCancellable *cancellable;
  GUri *uri; /* after redirects */
  guint deadline_id;
} Stream;

struct _PbSseTransport
{
  PbRemoteTransport parent_instance;

  Stream *stream;
  GUri *endpoint;
  GQueue unsent;   /* GTask: until the endpoint is known */
  GList *accepted; /* GTask: requests whose answers are due on the stream */
};

typedef struct
{
  GBytes *text;
  GStrv headers;
  gboolean is_request;
} Post;

G_DEFINE_FINAL_TYPE (PbSseTransport, pb_sse_transport, PB_TYPE_REMOTE_TRANSPORT)

static void
post_free (gpointer data)
{
  Post *post = data;

  g_bytes_unref (post->text);
  g_strfreev (post->headers);
  g_free (post);
}

static void
end_tasks (GList *tasks, const GError *error)
{
  for (GList *link = tasks; link != NULL; link = link->next)
    if (error != NULL)
      g_task_return_error (link->data, g_error_copy (error));
    else
      g_task_return_boolean (link->data, TRUE);
  g_list_free_full (tasks, g_object_unref);
}

static void
drop_answered (PbSseTransport *self)
{
  GList *answered = NULL;

  for (GList *link = self->accepted, *next; link != NULL; link = next)
    {
      next = link->next;
      if (!g_cancellable_is_cancelled (g_task_get_cancellable (link->data)))
        continue;
      self->accepted = g_list_remove_link (self->accepted, link);
      answered = g_list_concat (link, answered);
    }
  end_tasks (answered, NULL);
}

static void
posted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbSseTransport *self = g_task_get_source_object (task);
  Post *post = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (GBytes) body = pb_fetch_finish (result, &error);

  pb_remote_transport_report_refusal (self, result);
  drop_answered (self);
  if (body != NULL && post->is_request && !pb_remote_transport_is_closing (self))
    self->accepted = g_list_prepend (self->accepted, g_steal_pointer (&task));
  else if (body != NULL || pb_remote_transport_is_closing (self))
    {
      g_clear_error (&error);
      g_task_return_boolean (task, TRUE);
    }
  else
    {
      if (pb_mcp_error_get_status (error) == SOUP_STATUS_NOT_FOUND)
        error->code = PB_MCP_ERROR_SESSION_GONE;
      pb_remote_transport_weigh_failure (self, error);
      g_task_return_error (task, error);
    }
}

static void
send_post (PbSseTransport *self, GTask *task)
{
  Post *post = g_task_get_task_data (task);

  pb_fetch_async (pb_remote_transport_get_remote (self),
                  &(PbFetch){ "POST", self->endpoint, post->headers, post->text,
                              .is_one_way = !post->is_request },
                  NULL, posted_cb, g_object_ref (task));
}

static void
fail (PbSseTransport *self, PbMcpError code, const char *message)
{
  g_autoptr (GError) error = g_error_new_literal (PB_MCP_ERROR, code, message);

  pb_transport_fail (PB_TRANSPORT (self), error);
}

static void
endpoint_cb (const char *address, gpointer user_data)
{
  Stream *stream = user_data;
  PbSseTransport *self = stream->transport;
  g_autofree char *trimmed = g_strstrip (g_strdup (address));
  g_autoptr (GUri) endpoint =
      g_uri_parse_relative (stream->uri, trimmed, SOUP_HTTP_URI_FLAGS, NULL);

  if (stream != self->stream || self->endpoint != NULL)
    return;

  g_clear_handle_id (&stream->deadline_id, g_source_remove);
  if (endpoint == NULL || !pb_http_have_same_origin (stream->uri, endpoint))
    {
      fail (self, PB_MCP_ERROR_PROTOCOL,
            _ ("The server wants its messages sent to another host or port, which is not safe. Use "
               "the address that it calls its own."));
      return;
    }

  self->endpoint = g_steal_pointer (&endpoint);
  while (!g_queue_is_empty (&self->unsent))
    {
      g_autoptr (GTask) task = g_queue_pop_head (&self->unsent);

      send_post (self, task);
    }
}

static void
fail_for_endpoint (PbSseTransport *self)
{
  fail (self, PB_MCP_ERROR_HTTP,
        _ ("The server did not say where to send messages, as a server of legacy SSE does. Try the "
           "type “http” in the entry."));
}

static void
deadline_cb (gpointer user_data)
{
  Stream *stream = user_data;

  stream->deadline_id = 0;
  fail_for_endpoint (stream->transport);
}

static void
opened_cb (SoupMessage *message, gpointer user_data)
{
  Stream *stream = user_data;

  stream->uri = g_uri_ref (soup_message_get_uri (message));
  stream->deadline_id = g_timeout_add_once (PB_LIMIT_CONNECT_SECONDS * 1000, deadline_cb, stream);
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Stream *stream = user_data;
  g_autoptr (PbSseTransport) self = stream->transport;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) body = pb_fetch_finish (result, &error);

  g_clear_handle_id (&stream->deadline_id, g_source_remove);
  pb_event_stream_end (stream->events);
  if (stream == self->stream)
    {
      self->stream = NULL;
      if (error != NULL && !pb_mcp_error_is (error, PB_MCP_ERROR_CUT))
        pb_transport_fail (PB_TRANSPORT (self), error);
      else if (error == NULL && self->endpoint == NULL)
        fail_for_endpoint (self);
      else
        fail (self, PB_MCP_ERROR_CUT,
              _ ("The connection to the server was cut. A call that was running may have been "
                 "carried out."));
    }

  pb_event_stream_free (stream->events);
  g_object_unref (stream->cancellable);
  g_clear_pointer (&stream->uri, g_uri_unref);
}

static void
open_stream (PbSseTransport *self)
{
  g_autoptr (GError) cut = pb_http_failure_new_cut ();
  Stream *old = self->stream;
  Stream *stream = g_new0 (Stream, 1);
  PbFetch fetch = { "GET", .opened_func = opened_cb, .opened_data = stream };

  *stream = (Stream){ g_object_ref (self),
                      pb_event_stream_new (PB_TRANSPORT (self), 0, endpoint_cb, stream),
                      g_cancellable_new () };
  self->stream = stream;
  g_clear_pointer (&self->endpoint, g_uri_unref);
  if (old != NULL)
    g_cancellable_cancel (old->cancellable);

  fetch.events = pb_event_stream_begin (stream->events);
  pb_fetch_async (pb_remote_transport_get_remote (self), &fetch, stream->cancellable, ended_cb,
                  stream);
  end_tasks (g_steal_pointer (&self->accepted), cut);
}

static void
pb_sse_transport_send (PbTransport *transport, const PbOutgoing *message, GTask *task)
{
  PbSseTransport *self = PB_SSE_TRANSPORT (transport);
  g_autoptr (GStrvBuilder) headers = g_strv_builder_new ();
  Post *post = g_new0 (Post, 1);

  pb_revision_add_headers (message->revision, NULL, headers);
  *post = (Post){ g_bytes_ref (message->text), g_strv_builder_end (headers), message->id != 0 };
  g_task_set_task_data (task, post, post_free);

  if (g_strcmp0 (message->method, "initialize") == 0)
    open_stream (self);
  if (self->endpoint != NULL)
    send_post (self, task);
  else
    g_queue_push_tail (&self->unsent, g_object_ref (task));
}

/* What is pending fails with the reason for the closing, when that is announced. */
static void
pb_sse_transport_close (PbTransport *transport)
{
  PbSseTransport *self = PB_SSE_TRANSPORT (transport);
  GList *tasks = g_list_concat (self->unsent.head, g_steal_pointer (&self->accepted));

  g_queue_init (&self->unsent);
  PB_TRANSPORT_CLASS (pb_sse_transport_parent_class)->close (transport);
  end_tasks (tasks, NULL);
}

static void
pb_sse_transport_finalize (GObject *object)
{
  g_clear_pointer (&PB_SSE_TRANSPORT (object)->endpoint, g_uri_unref);

  G_OBJECT_CLASS (pb_sse_transport_parent_class)->finalize (object);
}

static void
pb_sse_transport_class_init (PbSseTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_sse_transport_finalize;
  PB_TRANSPORT_CLASS (klass)->send = pb_sse_transport_send;
  PB_TRANSPORT_CLASS (klass)->close = pb_sse_transport_close;
}

static void
pb_sse_transport_init (PbSseTransport *self)
{
}

PbTransport *
pb_sse_transport_new (PbRemote *remote)
{
  return pb_remote_transport_new (PB_TYPE_SSE_TRANSPORT, remote);
}
