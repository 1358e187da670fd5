/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-http.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "base/pb-text.h"

#define MAX_REDIRECTS 5
#define READ_SIZE 65536

typedef struct
{
  GUri *uri;
  char *authorization;
  GBytes *json;
  PbHttpHeadFunc head_func;
  PbHttpStreamFunc stream_func;
  gpointer stream_data;
  GStrv headers;

  SoupMessage *message;
  GInputStream *stream;
  PbHttpResponse *response;
  guint redirects;

  /* libsoup's own timeout never fires inside an HTTP/2 body, so silence cancels this. */
  GCancellable *abort;
  gulong cancelled_id;
  guint silence_id;
  guint silence_seconds;
  char buffer[READ_SIZE];
} Exchange;

static void send_message (GTask *task);
static void read_more (GTask *task);

static void
exchange_free (gpointer data)
{
  Exchange *exchange = data;

  g_clear_pointer (&exchange->uri, g_uri_unref);
  g_free (exchange->authorization);
  g_strfreev (exchange->headers);
  g_clear_pointer (&exchange->json, g_bytes_unref);
  g_clear_object (&exchange->stream);
  g_clear_object (&exchange->message);
  g_clear_pointer (&exchange->response, pb_http_response_free);
  g_clear_object (&exchange->abort);
  g_free (exchange);
}

static void
silence_cb (gpointer data)
{
  Exchange *exchange = data;

  exchange->silence_id = 0;
  g_cancellable_cancel (exchange->abort);
}

static void
cancelled_cb (GCancellable *cancellable, gpointer abort)
{
  g_cancellable_cancel (abort);
}

static void
restart_silence_timer (Exchange *exchange)
{
  g_clear_handle_id (&exchange->silence_id, g_source_remove);
  exchange->silence_id =
      g_timeout_add_once (exchange->silence_seconds * 1000, silence_cb, exchange);
}

/* Takes @task and @error (nullable). */
static void
finish (GTask *task, GError *error)
{
  Exchange *exchange = g_task_get_task_data (task);

  if (exchange->silence_id == 0 && error != NULL)
    {
      g_error_free (error);
      error = g_error_new (G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("Nothing arrived for %u seconds"),
                           exchange->silence_seconds);
    }
  g_clear_handle_id (&exchange->silence_id, g_source_remove);
  g_cancellable_disconnect (g_task_get_cancellable (task), exchange->cancelled_id);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&exchange->response),
                           (GDestroyNotify) pb_http_response_free);
  g_object_unref (task);
}

/* libsoup gives one chunk for each read, which is often one token. This adds those that have
 * arrived too to the @length bytes in the buffer, and returns whether the body has ended. */
static gboolean
read_waiting_chunks (Exchange *exchange, gssize *length, GError **error)
{
  GPollableInputStream *stream = (GPollableInputStream *) exchange->stream;
  gssize more = 1;

  if (!G_IS_POLLABLE_INPUT_STREAM (stream) || !g_pollable_input_stream_can_poll (stream))
    return FALSE;

  while (*length < READ_SIZE &&
         (more = g_pollable_input_stream_read_nonblocking (
              stream, exchange->buffer + *length, READ_SIZE - *length, exchange->abort, error)) > 0)
    *length += more;
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    g_clear_error (error);
  return more == 0 || *error != NULL;
}

/* Takes @task. */
static void
pass_on_stream (GTask *task, gssize length)
{
  Exchange *exchange = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  gboolean has_ended = read_waiting_chunks (exchange, &length, &error);

  if (!exchange->stream_func (exchange->buffer, length, exchange->stream_data))
    finish (task, NULL);
  else if (has_ended)
    finish (task, g_steal_pointer (&error));
  else
    read_more (task);
}

static void
read_cb (GObject *stream, GAsyncResult *result, gpointer task)
{
  Exchange *exchange = g_task_get_task_data (task);
  GString *body = exchange->response->body;
  GError *error = NULL;
  gssize length = g_input_stream_read_finish (G_INPUT_STREAM (stream), result, &error);

  if (length < 0 || g_cancellable_set_error_if_cancelled (exchange->abort, &error) || length == 0)
    finish (task, error);
  else if (body == NULL)
    pass_on_stream (task, length);
  else if (g_string_append_len (body, exchange->buffer, length)->len > PB_LIMIT_MESSAGE)
    finish (task, g_error_new (G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                               _ ("The answer is larger than the limit of %u MiB"),
                               (guint) (PB_LIMIT_MESSAGE / PB_MIB)));
  else
    read_more (task);
}

static void
read_more (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);

  restart_silence_timer (exchange);
  /* Below the priority of drawing, so that a fast stream cannot starve the window. */
  g_input_stream_read_async (exchange->stream, exchange->buffer, READ_SIZE, G_PRIORITY_DEFAULT_IDLE,
                             exchange->abort, read_cb, task);
}

static GUri *
dup_redirect_target (Exchange *exchange)
{
  const char *location = soup_message_headers_get_one (
      soup_message_get_response_headers (exchange->message), "Location");

  if (location == NULL || !SOUP_STATUS_IS_REDIRECTION (soup_message_get_status (exchange->message)))
    return NULL;
  return g_uri_parse_relative (exchange->uri, location, SOUP_HTTP_URI_FLAGS, NULL);
}

static gboolean
is_streamed (Exchange *exchange)
{
  const char *type = soup_message_headers_get_content_type (
      soup_message_get_response_headers (exchange->message), NULL);

  return exchange->stream_func != NULL &&
         SOUP_STATUS_IS_SUCCESSFUL (soup_message_get_status (exchange->message)) &&
         g_strcmp0 (type, "application/json") != 0 && g_strcmp0 (type, "text/html") != 0;
}

static double
get_retry_after (SoupMessageHeaders *headers)
{
  const char *milliseconds = soup_message_headers_get_one (headers, "retry-after-ms");
  const char *value = soup_message_headers_get_one (headers, "Retry-After");
  g_autoptr (GDateTime) date = NULL;

  if (milliseconds != NULL && g_ascii_isdigit (*milliseconds))
    return g_ascii_strtod (milliseconds, NULL) / 1000;
  if (pb_text_is_empty (value))
    return -1;
  if (g_ascii_isdigit (*value))
    return g_ascii_strtod (value, NULL);

  date = soup_date_time_new_from_http_string (value);
  return date != NULL ? (double) MAX (g_date_time_to_unix (date) - time (NULL), 0) : -1;
}

static void
sent_cb (GObject *session, GAsyncResult *result, gpointer task)
{
  Exchange *exchange = g_task_get_task_data (task);
  g_autoptr (GUri) target = NULL;
  GError *error = NULL;

  exchange->stream = soup_session_send_finish (SOUP_SESSION (session), result, &error);
  if (exchange->stream == NULL)
    {
      finish (task, error);
      return;
    }

  target = dup_redirect_target (exchange);
  if (target != NULL && pb_http_have_same_origin (exchange->uri, target) &&
      exchange->redirects++ < MAX_REDIRECTS)
    {
      g_uri_unref (exchange->uri);
      exchange->uri = g_steal_pointer (&target);
      send_message (task);
      return;
    }

  exchange->response = g_new0 (PbHttpResponse, 1);
  exchange->response->status = soup_message_get_status (exchange->message);
  exchange->response->location = target != NULL ? g_uri_to_string (target) : NULL;
  exchange->response->headers =
      soup_message_headers_ref (soup_message_get_response_headers (exchange->message));
  exchange->response->retry_after = get_retry_after (exchange->response->headers);
  if (exchange->head_func != NULL)
    exchange->head_func (exchange->response->headers, exchange->stream_data);
  exchange->response->body = is_streamed (exchange) ? NULL : g_string_new (NULL);
  read_more (task);
}

static void
send_message (GTask *task)
{
  Exchange *exchange = g_task_get_task_data (task);
  SoupMessageHeaders *headers;

  g_clear_object (&exchange->stream);
  g_clear_object (&exchange->message);
  exchange->message =
      soup_message_new_from_uri (exchange->json != NULL ? "POST" : "GET", exchange->uri);
  /* A kept-alive connection that the peer has just closed would fail a POST for good. */
  soup_message_add_flags (exchange->message,
                          SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_NEW_CONNECTION);

  headers = soup_message_get_request_headers (exchange->message);
  soup_message_headers_replace (
      headers, "Accept",
      exchange->stream_func != NULL ? "text/event-stream, application/json" : "application/json");
  /* Or it would stay open in the session's pool, from which no request takes it. */
  soup_message_headers_replace (headers, "Connection", "close");
  if (exchange->authorization != NULL)
    soup_message_headers_replace (headers, "Authorization", exchange->authorization);
  for (GStrv pair = exchange->headers; pair != NULL && pair[0] != NULL; pair += 2)
    soup_message_headers_replace (headers, pair[0], pair[1]);
  if (exchange->json != NULL)
    soup_message_set_request_body_from_bytes (exchange->message, "application/json",
                                              exchange->json);

  restart_silence_timer (exchange);
  soup_session_send_async (g_task_get_source_object (task), exchange->message, G_PRIORITY_DEFAULT,
                           exchange->abort, sent_cb, task);
}

SoupSession *
pb_http_session_new (void)
{
  /* By default a third stream to a host would wait, and a slow local model would be cut off. */
  return soup_session_new_with_options ("max-conns", 64, "max-conns-per-host", 16, "timeout", 0,
                                        "user-agent", "Plugboard/" PB_VERSION, NULL);
}

SoupSession *
pb_http_session_new_for (const char *url)
{
  SoupSession *session = pb_http_session_new ();
  g_autoptr (GUri) uri = pb_http_parse_url (url);

  if (uri != NULL && pb_http_is_loopback (uri))
    soup_session_set_proxy_resolver (session, NULL);
  return session;
}

gboolean
pb_http_is_loopback (GUri *uri)
{
  g_autoptr (GInetAddress) address = g_inet_address_new_from_string (g_uri_get_host (uri));

  return address != NULL ? g_inet_address_get_is_loopback (address)
                         : g_ascii_strcasecmp (g_uri_get_host (uri), "localhost") == 0;
}

static int
get_port (GUri *uri)
{
  if (g_uri_get_port (uri) > 0)
    return g_uri_get_port (uri);
  return g_str_equal (g_uri_get_scheme (uri), "https") ? 443 : 80;
}

gboolean
pb_http_have_same_origin (GUri *a, GUri *b)
{
  return g_str_equal (g_uri_get_scheme (a), g_uri_get_scheme (b)) && g_uri_get_host (b) != NULL &&
         g_ascii_strcasecmp (g_uri_get_host (a), g_uri_get_host (b)) == 0 &&
         get_port (a) == get_port (b);
}

GUri *
pb_http_parse_url (const char *url)
{
  g_autoptr (GUri) uri = g_uri_parse (url, SOUP_HTTP_URI_FLAGS, NULL);

  if (uri == NULL || pb_text_is_empty (g_uri_get_host (uri)) || strpbrk (url, " \t\r\n") != NULL)
    return NULL;
  return g_str_equal (g_uri_get_scheme (uri), "http") ||
                 g_str_equal (g_uri_get_scheme (uri), "https")
             ? g_steal_pointer (&uri)
             : NULL;
}

void
pb_http_send_async (SoupSession *session,
                    const PbHttpRequest *request,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  GUri *uri = pb_http_parse_url (request->url);
  Exchange *exchange;
  GTask *task;

  g_return_if_fail (uri != NULL);

  exchange = g_new0 (Exchange, 1);
  exchange->uri = uri;
  exchange->authorization =
      pb_text_is_empty (request->bearer) ? NULL : g_strconcat ("Bearer ", request->bearer, NULL);
  exchange->json = request->json != NULL ? g_bytes_ref (request->json) : NULL;
  exchange->head_func = request->head_func;
  exchange->stream_func = request->stream_func;
  exchange->stream_data = request->stream_data;
  exchange->headers = g_strdupv ((GStrv) request->headers);
  exchange->silence_seconds = request->silence_seconds;
  exchange->abort = g_cancellable_new ();
  if (cancellable != NULL)
    exchange->cancelled_id =
        g_cancellable_connect (cancellable, G_CALLBACK (cancelled_cb), exchange->abort, NULL);

  task = g_task_new (session, cancellable, callback, user_data);
  g_task_set_source_tag (task, pb_http_send_async);
  g_task_set_task_data (task, exchange, exchange_free);
  send_message (task);
}

PbHttpResponse *
pb_http_send_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
pb_http_response_free (PbHttpResponse *response)
{
  if (response->body != NULL)
    g_string_free (response->body, TRUE);
  g_free (response->location);
  soup_message_headers_unref (response->headers);
  g_free (response);
}
