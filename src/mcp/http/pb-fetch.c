/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-fetch.h"

#include <glib/gi18n.h>

#include "base/pb-http.h"
#include "base/pb-limits.h"
#include "mcp/http/pb-http-failure.h"
#include "mcp/http/pb-reuse.h"
#include "mcp/pb-mcp-error.h"
#include "mcp/pb-pace.h"

#define MAX_REDIRECTS 5
#define MAX_RECOVERIES 4
#define READ_SIZE 65536

typedef struct
{
  PbRemote *remote;
  PbFetch fetch;
  PbPhase phase;
  guint redirects;
  guint recoveries;

  SoupMessage *message;
  gboolean is_unsent;
  GInputStream *stream;
  PbPace pace;
  gsize last_size;
  GByteArray *body; /* NULL for an event stream */

  GCancellable *abort;
  guint deadline_id;
  gboolean is_late;
} Exchange;

static void begin_message (GTask *task);

static void
exchange_free (gpointer data)
{
  Exchange *exchange = data;

  g_uri_unref (exchange->fetch.uri);
  g_strfreev (exchange->fetch.headers);
  g_clear_pointer (&exchange->fetch.body, g_bytes_unref);
  g_clear_object (&exchange->stream);
  g_clear_object (&exchange->message);
  g_clear_pointer (&exchange->body, g_byte_array_unref);
  g_object_unref (exchange->abort);
  g_object_unref (exchange->remote);
  g_free (exchange);
}

static void
set_unsent (Exchange *exchange, gboolean is_unsent)
{
  pb_remote_count (exchange->remote, PB_PHASE_UNSENT, is_unsent - exchange->is_unsent);
  exchange->is_unsent = is_unsent;
}

/* Takes @error (nullable). */
static void
finish (GTask *task, GError *error)
{
  Exchange *exchange = g_task_get_task_data (task);

  g_clear_handle_id (&exchange->deadline_id, g_source_remove);
  g_signal_handlers_disconnect_by_data (exchange->message, exchange);
  set_unsent (exchange, FALSE);
  pb_remote_count (exchange->remote, exchange->phase, -1);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task,
                           exchange->body != NULL
                               ? g_byte_array_free_to_bytes (g_steal_pointer (&exchange->body))
                               : g_bytes_new (NULL, 0),
                           (GDestroyNotify) g_bytes_unref);
}

static void
finish_broken (GTask *task, const GError *cause)
{
  Exchange *exchange = g_task_get_task_data (task);
  g_autoptr (GError) late =
      g_error_new_literal (G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("no answer in time"));

  if (!exchange->is_late && g_cancellable_is_cancelled (exchange->abort))
    finish (task, g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, cause->message));
  else
    finish (task, pb_http_failure_from_error (exchange->message, exchange->is_late ? late : cause,
                                              !exchange->is_unsent));
}

static void
deadline_cb (gpointer data)
{
  Exchange *exchange = data;

  exchange->deadline_id = 0;
  exchange->is_late = TRUE;
  g_cancellable_cancel (exchange->abort);
}

/* A request has a timeout of its own from here on, and a stream may be quiet for ever. */
static void
wrote_headers_cb (Exchange *exchange)
{
  set_unsent (exchange, FALSE);
  g_clear_handle_id (&exchange->deadline_id, g_source_remove);
  if (exchange->fetch.is_one_way)
    exchange->deadline_id =
        g_timeout_add_once (PB_LIMIT_CALL_SILENCE_SECONDS * 1000, deadline_cb, exchange);
}

static gboolean
has_succeeded (Exchange *exchange)
{
  return SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (exchange->message));
}

static void
finish_reading (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);
  GByteArray *body = exchange->body;
  g_autoptr (GBytes) text = body != NULL ? g_bytes_new_static (body->data, body->len) : NULL;
  guint start = 0;

  while (body != NULL && start < body->len && g_ascii_isspace (body->data[start]))
    start++;

  if (has_succeeded (exchange) &&
      (body == NULL || start == body->len || body->data[start] == '{' || body->data[start] == '['))
    finish (task, NULL);
  else
    finish (task, pb_http_failure_from_answer (exchange->message, text));
}

static gboolean
take_in (Exchange *exchange, GBytes *piece)
{
  gsize size;
  const void *data = g_bytes_get_data (piece, &size);

  exchange->last_size = size;
  if (exchange->body == NULL)
    return pb_event_stream_feed (exchange->fetch.events, data, size);
  return g_byte_array_append (exchange->body, data, size)->len <= PB_LIMIT_MESSAGE;
}

static void read_more (GTask *task);

static void
resume_cb (GBytes *unused, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Exchange *exchange = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  if (!g_cancellable_set_error_if_cancelled (exchange->abort, &error))
    {
      read_more (task);
      return;
    }

  /* The piece has held the answer, so the stream is about to end. */
  pb_reuse_drain (pb_remote_get_session (exchange->remote), exchange->message, exchange->stream);
  finish_broken (task, error);
}

static void
read_cb (GObject *stream, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Exchange *exchange = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) piece =
      g_input_stream_read_bytes_finish (G_INPUT_STREAM (stream), result, &error);

  if (piece == NULL || g_cancellable_set_error_if_cancelled (exchange->abort, &error))
    finish_broken (task, error);
  else if (g_bytes_get_size (piece) == 0)
    finish_reading (task);
  else if (!take_in (exchange, piece))
    finish (task, pb_http_failure_new_too_large ());
  else if (exchange->body == NULL)
    pb_event_stream_await (exchange->fetch.events, resume_cb, g_object_ref (task));
  else
    read_more (task);
}

static void
read_more (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);

  g_input_stream_read_bytes_async (exchange->stream, READ_SIZE,
                                   pb_pace_next_priority (&exchange->pace, exchange->last_size),
                                   exchange->abort, read_cb, g_object_ref (task));
}

static void
begin_reading (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);
  const char *type = soup_message_headers_get_content_type (
      soup_message_get_response_headers (exchange->message), NULL);
  gboolean is_success = has_succeeded (exchange);

  if (is_success && exchange->fetch.opened_func != NULL)
    exchange->fetch.opened_func (exchange->message, exchange->fetch.opened_data);
  if (!is_success || exchange->fetch.events == NULL || type == NULL ||
      g_ascii_strcasecmp (type, "text/event-stream") != 0)
    exchange->body = g_byte_array_new ();

  if (!is_success || exchange->fetch.events != NULL)
    {
      read_more (task);
      return;
    }

  pb_reuse_drain (pb_remote_get_session (exchange->remote), exchange->message, exchange->stream);
  finish (task, NULL);
}

/* A 303 says that the request has been acted on, and what is secure must stay so. */
static GUri *
dup_redirect_target (Exchange *exchange)
{
  guint status = soup_message_get_status (exchange->message);
  const char *location = soup_message_headers_get_one (
      soup_message_get_response_headers (exchange->message), "Location");
  g_autoptr (GUri) target = NULL;
  g_autofree char *text = NULL;

  if (location == NULL || !SOUP_STATUS_IS_REDIRECTION (status) ||
      exchange->redirects++ == MAX_REDIRECTS ||
      (status == SOUP_STATUS_SEE_OTHER && exchange->fetch.body != NULL))
    return NULL;

  target = g_uri_parse_relative (exchange->fetch.uri, location, SOUP_HTTP_URI_FLAGS, NULL);
  if (target == NULL || (g_str_equal (g_uri_get_scheme (exchange->fetch.uri), "https") &&
                         !g_str_equal (g_uri_get_scheme (target), "https")))
    return NULL;

  text = g_uri_to_string (target);
  return pb_http_parse_url (text);
}

static void
recovered_cb (GObject *authorizer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;

  if (pb_authorizer_finish (PB_AUTHORIZER (authorizer), result, &error))
    begin_message (task);
  /* It has no part in this refusal, so the server's own words are shown. */
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    {
      g_error_free (error);
      set_unsent (g_task_get_task_data (task), FALSE);
      begin_reading (task);
    }
  else
    finish (task, error);
}

static void
sent_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Exchange *exchange = g_task_get_task_data (task);
  PbAuthorizer *authorizer = pb_remote_get_authorizer (exchange->remote, exchange->message);
  guint status = soup_message_get_status (exchange->message);
  g_autoptr (GError) error = NULL;
  GUri *target;

  g_clear_handle_id (&exchange->deadline_id, g_source_remove);
  exchange->stream = soup_session_send_finish (SOUP_SESSION (session), result, &error);
  if (exchange->stream == NULL)
    finish_broken (task, error);
  /* An answer to a request that was never written is a proxy's, to the demand for a tunnel. */
  else if (exchange->is_unsent)
    {
      error = g_error_new (G_IO_ERROR, G_IO_ERROR_PROXY_FAILED, "HTTP %u", status);
      finish_broken (task, error);
    }
  else if ((target = dup_redirect_target (exchange)) != NULL)
    {
      g_uri_unref (exchange->fetch.uri);
      exchange->fetch.uri = target;
      begin_message (task);
    }
  else if ((status == SOUP_STATUS_UNAUTHORIZED || status == SOUP_STATUS_FORBIDDEN) &&
           authorizer != NULL && !exchange->fetch.is_optional &&
           exchange->recoveries < MAX_RECOVERIES)
    {
      set_unsent (exchange, TRUE);
      pb_authorizer_recover_async (authorizer, exchange->message, exchange->recoveries++,
                                   exchange->abort, recovered_cb, g_object_ref (task));
    }
  else
    begin_reading (task);
}

static void
send_message (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);

  exchange->deadline_id =
      g_timeout_add_once (PB_LIMIT_CONNECT_SECONDS * 1000, deadline_cb, exchange);
  soup_session_send_async (pb_remote_get_session (exchange->remote), exchange->message,
                           G_PRIORITY_DEFAULT, exchange->abort, sent_cb, g_object_ref (task));
}

static void
prepared_cb (GObject *authorizer, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;

  if (pb_authorizer_finish (PB_AUTHORIZER (authorizer), result, &error))
    send_message (task);
  else
    finish (task, error);
}

static void
begin_message (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);
  PbFetch *fetch = &exchange->fetch;
  PbAuthorizer *authorizer;

  g_clear_object (&exchange->stream);
  if (exchange->message != NULL)
    g_signal_handlers_disconnect_by_data (exchange->message, exchange);
  g_clear_object (&exchange->message);

  exchange->message =
      pb_remote_create_message (exchange->remote, fetch->verb, fetch->uri, fetch->headers);
  if (fetch->body != NULL)
    soup_message_set_request_body_from_bytes (exchange->message, "application/json", fetch->body);
  g_signal_connect_swapped (exchange->message, "wrote-headers", G_CALLBACK (wrote_headers_cb),
                            exchange);
  pb_http_failure_watch (exchange->message);
  set_unsent (exchange, TRUE);

  authorizer = pb_remote_get_authorizer (exchange->remote, exchange->message);
  if (authorizer != NULL)
    pb_authorizer_prepare_async (authorizer, exchange->message, exchange->abort, prepared_cb,
                                 g_object_ref (task));
  else
    send_message (task);
}

static void
abort_with (Exchange *exchange, GCancellable *cancellable)
{
  if (g_cancellable_is_cancelled (cancellable))
    g_cancellable_cancel (exchange->abort);
  else if (cancellable != NULL)
    g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (g_cancellable_cancel),
                             exchange->abort, G_CONNECT_SWAPPED);
}

void
pb_fetch_async (PbRemote *remote,
                const PbFetch *fetch,
                GCancellable *cancellable,
                GAsyncReadyCallback callback,
                gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Exchange *exchange = g_new0 (Exchange, 1);

  *exchange = (Exchange){ g_object_ref (remote), *fetch, .abort = g_cancellable_new () };
  exchange->fetch.uri = g_uri_ref (fetch->uri != NULL ? fetch->uri : pb_remote_get_uri (remote));
  exchange->fetch.headers = g_strdupv (fetch->headers);
  if (fetch->body != NULL)
    g_bytes_ref (fetch->body);
  exchange->phase = fetch->is_one_way     ? PB_PHASE_ONE_WAY
                    : fetch->body != NULL ? PB_PHASE_ASKING
                                          : PB_PHASE_LISTENING;
  pb_remote_count (remote, exchange->phase, 1);
  abort_with (exchange, cancellable);
  abort_with (exchange, pb_remote_get_lifetime (remote));

  g_task_set_source_tag (task, pb_fetch_async);
  g_task_set_task_data (task, exchange, exchange_free);
  begin_message (task);
}

GBytes *
pb_fetch_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

SoupMessage *
pb_fetch_get_message (GAsyncResult *result)
{
  return ((Exchange *) g_task_get_task_data (G_TASK (result)))->message;
}

GBytes *
pb_fetch_dup_refusal (GAsyncResult *result)
{
  Exchange *exchange = g_task_get_task_data (G_TASK (result));

  return exchange->body != NULL && exchange->body->len > 0 && !has_succeeded (exchange)
             ? g_bytes_new (exchange->body->data, exchange->body->len)
             : NULL;
}
