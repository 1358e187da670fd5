/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mcp/pb-transport.h"

G_BEGIN_DECLS

/* Hands the messages of one event stream to a transport, and knows how to resume it. */
typedef struct _PbEventStream PbEventStream;

typedef void (*PbEndpointFunc) (const char *address, gpointer user_data);

/* @request_id is 0 for a stream of the server's own. @func (nullable) takes legacy SSE's first
 * event. @transport must outlive the stream. */
PbEventStream *pb_event_stream_new (PbTransport *transport,
                                    gint64 request_id,
                                    PbEndpointFunc func,
                                    gpointer user_data);
void pb_event_stream_free (PbEventStream *self);

/* Starts afresh for each connection. Returns: @self */
PbEventStream *pb_event_stream_begin (PbEventStream *self);
/* Returns FALSE once an event has passed the limit. */
gboolean pb_event_stream_feed (PbEventStream *self, const char *data, gsize length);
/* Calls @func once the messages so far have been emitted. */
void pb_event_stream_await (PbEventStream *self, PbIntakeFunc func, gpointer user_data);
void pb_event_stream_end (PbEventStream *self);

gboolean pb_event_stream_can_resume (PbEventStream *self);
guint pb_event_stream_get_retry_ms (PbEventStream *self);
/* The headers of the GET that opens it again. */
GStrv pb_event_stream_dup_headers (PbEventStream *self, const PbRevision *revision);

G_END_DECLS
