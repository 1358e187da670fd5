/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-chat.h"
#include "ui/text/pb-phrase.h"
#include "ui/transcript/pb-call-groups.h"

/* Adds a reply that thinks and then makes a call. Lends the call. */
static PbPart *
add_round (PbChat *chat, gboolean is_finished)
{
  PbMessage *reply = pb_chat_begin_reply (chat, "model");
  g_autoptr (PbToolCall) call = pb_tool_call_new (&(PbCallRequest){ "id", "tool", "{}" });

  pb_message_add_text (reply, PB_TEXT_REASONING, "Hmm");
  pb_message_add_text (reply, PB_TEXT_BODY, "\n\n");
  pb_message_add_part (reply, PB_PART (call));
  if (is_finished)
    pb_tool_call_finish (call, PB_CALL_FAILED, NULL, "No", 1);
  return PB_PART (call);
}

static void
test_calls_fold (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  g_autoptr (PbCallGroups) groups = pb_call_groups_new (pb_chat_get_messages (chat));
  PbPart *first = add_round (chat, TRUE), *waiting = add_round (chat, FALSE), *last, *thought;

  add_round (chat, TRUE);
  add_round (chat, TRUE);
  g_assert_null (pb_call_groups_get_begun (groups, first));
  g_assert_false (pb_call_groups_is_folded (groups, first));

  last = add_round (chat, TRUE);
  thought = pb_message_get_part (pb_chat_get_last (chat), 0);
  g_assert_cmpuint (pb_call_groups_get_begun (groups, first)->calls->len, ==, 5);
  g_assert_true (pb_call_groups_is_folded (groups, first));
  g_assert_true (pb_call_groups_is_folded (groups, thought));
  g_assert_false (pb_call_groups_is_folded (groups, waiting));
  g_assert_false (pb_call_groups_is_folded (groups, last));

  pb_message_add_text (pb_chat_begin_reply (chat, "model"), PB_TEXT_BODY, " ");
  g_assert_false (pb_call_groups_is_folded (groups, last));
  pb_message_add_text (pb_chat_get_last (chat), PB_TEXT_BODY, "Done.");
  g_assert_true (pb_call_groups_is_folded (groups, last));
  g_assert_false (pb_call_groups_is_folded (groups, add_round (chat, TRUE)));

  pb_call_groups_set_expanded (groups, first, TRUE);
  g_assert_false (pb_call_groups_is_folded (groups, last));
  pb_chat_step_back_to (chat, 4);
  g_assert_null (pb_call_groups_get_begun (groups, first));
}

static void
test_phrases (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  g_autofree char *phrase = pb_phrase_fold ("L'ÉTÉ");
  g_autoptr (GArray) matches = pb_phrase_find (phrase, "日本 l’été, L'ete");
  PbMessage *question = pb_chat_add_question (chat, "l'**été** l'été");
  PbMessage *reply = pb_chat_begin_reply (chat, "model");

  g_assert_cmpmem (matches->data, matches->len * sizeof (int), ((int[]){ 3, 10 }),
                   2 * sizeof (int));
  g_assert_cmpuint (pb_phrase_count_in_message (phrase, question), ==, 1);

  pb_message_add_text (reply, PB_TEXT_REASONING, "l'été");
  pb_message_add_text (reply, PB_TEXT_BODY,
                       "l'**été** [a](l'été)\n```\nl'été\n```\n|l'été|a|\n|-|-|\n");
  g_assert_cmpuint (pb_phrase_count_in_message (phrase, reply), ==, 3);
  g_assert_cmpuint (pb_phrase_count_in_message ("", reply), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reading/calls-fold", test_calls_fold);
  g_test_add_func ("/reading/phrases", test_phrases);
  return g_test_run ();
}
