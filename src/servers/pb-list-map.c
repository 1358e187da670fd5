/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-list-map.h"

#include <glib/gi18n.h>

#include "servers/pb-entry-fields.h"
#include "servers/pb-server-config.h"

static const char *const map_keys[] = { "mcpServers", "servers", "context_servers", "mcp.servers",
                                        "mcp" };

static void
item_free (gpointer data)
{
  PbListItem *item = data;

  g_free (item->id);
  g_free (item);
}

static gboolean
is_object (PbJson json)
{
  return pb_json_get_kind (json) == PB_JSON_OBJECT;
}

static gboolean
holds_servers (PbJson object)
{
  PbJsonIter iter = pb_json_iterate (object);
  PbJson name, value;

  while (pb_json_iter_next (&iter, &name, &value))
    if (pb_entry_has_target (value) || pb_entry_is_only_off (value) ||
        (pb_json_is_string (name, PB_BUNDLED_SERVER_ID) && is_object (value) &&
         pb_entry_is_only_switch (value)))
      return TRUE;
  return FALSE;
}

/* An entry may have the name that a map usually has. */
static gboolean
is_map (PbJson json)
{
  return is_object (json) && !pb_entry_has_target (json);
}

/* Under `mcp`, one client has its servers and another has settings about them. */
static gboolean
holds_only_settings (PbJson object)
{
  PbJsonIter iter = pb_json_iterate (object);
  PbJson value = PB_JSON_NONE;

  while (pb_json_iter_next (&iter, NULL, &value))
    if (is_object (value))
      return FALSE;
  return value.text != NULL;
}

static gboolean
check_key_is_single (const PbListText *text, const char *key, GError **error)
{
  PbJsonIter iter = pb_json_iterate (text->root);
  PbJson name, value;

  for (guint count = 0; pb_json_iter_next (&iter, &name, &value);)
    if (pb_json_is_string (name, key) && ++count > 1)
      return pb_list_text_fail (text, name.text, error,
                                _ ("“%s” occurs a second time. Move its servers into the first."),
                                key);
  return TRUE;
}

static gboolean
find_keyed_map (const PbListText *text, PbListScope *scope, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (map_keys); i++)
    {
      PbJson map = pb_json_get_member (text->root, map_keys[i]);
      PbJson inner = pb_json_get_member (map, "servers");
      gboolean is_mcp = g_str_equal (map_keys[i], "mcp");

      if (!is_map (map) && !(i == 0 && is_object (map) && holds_servers (map)))
        continue;
      if (is_mcp && holds_only_settings (map))
        continue;
      scope->servers = is_mcp && is_map (inner) ? inner : map;
      /* There it is a limit for listing tools, and far too short for a call. */
      scope->ignores_timeout = is_mcp && !is_map (inner);
      return check_key_is_single (text, map_keys[i], error);
    }
  return TRUE;
}

static gboolean
hints_at_servers (PbJson name)
{
  g_autofree char *key = pb_json_dup_string (name);

  return strcasestr (key, "server") != NULL || strcasestr (key, "mcp") != NULL;
}

/* Text that was meant to hold servers must not pass for an empty list. */
static gboolean
check_nothing_is_missed (const PbListText *text, GError **error)
{
  PbJsonIter iter = pb_json_iterate (text->root);
  PbJson name, value;

  while (pb_json_iter_next (&iter, &name, &value))
    {
      gboolean is_meant = hints_at_servers (name) && holds_servers (value);

      if (is_meant && is_object (value))
        return pb_list_text_fail (text, name.text, error,
                                  _ ("The servers are under an unknown key. Rename it to "
                                     "“mcpServers”."));
      if (is_meant || (pb_json_is_string (name, "mcpServers") && pb_json_is_set (value)))
        return pb_list_text_fail (text, name.text, error,
                                  _ ("The servers are not listed by name. Write “mcpServers” as "
                                     "{ \"name\": { … } }."));
    }
  return TRUE;
}

static gboolean
find_bare_map (PbListMap *self, const PbListText *text, PbListScope *scope, GError **error)
{
  PbJson wrapped = pb_json_get_member (text->root, "mcpServers");

  if (pb_entry_has_target (wrapped))
    self->lone_entry = wrapped;
  else if (pb_entry_has_target (text->root))
    self->lone_entry = text->root;
  else if (holds_servers (text->root))
    scope->servers = text->root;
  else
    return check_nothing_is_missed (text, error);
  return TRUE;
}

static void
collect_ids (GHashTable *ids, PbJson list)
{
  PbJsonIter iter = pb_json_iterate (list);
  PbJson value;

  while (!iter.is_object && pb_json_iter_next (&iter, NULL, &value))
    if (pb_json_get_kind (value) == PB_JSON_STRING)
      g_hash_table_add (ids, pb_json_dup_string (value));
}

static void
mark_listed_off (PbListMap *self, const PbListScope *scope, guint first_item)
{
  g_autoptr (GHashTable) off = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) on = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_on_list = pb_json_get_kind (scope->on_list) == PB_JSON_ARRAY;

  for (gsize i = 0; i < G_N_ELEMENTS (scope->off_lists); i++)
    collect_ids (off, scope->off_lists[i]);
  collect_ids (on, scope->on_list);

  for (guint i = first_item; i < self->items->len; i++)
    {
      PbListItem *item = self->items->pdata[i];

      item->is_listed_off = g_hash_table_contains (off, item->id) ||
                            (has_on_list && !g_hash_table_contains (on, item->id));
    }
}

/* Within a scope the last entry of an id counts, at the place of the first. */
static void
add_item (PbListMap *self, PbJson name, PbJson value)
{
  g_autofree char *id = pb_json_dup_string (name);
  PbListItem *item = g_hash_table_lookup (self->items_by_id, id);

  if (item != NULL && item->scope != self->scopes->len)
    return;
  if (item != NULL)
    item->is_repeated = TRUE;
  else
    {
      item = g_new0 (PbListItem, 1);
      item->id = g_steal_pointer (&id);
      item->scope = self->scopes->len;
      g_ptr_array_add (self->items, item);
      g_hash_table_insert (self->items_by_id, item->id, item);
    }
  item->name = name;
  item->value = value;
}

static void
add_scope (PbListMap *self, PbListScope *scope, PbJson owner)
{
  PbJsonIter iter = pb_json_iterate (scope->servers);
  PbJson settings = pb_json_get_member (owner, "mcp");
  guint first_item = self->items->len;
  PbJson name, value;

  scope->off_lists[0] = pb_json_get_member (owner, "disabledMcpServers");
  scope->off_lists[1] = pb_json_get_member (owner, "disabledMcpjsonServers");
  scope->off_lists[2] = pb_json_get_member (settings, "excluded");
  scope->on_list = pb_json_get_member (settings, "allowed");

  while (pb_json_iter_next (&iter, &name, &value))
    if (is_object (value))
      add_item (self, name, value);
  mark_listed_off (self, scope, first_item);
  g_array_append_val (self->scopes, *scope);
}

static void
add_projects (PbListMap *self, PbJson projects)
{
  PbJsonIter iter = pb_json_iterate (projects);
  PbJson project;

  while (pb_json_iter_next (&iter, NULL, &project))
    {
      PbListScope scope = { .servers = pb_json_get_member (project, "mcpServers") };

      if (is_object (scope.servers))
        add_scope (self, &scope, project);
    }
}

static gboolean
find_servers (PbListMap *self, const PbListText *text, gboolean among_settings, GError **error)
{
  PbListScope scope = { 0 };

  if (text->root.text != NULL && !is_object (text->root))
    return pb_list_text_fail (
        text, text->root.text, error,
        _ ("This is not a server list. It should be JSON that starts with “{”."));
  if (!find_keyed_map (text, &scope, error) ||
      (scope.servers.text == NULL && !among_settings && !find_bare_map (self, text, &scope, error)))
    return FALSE;

  add_scope (self, &scope, text->root);
  add_projects (self, pb_json_get_member (text->root, "projects"));
  return TRUE;
}

PbListMap *
pb_list_map_new (const PbListText *text, gboolean among_settings, GError **error)
{
  PbListMap *self = g_new0 (PbListMap, 1);

  self->scopes = g_array_new (FALSE, FALSE, sizeof (PbListScope));
  self->items = g_ptr_array_new_with_free_func (item_free);
  self->items_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  if (!find_servers (self, text, among_settings, error))
    g_clear_pointer (&self, pb_list_map_free);
  return self;
}

void
pb_list_map_free (PbListMap *self)
{
  g_hash_table_unref (self->items_by_id);
  g_ptr_array_unref (self->items);
  g_array_unref (self->scopes);
  g_free (self);
}

gboolean
pb_list_map_fail_unnamed (const PbListMap *self, const PbListText *text, GError **error)
{
  return pb_list_text_fail (text, self->lone_entry.text + 1, error,
                            _ ("This server has no name. Write it as \"name\": { … }."));
}
