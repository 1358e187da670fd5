/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mcp/http/pb-event-stream.h"
#include "mcp/http/pb-remote.h"

G_BEGIN_DECLS

typedef struct
{
  const char *verb;
  GUri *uri;             /* NULL for the remote's own */
  GStrv headers;         /* nullable: Name=value */
  GBytes *body;          /* nullable */
  gboolean is_one_way;   /* It gets a timeout here, and may finish while the transport closes. */
  gboolean is_optional;  /* A refusal is not worth new credentials. */
  PbEventStream *events; /* Must outlive the exchange. With none, no body is read on success. */
  /* Nullable. Called when a successful answer begins. */
  void (*opened_func) (SoupMessage *message, gpointer user_data);
  gpointer opened_data;
} PbFetch;

/* One HTTP exchange to its end, through redirects and the authorizer's recoveries. */
void pb_fetch_async (PbRemote *remote,
                     const PbFetch *fetch,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data);
/* A failing status is an error, as is a body that cannot be MCP.
 * Returns: the body, which is empty if it was an event stream */
GBytes *pb_fetch_finish (GAsyncResult *result, GError **error);
/* The last message that was sent. */
SoupMessage *pb_fetch_get_message (GAsyncResult *result);
/* The body of an answer that has failed the exchange. NULL if there is none. */
GBytes *pb_fetch_dup_refusal (GAsyncResult *result);

G_END_DECLS
