/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-switches.h"

#include "base/pb-json-writer.h"
#include "turn/pb-chat-settings.h"

/* Stored as {SERVER: [TOOL…]}. No tool has an empty name, so that one stands for the server. */
#define MEMBER "off"
#define WHOLE_SERVER ""

struct _PbSwitches
{
  GHashTable *servers; /* id → a set of tool names, never empty */
};

PbSwitches *
pb_switches_read (PbChat *chat)
{
  PbSwitches *self = g_new (PbSwitches, 1);
  PbJson off = pb_chat_settings_get_member (chat, MEMBER);
  PbJsonIter servers = pb_json_iterate (off);
  PbJson key, names, name;

  self->servers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  while (pb_json_iter_next (&servers, &key, &names))
    for (PbJsonIter tools = pb_json_iterate (names); pb_json_iter_next (&tools, NULL, &name);)
      {
        g_autofree char *id = pb_json_dup_string (key);
        g_autofree char *tool = pb_json_dup_string (name);

        if (id != NULL && tool != NULL)
          pb_switches_set_off (self, id, tool, TRUE);
      }
  return self;
}

void
pb_switches_free (PbSwitches *self)
{
  g_hash_table_unref (self->servers);
  g_free (self);
}

gboolean
pb_switches_is_off (PbSwitches *self, const char *server_id, const char *tool)
{
  GHashTable *tools = g_hash_table_lookup (self->servers, server_id);

  return tools != NULL && g_hash_table_contains (tools, tool != NULL ? tool : WHOLE_SERVER);
}

gboolean
pb_switches_has_any_off (PbSwitches *self)
{
  return g_hash_table_size (self->servers) > 0;
}

void
pb_switches_set_off (PbSwitches *self, const char *server_id, const char *tool, gboolean off)
{
  GHashTable *tools = g_hash_table_lookup (self->servers, server_id);
  const char *name = tool != NULL ? tool : WHOLE_SERVER;

  if (tools == NULL)
    {
      tools = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_hash_table_insert (self->servers, g_strdup (server_id), tools);
    }

  if (off)
    g_hash_table_add (tools, g_strdup (name));
  else
    g_hash_table_remove (tools, name);
  if (g_hash_table_size (tools) == 0)
    g_hash_table_remove (self->servers, server_id);
}

void
pb_switches_write (PbSwitches *self, PbChat *chat, GSettings *settings)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  g_autoptr (GBytes) off = NULL;
  gpointer id, tools;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->servers);
  while (g_hash_table_iter_next (&iter, &id, &tools))
    {
      g_autofree gpointer *names = g_hash_table_get_keys_as_array (tools, NULL);

      pb_json_writer_add_strings (writer, id, (const char *const *) names);
    }
  off = pb_json_writer_finish_bytes (writer);
  pb_chat_settings_set_member (chat, settings, MEMBER,
                               pb_switches_has_any_off (self) ? pb_json_view_bytes (off)
                                                              : PB_JSON_NONE);
}

PbStanding
pb_switches_judge_tool (PbSwitches *self, PbServer *server, PbOffer *tool)
{
  static const PbStanding by_verdict[] = { [PB_VERDICT_PENDING] = PB_STANDING_PENDING,
                                           [PB_VERDICT_KNOWN] = PB_STANDING_USABLE,
                                           [PB_VERDICT_CHANGED] = PB_STANDING_CHANGED };

  if (pb_server_get_tool_blocked (server, pb_offer_get_key (tool)))
    return PB_STANDING_BLOCKED;
  if (pb_switches_is_off (self, pb_server_get_id (server), pb_offer_get_key (tool)))
    return PB_STANDING_OFF_IN_CHAT;
  return by_verdict[pb_review_get_verdict (pb_server_get_review (server), tool)];
}

PbStanding
pb_switches_judge (PbSwitches *self, PbServer *server, PbOffer *tool)
{
  if (pb_server_get_blocked (server))
    return PB_STANDING_SERVER_BLOCKED;
  if (pb_switches_is_off (self, pb_server_get_id (server), NULL))
    return PB_STANDING_SERVER_OFF_IN_CHAT;
  return tool != NULL ? pb_switches_judge_tool (self, server, tool) : PB_STANDING_USABLE;
}

guint
pb_switches_count_usable (PbSwitches *self, PbServer *server)
{
  GListModel *tools = pb_server_get_offers (server, PB_OFFER_TOOL);
  guint count = 0;

  if (pb_switches_judge (self, server, NULL) != PB_STANDING_USABLE)
    return 0;

  for (guint i = 0; i < g_list_model_get_n_items (tools); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);

      count += pb_switches_judge_tool (self, server, tool) == PB_STANDING_USABLE;
    }
  return count;
}
