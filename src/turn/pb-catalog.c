/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-catalog.h"

#include "turn/pb-switches.h"
#include "turn/pb-wire-name.h"

struct _PbCatalog
{
  GHashTable *entries;
  GPtrArray *offered;
};

static void
entry_free (gpointer data)
{
  PbCatalogEntry *entry = data;

  g_free (entry->name);
  g_free (entry->server_id);
  g_object_unref (entry->tool);
  g_free (entry);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(PbCatalogEntry *const *) a)->name, (*(PbCatalogEntry *const *) b)->name);
}

static void
add_server (PbCatalog *self, PbServer *server, PbSwitches *switches)
{
  GListModel *tools = pb_server_get_offers (server, PB_OFFER_TOOL);
  gboolean active = pb_server_get_status (server) == PB_SERVER_ACTIVE &&
                    pb_switches_judge (switches, server, NULL) == PB_STANDING_USABLE;

  for (guint i = 0; i < g_list_model_get_n_items (tools); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);
      PbCatalogEntry *entry = NULL;

      if (!pb_offer_is_visible_to (tool, PB_AUDIENCE_MODEL))
        continue;

      entry = g_new0 (PbCatalogEntry, 1);
      entry->server_id = g_strdup (pb_server_get_id (server));
      entry->tool = g_steal_pointer (&tool);
      for (guint attempt = 0;
           entry->name == NULL || g_hash_table_contains (self->entries, entry->name); attempt++)
        {
          g_free (entry->name);
          entry->name =
              pb_wire_name_new (entry->server_id, pb_offer_get_key (entry->tool), attempt);
        }

      g_hash_table_insert (self->entries, entry->name, entry);
      if (active && pb_switches_judge_tool (switches, server, entry->tool) == PB_STANDING_USABLE)
        g_ptr_array_add (self->offered, entry);
    }
}

PbCatalog *
pb_catalog_new (PbHub *hub, PbChat *chat)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (chat);
  PbCatalog *self = g_new (PbCatalog, 1);

  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, entry_free);
  self->offered = g_ptr_array_new ();
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (hub)); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (G_LIST_MODEL (hub), i);

      add_server (self, server, switches);
    }

  /* Services cache a request's start only if its bytes stay the same. */
  g_ptr_array_sort (self->offered, compare_names);
  return self;
}

void
pb_catalog_free (PbCatalog *self)
{
  g_ptr_array_unref (self->offered);
  g_hash_table_unref (self->entries);
  g_free (self);
}

GPtrArray *
pb_catalog_get_offered (PbCatalog *self)
{
  return self->offered;
}

const PbCatalogEntry *
pb_catalog_find (PbCatalog *self, const char *name)
{
  return g_hash_table_lookup (self->entries, name);
}
