/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mcp/pb-mcp-client.h"
#include "servers/pb-launcher.h"
#include "servers/pb-traffic.h"

G_BEGIN_DECLS

typedef enum
{
  PB_CONNECTION_DISCONNECTED,
  PB_CONNECTION_CONNECTING,
  PB_CONNECTION_CONNECTED,
} PbConnectionState;

#define PB_TYPE_CONNECTION (pb_connection_get_type ())

/* Keeps one server connected, also after a crash or a lost network. It emits `changed`, and
 * passes on its client's `resource-updated` and `elicitation-completed`. */
G_DECLARE_FINAL_TYPE (PbConnection, pb_connection, PB, CONNECTION, GObject)

PbConnection *pb_connection_new (PbLauncher *launcher, PbServerLog *log);

/* @responder (nullable) answers the server from its next start on. */
void pb_connection_set_responder (PbConnection *self, PbResponder *responder);
/* Likewise for the credentials of a remote server. */
void pb_connection_set_oauth (PbConnection *self, PbOAuth *oauth);

/* Watches are counted, and outlast restarts. */
void pb_connection_watch_resource (PbConnection *self, const char *uri);
void pb_connection_unwatch_resource (PbConnection *self, const char *uri);

/* A process that is running is ended first. */
void pb_connection_start (PbConnection *self, PbServerConfig *config);
/* Pending calls fail with @reason, which also becomes the error. */
void pb_connection_stop (PbConnection *self, const char *reason);

PbConnectionState pb_connection_get_state (PbConnection *self);
/* Why it is disconnected, or NULL: a line of explanation, then the tail of the server's output. */
const char *pb_connection_get_error (PbConnection *self);
/* NULL unless connected. */
PbMcpClient *pb_connection_get_client (PbConnection *self);
/* It outlasts restarts. */
PbTraffic *pb_connection_get_traffic (PbConnection *self);
/* Whether its tools are about to be known or to change, and the time to wait for that is not up. */
gboolean pb_connection_is_settling (PbConnection *self);
/* Whether a process, or a remote session, has not ended yet. */
gboolean pb_connection_has_process (PbConnection *self);

G_END_DECLS
