/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* echo-client PROGRAMS COUNT
 *
 * Connects to the server "bench" of the server list as the app does, with the guard and the schema
 * in the folder PROGRAMS. It calls `echo` COUNT times to warm up and COUNT times more, one after
 * the other, and prints the time and the processor time of those. */

#include <time.h>

#include "base/pb-limits.h"
#include "base/pb-paths.h"
#include "servers/pb-hub.h"

static void
keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static void
echo (PbMcpClient *client, guint number)
{
  g_autofree char *text = g_strdup_printf ("Hello %u", number);
  g_autofree char *arguments = g_strdup_printf ("{\"text\":\"%s\"}", text);
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) answer = NULL;
  g_autoptr (GError) error = NULL;
  PbJson block;

  pb_mcp_client_call_tool_async (client, "echo", pb_json_try_parse (arguments, -1),
                                 &(PbRequestOptions){ PB_LIMIT_CALL_SILENCE_SECONDS * 1000 }, stop,
                                 keep_result_cb, &result);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);

  answer = pb_mcp_client_request_finish (result, &error);
  block = pb_json_get_first (pb_json_get_member (pb_json_view_bytes (answer), "content"));
  if (!pb_json_is_string (pb_json_get_member (block, "text"), text))
    g_error ("%s", error != NULL ? error->message : "The echo differs");
}

static PbHub *
create_hub (const char *programs)
{
  g_autofree char *list = pb_paths_dup_servers_file ();
  g_autofree char *guard = g_build_filename (programs, "plugboard-guard", NULL);
  g_autofree char *bundled = g_build_filename (programs, "plugboard-ui-demo", NULL);
  g_autoptr (PbServersFile) file = pb_servers_file_new (list, FALSE);
  g_autoptr (PbSecrets) secrets = pb_secrets_new ();
  g_autoptr (PbLauncher) launcher = pb_launcher_new (secrets, guard);
  g_autoptr (GSettings) settings = NULL;

  g_setenv ("GSETTINGS_SCHEMA_DIR", programs, TRUE);
  settings = g_settings_new (PB_APP_ID);
  return pb_hub_new (file, settings, launcher, bundled);
}

static PbMcpClient *
connect_to_server (PbHub *hub)
{
  PbServer *server;

  pb_hub_load (hub);
  while (pb_hub_is_loading (hub))
    g_main_context_iteration (NULL, TRUE);

  server = pb_hub_find (hub, "bench");
  pb_server_start (server);
  while (pb_server_is_connecting (server))
    g_main_context_iteration (NULL, TRUE);
  return pb_connection_get_client (pb_server_get_connection (server));
}

int
main (int argc, char **argv)
{
  g_autoptr (PbHub) hub = create_hub (argv[1]);
  PbMcpClient *client = connect_to_server (hub);
  guint count = g_ascii_strtoull (argv[2], NULL, 10);
  gint64 started = 0;
  clock_t used = 0;

  for (guint i = 0; i < 2 * count; i++)
    {
      if (i == count)
        {
          started = g_get_monotonic_time ();
          used = clock ();
        }
      echo (client, i % count);
    }
  g_print ("{\"wall_usec\":%" G_GINT64_FORMAT ",\"cpu_usec\":%ld}\n",
           g_get_monotonic_time () - started, (long) (clock () - used));

  pb_hub_stop (hub);
  while (pb_hub_has_processes (hub))
    g_main_context_iteration (NULL, TRUE);
  return EXIT_SUCCESS;
}
