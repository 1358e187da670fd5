/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gstdio.h>
#include <sqlite3.h>

#include "fixtures.h"
#include "store/pb-chat-list.h"

#define RESULT "{'content':'a\\u0000b','n':18446744073709551617,'custom_html':'<p>'}"

typedef struct
{
  PbStore *store;
  PbChat *chat;
  char *path;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->store = pb_store_new (g_get_user_data_dir ());
  self->chat = pb_chat_new ();
  self->path = g_build_filename (g_get_user_data_dir (), "chats.db", NULL);
  g_assert_no_errno (g_mkdir_with_parents (g_get_user_data_dir (), 0700));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  wait_for_finalize (self->store);
  g_object_unref (self->chat);
  g_free (self->path);
  remove_scratch_folders ();
}

static GError *
try_save (PbStore *store, PbChat *chat)
{
  g_autoptr (GAsyncResult) result = NULL;
  GError *error = NULL;

  pb_store_save_async (store, chat, pb_chat_get_last (chat), keep_result, &result);
  pb_store_save_finish (store, wait_for_result (&result), &error);
  return error;
}

static void
save (PbStore *store, PbChat *chat)
{
  g_autoptr (GError) error = try_save (store, chat);

  g_assert_no_error (error);
}

static void
say (PbStore *store, PbChat *chat, const char *text)
{
  pb_chat_add_question (chat, text);
  save (store, chat);
}

static PbChat *
open_chat (PbChatList *list, PbChat *original, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  pb_chat_list_open_async (list, pb_chat_get_id (original), NULL, keep_result, &result);
  return pb_chat_list_open_finish (list, wait_for_result (&result), error);
}

static PbChat *
read_back (Fixture *self, const char *expected)
{
  g_autoptr (PbChatList) list = pb_chat_list_new (self->store);
  g_autoptr (GError) error = NULL;
  PbChat *copy = open_chat (list, self->chat, &error);
  g_autofree char *description = NULL;

  g_assert_no_error (error);
  description = describe_chat (copy);
  g_assert_cmpstr (description, ==, expected);
  return copy;
}

/* Returns the first value that @sql gives. */
static int
query (Fixture *self, const char *sql)
{
  sqlite3 *database;
  sqlite3_stmt *statement;
  int value;

  g_assert_cmpint (sqlite3_open (self->path, &database), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_prepare_v2 (database, sql, -1, &statement, NULL), ==, SQLITE_OK);
  value = sqlite3_step (statement) == SQLITE_ROW ? sqlite3_column_int (statement, 0) : -1;
  sqlite3_finalize (statement);
  sqlite3_close (database);
  return value;
}

static void
test_round_trip (Fixture *self, gconstpointer data)
{
  g_autoptr (PbChat) copy = NULL;
  PbMessage *reply;
  PbToolCall *call;

  say (self->store, self->chat, "Kim's  東京;--");
  reply = pb_chat_begin_reply (self->chat, "m");
  pb_message_add_text (reply, PB_TEXT_REASONING, "Hm");
  pb_message_add_text (reply, PB_TEXT_BODY, "On");
  save (self->store, self->chat);
  pb_message_add_text (reply, PB_TEXT_BODY, " it");
  call = add_call (reply, "x", "s__t", "{'a': 1.10}");
  save (self->store, self->chat);
  pb_tool_call_set_target (call, "s", "t");
  complete_call (call, RESULT);
  pb_message_set_state (reply, PB_MESSAGE_COMPLETE, NULL);
  save (self->store, self->chat);

  copy = read_back (
      self, "user: [Kim's  東京;--]\ncomplete: [thinks Hm] [On it] t({'a': 1.10}) complete\n");
  call = PB_TOOL_CALL (pb_message_get_part (pb_chat_get_last (copy), 2));
  g_assert_cmpstr (pb_chat_get_title (copy), ==, "Kim's 東京;--");
  g_assert_cmpstr (pb_tool_call_get_server_id (call), ==, "s");
  g_assert_cmpint (pb_tool_call_get_duration_ms (call), ==, 7);
  g_assert_cmpuint (pb_tool_call_get_n_artifacts (call), ==, 1);
  g_assert_cmpmem (g_bytes_get_data (pb_tool_call_get_result (call), NULL),
                   g_bytes_get_size (pb_tool_call_get_result (call)), quoted (RESULT),
                   strlen (RESULT));
}

static void
test_branches (Fixture *self, gconstpointer data)
{
  say (self->store, self->chat, "Root");
  say (self->store, self->chat, "Old");
  pb_chat_step_back (self->chat);
  say (self->store, self->chat, "New");

  g_object_unref (read_back (self, "user: [Root]\nuser: [New]\n"));
  g_assert_cmpint (query (self, "SELECT count (*) FROM messages WHERE parent NOT NULL"), ==, 2);
}

static void
test_circle_of_parents (Fixture *self, gconstpointer data)
{
  say (self->store, self->chat, "One");
  say (self->store, self->chat, "Two");
  query (self,
         "UPDATE messages SET parent = (SELECT last_message FROM chats) WHERE parent IS NULL");

  g_object_unref (read_back (self, "user: [One]\nuser: [Two]\n"));
}

static void
test_interrupted_turn (Fixture *self, gconstpointer data)
{
  PbMessage *reply = pb_chat_begin_reply (self->chat, "m");

  pb_tool_call_set_status (add_call (reply, "x", "one", "{}"), PB_CALL_RUNNING);
  pb_tool_call_set_status (add_call (reply, "y", "two", "{}"), PB_CALL_ASKING);
  save (self->store, self->chat);

  g_object_unref (read_back (self, "failed: one({}) stopped two({}) stopped\n"));
}

static void
test_errors_in_any_encoding (Fixture *self, gconstpointer data)
{
  PbMessage *reply = pb_chat_begin_reply (self->chat, "m");
  g_autoptr (PbChat) copy = NULL;

  pb_tool_call_finish (add_call (reply, "x", "t", "{}"), PB_CALL_FAILED, NULL, "/caf\xe9", -1);
  pb_message_set_state (reply, PB_MESSAGE_FAILED, "/caf\xe9");
  save (self->store, self->chat);

  copy = read_back (self, "failed: t({}) failed\n");
  g_assert_cmpstr (pb_message_get_error (pb_chat_get_last (copy)), ==, "/caf\uFFFD");
}

static void
test_newer_file_is_refused (Fixture *self, gconstpointer data)
{
  g_autoptr (PbChatList) list = pb_chat_list_new (self->store);
  g_autoptr (GError) save_error = NULL;
  g_autoptr (GError) read_error = NULL;

  query (self, "PRAGMA user_version = 999");
  pb_chat_add_question (self->chat, "Hi");
  save_error = try_save (self->store, self->chat);

  g_assert_null (open_chat (list, self->chat, &read_error));
  assert_contains (read_error->message, "newer version of Plugboard. Update");
  assert_contains (save_error->message, "newer version of Plugboard. Update");
  g_assert_cmpint (query (self, "SELECT count (*) FROM sqlite_schema"), ==, 0);
}

static void
test_failed_save_is_made_up_for (Fixture *self, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir (self->path, 0700));
  pb_chat_add_question (self->chat, "First");
  error = try_save (self->store, self->chat);
  assert_contains (error->message, "cannot be saved");

  g_assert_no_errno (g_remove (self->path));
  say (self->store, self->chat, "Second");
  g_object_unref (read_back (self, "user: [First]\nuser: [Second]\n"));
}

static void
test_list_follows_another_program (Fixture *self, gconstpointer data)
{
  g_autoptr (PbChatList) list = pb_chat_list_new (self->store);
  g_autoptr (PbChat) other = pb_chat_new ();
  g_autoptr (PbChat) opened = NULL;
  g_autoptr (PbChat) newest = NULL;
  g_autofree char *description = NULL;

  say (self->store, self->chat, "One");
  say (self->store, other, "Two");
  opened = open_chat (list, self->chat, NULL);
  g_object_unref (open_chat (list, other, NULL));
  say (self->store, self->chat, "Three");
  g_object_unref (open_chat (list, self->chat, NULL));

  newest = g_list_model_get_item (pb_chat_list_get_model (list), 0);
  description = describe_chat (opened);
  g_assert_true (newest == opened);
  g_assert_cmpuint (g_list_model_get_n_items (pb_chat_list_get_model (list)), ==, 2);
  g_assert_cmpstr (description, ==, "user: [One]\nuser: [Three]\n");
}

static void
test_reply_details (Fixture *self, gconstpointer data)
{
  const PbReplyDetails given = { { 4, 3, 2, 1 }, PB_STOP_LENGTH, "here", "[\"a\\/\\u0000\",1.50]" };
  g_autoptr (PbChatList) list = pb_chat_list_new (self->store);
  g_autoptr (PbChat) read = NULL;
  const PbReplyDetails *kept;

  say (self->store, self->chat, "Hi");
  pb_message_set_details (pb_chat_begin_reply (self->chat, "m"), &given);
  save (self->store, self->chat);
  read = open_chat (list, self->chat, NULL);
  kept = pb_message_get_details (pb_chat_get_last (read));

  g_assert_true (read != self->chat);
  g_assert_cmpmem (&kept->usage, sizeof (PbUsage), &given.usage, sizeof (PbUsage));
  g_assert_cmpint (kept->stop_reason, ==, given.stop_reason);
  g_assert_cmpstr (kept->origin, ==, given.origin);
  g_assert_cmpstr (kept->opaque, ==, given.opaque);
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  use_scratch_folders ();
  g_test_init (&argc, &argv, NULL);

  add_test ("/store/round-trip", test_round_trip);
  add_test ("/store/circle-of-parents", test_circle_of_parents);
  add_test ("/store/reply-details", test_reply_details);
  add_test ("/store/branches", test_branches);
  add_test ("/store/interrupted-turn", test_interrupted_turn);
  add_test ("/store/errors-in-any-encoding", test_errors_in_any_encoding);
  add_test ("/store/newer-file-is-refused", test_newer_file_is_refused);
  add_test ("/store/failed-save-is-made-up-for", test_failed_save_is_made_up_for);
  add_test ("/store/list-follows-another-program", test_list_follows_another_program);
  return g_test_run ();
}
