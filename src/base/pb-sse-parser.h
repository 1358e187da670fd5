/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Reads a `text/event-stream` that arrives in arbitrary pieces. */
typedef struct _PbSseParser PbSseParser;

typedef void (*PbSseFunc) (const char *event, const GString *data, gpointer user_data);

PbSseParser *pb_sse_parser_new (gsize limit, PbSseFunc func, gpointer user_data);
void pb_sse_parser_free (PbSseParser *self);
/* Returns FALSE once an event has passed the limit. */
gboolean pb_sse_parser_feed (PbSseParser *self, const char *data, gsize length);
/* Delivers a last event that no blank line ended, as some services send it. */
void pb_sse_parser_finish (PbSseParser *self);
/* During the callback: the memory of its data, for keeping it without a copy. */
GBytes *pb_sse_parser_get_data (PbSseParser *self);
/* The id of the last whole event that had one, or NULL. */
const char *pb_sse_parser_get_last_id (PbSseParser *self);
/* The pause that the peer wants before a new connection, or -1. */
gint64 pb_sse_parser_get_retry_ms (PbSseParser *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbSseParser, pb_sse_parser_free)

G_END_DECLS
