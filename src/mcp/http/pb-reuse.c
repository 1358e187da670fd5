/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-reuse.h"

#define DRAIN_MS 250

typedef struct
{
  SoupSession *session;
  GCancellable *late;
  guint timeout_id;
  char rest[16];
} Drain;

static gboolean
offers_reuse (SoupMessageHeaders *headers)
{
  const char *terms = soup_message_headers_get_list (headers, "Keep-Alive");
  const char *seconds = terms != NULL ? strstr (terms, "timeout=") : NULL;

  return soup_message_headers_header_contains (headers, "Connection", "keep-alive") &&
         (seconds == NULL ||
          g_ascii_strtoll (seconds + strlen ("timeout="), NULL, 10) > PB_REUSE_IDLE_SECONDS);
}

static void
got_headers_cb (SoupMessage *message, PbReuse *self)
{
  SoupMessageHeaders *headers = soup_message_get_response_headers (message);

  self->is_offered = offers_reuse (headers);
  if (!self->is_offered)
    soup_message_headers_replace (headers, "Connection", "close");
}

static void
late_cb (gpointer data)
{
  Drain *drain = data;

  drain->timeout_id = 0;
  g_cancellable_cancel (drain->late);
}

static void
drained_cb (GObject *body, GAsyncResult *result, gpointer data)
{
  g_autofree Drain *drain = data;

  g_input_stream_read_finish (G_INPUT_STREAM (body), result, NULL);
  g_clear_handle_id (&drain->timeout_id, g_source_remove);
  g_object_unref (drain->late);
  g_object_unref (drain->session);
}

void
pb_reuse_prepare (PbReuse *self, SoupMessage *message)
{
  /* This flag only lets a POST have a used connection. libsoup repeats a request by its method. */
  soup_message_add_flags (message,
                          self->is_offered ? SOUP_MESSAGE_IDEMPOTENT : SOUP_MESSAGE_NEW_CONNECTION);
  g_signal_connect (message, "got-headers", G_CALLBACK (got_headers_cb), self);
}

void
pb_reuse_drain (SoupSession *session, SoupMessage *message, GInputStream *body)
{
  Drain *drain;

  if (!offers_reuse (soup_message_get_response_headers (message)))
    return;

  drain = g_new0 (Drain, 1);
  drain->session = g_object_ref (session);
  drain->late = g_cancellable_new ();
  drain->timeout_id = g_timeout_add_once (DRAIN_MS, late_cb, drain);
  g_input_stream_read_async (body, drain->rest, sizeof drain->rest, G_PRIORITY_DEFAULT, drain->late,
                             drained_cb, drain);
}
