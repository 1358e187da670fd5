/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/http/pb-remote.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include "base/pb-http.h"
#include "mcp/http/pb-reuse.h"

/* Each running call and each stream takes a connection, and an answer must never wait for one. */
#define MAX_CONNECTIONS 256
#define KEEPALIVE_IDLE_SECONDS 20
#define KEEPALIVE_INTERVAL_SECONDS 10
#define KEEPALIVE_PROBES 4

struct _PbRemote
{
  GObject parent_instance;

  GUri *uri;
  GStrv headers;
  PbAuthorizer *authorizer;
  SoupSession *session;
  PbReuse reuse;
  GCancellable *lifetime;
  guint counts[PB_N_PHASES];

  char *session_id;
  GUri *session_issuer;
};

G_DEFINE_FINAL_TYPE (PbRemote, pb_remote, G_TYPE_OBJECT)

/* After a suspend or a change of network, only these probes tell a dead stream from a quiet one. */
static void
keep_alive (GSocket *socket)
{
  g_socket_set_keepalive (socket, TRUE);
  g_socket_set_option (socket, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_IDLE_SECONDS, NULL);
  g_socket_set_option (socket, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_INTERVAL_SECONDS, NULL);
  g_socket_set_option (socket, IPPROTO_TCP, TCP_KEEPCNT, KEEPALIVE_PROBES, NULL);
}

static void
network_event_cb (SoupMessage *message, GSocketClientEvent event, GIOStream *connection)
{
  if (event == G_SOCKET_CLIENT_CONNECTED && G_IS_SOCKET_CONNECTION (connection))
    keep_alive (g_socket_connection_get_socket (G_SOCKET_CONNECTION (connection)));
  /* Over HTTP/2, libsoup 3.2 never reports a stream that breaks. */
  else if (event == G_SOCKET_CLIENT_TLS_HANDSHAKING && G_IS_TLS_CONNECTION (connection))
    g_tls_connection_set_advertised_protocols (G_TLS_CONNECTION (connection),
                                               (const char *const[]){ "http/1.1", NULL });
}

static void
add_headers (SoupMessage *message, GStrv pairs)
{
  for (; pairs != NULL && *pairs != NULL; pairs++)
    {
      g_auto (GStrv) parts = g_strsplit (*pairs, "=", 2);

      soup_message_headers_replace (soup_message_get_request_headers (message), parts[0], parts[1]);
    }
}

static gboolean
has_authorization (GStrv headers)
{
  for (; *headers != NULL; headers++)
    if (g_ascii_strncasecmp (*headers, "Authorization=", strlen ("Authorization=")) == 0)
      return TRUE;
  return FALSE;
}

static void
pb_remote_finalize (GObject *object)
{
  PbRemote *self = PB_REMOTE (object);

  pb_remote_set_session_id (self, NULL);
  g_uri_unref (self->uri);
  g_strfreev (self->headers);
  g_clear_object (&self->authorizer);
  g_object_unref (self->session);
  g_object_unref (self->lifetime);

  G_OBJECT_CLASS (pb_remote_parent_class)->finalize (object);
}

static void
pb_remote_class_init (PbRemoteClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_remote_finalize;
}

static void
pb_remote_init (PbRemote *self)
{
  self->lifetime = g_cancellable_new ();
  self->session = soup_session_new_with_options (
      "max-conns", MAX_CONNECTIONS, "max-conns-per-host", MAX_CONNECTIONS, "timeout", 0,
      "idle-timeout", PB_REUSE_IDLE_SECONDS, "user-agent", "Plugboard/" PB_VERSION, NULL);
  /* Load balancers keep a session on its machine by a cookie. */
  soup_session_add_feature_by_type (self->session, SOUP_TYPE_COOKIE_JAR);
}

PbRemote *
pb_remote_new (GUri *uri, GStrv headers, PbAuthorizer *authorizer)
{
  PbRemote *self = g_object_new (PB_TYPE_REMOTE, NULL);

  self->uri = g_uri_ref (uri);
  self->headers = g_strdupv (headers);
  if (!has_authorization (headers))
    g_set_object (&self->authorizer, authorizer);
  return self;
}

GUri *
pb_remote_get_uri (PbRemote *self)
{
  return self->uri;
}

SoupSession *
pb_remote_get_session (PbRemote *self)
{
  return self->session;
}

PbAuthorizer *
pb_remote_get_authorizer (PbRemote *self, SoupMessage *message)
{
  return pb_http_have_same_origin (self->uri, soup_message_get_uri (message)) ? self->authorizer
                                                                              : NULL;
}

SoupMessage *
pb_remote_create_message (PbRemote *self, const char *verb, GUri *uri, GStrv headers)
{
  SoupMessage *message = soup_message_new_from_uri (verb, uri);
  SoupMessageHeaders *fields = soup_message_get_request_headers (message);

  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT);
  pb_reuse_prepare (&self->reuse, message);
  g_signal_connect (message, "network-event", G_CALLBACK (network_event_cb), NULL);

  if (pb_http_have_same_origin (self->uri, uri))
    add_headers (message, self->headers);
  else
    soup_message_disable_feature (message, SOUP_TYPE_COOKIE_JAR);
  if (self->session_id != NULL && pb_http_have_same_origin (self->session_issuer, uri))
    soup_message_headers_replace (fields, "Mcp-Session-Id", self->session_id);

  add_headers (message, headers);
  soup_message_headers_replace (fields, "Accept",
                                g_str_equal (verb, "GET") ? "text/event-stream"
                                                          : "application/json, text/event-stream");
  return message;
}

void
pb_remote_set_session_id (PbRemote *self, SoupMessage *answer)
{
  g_clear_pointer (&self->session_id, g_free);
  g_clear_pointer (&self->session_issuer, g_uri_unref);
  if (answer == NULL)
    return;

  self->session_id = g_strdup (
      soup_message_headers_get_one (soup_message_get_response_headers (answer), "Mcp-Session-Id"));
  self->session_issuer = g_uri_ref (soup_message_get_uri (answer));
}

gboolean
pb_remote_has_session_id (PbRemote *self)
{
  return self->session_id != NULL;
}

void
pb_remote_count (PbRemote *self, PbPhase phase, int change)
{
  self->counts[phase] += change;
}

guint
pb_remote_get_count (PbRemote *self, PbPhase phase)
{
  return self->counts[phase];
}

GCancellable *
pb_remote_get_lifetime (PbRemote *self)
{
  return self->lifetime;
}
