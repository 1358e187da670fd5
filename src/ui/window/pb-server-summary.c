/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-server-summary.h"

#include <glib/gi18n.h>

#include "turn/pb-switches.h"

typedef struct
{
  guint tools;
  guint connecting;
  guint failed;
} Counts;

/* Without @switches, no tools are counted. */
static Counts
count (PbHub *hub, PbSwitches *switches)
{
  Counts counts = { 0 };

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (hub)); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (G_LIST_MODEL (hub), i);
      PbServerStatus status = pb_server_get_status (server);

      if (status == PB_SERVER_ACTIVE)
        counts.tools += switches != NULL ? pb_switches_count_usable (switches, server) : 0;
      else if (pb_server_is_connecting (server))
        counts.connecting++;
      else if (status == PB_SERVER_UNAVAILABLE && !pb_server_get_config (server)->disabled)
        counts.failed++;
    }
  return counts;
}

guint
pb_server_summary_count_failed (PbHub *hub)
{
  return count (hub, NULL).failed;
}

char *
pb_server_summary_describe (PbHub *hub, PbChat *chat)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (chat);
  Counts counts = count (hub, switches);
  GString *text = g_string_new (NULL);

  if (counts.connecting > 0 || pb_hub_get_last_checked (hub) == 0)
    g_string_append (text, _ ("Connecting to servers…"));
  else if (counts.tools == 0)
    g_string_append (text, _ ("The model has no tools"));
  else
    g_string_append_printf (
        text, ngettext ("The model can use %u tool", "The model can use %u tools", counts.tools),
        counts.tools);

  if (counts.failed > 0)
    g_string_append_printf (
        g_string_append_c (text, '\n'),
        ngettext ("%u server is not available", "%u servers are not available", counts.failed),
        counts.failed);
  return g_string_free (text, FALSE);
}
