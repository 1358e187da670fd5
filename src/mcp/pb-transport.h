/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "mcp/pb-intake.h"
#include "mcp/pb-mcp-error.h"
#include "mcp/pb-revision.h"

G_BEGIN_DECLS

typedef struct
{
  GBytes *text;
  gint64 id;                  /* 0 unless it is a request */
  const char *method;         /* NULL for a response */
  const PbRevision *revision; /* NULL until one is agreed */
  GStrv headers;              /* nullable: Name=value */
} PbOutgoing;

#define PB_TYPE_TRANSPORT (pb_transport_get_type ())

/**
 * PbTransport:
 *
 * Carries JSON-RPC messages to and from one server. Its signals:
 *
 * - `received` (GBytes, gint64): text that should be one message, not yet checked, and the id of
 *   the request on whose stream it came, or 0
 * - `sent` (GBytes): a message is on its way
 * - `lost` (GError): a message could not be taken in, and the connection goes on
 * - `logged` (GBytes): anything else that the server says, in any encoding
 * - `expired`: the server has forgotten the session
 * - `resumed`: the server is heard again, and notifications may have been missed
 * - `closed` (GError): the connection has ended, also after pb_transport_close(); emitted once
 */
G_DECLARE_DERIVABLE_TYPE (PbTransport, pb_transport, PB, TRANSPORT, GObject)

struct _PbTransportClass
{
  GObjectClass parent_class;

  gboolean has_request_streams; /* Each request is an HTTP exchange of its own. */

  /* Completes the task, and takes its own reference. */
  void (*send) (PbTransport *self, const PbOutgoing *message, GTask *task);
  /* In place of `send`, for a transport on which only the whole connection can fail. */
  void (*write) (PbTransport *self, GBytes *text);
  gboolean (*has_delivered) (PbTransport *self);
  void (*close) (PbTransport *self);
};

/* Ends when the transport has no more to do for @message. The sender of a request cancels once it
 * has the answer, or wants none. */
void pb_transport_send_async (PbTransport *self,
                              const PbOutgoing *message,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean pb_transport_send_finish (PbTransport *self, GAsyncResult *result, GError **error);
/* Sends at once, and so spares a task. Returns FALSE if this transport has to be waited for. */
gboolean pb_transport_try_write (PbTransport *self, GBytes *text);
/* Whether the server has got to see what was sent. If not, its silence means nothing. */
gboolean pb_transport_has_delivered (PbTransport *self);
gboolean pb_transport_has_request_streams (PbTransport *self);

/* Ends the connection. What the server has not yet taken is dropped. */
void pb_transport_close (PbTransport *self);
/* As pb_transport_close(), with @reason for `closed`. */
void pb_transport_fail (PbTransport *self, const GError *reason);
/* Adds one line to the server's log. @length may be -1. */
void pb_transport_log_line (PbTransport *self, const char *text, gssize length);

/* For subclasses. A long message is emitted only after a thread has been through it. Later
 * messages and the end wait behind it in the intake, as must all else that depends on it. */
PbIntake *pb_transport_get_intake (PbTransport *self);
void pb_transport_emit_received (PbTransport *self, GBytes *text, gint64 request_id);
void pb_transport_emit_closed (PbTransport *self, const GError *reason);

G_END_DECLS
