/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hub-fixture.h"
#include "mock-service.h"
#include "turn/pb-branches.h"
#include "turn/pb-grants.h"
#include "turn/pb-page-calls.h"
#include "turn/pb-recent-chats.h"

#define REPLY(text)                                                                                \
  {                                                                                                \
    200, TEXT (text) DONE                                                                          \
  }
#define USE_TOOL                                                                                   \
  {                                                                                                \
    200, CALL ("'index':0,'id':'c',", "'name':'t','arguments':'{}'") DONE                          \
  }

typedef struct
{
  HubFixture servers;
  MockService *service;
  PbCore *core;
  PbChat *chat;
} Fixture;

static void
start_core (Fixture *self)
{
  PbOptions options = { .servers = self->servers.path,
                        .url = self->service->url,
                        .model = (char *) "m" };

  self->core = pb_core_new (&options, TRUE, NULL);
}

static void
stop_core (Fixture *self)
{
  pb_core_shut_down (self->core);
  g_clear_object (&self->chat);
  wait_for_finalize (self->core);
}

static void
set_up (Fixture *self, gconstpointer data)
{
  hub_fixture_set_up (&self->servers, data);
  write_list (self->servers.path, LIST ("'ui_demo':{'disabled':true}"));
  self->service = mock_service_new ();
  self->chat = pb_chat_new ();
  start_core (self);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  stop_core (self);
  mock_service_free (self->service);
  hub_fixture_tear_down (&self->servers, data);
}

static void
restart (Fixture *self)
{
  g_autofree char *id = g_strdup (pb_chat_get_id (self->chat));
  g_autoptr (GAsyncResult) result = NULL;

  stop_core (self);
  start_core (self);
  pb_chat_list_open_async (pb_core_get_chats (self->core), id, NULL, keep_result, &result);
  wait_for_result (&result);
  self->chat = pb_chat_list_open_finish (pb_core_get_chats (self->core), result, NULL);
}

static PbOutbox *
get_outbox (Fixture *self, PbChat *chat)
{
  PbOutbox *outbox = pb_core_get_outbox (self->core, chat);

  wait_until (pb_outbox_is_loaded (outbox));
  return outbox;
}

static PbUnsent *
get_current (Fixture *self)
{
  return pb_outbox_get_current (get_outbox (self, self->chat));
}

static PbMessage *
get_message (Fixture *self, guint position)
{
  g_autoptr (PbMessage) message =
      g_list_model_get_item (pb_chat_get_messages (self->chat), position);

  return message;
}

static void
finish_turns (Fixture *self)
{
  wait_until (pb_core_get_turn (self->core, self->chat) == NULL);
}

static void
ask (Fixture *self, const char *text)
{
  pb_core_send (self->core, self->chat, text);
  finish_turns (self);
}

static void
edit (Fixture *self, guint position, const char *text)
{
  g_autoptr (PbUnsent) unsent = pb_unsent_new_for_edit (get_message (self, position));

  pb_unsent_set_text (unsent, text);
  pb_core_send_draft (self->core, self->chat, unsent);
  finish_turns (self);
}

static void
regenerate (Fixture *self, guint position)
{
  pb_core_regenerate (self->core, self->chat, position);
  finish_turns (self);
}

static void
enqueue (Fixture *self, const char *text)
{
  g_autoptr (PbUnsent) unsent = pb_unsent_new (text, NULL);

  pb_outbox_enqueue (get_outbox (self, self->chat), unsent);
}

static void
attach (PbUnsent *unsent, const char *name)
{
  g_autoptr (GBytes) content = g_bytes_new_static ("{\"content\":\"Filed\"}", 19);
  g_autoptr (PbAttachment) attachment = pb_attachment_new (NULL, name, content);
  g_autoptr (PbPickedFile) file = pb_picked_file_new_for_attachment (attachment);

  pb_unsent_add_file (unsent, file);
}

static gboolean
open_message (Fixture *self, const char *id)
{
  g_autoptr (GAsyncResult) result = NULL;

  pb_branches_switch_async (self->core, self->chat, id, NULL, keep_result, &result);
  return pb_branches_switch_finish (wait_for_result (&result), NULL);
}

static void
choose (Fixture *self, guint position, guint sibling)
{
  g_autofree char *id = g_strdup (pb_message_get_siblings (get_message (self, position))[sibling]);

  g_assert_true (open_message (self, id));
}

/* Each message's text, with the count of the arrows below it. */
static void
assert_path (Fixture *self, const char *expected)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (guint i = 0; get_message (self, i) != NULL; i++)
    {
      g_autofree char *body = pb_message_dup_body (get_message (self, i));
      PbMessage *fork = pb_branches_find_fork (self->chat, i);
      GStrv ids = fork != NULL ? (GStrv) pb_message_get_siblings (fork) : NULL;

      g_string_append_printf (path, "%s%s", i > 0 ? " " : "", *body != '\0' ? body : "call");
      for (guint own = 0; ids != NULL && ids[own] != NULL; own++)
        if (g_str_equal (ids[own], pb_message_get_header (fork)->id))
          g_string_append_printf (path, ":%u/%u", own + 1, g_strv_length (ids));
    }
  g_assert_cmpstr (path->str, ==, expected);
}

static void
test_branches (Fixture *self, gconstpointer data)
{
  g_autofree char *deep_id = NULL;

  mock_service_script (self->service, REPLY ("a"), REPLY ("b"), REPLY ("c"), REPLY ("d"),
                       REPLY ("e"));
  ask (self, "A");
  ask (self, "B");
  regenerate (self, 3);
  deep_id = g_strdup (pb_message_get_header (get_message (self, 3))->id);
  assert_path (self, "A a B c:2/2");
  g_assert_cmpstr (self->service->requests->pdata[2], ==, self->service->requests->pdata[1]);

  choose (self, 3, 0);
  edit (self, 0, "D");
  edit (self, 0, "E");
  assert_path (self, "E:3/3 e");
  g_assert_null (strstr (self->service->requests->pdata[4], "\"A\""));
  choose (self, 0, 0);
  assert_path (self, "A:1/3 a B b:1/2");
  choose (self, 0, 1);

  restart (self);
  assert_path (self, "D:2/3 d");
  choose (self, 0, 0);
  assert_path (self, "A:1/3 a B b:1/2");
  choose (self, 0, 2);
  g_assert_true (open_message (self, deep_id));
  assert_path (self, "A:1/3 a B c:2/2");
  restart (self);
  assert_path (self, "A:1/3 a B c:2/2");
}

static void
test_reply_with_calls (Fixture *self, gconstpointer data)
{
  mock_service_script (self->service, USE_TOOL, REPLY ("a"), USE_TOOL, { 400, "{}" }, REPLY ("b"),
                       { 200, TEXT ("c"), .stays_open = TRUE });
  ask (self, "A");
  g_assert_false (pb_branches_is_reply_end (self->chat, 1));
  regenerate (self, pb_branches_find_reply_start (self->chat, 2));
  assert_path (self, "A call call:2/2");

  pb_core_retry (self->core, self->chat);
  finish_turns (self);
  assert_path (self, "A call:2/2 b:2/2");

  pb_core_send (self->core, self->chat, "C");
  g_assert_false (open_message (self, pb_message_get_siblings (get_message (self, 1))[0]));
  g_assert_cmpuint (g_list_model_get_n_items (pb_chat_get_messages (self->chat)), ==, 5);
}

static void
test_queue (Fixture *self, gconstpointer data)
{
  mock_service_script (self->service, REPLY ("a"), REPLY ("b"), { 400, "{}" });
  /* Or the turn may end while this loads. */
  get_outbox (self, self->chat);
  pb_core_send (self->core, self->chat, "A");
  enqueue (self, "B");
  enqueue (self, "C");
  enqueue (self, "D");
  enqueue (self, "E");
  pb_unsent_set_text (get_current (self), "Typed");
  finish_turns (self);

  assert_path (self, "A a B b C call");
  g_assert_cmpstr (pb_unsent_get_text (get_current (self)), ==, "D\n\nE\n\nTyped");
  g_assert_cmpuint (self->service->requests->len, ==, 3);
}

static void
test_drafts (Fixture *self, gconstpointer data)
{
  g_autoptr (PbChat) empty = pb_chat_new ();
  PbPickedFile *file;

  mock_service_script (self->service, REPLY ("a"), { 200, TEXT ("b"), .stays_open = TRUE });
  ask (self, "A");
  pb_core_send (self->core, self->chat, "B");
  enqueue (self, "Queued");
  attach (get_current (self), "notes.txt");
  pb_outbox_begin_edit (get_outbox (self, self->chat), get_message (self, 0));
  pb_unsent_set_text (get_current (self), "A, but \"better\"");
  /* This one has yet to hear from the store. */
  pb_unsent_set_text (pb_outbox_get_current (pb_core_get_outbox (self->core, empty)), "New");

  restart (self);
  pb_unsent_set_text (pb_outbox_get_current (pb_core_get_outbox (self->core, empty)), "Early");
  g_assert_cmpstr (pb_unsent_get_text (pb_outbox_get_current (get_outbox (self, empty))), ==,
                   "New\n\nEarly");
  g_assert_cmpstr (pb_unsent_get_text (get_current (self)), ==, "A, but \"better\"");
  g_assert_cmpstr (pb_unsent_get_replaced_id (get_current (self)), ==,
                   pb_message_get_header (get_message (self, 0))->id);
  g_object_unref (pb_outbox_take_current (get_outbox (self, self->chat)));
  pb_unsent_set_text (get_current (self), "Queued?");

  restart (self);
  g_assert_cmpstr (pb_unsent_get_text (get_current (self)), ==, "Queued?");
  g_assert_cmpuint (pb_unsent_get_files (get_current (self))->len, ==, 1);
  file = pb_unsent_get_files (get_current (self))->pdata[0];
  g_assert_cmpstr (pb_picked_file_get_name (file), ==, "notes.txt");
  g_object_unref (pb_outbox_take_current (get_outbox (self, self->chat)));

  restart (self);
  g_assert_true (pb_unsent_is_empty (get_current (self)));
}

static void
test_queue_outlasts_quitting (Fixture *self, gconstpointer data)
{
  mock_service_script (self->service, REPLY ("a"));
  /* Or the turn may end while this loads. */
  get_outbox (self, self->chat);
  pb_core_send (self->core, self->chat, "A");
  enqueue (self, "B");
  enqueue (self, "C");

  restart (self);
  g_assert_cmpstr (pb_unsent_get_text (get_current (self)), ==, "B\n\nC");
}

static void
test_draft_goes_with_its_chat (Fixture *self, gconstpointer data)
{
  PbStore *store = pb_core_get_context (self->core)->store;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) stored = NULL;

  mock_service_script (self->service, REPLY ("a"));
  ask (self, "A");
  enqueue (self, "Before");
  pb_chat_list_delete_async (pb_core_get_chats (self->core), self->chat, PB_DELETION_ERASE, NULL,
                             NULL);
  enqueue (self, "After");

  pb_store_read_draft_async (store, pb_chat_get_id (self->chat), keep_result, &result);
  stored = pb_store_read_finish (store, wait_for_result (&result), NULL);
  g_assert_cmpuint (stored->len, ==, 0);
}

static void
add_test (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

static void
show_other_chats (Fixture *self)
{
  for (int i = 0; i < PB_RECENT_CHATS_KEPT; i++)
    {
      g_autoptr (PbChat) other = pb_chat_new ();

      pb_core_attend_to (self->core, other);
    }
}

static void
test_closed_chat_is_let_go (Fixture *self, gconstpointer data)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (PbChat) opened = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  PbMessage *reply;
  PbOutbox *outbox;

  mock_service_script (self->service, REPLY ("a"), REPLY ("b"));
  pb_core_attend_to (self->core, self->chat);
  ask (self, "A");
  regenerate (self, 1);
  before = describe_chat (self->chat);
  reply = g_object_ref (get_message (self, 1));
  outbox = g_object_ref (get_outbox (self, self->chat));

  show_other_chats (self);
  wait_for_finalize (reply);
  wait_for_finalize (outbox);

  pb_chat_list_open_async (pb_core_get_chats (self->core), pb_chat_get_id (self->chat), NULL,
                           keep_result, &result);
  wait_for_result (&result);
  opened = pb_chat_list_open_finish (pb_core_get_chats (self->core), result, NULL);
  g_assert_true (opened == self->chat);
  after = describe_chat (self->chat);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpuint (g_strv_length ((GStrv) pb_message_get_siblings (get_message (self, 1))), ==, 2);
}

static void
test_chat_in_use_is_kept (Fixture *self, gconstpointer data)
{
  PbPageCalls *page;

  mock_service_script (self->service, REPLY ("a"), REPLY ("b"));
  pb_core_attend_to (self->core, self->chat);
  /* Or the turn may end while this loads. */
  get_outbox (self, self->chat);
  pb_core_send (self->core, self->chat, "A");
  enqueue (self, "B");
  show_other_chats (self);
  finish_turns (self);
  g_assert_cmpuint (g_list_model_get_n_items (pb_chat_get_messages (self->chat)), ==, 4);

  page = pb_page_calls_new (pb_core_get_context (self->core), self->chat);
  show_other_chats (self);
  g_assert_true (pb_chat_is_loaded (self->chat));

  g_object_unref (page);
  show_other_chats (self);
  g_assert_false (pb_chat_is_loaded (self->chat));
}

static void
test_temporary_grants (Fixture *self, gconstpointer data)
{
  g_autoptr (PbChat) temporary = pb_chat_new_temporary ();
  PbHub *hub = pb_core_get_hub (self->core);
  g_autoptr (GPtrArray) grants = NULL;

  pb_hub_load (hub);
  wait_until (pb_hub_find (hub, "ui_demo") != NULL);
  pb_chat_list_place (pb_core_get_chats (self->core), temporary);
  pb_grants_add (pb_core_get_settings (self->core), pb_hub_find (hub, "ui_demo"), "secret",
                 pb_chat_get_id (temporary));
  pb_grants_add (pb_core_get_settings (self->core), pb_hub_find (hub, "ui_demo"), "kept",
                 pb_chat_get_id (self->chat));

  stop_core (self);
  start_core (self);
  grants = pb_grants_list (pb_core_get_settings (self->core));
  g_assert_cmpuint (grants->len, ==, 1);
  g_assert_cmpstr (((PbGrantRecord *) grants->pdata[0])->subject, ==, "kept");
}

int
main (int argc, char **argv)
{
  /* With a key at hand, the keyring is not asked. */
  g_setenv ("PLUGBOARD_API_KEY", "test-key", TRUE);
  use_scratch_folders ();
  g_test_init (&argc, &argv, NULL);

  add_test ("/writing/branches", test_branches);
  add_test ("/writing/reply-with-calls", test_reply_with_calls);
  add_test ("/writing/queue", test_queue);
  add_test ("/writing/drafts", test_drafts);
  add_test ("/writing/queue-outlasts-quitting", test_queue_outlasts_quitting);
  add_test ("/writing/draft-goes-with-its-chat", test_draft_goes_with_its_chat);
  add_test ("/writing/closed-chat-is-let-go", test_closed_chat_is_let_go);
  add_test ("/writing/chat-in-use-is-kept", test_chat_in_use_is_kept);
  add_test ("/writing/temporary-grants", test_temporary_grants);
  return g_test_run ();
}
