/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mcp/pb-request-options.h"
#include "mcp/pb-rpc-message.h"
#include "mcp/pb-transport.h"

G_BEGIN_DECLS

#define PB_TYPE_RPC (pb_rpc_get_type ())

/**
 * PbRpc:
 *
 * JSON-RPC over a transport, with MCP's progress and cancellation. Other notifications come as the
 * signal `notified` (const char *method, const PbJson *params), and the server's requests as
 * `asked` (const PbJson *id, const PbServerQuestion *question).
 */
G_DECLARE_FINAL_TYPE (PbRpc, pb_rpc, PB, RPC, GObject)

typedef struct
{
  const char *method;
  PbJson params;              /* an object with no `_meta`, or absent */
  PbJson meta;                /* an object, or absent */
  const PbRevision *revision; /* NULL for `initialize` */
  GStrv headers;              /* nullable */
  gboolean is_greeting;       /* The server is never told that it was given up. */
} PbRpcRequest;

PbRpc *pb_rpc_new (PbTransport *transport);

PbTransport *pb_rpc_get_transport (PbRpc *self);
/* The revision of notifications and responses. */
void pb_rpc_set_revision (PbRpc *self, const PbRevision *revision);

void pb_rpc_request_async (PbRpc *self,
                           const PbRpcRequest *request,
                           const PbRequestOptions *options,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
/* The result, a JSON object, as the server sent it. */
GBytes *pb_rpc_request_finish (PbRpc *self, GAsyncResult *result, GError **error);
/* @callback (nullable) comes from the transport, once later messages cannot overtake this one. */
void pb_rpc_notify (PbRpc *self,
                    const char *method,
                    PbJson params,
                    GAsyncReadyCallback callback,
                    gpointer user_data);
void pb_rpc_respond (PbRpc *self, PbJson id, PbJson result);
void pb_rpc_refuse (PbRpc *self, PbJson id, int code, const char *reason);

/* No request times out until each hold is released. The waits then begin anew. */
void pb_rpc_hold_timeouts (PbRpc *self);
void pb_rpc_release_timeouts (PbRpc *self);
/* Fails pending and later requests with @reason, and closes the transport. */
void pb_rpc_close (PbRpc *self, const GError *reason);
/* NULL while it is open. */
const GError *pb_rpc_get_close_reason (PbRpc *self);

G_END_DECLS
