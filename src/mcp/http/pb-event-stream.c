/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-event-stream.h"

#include "base/pb-limits.h"
#include "base/pb-sse-parser.h"
#include "base/pb-text.h"

#define DEFAULT_RETRY_MS 1000
#define MIN_RETRY_MS 50
#define MAX_RETRY_MS 60000

struct _PbEventStream
{
  PbTransport *transport;
  gint64 request_id;
  PbEndpointFunc endpoint_func;
  gpointer endpoint_data;

  PbSseParser *parser;
  gboolean is_ending;
  char *last_id;
  guint retry_ms;
};

static void
event_cb (const char *event, const GString *data, gpointer user_data)
{
  PbEventStream *self = user_data;

  /* An event that no blank line ended counts only if it is whole. */
  if (self->is_ending && !pb_json_is_set (pb_json_try_parse (data->str, data->len)))
    return;

  if (g_str_equal (event, "endpoint") && self->endpoint_func != NULL)
    self->endpoint_func (data->str, self->endpoint_data);
  else if (g_str_equal (event, "message") && !pb_text_is_blank (data->str))
    pb_transport_emit_received (self->transport, pb_sse_parser_get_data (self->parser),
                                self->request_id);
}

PbEventStream *
pb_event_stream_new (PbTransport *transport,
                     gint64 request_id,
                     PbEndpointFunc func,
                     gpointer user_data)
{
  PbEventStream *self = g_new0 (PbEventStream, 1);

  *self = (PbEventStream){ transport, request_id, func, user_data, .retry_ms = DEFAULT_RETRY_MS };
  return self;
}

void
pb_event_stream_free (PbEventStream *self)
{
  g_clear_pointer (&self->parser, pb_sse_parser_free);
  g_free (self->last_id);
  g_free (self);
}

PbEventStream *
pb_event_stream_begin (PbEventStream *self)
{
  g_clear_pointer (&self->parser, pb_sse_parser_free);
  self->parser = pb_sse_parser_new (PB_LIMIT_MESSAGE, event_cb, self);
  self->is_ending = FALSE;
  return self;
}

gboolean
pb_event_stream_feed (PbEventStream *self, const char *data, gsize length)
{
  return pb_sse_parser_feed (self->parser, data, length);
}

void
pb_event_stream_await (PbEventStream *self, PbIntakeFunc func, gpointer user_data)
{
  pb_intake_add (pb_transport_get_intake (self->transport), NULL, func, user_data);
}

void
pb_event_stream_end (PbEventStream *self)
{
  const char *id = pb_sse_parser_get_last_id (self->parser);
  gint64 retry_ms = pb_sse_parser_get_retry_ms (self->parser);

  if (id != NULL)
    pb_text_set (&self->last_id, id);
  if (retry_ms >= 0)
    self->retry_ms = CLAMP (retry_ms, MIN_RETRY_MS, MAX_RETRY_MS);

  self->is_ending = TRUE;
  pb_sse_parser_finish (self->parser);
}

gboolean
pb_event_stream_can_resume (PbEventStream *self)
{
  return !pb_text_is_empty (self->last_id);
}

guint
pb_event_stream_get_retry_ms (PbEventStream *self)
{
  return self->retry_ms;
}

GStrv
pb_event_stream_dup_headers (PbEventStream *self, const PbRevision *revision)
{
  g_autoptr (GStrvBuilder) headers = g_strv_builder_new ();
  g_autofree char *last = g_strconcat ("Last-Event-ID=", self->last_id, NULL);

  pb_revision_add_headers (revision, NULL, headers);
  if (pb_event_stream_can_resume (self))
    g_strv_builder_add (headers, last);
  return g_strv_builder_end (headers);
}
