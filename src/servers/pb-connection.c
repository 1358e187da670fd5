/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-connection.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "base/pb-text.h"
#include "mcp/http/pb-remote-transport.h"
#include "mcp/pb-approach.h"
#include "mcp/pb-reconnector.h"

struct _PbConnection
{
  GObject parent_instance;

  PbLauncher *launcher;
  PbServerLog *log;
  PbTraffic *traffic;
  PbServerConfig *config;
  PbResponder *responder;
  PbOAuth *oauth;
  GHashTable *watches; /* URI → how many */

  PbConnectionState state;
  char *error;
  PbApproach *approach;
  gboolean wants_launch;
  GCancellable *attempt;  /* From the launch until the connection ends. */
  PbTransport *transport; /* Until the process has ended. */
  PbMcpClient *client;
  gboolean use_shell_path;

  PbReconnector *reconnector;
  guint patience_id;
  gboolean overdue;
};

G_DEFINE_FINAL_TYPE (PbConnection, pb_connection, G_TYPE_OBJECT)

static guint changed_signal;
static guint resource_updated_signal;
static guint elicitation_completed_signal;

static void launch (PbConnection *self);

static gboolean
is_remote (PbConnection *self)
{
  return self->config->transport != PB_TRANSPORT_KIND_STDIO;
}

static gboolean
is_busy (PbConnection *self)
{
  return self->state == PB_CONNECTION_CONNECTING ||
         (pb_reconnector_is_waiting (self->reconnector) &&
          pb_reconnector_is_hopeful (self->reconnector)) ||
         (self->client != NULL && pb_mcp_client_is_listing (self->client, PB_OFFER_TOOL));
}

static void
overdue_cb (gpointer user_data)
{
  PbConnection *self = user_data;

  self->patience_id = 0;
  self->overdue = TRUE;
  g_signal_emit (self, changed_signal, 0);
}

static void
announce_change (PbConnection *self)
{
  if (!is_busy (self))
    {
      g_clear_handle_id (&self->patience_id, g_source_remove);
      self->overdue = FALSE;
    }
  else if (self->patience_id == 0 && !self->overdue)
    self->patience_id = g_timeout_add_once (PB_LIMIT_SERVER_WAIT_SECONDS * 1000, overdue_cb, self);

  g_signal_emit (self, changed_signal, 0);
}

static void
end_attempt (PbConnection *self, const char *reason)
{
  g_autoptr (GError) error = g_error_new_literal (PB_MCP_ERROR, PB_MCP_ERROR_CLOSED, reason);
  g_autoptr (PbMcpClient) client = g_steal_pointer (&self->client);

  self->wants_launch = FALSE;
  g_cancellable_cancel (self->attempt);
  g_clear_object (&self->attempt);

  if (client != NULL)
    {
      g_signal_handlers_disconnect_by_data (client, self);
      pb_mcp_client_close (client, error);
    }
}

static void
disconnect (PbConnection *self, const char *text)
{
  self->state = PB_CONNECTION_DISCONNECTED;
  pb_text_set (&self->error, text);
  end_attempt (self, text);
}

/* The old process may hold a port or a lock, so its end is awaited. */
static void
launch_when_free (PbConnection *self)
{
  self->wants_launch = self->transport != NULL;
  if (!self->wants_launch)
    launch (self);
}

static gboolean
finds_another_way (PbConnection *self, const GError *error)
{
  if (!pb_mcp_error_is (error, PB_MCP_ERROR_PROGRAM_MISSING))
    return self->client != NULL &&
           pb_approach_advance (self->approach, error,
                                pb_transport_has_delivered (self->transport));
  if (self->use_shell_path)
    return FALSE;

  self->use_shell_path = TRUE;
  return TRUE;
}

/* The error's own words are about a call that may have run, and there has been none yet. */
static const char *
explain (PbConnection *self, const GError *error)
{
  return self->state != PB_CONNECTION_CONNECTED && pb_mcp_error_is (error, PB_MCP_ERROR_CUT)
             ? _ ("The connection was cut before the server had answered. Check the network, and "
                  "that the server is running.")
             : error->message;
}

/* A server cannot tell a hidden file from a missing one, so its own words mislead. */
static char *
dup_headline (PbConnection *self, const GError *error, gboolean is_greeted)
{
  if (is_greeted || !self->config->sandbox->enabled ||
      !pb_mcp_error_is (error, PB_MCP_ERROR_CLOSED))
    return g_strdup (explain (self, error));
  /* Translators: %s is like “The server exited with status 2”. */
  return g_strdup_printf (
      _ ("%s. It is in a sandbox, so it may need a shared folder or network access."),
      error->message);
}

static void
handle_failure (PbConnection *self, const GError *last)
{
  gboolean is_greeted =
      self->client != NULL && pb_mcp_client_get_info (self->client)->revision != NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *tail = is_remote (self) ? g_strdup ("") : pb_server_log_dup_tail (self->log);
  g_autofree char *headline = NULL;
  g_autofree char *text = NULL;

  if (self->state != PB_CONNECTION_DISCONNECTED)
    pb_server_log_note (self->log, explain (self, last));
  if (!is_greeted && finds_another_way (self, last))
    {
      end_attempt (self, last->message);
      launch_when_free (self);
      return;
    }

  error = g_error_copy (is_greeted ? last : pb_approach_choose_error (self->approach, last));
  headline = dup_headline (self, error, is_greeted);
  text = g_strconcat (headline, *tail != '\0' ? "\n" : "", tail, NULL);
  pb_reconnector_note_failure (self->reconnector, error, is_remote (self) && self->client != NULL);
  disconnect (self, text);
  announce_change (self);
}

static void
closed_cb (PbConnection *self, const GError *reason)
{
  g_autoptr (PbConnection) keep = g_object_ref (self);

  if (self->attempt != NULL)
    handle_failure (self, reason);
  g_clear_object (&self->transport);
  if (self->wants_launch)
    launch_when_free (self);
  else
    announce_change (self);
}

/* A short limit for calls must not cut off a first start, when npx or uvx still download. */
static guint
get_start_limit_ms (PbConnection *self)
{
  return MAX (self->config->timeout_ms, PB_LIMIT_CALL_SILENCE_SECONDS * 1000);
}

static void
handle_silent_start (PbConnection *self)
{
  g_autoptr (GError) error =
      g_error_new (PB_MCP_ERROR, PB_MCP_ERROR_TIMED_OUT,
                   _ ("The server did not answer within %g s of its start. A first start with npx "
                      "or uvx downloads it: try again, or raise its timeout."),
                   get_start_limit_ms (self) / 1000.0);

  handle_failure (self, error);
}

static void
watch_resource (gpointer uri, gpointer count, gpointer client)
{
  pb_mcp_client_set_watched (client, uri, TRUE);
}

static void
resource_updated_cb (PbConnection *self, const char *uri)
{
  g_signal_emit (self, resource_updated_signal, 0, uri);
}

static void
elicitation_completed_cb (PbConnection *self, const char *id)
{
  g_signal_emit (self, elicitation_completed_signal, 0, id);
}

static void
connected_cb (GObject *client, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbConnection) self = user_data;
  g_autoptr (GError) error = NULL;

  if (pb_mcp_client_connect_finish (PB_MCP_CLIENT (client), result, &error))
    {
      self->state = PB_CONNECTION_CONNECTED;
      g_clear_pointer (&self->error, g_free);
      pb_reconnector_note_success (self->reconnector);
      pb_approach_remember (self->approach,
                            pb_mcp_client_get_info (PB_MCP_CLIENT (client))->revision);
      g_hash_table_foreach (self->watches, watch_resource, client);
      announce_change (self);
    }
  else if (PB_MCP_CLIENT (client) != self->client)
    return;
  else if (g_error_matches (error, PB_MCP_ERROR, PB_MCP_ERROR_TIMED_OUT) && !is_remote (self) &&
           pb_mcp_client_get_info (PB_MCP_CLIENT (client))->protocol == NULL)
    handle_silent_start (self);
  else
    handle_failure (self, error);
}

static void
launched_cb (GObject *launcher, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbConnection) self = user_data;
  g_autoptr (GError) error = NULL;
  PbTransport *transport = pb_launcher_launch_finish (PB_LAUNCHER (launcher), result, &error);

  if (transport == NULL)
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        handle_failure (self, error);
      return;
    }

  self->transport = transport;
  g_signal_connect_object (transport, "logged", G_CALLBACK (pb_server_log_append), self->log,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (transport, "sent", G_CALLBACK (pb_traffic_add_sent), self->traffic,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (transport, "received", G_CALLBACK (pb_traffic_add_received),
                           self->traffic, G_CONNECT_SWAPPED);
  if (PB_IS_REMOTE_TRANSPORT (transport))
    g_signal_connect_object (transport, "refused", G_CALLBACK (pb_traffic_add_received),
                             self->traffic, G_CONNECT_SWAPPED);
  g_signal_connect_object (transport, "closed", G_CALLBACK (closed_cb), self, G_CONNECT_SWAPPED);

  self->client = pb_mcp_client_new (transport, self->responder, get_start_limit_ms (self));
  g_signal_connect_swapped (self->client, "resource-updated", G_CALLBACK (resource_updated_cb),
                            self);
  g_signal_connect_swapped (self->client, "elicitation-completed",
                            G_CALLBACK (elicitation_completed_cb), self);
  g_signal_connect_swapped (self->client, "lists-changed", G_CALLBACK (announce_change), self);
  pb_mcp_client_connect_async (self->client, pb_approach_get_opening (self->approach),
                               self->attempt, connected_cb, g_object_ref (self));
}

static void
launch (PbConnection *self)
{
  PbLaunchOptions options = { self->use_shell_path,
                              pb_approach_get_way (self->approach) == PB_WAY_SSE, self->oauth };

  if (!is_remote (self))
    pb_server_log_note (self->log,
                        self->use_shell_path ? "Starting, with the shell’s PATH" : "Starting");
  else if (self->state == PB_CONNECTION_CONNECTING)
    pb_server_log_note (self->log, options.use_sse ? "Connecting by legacy SSE" : "Connecting");
  self->attempt = g_cancellable_new ();
  pb_launcher_launch_async (self->launcher, self->config, self->log, &options, self->attempt,
                            launched_cb, g_object_ref (self));
}

static PbApproach *
create_approach (PbServerConfig *config)
{
  static const PbWay ways[] = {
    [PB_TRANSPORT_KIND_STDIO] = PB_WAY_STDIO,
    [PB_TRANSPORT_KIND_HTTP] = PB_WAY_HTTP,
    [PB_TRANSPORT_KIND_SSE] = PB_WAY_SSE,
    [PB_TRANSPORT_KIND_AUTO] = PB_WAY_HTTP | PB_WAY_SSE,
  };
  g_autofree char *command = g_strjoinv ("\n", config->argv);
  g_autofree char *identity = g_strjoin ("\n", config->id, command, config->url, NULL);

  return pb_approach_new (ways[config->transport], config->is_bundled ? NULL : identity);
}

/* A quiet attempt leaves the last failure on show, and no turn waits for it. */
static void
begin_connecting (PbConnection *self, gboolean is_quiet)
{
  if (!is_quiet)
    {
      self->state = PB_CONNECTION_CONNECTING;
      g_clear_pointer (&self->error, g_free);
    }
  g_clear_pointer (&self->approach, pb_approach_free);
  self->approach = create_approach (self->config);
  launch_when_free (self);
  announce_change (self);
}

static void
reconnect_cb (PbConnection *self)
{
  begin_connecting (self, is_remote (self) && !pb_reconnector_is_hopeful (self->reconnector));
}

static void
reset (PbConnection *self, const char *reason)
{
  pb_reconnector_reset (self->reconnector);
  g_clear_handle_id (&self->patience_id, g_source_remove);
  self->overdue = FALSE;
  self->use_shell_path = FALSE;
  disconnect (self, reason);
}

static void
pb_connection_finalize (GObject *object)
{
  PbConnection *self = PB_CONNECTION (object);

  reset (self, _ ("The server was stopped"));
  g_clear_object (&self->transport);
  g_clear_pointer (&self->config, pb_server_config_unref);
  g_clear_object (&self->responder);
  g_clear_object (&self->oauth);
  g_clear_pointer (&self->approach, pb_approach_free);
  g_object_unref (self->reconnector);
  g_hash_table_unref (self->watches);
  g_object_unref (self->launcher);
  g_object_unref (self->traffic);
  g_object_unref (self->log);
  g_free (self->error);

  G_OBJECT_CLASS (pb_connection_parent_class)->finalize (object);
}

static void
pb_connection_class_init (PbConnectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_connection_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_CONNECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  resource_updated_signal = g_signal_new ("resource-updated", PB_TYPE_CONNECTION, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  elicitation_completed_signal =
      g_signal_new ("elicitation-completed", PB_TYPE_CONNECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                    NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
pb_connection_init (PbConnection *self)
{
  self->reconnector = pb_reconnector_new ();
  g_signal_connect_swapped (self->reconnector, "due", G_CALLBACK (reconnect_cb), self);
  self->watches = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

PbConnection *
pb_connection_new (PbLauncher *launcher, PbServerLog *log)
{
  PbConnection *self = g_object_new (PB_TYPE_CONNECTION, NULL);

  self->launcher = g_object_ref (launcher);
  self->log = g_object_ref (log);
  self->traffic = pb_traffic_new (log);
  return self;
}

void
pb_connection_set_responder (PbConnection *self, PbResponder *responder)
{
  g_set_object (&self->responder, responder);
}

void
pb_connection_set_oauth (PbConnection *self, PbOAuth *oauth)
{
  g_set_object (&self->oauth, oauth);
}

static void
count_watch (PbConnection *self, const char *uri, int change)
{
  int before = GPOINTER_TO_INT (g_hash_table_lookup (self->watches, uri));
  int after = before + change;

  if (after > 0)
    g_hash_table_insert (self->watches, g_strdup (uri), GINT_TO_POINTER (after));
  else
    g_hash_table_remove (self->watches, uri);
  if (self->state == PB_CONNECTION_CONNECTED && (before > 0) != (after > 0))
    pb_mcp_client_set_watched (self->client, uri, after > 0);
}

void
pb_connection_watch_resource (PbConnection *self, const char *uri)
{
  count_watch (self, uri, 1);
}

void
pb_connection_unwatch_resource (PbConnection *self, const char *uri)
{
  count_watch (self, uri, -1);
}

void
pb_connection_start (PbConnection *self, PbServerConfig *config)
{
  g_autoptr (PbServerConfig) previous = self->config;

  self->config = pb_server_config_ref (config);
  reset (self, _ ("The server was restarted"));
  begin_connecting (self, FALSE);
}

void
pb_connection_stop (PbConnection *self, const char *reason)
{
  if (self->attempt != NULL)
    pb_server_log_note (self->log, "Stopping");
  reset (self, reason);
  announce_change (self);
}

PbConnectionState
pb_connection_get_state (PbConnection *self)
{
  return self->state;
}

const char *
pb_connection_get_error (PbConnection *self)
{
  return self->error;
}

PbMcpClient *
pb_connection_get_client (PbConnection *self)
{
  return self->state == PB_CONNECTION_CONNECTED ? self->client : NULL;
}

PbTraffic *
pb_connection_get_traffic (PbConnection *self)
{
  return self->traffic;
}

gboolean
pb_connection_is_settling (PbConnection *self)
{
  return is_busy (self) && !self->overdue;
}

gboolean
pb_connection_has_process (PbConnection *self)
{
  return self->transport != NULL;
}
