/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "fixtures.h"
#include "models/pb-sent-request.h"
#include "models/pb-wire-format.h"

#define SENT_CALL(id, name, arguments)                                                             \
  "{'type':'function','id':'" id "','function':{'name':'" name "','arguments':'" arguments "'}}"
#define SENT_CALLS(calls) "{'role':'assistant','content':null,'tool_calls':[" calls "]}"
#define SENT_RESULT(id, text) ",{'role':'tool','tool_call_id':'" id "','content':'" text "'}"

#define ASKED "{'role':'user','content':'Hi'},"

/* What a request is written from. All but the chat may be left out. */
typedef struct
{
  PbChat *chat;
  PbServiceAccess service;
  PbModelRequest request;
  PbModelInfo info;
} Setting;

static PbChat *
begin_chat (void)
{
  PbChat *chat = pb_chat_new ();

  pb_chat_add_question (chat, "Hi");
  return chat;
}

/* The result is never freed. */
static const char *
write_request (Setting setting)
{
  g_autoptr (PbEndpoint) endpoint = NULL;
  g_autoptr (PbLessons) lessons = pb_lessons_new ();
  g_autoptr (PbDraft) draft = NULL;
  g_autoptr (GBytes) body = NULL;
  g_autofree char *text = NULL;

  setting.service.url = setting.service.url != NULL ? setting.service.url : "http://127.0.0.1/v1";
  setting.request.model = setting.request.model != NULL ? setting.request.model : "m";
  setting.request.history = pb_chat_get_messages (setting.chat);
  endpoint = pb_endpoint_new (&setting.service, NULL);
  draft = pb_draft_new (&setting.request, endpoint, &setting.info, lessons);
  body = pb_wire_format_write (draft);

  g_assert_true (
      pb_json_parse (g_bytes_get_data (body, NULL), g_bytes_get_size (body), NULL, NULL));
  text = pb_json_dup_text (pb_json_view_bytes (body));
  return g_intern_string (text);
}

static void
assert_messages (PbChat *chat, const char *messages)
{
  g_autofree char *expected = g_strdup_printf ("'messages':[%s]", messages);

  assert_contains (write_request ((Setting){ chat }), quoted (expected));
}

static void
test_only_words_are_sent (void)
{
  g_autoptr (PbChat) chat = begin_chat ();
  PbMessage *reply;

  reply = pb_chat_begin_reply (chat, "m");
  pb_message_add_text (reply, PB_TEXT_NOTICE, "A notice");
  pb_message_add_text (reply, PB_TEXT_REASONING, "A thought");
  pb_message_add_text (reply, PB_TEXT_BODY, "Hello");
  pb_message_add_text (pb_chat_begin_reply (chat, "m"), PB_TEXT_BODY, " \n");
  pb_chat_begin_reply (chat, "m");

  assert_messages (chat, ASKED
                   "{'role':'assistant','content':'Hello'},{'role':'user','content':'Go on.'}");
}

static void
test_sound_goes_only_to_a_model_that_hears (void)
{
  g_autoptr (PbChat) chat = begin_chat ();
  PbModelInfo hearing = { .images = PB_SUPPORT_NO, .audio = PB_SUPPORT_YES };

  complete_call (add_call (pb_chat_begin_reply (chat, "m"), "a", "t", "{}"),
                 "{'content':[{'type':'audio','mimeType':'audio/x-wav',"
                 "'data':'UklGRgAAAABXQVZFZm10IA=='}]}");

  assert_contains (write_request ((Setting){ chat, .info = hearing }),
                   quoted ("{'type':'input_audio','input_audio':"
                           "{'data':'UklGRgAAAABXQVZFZm10IA==','format':'wav'}}"));
  for (PbApi api = 0; api < PB_N_APIS; api++)
    {
      Setting setting = { chat, .service.api = api };

      setting.info.audio = api == PB_API_CHAT_COMPLETIONS ? PB_SUPPORT_NO : PB_SUPPORT_YES;
      assert_contains (write_request (setting), "[audio audio/x-wav]");
      g_assert_null (strstr (write_request (setting), "UklGR"));
    }
}

static void
test_ids_are_made_unique (void)
{
  g_autoptr (PbChat) chat = begin_chat ();
  PbMessage *reply = pb_chat_begin_reply (chat, "m");

  complete_call (add_call (reply, "call00001", "t", "{}"), "{'content':'a'}");
  complete_call (add_call (reply, NULL, "t", "{}"), "{'content':'b'}");
  complete_call (add_call (pb_chat_begin_reply (chat, "m"), "call00001", "t", "{}"), "{}");

  assert_messages (
      chat,
      ASKED SENT_CALLS (SENT_CALL ("call00000", "t", "{}") "," SENT_CALL ("call00001", "t", "{}"))
          SENT_RESULT ("call00000", "a")
              SENT_RESULT ("call00001", "b") "," SENT_CALLS (SENT_CALL ("call00002", "t", "{}"))
                  SENT_RESULT ("call00002", "(no output)"));
}

static void
test_broken_calls_are_repaired (void)
{
  g_autoptr (PbChat) chat = begin_chat ();
  PbMessage *reply = pb_chat_begin_reply (chat, "m");

  pb_tool_call_finish (add_call (reply, "x", "no such", "{'a':"), PB_CALL_FAILED, NULL, "Bad", -1);
  add_call (reply, "y", "t", "[1]");

  assert_messages (chat, ASKED SENT_CALLS (SENT_CALL ("call00000", "unknown_tool",
                                                      "{}") "," SENT_CALL ("call00001", "t", "{}"))
                             SENT_RESULT ("call00000", "Error: Bad")
                                 SENT_RESULT ("call00001", "Error: (no output)"));
}

static void
test_huge_result_is_cut_between_characters (void)
{
  for (int shift = 0; shift < 4; shift++)
    {
      g_autoptr (PbChat) chat = begin_chat ();
      g_autoptr (GString) result = g_string_new ("{'content':'");
      const char *request;

      g_string_append_len (result, "xxx", shift);
      for (int i = 0; i < 100000; i++)
        g_string_append (result, "😀");
      complete_call (add_call (pb_chat_begin_reply (chat, "m"), "x", "t", "{}"),
                     g_string_append (result, "'}")->str);

      request = write_request ((Setting){ chat });
      assert_contains (request, "😀\\n[The rest of this result was cut off");
      g_assert_cmpuint (strlen (request), <, 300000);
    }
}

static void
test_tools (void)
{
  g_autoptr (PbChat) chat = begin_chat ();
  PbToolSpec tool = { "s__t", parsed ("{'name':'t','description':'Does'}") };
  const char *request =
      write_request ((Setting){ chat, .request = { .tools = &tool, .n_tools = 1 } });

  assert_contains (request,
                   quoted ("'tools':[{'type':'function','function':{'name':'s__t','description':'"
                           "Does','parameters':{'type':'object','properties':{}}}}]"));
}

static void
test_settings (void)
{
  static const struct
  {
    PbServiceAccess service;
    const char *expected;
  } cases[] = {
    { { PB_API_CHAT_COMPLETIONS },
      "'temperature':0.5,'stop':['END'],'max_tokens':4000,'reasoning_effort':'low','stream_"
      "options'" },
    { { PB_API_CHAT_COMPLETIONS, "https://api.openai.com/v1" },
      "'max_completion_tokens':4000,'reasoning_effort':'low','prompt_cache_key':'chat'" },
    { { PB_API_CHAT_COMPLETIONS, "https://api.mistral.ai/v1" }, "'reasoning_effort':'low'}" },
    { { PB_API_CHAT_COMPLETIONS }, "'messages':[{'role':'system','content':'Be brief'}," },
    { { PB_API_CHAT_COMPLETIONS, .dialect = "llama.cpp" },
      "'chat_template_kwargs':{'enable_thinking':true}" },
    { { PB_API_MESSAGES }, "'max_tokens':4000,'system':'Be brief'" },
    { { PB_API_MESSAGES, .dialect = "anthropic" }, "{'effort':'low'},'stop_sequences':['END']}" },
    { { PB_API_RESPONSES }, "'store':false,'instructions':'Be brief'" },
    { { PB_API_RESPONSES },
      "'effort':'low'},'prompt_cache_key':'chat','temperature':0.5,'max_output_tokens':4000}" },
    { { PB_API_OLLAMA }, "'messages':[{'role':'system','content':'Be brief'}," },
    { { PB_API_OLLAMA }, "{'num_ctx':8192,'num_predict':4000,'temperature':0.5,'stop':['END']}" },
  };
  g_autoptr (PbChat) chat = begin_chat ();
  PbModelRequest request = { .instructions = "Be brief",
                             .sampling = { TRUE, 0.5, .max_tokens = 4000, .effort = PB_EFFORT_LOW },
                             .stop = (const char *[]){ "END", NULL },
                             .cache_key = "chat" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (write_request ((Setting){ chat, cases[i].service, request }),
                     quoted (cases[i].expected));
}

static void
test_known_quirks_need_no_refusal (void)
{
  static const char *const cases[][2] = {
    { "https://generativelanguage.googleapis.com/v1beta/openai",
      "'skip_thought_signature_validator'" },
    { "https://api.deepseek.com", "'reasoning_content':''" },
    { "https://api.mistral.ai/v1", "'a'},{'role':'assistant'" },
    { "https://openrouter.ai/api/v1", "'cache_control':{'type':'ephemeral'}" },
  };
  g_autoptr (PbChat) chat = begin_chat ();
  PbModelRequest request = { "anthropic/m" };

  complete_call (add_call (pb_chat_begin_reply (chat, "m"), "x", "t", ""), "{'content':'a'}");
  pb_chat_add_question (chat, "And?");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_contains (write_request ((Setting){ chat, { .url = cases[i][0] }, request }),
                       quoted (cases[i][1]));
      g_assert_null (
          strstr (write_request ((Setting){ chat, .request = request }), quoted (cases[i][1])));
    }
}

static void
test_schema_styles (void)
{
  static const char *const cases[][2] = {
    { "openai", "{'oneOf':[{'type':'null'},{'pattern':'x+','maxLength':9999,'minLength':1}]}" },
    { "llama.cpp",
      "{'minLength':1,'description':'{\\'pattern\\':\\'x+\\',\\'maxLength\\':9999}'}" },
    { "ollama", "{'anyOf':[{'type':'null'},{'description':'{" },
  };
  g_autoptr (PbChat) chat = begin_chat ();
  PbToolSpec tool = { "t", parsed ("{'inputSchema':{'properties':{'a':{'oneOf':[{'type':'null'},{'"
                                   "pattern':'x+','maxLength':9999,'minLength':1}]}}}}") };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (write_request ((Setting){
                         chat, { .dialect = cases[i][0] }, { .tools = &tool, .n_tools = 1 } }),
                     quoted (cases[i][1]));
}

static void
test_copy_leaves_out_the_summarized (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbModelRequest request = { .history = pb_chat_get_messages (chat),
                             .summary = "So far",
                             .n_summarized = 5 };
  g_autoptr (GString) bodies = g_string_new (NULL);
  PbModelRequest *copy;

  pb_chat_add_question (chat, "A");
  complete_call (add_call (pb_chat_begin_reply (chat, "m"), "x", "t", "{}"),
                 "{'artifacts':[{'content':'pin'}]}");
  pb_message_add_text (pb_chat_get_last (chat), PB_TEXT_BODY, "b");
  pb_chat_add_question (chat, "C");
  pb_chat_add_question (chat, "D");
  pb_message_add_text (pb_chat_begin_reply (chat, "m"), PB_TEXT_BODY, "e");
  pb_message_add_text (pb_chat_begin_reply (chat, "m"), PB_TEXT_BODY, "f");
  copy = pb_model_request_copy (&request, pb_chat_begin_reply (chat, "m"));

  for (guint i = 0; i < g_list_model_get_n_items (copy->history); i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (copy->history, i);
      g_autofree char *body = pb_message_dup_body (message);

      g_string_append (bodies, body);
    }
  g_assert_cmpstr (bodies->str, ==, "bDef");
  g_assert_cmpuint (copy->n_summarized, ==, 3);
  pb_model_request_free (copy);
}

static void
test_earlier_requests_give_way (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  g_autoptr (GBytes) body = g_bytes_new_take (g_strnfill (1500000, 'x'), 1500000);
  PbEndpoint endpoint = { .base_url = (char *) "http://localhost" };
  PbMessage *replies[6];

  for (gsize i = 0; i < G_N_ELEMENTS (replies); i++)
    {
      pb_chat_add_question (chat, "More");
      replies[i] = pb_chat_begin_reply (chat, "m");
      pb_sent_request_keep (replies[i], pb_chat_get_messages (chat), body, &endpoint);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (replies); i++)
    g_assert_cmpint (pb_sent_request_get (replies[i]) != NULL, ==, i >= 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/model-request/only-words-are-sent", test_only_words_are_sent);
  g_test_add_func ("/model-request/ids-are-made-unique", test_ids_are_made_unique);
  g_test_add_func ("/model-request/broken-calls-are-repaired", test_broken_calls_are_repaired);
  g_test_add_func ("/model-request/huge-result-is-cut-between-characters",
                   test_huge_result_is_cut_between_characters);
  g_test_add_func ("/model-request/sound-goes-only-to-a-model-that-hears",
                   test_sound_goes_only_to_a_model_that_hears);
  g_test_add_func ("/model-request/tools", test_tools);
  g_test_add_func ("/model-request/settings", test_settings);
  g_test_add_func ("/model-request/known-quirks-need-no-refusal",
                   test_known_quirks_need_no_refusal);
  g_test_add_func ("/model-request/schema-styles", test_schema_styles);
  g_test_add_func ("/model-request/copy-leaves-out-the-summarized",
                   test_copy_leaves_out_the_summarized);
  g_test_add_func ("/model-request/earlier-requests-give-way", test_earlier_requests_give_way);
  return g_test_run ();
}
