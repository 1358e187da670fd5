/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-server-list-edit.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "servers/pb-entry-fields.h"
#include "servers/pb-list-map.h"
#include "servers/pb-splice.h"

typedef struct
{
  PbListText *text;
  PbListMap *map;
  PbSplice *splice;
} Edit;

/* What an edit is to make of its server. */
typedef enum
{
  FATE_LISTED,
  FATE_GONE,
  FATE_EITHER,
} Fate;

static void
edit_clear (Edit *edit)
{
  g_clear_pointer (&edit->splice, pb_splice_free);
  g_clear_pointer (&edit->map, pb_list_map_free);
  g_clear_pointer (&edit->text, pb_list_text_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Edit, edit_clear)

/* Blank text gets an empty object to add to, below any comments that it has. */
static PbListText *
read_text (GBytes *bytes, GError **error)
{
  g_autoptr (PbListText) text = pb_list_text_new (bytes, error);
  g_autoptr (GBytes) started = NULL;
  g_autofree char *source = NULL;

  if (text == NULL || text->root.text != NULL)
    return g_steal_pointer (&text);

  source = g_strconcat (text->source, "\n{}\n", NULL);
  started = pb_list_text_encode (text, g_strchug (source), error);
  return started != NULL ? pb_list_text_new (started, error) : NULL;
}

static gboolean
edit_begin (Edit *edit, GBytes *bytes, GError **error)
{
  edit->text = read_text (bytes, error);
  edit->map = edit->text != NULL ? pb_list_map_new (edit->text, FALSE, error) : NULL;
  if (edit->map == NULL)
    return FALSE;
  if (edit->map->lone_entry.text != NULL)
    return pb_list_map_fail_unnamed (edit->map, edit->text, error);
  edit->splice = pb_splice_new (edit->text);
  return TRUE;
}

static const PbListItem *
find_item (const Edit *edit, const char *id)
{
  return g_hash_table_lookup (edit->map->items_by_id, id);
}

/* Where servers stand decides how a list is read, so removing one may uncover others. */
static const char *
find_uncovered (const Edit *before, const Edit *after, const char *id, Fate fate)
{
  for (guint i = 0; i < after->map->items->len; i++)
    {
      const PbListItem *item = after->map->items->pdata[i];
      const PbListItem *old = find_item (before, item->id);

      if (g_str_equal (item->id, id) ? fate == FATE_GONE
                                     : pb_entry_has_target (item->value) && !item->is_listed_off &&
                                           (old == NULL || old->is_listed_off))
        return item->id;
    }
  return NULL;
}

/* The result is read back, so that no edit gives a list that is too large, that starts a server
 * which was off, or that has lost @id because its name has a meaning where it stands. */
static GBytes *
edit_finish (Edit *edit, const char *id, Fate fate, GError **error)
{
  g_autoptr (GBytes) bytes = pb_splice_finish (edit->splice, error);
  g_auto (Edit) result = { 0 };
  const char *uncovered;

  if (bytes == NULL || !edit_begin (&result, bytes, error))
    return NULL;

  if (fate == FATE_LISTED && find_item (&result, id) == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("“%s” would not be read as a server in this list. Choose another name, or put "
                    "the servers under “mcpServers”."),
                 id);
  else if ((uncovered = find_uncovered (edit, &result, id, fate)) != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("This change would start “%s”, which the list now hides or turns off. Put the "
                    "servers under “mcpServers” first."),
                 uncovered);
  else
    return g_steal_pointer (&bytes);
  return NULL;
}

static const PbListItem *
require_item (const Edit *edit, const char *id, GError **error)
{
  const PbListItem *item = find_item (edit, id);

  if (item == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The list has no server called “%s”. Check whether the file was changed."), id);
  return item;
}

static gboolean
check_id_is_free (const Edit *edit, const char *id, GError **error)
{
  PbJson servers = pb_list_map_get_scope (edit->map, 0)->servers;

  if (id[strspn (id, " \t")] == '\0' || !g_utf8_validate (id, -1, NULL))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                         _ ("The server needs a name. Enter one."));
  else if (find_item (edit, id) != NULL || pb_json_is_set (pb_json_get_member (servers, id)))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("The name “%s” is already in the list. Choose another."), id);
  else
    return TRUE;
  return FALSE;
}

static gboolean
is_member (PbJson name, PbJson value, gconstpointer key)
{
  return pb_json_is_string (name, key);
}

static gboolean
is_element (PbJson name, PbJson value, gconstpointer id)
{
  return name.text == NULL && pb_json_is_string (value, id);
}

static gboolean
is_entry (PbJson name, PbJson value, gconstpointer id)
{
  return pb_json_is_string (name, id) && pb_json_get_kind (value) == PB_JSON_OBJECT;
}

static gboolean
is_only_off_entry (PbJson name, PbJson value, gconstpointer id)
{
  return pb_json_is_string (name, id) && pb_entry_is_only_off (value);
}

static void
remove_entries (Edit *edit, PbSpliceFilter filter, const char *id)
{
  for (guint i = 0; i < edit->map->scopes->len; i++)
    {
      PbJson servers = pb_list_map_get_scope (edit->map, i)->servers;

      if (servers.text != NULL)
        pb_splice_change (edit->splice, servers, filter, id, PB_JSON_NONE);
    }
}

static gboolean
list_has (PbJson list, const char *id)
{
  PbJsonIter iter = pb_json_iterate (list);
  PbJson name, value;

  while (pb_json_iter_next (&iter, &name, &value))
    if (is_element (name, value, id))
      return TRUE;
  return FALSE;
}

static void
allow_in_lists (Edit *edit, const PbListScope *scope, const char *id)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();
  g_autofree char *addition = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (scope->off_lists); i++)
    if (list_has (scope->off_lists[i], id))
      pb_splice_change (edit->splice, scope->off_lists[i], is_element, id, PB_JSON_NONE);

  if (pb_json_get_kind (scope->on_list) != PB_JSON_ARRAY || list_has (scope->on_list, id))
    return;
  pb_json_writer_add_strings (writer, NULL, (const char *const[]){ id, NULL });
  addition = pb_json_writer_finish (writer);
  pb_splice_change (edit->splice, scope->on_list, NULL, NULL, pb_json_try_parse (addition, -1));
}

static void
rename_in (Edit *edit, PbJson container, PbSpliceFilter filter, const char *old_id, PbJson id)
{
  PbJsonIter iter = pb_json_iterate (container);
  PbJson name, value;

  while (pb_json_iter_next (&iter, &name, &value))
    if (filter (name, value, old_id))
      pb_splice_set (edit->splice, iter.is_object ? name : value, id);
}

/* Entries that the id hid are renamed too: under the old name they would come to life. */
static void
rename_everywhere (Edit *edit, const char *old_id, const char *id)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();
  g_autofree char *quoted = NULL;
  PbJson name;

  pb_json_writer_add_string (writer, NULL, id);
  quoted = pb_json_writer_finish (writer);
  name = pb_json_try_parse (quoted, -1);

  for (guint i = 0; i < edit->map->scopes->len; i++)
    {
      const PbListScope *scope = pb_list_map_get_scope (edit->map, i);

      rename_in (edit, scope->servers, is_entry, old_id, name);
      rename_in (edit, scope->on_list, is_element, old_id, name);
      for (gsize j = 0; j < G_N_ELEMENTS (scope->off_lists); j++)
        rename_in (edit, scope->off_lists[j], is_element, old_id, name);
    }
}

/* A member of the new one's name can only be null here, and makes way. */
static void
add_entry (Edit *edit, const char *id, PbJson entry)
{
  const PbListScope *scope = pb_list_map_get_scope (edit->map, 0);
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  gboolean has_map = scope->servers.text != NULL;
  g_autofree char *addition = NULL;

  if (!has_map)
    pb_json_writer_begin_object (writer, "mcpServers");
  pb_json_writer_add_json (writer, id, entry);
  addition = pb_json_writer_finish (writer);

  pb_splice_change (edit->splice, has_map ? scope->servers : edit->text->root, is_member,
                    has_map ? id : "mcpServers", pb_json_try_parse (addition, -1));
  allow_in_lists (edit, scope, id);
}

/* Uses the spelling that the entry has, so that its keys do not come to disagree. */
static char *
dup_turned_off (PbJson entry)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  gboolean has_enabled = pb_json_is_set (pb_json_get_member (entry, "enabled")) &&
                         !pb_json_is_set (pb_json_get_member (entry, "disabled"));
  const char *key = has_enabled ? "enabled" : "disabled";

  pb_entry_copy_members (writer, entry, (const char *const[]){ key, NULL });
  pb_json_writer_add_boolean (writer, key, !has_enabled);
  return pb_json_writer_finish (writer);
}

static char *
dup_turned_on (PbJson entry)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  const char *changed[PB_N_OFF_KEYS + 1] = { NULL };
  gsize count = 0;

  for (const PbOffKey *key = pb_off_keys; key < pb_off_keys + PB_N_OFF_KEYS; key++)
    {
      PbSwitch value = pb_entry_get_switch (pb_json_get_member (entry, key->key));

      if (value != key->off && value != PB_SWITCH_UNCLEAR)
        continue;
      changed[count++] = key->key;
      if (!g_str_equal (key->key, "disabled"))
        pb_json_writer_add_boolean (writer, key->key, key->off == PB_SWITCH_FALSE);
    }
  pb_entry_copy_members (writer, entry, changed);
  return pb_json_writer_finish (writer);
}

/* What the removed entry hid may be off as well. */
static GBytes *
remove_switch_and_turn_on (Edit *edit, const char *id, GError **error)
{
  g_autoptr (GBytes) removed = NULL;

  remove_entries (edit, is_only_off_entry, id);
  removed = edit_finish (edit, id, FATE_EITHER, error);
  return removed != NULL ? pb_server_list_set_disabled (removed, id, FALSE, error) : NULL;
}

GBytes *
pb_server_list_set_entry (GBytes *text,
                          const char *old_id,
                          const char *id,
                          const char *entry,
                          GError **error)
{
  PbJson wanted = pb_json_try_parse (entry, -1);
  gboolean is_new_id = g_strcmp0 (old_id, id) != 0;
  const PbListItem *item = NULL;
  g_auto (Edit) edit = { 0 };

  g_return_val_if_fail (text != NULL && id != NULL, NULL);

  if (pb_json_get_kind (wanted) != PB_JSON_OBJECT)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
          _ ("The entry is not a JSON object. Write it as { \"command\": \"…\" }."));
      return NULL;
    }
  if (!edit_begin (&edit, text, error) ||
      (old_id != NULL && (item = require_item (&edit, old_id, error)) == NULL) ||
      (is_new_id && !check_id_is_free (&edit, id, error)))
    return NULL;

  if (item == NULL)
    add_entry (&edit, id, wanted);
  else
    pb_splice_set (edit.splice, item->value, wanted);
  if (item != NULL && is_new_id)
    rename_everywhere (&edit, old_id, id);
  return edit_finish (&edit, id, FATE_LISTED, error);
}

GBytes *
pb_server_list_remove_entry (GBytes *text, const char *id, GError **error)
{
  g_auto (Edit) edit = { 0 };

  g_return_val_if_fail (text != NULL && id != NULL, NULL);

  if (!edit_begin (&edit, text, error) || require_item (&edit, id, error) == NULL)
    return NULL;
  remove_entries (&edit, is_entry, id);
  return edit_finish (&edit, id, FATE_GONE, error);
}

GBytes *
pb_server_list_set_disabled (GBytes *text, const char *id, gboolean disabled, GError **error)
{
  g_autofree char *entry = NULL;
  g_auto (Edit) edit = { 0 };
  const PbListItem *item;

  g_return_val_if_fail (text != NULL && id != NULL, NULL);

  if (!edit_begin (&edit, text, error))
    return NULL;
  if ((item = find_item (&edit, id)) == NULL)
    return disabled ? pb_server_list_set_entry (text, NULL, id, "{\"disabled\":true}", error)
                    : g_bytes_ref (text);
  if (!disabled && pb_entry_is_only_off (item->value))
    return remove_switch_and_turn_on (&edit, id, error);

  entry = disabled ? dup_turned_off (item->value) : dup_turned_on (item->value);
  pb_splice_set (edit.splice, item->value, pb_json_try_parse (entry, -1));
  if (!disabled)
    allow_in_lists (&edit, pb_list_map_get_scope (edit.map, item->scope), id);
  return edit_finish (&edit, id, FATE_LISTED, error);
}
