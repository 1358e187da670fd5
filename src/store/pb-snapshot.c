/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-snapshot.h"

#include "chat/pb-attachment.h"
#include "chat/pb-consent.h"
#include "chat/pb-reply-details.h"
#include "store/pb-row-words.h"

typedef struct
{
  const char *sql;
  GVariant *values;
  guint n_dependent; /* So many of the next writes are left out unless this one gives a row. */
} Write;

static const char write_chat_sql[] =
    "INSERT INTO chats (id, title, updated, last_message, settings) VALUES (?, ?, ?, ?, ?) "
    "ON CONFLICT DO UPDATE SET updated = excluded.updated, last_message = excluded.last_message, "
    "  settings = coalesce (settings, excluded.settings)";
static const char write_settings_sql[] = "UPDATE chats SET settings = ? WHERE id = ?";
static const char write_message_sql[] =
    "INSERT INTO messages (id, chat, parent, role, model, created, state, error, details) "
    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT DO UPDATE SET state = excluded.state, error = excluded.error, "
    "  details = excluded.details";
static const char write_text_sql[] =
    "INSERT INTO parts (message, position, kind, text) VALUES (?, ?, ?, ?) "
    "ON CONFLICT DO UPDATE SET text = excluded.text";
static const char write_call_sql[] =
    "INSERT INTO parts (message, position, kind, call_id, name, arguments, server, tool, status, "
    "  error, duration_ms, result, app_uri, canvas, consent, edited_arguments) "
    "VALUES (?, ?, '" PB_ROW_CALL_KIND "', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT DO UPDATE SET server = excluded.server, tool = excluded.tool, "
    "  status = excluded.status, error = excluded.error, duration_ms = excluded.duration_ms, "
    "  result = excluded.result, app_uri = excluded.app_uri, canvas = excluded.canvas, "
    "  consent = excluded.consent, edited_arguments = excluded.edited_arguments";
static const char write_attachment_sql[] =
    "INSERT INTO parts (message, position, kind, server, name, result) "
    "VALUES (?, ?, '" PB_ROW_ATTACHMENT_KIND "', ?, ?, ?) ON CONFLICT DO NOTHING";
static const char write_canvas_sql[] =
    "UPDATE parts SET canvas = ? WHERE message = ? AND position = ?";
static const char chat_exists_sql[] = "SELECT 1 FROM chats WHERE id = ?";
static const char write_branch_sql[] = "UPDATE chats SET last_message = ? WHERE id = ?";
static const char write_visit_sql[] = "UPDATE messages SET visited = ? WHERE id = ?";
static const char write_draft_sql[] =
    "REPLACE INTO drafts SELECT ?1, ?2, ?3 WHERE ?1 = '' OR ?1 IN (SELECT id FROM chats)";
static const char clear_draft_sql[] = "DELETE FROM drafts WHERE chat = ?";

static void
write_free (gpointer data)
{
  Write *write = data;

  g_variant_unref (write->values);
  g_free (write);
}

static void
add_write (GPtrArray *snapshot, const char *sql, GVariant *values)
{
  Write *write = g_new (Write, 1);

  *write = (Write){ sql, g_variant_ref_sink (values) };
  g_ptr_array_add (snapshot, write);
}

static void
add_call (GPtrArray *snapshot, const char *message_id, gint64 position, PbToolCall *call)
{
  const PbCallRequest *request = pb_tool_call_get_request (call);
  GBytes *result = pb_tool_call_get_result (call);
  g_autofree char *canvas = pb_tool_call_dup_canvas_state (call);

  add_write (snapshot, write_call_sql,
             g_variant_new (
                 "(msxmsmsmsmsmsmsmsxm@aymsmsmsms)", message_id, position, request->id,
                 request->name, request->arguments, pb_tool_call_get_server_id (call),
                 pb_tool_call_get_tool (call), pb_row_statuses[pb_tool_call_get_status (call)],
                 pb_tool_call_get_error (call), pb_tool_call_get_duration_ms (call),
                 result != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, result, TRUE)
                                : NULL,
                 pb_tool_call_get_app_uri (call), canvas,
                 pb_consent_to_nick (pb_tool_call_get_consent (call)),
                 pb_tool_call_get_edited_arguments (call)));
}

static void
add_text (GPtrArray *snapshot, const char *message_id, gint64 position, PbTextPart *part)
{
  add_write (snapshot, write_text_sql,
             g_variant_new ("(msxmsms)", message_id, position,
                            pb_row_text_kinds[pb_text_part_get_kind (part)],
                            pb_text_part_get_text (part)));
}

static void
add_attachment (GPtrArray *snapshot, const char *message_id, gint64 position, PbAttachment *part)
{
  add_write (snapshot, write_attachment_sql,
             g_variant_new ("(msxmsmsm@ay)", message_id, position,
                            pb_attachment_get_server_id (part), pb_attachment_get_title (part),
                            g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING,
                                                      pb_attachment_get_content (part), TRUE)));
}

GPtrArray *
pb_snapshot_message (PbChat *chat, PbMessage *message)
{
  GPtrArray *snapshot = g_ptr_array_new_with_free_func (write_free);
  const PbMessageHeader *header = pb_message_get_header (message);
  g_autofree char *details = pb_reply_details_dup_json (message);

  /* A turn that is still winding down must not bring an erased chat back. */
  if (header->parent_id != NULL)
    add_write (snapshot, chat_exists_sql, g_variant_new ("(ms)", pb_chat_get_id (chat)));

  if (message == pb_chat_get_last (chat))
    add_write (snapshot, write_chat_sql,
               g_variant_new ("(msmsxmsms)", pb_chat_get_id (chat), pb_chat_get_title (chat),
                              pb_chat_get_updated (chat), header->id, pb_chat_get_settings (chat)));

  add_write (snapshot, write_message_sql,
             g_variant_new ("(msmsmsmsmsxmsmsms)", header->id, pb_chat_get_id (chat),
                            header->parent_id, pb_row_roles[header->role], header->model,
                            header->created, pb_row_states[pb_message_get_state (message)],
                            pb_message_get_error (message), details));

  for (guint i = 0; i < pb_message_get_n_parts (message); i++)
    {
      PbPart *part = pb_message_get_part (message, i);

      if (!pb_part_take_unsaved (part))
        continue;
      if (PB_IS_TOOL_CALL (part))
        add_call (snapshot, header->id, i, PB_TOOL_CALL (part));
      else if (PB_IS_ATTACHMENT (part))
        add_attachment (snapshot, header->id, i, PB_ATTACHMENT (part));
      else
        add_text (snapshot, header->id, i, PB_TEXT_PART (part));
    }

  if (header->parent_id != NULL)
    ((Write *) snapshot->pdata[0])->n_dependent = snapshot->len - 1;
  return snapshot;
}

GPtrArray *
pb_snapshot_canvas (PbChat *chat, PbToolCall *call)
{
  GPtrArray *snapshot = g_ptr_array_new_with_free_func (write_free);
  GListModel *messages = pb_chat_get_messages (chat);
  g_autofree char *canvas = pb_tool_call_dup_canvas_state (call);

  for (guint i = g_list_model_get_n_items (messages); i > 0 && snapshot->len == 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i - 1);

      for (guint position = 0; position < pb_message_get_n_parts (message); position++)
        if (pb_message_get_part (message, position) == PB_PART (call))
          add_write (snapshot, write_canvas_sql,
                     g_variant_new ("(msmsx)", canvas, pb_message_get_header (message)->id,
                                    (gint64) position));
    }
  return snapshot;
}

GPtrArray *
pb_snapshot_settings (PbChat *chat)
{
  GPtrArray *snapshot = g_ptr_array_new_with_free_func (write_free);

  add_write (snapshot, write_settings_sql,
             g_variant_new ("(msms)", pb_chat_get_settings (chat), pb_chat_get_id (chat)));
  return snapshot;
}

GPtrArray *
pb_snapshot_branch (PbChat *chat)
{
  GPtrArray *snapshot = g_ptr_array_new_with_free_func (write_free);
  const char *last = pb_message_get_header (pb_chat_get_last (chat))->id;

  add_write (snapshot, write_branch_sql, g_variant_new ("(msms)", last, pb_chat_get_id (chat)));
  add_write (snapshot, write_visit_sql, g_variant_new ("(xms)", g_get_real_time (), last));
  return snapshot;
}

GPtrArray *
pb_snapshot_label (PbChat *chat)
{
  GPtrArray *snapshot = pb_snapshot_nothing ();

  add_write (snapshot, "UPDATE chats SET title = ?, pinned = ? WHERE id = ?",
             g_variant_new ("(msxms)", pb_chat_get_title (chat),
                            (gint64) pb_chat_has_flag (chat, PB_CHAT_PINNED),
                            pb_chat_get_id (chat)));
  return snapshot;
}

GPtrArray *
pb_snapshot_draft (const char *chat_id, const char *texts, const char *files)
{
  GPtrArray *snapshot = g_ptr_array_new_with_free_func (write_free);

  if (texts == NULL)
    add_write (snapshot, clear_draft_sql, g_variant_new ("(ms)", chat_id));
  else
    add_write (snapshot, write_draft_sql, g_variant_new ("(msmsms)", chat_id, "texts", texts));
  if (texts != NULL && files != NULL)
    add_write (snapshot, write_draft_sql, g_variant_new ("(msmsms)", chat_id, "files", files));
  return snapshot;
}

GPtrArray *
pb_snapshot_erasure (const char *chat_id)
{
  GPtrArray *snapshot = pb_snapshot_nothing ();

  add_write (snapshot, "UPDATE chats SET deleted = 0 WHERE id = ?",
             g_variant_new ("(ms)", chat_id));
  return snapshot;
}

GPtrArray *
pb_snapshot_nothing (void)
{
  return g_ptr_array_new_with_free_func (write_free);
}

gboolean
pb_snapshot_write (sqlite3 *database, GPtrArray *snapshot, GError **error)
{
  GError *failure = NULL;

  for (guint i = 0; failure == NULL && i < snapshot->len; i++)
    {
      const Write *write = snapshot->pdata[i];
      g_autoptr (sqlite3_stmt) statement =
          pb_database_prepare (database, write->sql, write->values, &failure);

      if (statement != NULL && !pb_database_step (statement, &failure))
        i += write->n_dependent;
    }
  return pb_database_pass_on (failure, error);
}
