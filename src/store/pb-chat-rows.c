/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-chat-rows.h"

#include <glib/gi18n.h>

#include "chat/pb-attachment.h"
#include "chat/pb-consent.h"
#include "chat/pb-reply-details.h"
#include "store/pb-row-words.h"

/* Of a message called `own`. */
#define MESSAGE_COLUMNS                                                                            \
  "own.id, own.parent, own.role, own.model, own.created, own.state, own.error, own.details "
#define PART_COLUMNS                                                                               \
  "kind, text, call_id, name, arguments, server, tool, status, parts.error, duration_ms, result, " \
  "app_uri, canvas, consent, edited_arguments, message "

/* A message of a chat's tree. */
typedef struct
{
  PbMessage *message;
  guint n_children;
  gboolean is_on_path;
} Node;

static const char read_chats_sql[] =
    "SELECT id, title, updated, NULL, pinned, runs_elsewhere (id) FROM chats "
    "WHERE deleted IS NULL ORDER BY pinned != 0 DESC, updated DESC";
static const char read_chat_sql[] =
    "SELECT id, title, updated, settings, pinned, runs_elsewhere (id) FROM chats "
    "WHERE id = ? AND deleted IS NULL";
static const char read_last_sql[] = "SELECT last_message FROM chats WHERE id = ?";
/* One pass over all branches is several times quicker than looking up each parent. */
static const char read_tree_sql[] = "SELECT " MESSAGE_COLUMNS "FROM messages AS own WHERE chat = ?";
static const char read_branch_sql[] =
    "WITH RECURSIVE current (id) AS ("
    "  SELECT last_message FROM chats WHERE id = (SELECT chat FROM messages WHERE id = ?1)"
    "  UNION ALL SELECT parent FROM messages JOIN current USING (id) WHERE parent IS NOT NULL), "
    "below (id) AS ("
    "  SELECT ?1 WHERE ?1 NOT IN current"
    "  UNION ALL SELECT messages.id FROM messages JOIN below ON parent = below.id), "
    "leaf (id) AS ("
    "  SELECT id FROM below JOIN messages AS own USING (id)"
    "  WHERE NOT EXISTS (SELECT 1 FROM messages WHERE parent = own.id)"
    "  ORDER BY max (created, coalesce (visited, 0)) DESC LIMIT 1), "
    "path (id, depth) AS ("
    "  SELECT id, 0 FROM leaf UNION ALL"
    "  SELECT parent, depth + 1 FROM messages JOIN path USING (id) WHERE parent NOT IN "
    "current) "
    "SELECT " MESSAGE_COLUMNS
    ", (SELECT count (*) FROM messages WHERE parent IS own.parent AND chat = own.chat) "
    "FROM path JOIN messages AS own USING (id) ORDER BY depth DESC";
static const char read_siblings_sql[] =
    "SELECT other.id FROM messages AS own JOIN messages AS other "
    "ON other.parent IS own.parent AND other.chat = own.chat WHERE own.id = ? "
    "ORDER BY other.created";
static const char read_draft_sql[] = "SELECT content FROM drafts WHERE chat = ? ORDER BY name DESC";
static const char read_parts_sql[] =
    "SELECT " PART_COLUMNS "FROM parts WHERE message = ? ORDER BY position";
static const char read_tree_parts_sql[] =
    "SELECT " PART_COLUMNS "FROM messages JOIN parts ON message = messages.id "
    "WHERE chat = ? ORDER BY messages.rowid, position";
static const char is_live_sql[] =
    "SELECT 1 FROM messages JOIN chats ON chats.id = chat "
    "WHERE messages.id = ?1 AND last_message = ?1 AND runs_elsewhere (chat)";

enum
{
  MESSAGE_ID,
  MESSAGE_PARENT,
  MESSAGE_ROLE,
  MESSAGE_MODEL,
  MESSAGE_CREATED,
  MESSAGE_STATE,
  MESSAGE_ERROR,
  MESSAGE_DETAILS,
  MESSAGE_N_SIBLINGS,
};

enum
{
  PART_KIND,
  PART_TEXT,
  PART_CALL_ID,
  PART_NAME,
  PART_ARGUMENTS,
  PART_SERVER,
  PART_TOOL,
  PART_STATUS,
  PART_ERROR,
  PART_DURATION,
  PART_RESULT,
  PART_APP_URI,
  PART_CANVAS,
  PART_CONSENT,
  PART_EDITED_ARGUMENTS,
  PART_MESSAGE,
};

static int
read_word (sqlite3_stmt *row, int column, const char *const *words)
{
  const char *word = pb_database_get_text (row, column);

  for (int i = 0; words[i] != NULL; i++)
    if (g_strcmp0 (word, words[i]) == 0)
      return i;
  return 0;
}

/* Whether another program is still at work on the message whose id is in @column. */
static gboolean
is_live (sqlite3_stmt *row, int column)
{
  return pb_database_has_row (sqlite3_db_handle (row), is_live_sql,
                              g_variant_new ("(ms)", pb_database_get_text (row, column)), NULL);
}

static PbPart *
read_call (sqlite3_stmt *row)
{
  PbToolCall *call = pb_tool_call_new (&(PbCallRequest){
      pb_database_get_text (row, PART_CALL_ID), pb_database_get_text (row, PART_NAME),
      pb_database_get_text (row, PART_ARGUMENTS) });
  PbCallStatus status = read_word (row, PART_STATUS, pb_row_statuses);
  PbJson json = pb_json_try_parse (pb_database_get_text (row, PART_RESULT), -1);
  g_autoptr (GBytes) result = json.text != NULL ? g_bytes_new (json.text, json.length) : NULL;

  pb_tool_call_set_target (call, pb_database_get_text (row, PART_SERVER),
                           pb_database_get_text (row, PART_TOOL));
  pb_tool_call_set_consent (call, pb_consent_from_nick (pb_database_get_text (row, PART_CONSENT)));
  if (pb_database_get_text (row, PART_EDITED_ARGUMENTS) != NULL)
    pb_tool_call_edit_arguments (call, pb_database_get_text (row, PART_EDITED_ARGUMENTS), NULL);
  pb_tool_call_set_app_uri (call, pb_database_get_text (row, PART_APP_URI));
  if (status >= PB_CALL_COMPLETE)
    pb_tool_call_finish (call, status, result, pb_database_get_text (row, PART_ERROR),
                         sqlite3_column_int64 (row, PART_DURATION));
  else if (is_live (row, PART_MESSAGE))
    pb_tool_call_set_status (call, status == PB_CALL_RUNNING ? status : PB_CALL_PENDING);
  else
    pb_tool_call_finish (call, PB_CALL_STOPPED, NULL,
                         _ ("Interrupted: Plugboard ended before this call had a result."), -1);
  pb_tool_call_restore_canvas_state (
      call, pb_json_try_parse (pb_database_get_text (row, PART_CANVAS), -1));
  return PB_PART (call);
}

static PbPart *
read_attachment (sqlite3_stmt *row)
{
  PbJson json = pb_json_try_parse (pb_database_get_text (row, PART_RESULT), -1);
  g_autoptr (GBytes) content =
      json.text != NULL ? g_bytes_new (json.text, json.length) : g_bytes_new_static ("{}", 2);

  return PB_PART (pb_attachment_new (pb_database_get_text (row, PART_SERVER),
                                     pb_database_get_text (row, PART_NAME), content));
}

static PbPart *
read_part (sqlite3_stmt *row)
{
  const char *kind = pb_database_get_text (row, PART_KIND);

  if (g_strcmp0 (kind, PB_ROW_ATTACHMENT_KIND) == 0)
    return read_attachment (row);
  if (g_strcmp0 (kind, PB_ROW_CALL_KIND) == 0)
    return read_call (row);
  return PB_PART (pb_text_part_new (read_word (row, PART_KIND, pb_row_text_kinds),
                                    pb_database_get_text (row, PART_TEXT)));
}

static void
add_part (PbMessage *message, sqlite3_stmt *row)
{
  g_autoptr (PbPart) part = read_part (row);

  pb_part_take_unsaved (part);
  pb_message_add_part (message, part);
}

static gboolean
read_parts (sqlite3_stmt *rows, PbMessage *message, GError **error)
{
  sqlite3_reset (rows);
  sqlite3_bind_text (rows, 1, pb_message_get_header (message)->id, -1, SQLITE_STATIC);

  while (pb_database_step (rows, error))
    add_part (message, rows);
  return *error == NULL;
}

static void
read_siblings (sqlite3_stmt *rows, PbMessage *message, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) ids = NULL;

  sqlite3_reset (rows);
  sqlite3_bind_text (rows, 1, pb_message_get_header (message)->id, -1, SQLITE_TRANSIENT);
  while (pb_database_step (rows, error))
    g_strv_builder_add (builder, pb_database_get_text (rows, 0));
  ids = g_strv_builder_end (builder);
  pb_message_set_siblings (message, (const char *const *) ids);
}

static PbMessage *
read_message (sqlite3_stmt *row)
{
  PbMessage *message = pb_message_new (&(PbMessageHeader){
      pb_database_get_text (row, MESSAGE_ID), pb_database_get_text (row, MESSAGE_PARENT),
      read_word (row, MESSAGE_ROLE, pb_row_roles), pb_database_get_text (row, MESSAGE_MODEL),
      sqlite3_column_int64 (row, MESSAGE_CREATED) });
  PbMessageState state = read_word (row, MESSAGE_STATE, pb_row_states);

  if (sqlite3_column_type (row, MESSAGE_DETAILS) != SQLITE_NULL)
    pb_reply_details_restore (message,
                              pb_json_try_parse (pb_database_get_text (row, MESSAGE_DETAILS), -1));
  if (state == PB_MESSAGE_STREAMING && !is_live (row, MESSAGE_ID))
    pb_message_set_state (message, PB_MESSAGE_FAILED,
                          _ ("Plugboard ended before this reply was complete."));
  else
    pb_message_set_state (message, state, pb_database_get_text (row, MESSAGE_ERROR));
  return message;
}

static void
node_free (gpointer data)
{
  g_object_unref (((Node *) data)->message);
  g_free (data);
}

/* Fills @tree with a Node for each id. The messages have no parts yet. */
static gboolean
read_tree (sqlite3 *database, GVariant *chat_id, GHashTable *tree, GError **error)
{
  g_autoptr (sqlite3_stmt) rows = pb_database_prepare (database, read_tree_sql, chat_id, error);

  while (rows != NULL && pb_database_step (rows, error))
    {
      Node node = { read_message (rows) };
      const char *id = pb_message_get_header (node.message)->id;

      g_hash_table_replace (tree, (gpointer) (id != NULL ? id : ""),
                            g_memdup2 (&node, sizeof node));
    }
  return *error == NULL;
}

/* The first messages of a chat have @root as their parent. */
static Node *
get_parent (GHashTable *tree, const Node *node, Node *root)
{
  const char *id = pb_message_get_header (node->message)->parent_id;
  Node *parent = id != NULL ? g_hash_table_lookup (tree, id) : NULL;

  return parent != NULL ? parent : root;
}

/* Adds the messages from the first down to @last_id to @path. */
static void
read_ancestry (GHashTable *tree,
               const char *last_id,
               sqlite3_stmt *siblings,
               GPtrArray *path,
               GError **error)
{
  g_autoptr (GPtrArray) upward = g_ptr_array_new ();
  Node root = { 0 };
  GHashTableIter iter;
  gpointer node;

  g_hash_table_iter_init (&iter, tree);
  while (g_hash_table_iter_next (&iter, NULL, &node))
    get_parent (tree, node, &root)->n_children++;

  /* In a damaged file, parents can form a circle. */
  for (Node *step = last_id != NULL ? g_hash_table_lookup (tree, last_id) : NULL;
       step != NULL && step != &root && !step->is_on_path; step = get_parent (tree, step, &root))
    {
      step->is_on_path = TRUE;
      g_ptr_array_add (upward, step);
    }

  for (guint i = upward->len; i > 0 && *error == NULL; i--)
    {
      const Node *parent = i < upward->len ? upward->pdata[i] : &root;
      PbMessage *message = ((Node *) upward->pdata[i - 1])->message;

      g_ptr_array_add (path, g_object_ref (message));
      if (parent->n_children > 1)
        read_siblings (siblings, message, error);
    }
}

static void
read_parts_on_path (sqlite3 *database, GVariant *chat_id, GHashTable *tree, GError **error)
{
  g_autoptr (sqlite3_stmt) rows =
      pb_database_prepare (database, read_tree_parts_sql, chat_id, error);

  while (rows != NULL && pb_database_step (rows, error))
    {
      const Node *node = g_hash_table_lookup (tree, pb_database_get_text (rows, PART_MESSAGE));

      if (node != NULL && node->is_on_path)
        add_part (node->message, rows);
    }
}

static GPtrArray *
return_unless_failed (GPtrArray *items, GError *failure, GError **error)
{
  if (failure == NULL)
    return items;

  g_ptr_array_unref (items);
  g_propagate_error (error, failure);
  return NULL;
}

GPtrArray *
pb_chat_rows_read_chats (sqlite3 *database, const char *only_id, GError **error)
{
  GPtrArray *chats = g_ptr_array_new_with_free_func (g_object_unref);
  GError *failure = NULL;
  g_autoptr (GVariant) values =
      only_id != NULL ? g_variant_ref_sink (g_variant_new ("(ms)", only_id)) : NULL;
  g_autoptr (sqlite3_stmt) rows = pb_database_prepare (
      database, only_id != NULL ? read_chat_sql : read_chats_sql, values, &failure);

  while (rows != NULL && pb_database_step (rows, &failure))
    {
      PbChat *chat =
          pb_chat_new_unloaded (pb_database_get_text (rows, 0), pb_database_get_text (rows, 1),
                                sqlite3_column_int64 (rows, 2));

      pb_chat_set_settings (chat, pb_database_get_text (rows, 3));
      pb_chat_set_flag (chat, PB_CHAT_PINNED, sqlite3_column_int (rows, 4));
      pb_chat_set_flag (chat, PB_CHAT_RUNS_ELSEWHERE, sqlite3_column_int (rows, 5));
      g_ptr_array_add (chats, chat);
    }
  return return_unless_failed (chats, failure, error);
}

GPtrArray *
pb_chat_rows_read_path (sqlite3 *database, const char *chat_id, GError **error)
{
  GPtrArray *path = g_ptr_array_new_with_free_func (g_object_unref);
  GError *failure = NULL;
  g_autoptr (GVariant) values = g_variant_ref_sink (g_variant_new ("(ms)", chat_id));
  g_autoptr (GHashTable) tree = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, node_free);
  /* While it stands on its row, all reads see the same state of the file. */
  g_autoptr (sqlite3_stmt) last = pb_database_prepare (database, read_last_sql, values, &failure);
  g_autoptr (sqlite3_stmt) siblings =
      last != NULL ? pb_database_prepare (database, read_siblings_sql, NULL, &failure) : NULL;

  if (siblings != NULL && pb_database_step (last, &failure) &&
      read_tree (database, values, tree, &failure))
    read_ancestry (tree, pb_database_get_text (last, 0), siblings, path, &failure);
  if (failure == NULL && path->len > 0)
    read_parts_on_path (database, values, tree, &failure);
  return return_unless_failed (path, failure, error);
}

GPtrArray *
pb_chat_rows_read_branch (sqlite3 *database, const char *message_id, GError **error)
{
  GPtrArray *messages = g_ptr_array_new_with_free_func (g_object_unref);
  GError *failure = NULL;
  g_autoptr (GVariant) values = g_variant_ref_sink (g_variant_new ("(ms)", message_id));
  g_autoptr (sqlite3_stmt) rows = pb_database_prepare (database, read_branch_sql, values, &failure);
  g_autoptr (sqlite3_stmt) parts =
      rows != NULL ? pb_database_prepare (database, read_parts_sql, NULL, &failure) : NULL;
  g_autoptr (sqlite3_stmt) siblings =
      parts != NULL ? pb_database_prepare (database, read_siblings_sql, NULL, &failure) : NULL;

  while (failure == NULL && pb_database_step (rows, &failure))
    {
      PbMessage *message = read_message (rows);

      g_ptr_array_add (messages, message);
      if (read_parts (parts, message, &failure) &&
          sqlite3_column_int (rows, MESSAGE_N_SIBLINGS) > 1)
        read_siblings (siblings, message, &failure);
    }
  return return_unless_failed (messages, failure, error);
}

GPtrArray *
pb_chat_rows_read_draft (sqlite3 *database, const char *chat_id, GError **error)
{
  GPtrArray *contents = g_ptr_array_new_with_free_func (g_free);
  GError *failure = NULL;
  g_autoptr (GVariant) values = g_variant_ref_sink (g_variant_new ("(ms)", chat_id));
  g_autoptr (sqlite3_stmt) rows = pb_database_prepare (database, read_draft_sql, values, &failure);

  while (rows != NULL && pb_database_step (rows, &failure))
    g_ptr_array_add (contents, g_strdup (pb_database_get_text (rows, 0)));
  return return_unless_failed (contents, failure, error);
}
