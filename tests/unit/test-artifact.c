/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-json-writer.h"
#include "base/pb-limits.h"
#include "chat/pb-artifact-list.h"
#include "chat/pb-bibliography.h"
#include "chat/pb-context.h"
#include "chat/pb-tool-result.h"
#include "fixtures.h"

#define ITEMS(items) "{'artifacts':[" items "]}"
#define BLOCKS(blocks) "{'content':[" blocks "]}"

static const char *const kind_names[] = { "html",         "app",      "template", "graph",
                                          "image",        "markdown", "json",     "csv",
                                          "bibliography", "text",     "file" };

static PbToolCall *
add_result (PbChat *chat, const char *result)
{
  PbToolCall *call = add_call (pb_chat_begin_reply (chat, "m"), NULL, "tool", "{}");

  complete_call (call, result);
  return call;
}

/* A result with @value as its text, as its structured content, or as both. */
static const char *
wrap (const char *value, gboolean is_text, gboolean is_structured)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  g_autofree char *result = NULL;

  pb_json_writer_add_json (writer, "structuredContent",
                           is_structured ? parsed (value) : PB_JSON_NONE);
  if (is_text)
    {
      pb_json_writer_begin_array (writer, "content");
      pb_json_writer_begin_object (writer, NULL);
      pb_json_writer_add_string (writer, "type", "text");
      pb_json_writer_add_string (writer, "text", quoted (value));
    }
  result = pb_json_writer_finish (writer);
  return quoted (result);
}

/* @expected has a line for each artifact: its kind, its file name and its content. */
static void
assert_found (const char *result, const char *expected)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbToolCall *call = add_result (chat, result);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < pb_tool_call_get_n_artifacts (call); i++)
    {
      g_autoptr (PbArtifact) artifact = pb_artifact_new (call, i);
      g_autofree char *name = pb_artifact_dup_file_name (artifact);
      g_autofree char *text = pb_artifact_dup_text (artifact);

      g_string_append_printf (found, "%s%s %s %s", i > 0 ? "\n" : "",
                              kind_names[pb_artifact_get_kind (artifact)], name, text);
    }
  g_assert_cmpstr (found->str, ==, quoted (expected));
}

static void
assert_found_everywhere (const char *value, const char *expected)
{
  assert_found (value, expected);
  assert_found (wrap (value, TRUE, FALSE), expected);
  assert_found (wrap (value, FALSE, TRUE), expected);
  assert_found (wrap (value, TRUE, TRUE), expected);
}

static void
test_typed (void)
{
  assert_found_everywhere (ITEMS ("{'type':'markdown','title':'A','content':'# "
                                  "a'},{'type':'json','title':'A','content':{'n':1.50}},{'type':'"
                                  "json','title':'A','content':'[2]'}"),
                           "markdown A.md # a\njson A.json {'n':1.50}\njson A.json [2]");
  assert_found_everywhere (ITEMS ("{'type':'application/vnd.plugboard.table','content':{}}"),
                           "template tool.json {}");
  assert_found_everywhere (ITEMS ("{'type':'image/png','content':'data:image/png;base64,QUJD'}"),
                           "image Image.png ABC");
}

static void
test_files (void)
{
  assert_found_everywhere (ITEMS ("{'name':'a.csv','mime':'Text/CSV; charset=utf-8','b64':'YSxi'}"),
                           "csv a.csv a,b");
  assert_found_everywhere (ITEMS ("{'name':'p','mime':'text/html','b64':'PH\\nA-'},{'name':'../../"
                                  ".x/y','b64':'QQ'},{'name':'..','b64':''}"),
                           "html p.html <p>\nfile x-y A\nfile artifact ");
}

static void
test_unknown_kinds_are_kept (void)
{
  assert_found (
      ITEMS (
          "{'type':'x/y','content':'words'},{'type':'x/y','content':[1]},{'type':'x/y','url':'u'}"),
      "text tool words\njson tool.json [1]\njson tool.json {'type':'x/y','url':'u'}");
}

static void
test_bare_shapes (void)
{
  assert_found_everywhere ("{'entities':[{'name':'a'}],'relations':[]}",
                           "graph Knowledge Graph.json {'entities':[{'name':'a'}],'relations':[]}");
  assert_found_everywhere ("{'bibliography':[{'title':'T'}]}",
                           "bibliography Bibliography.json [{'title':'T'}]");
  assert_found_everywhere ("{'entities':[],'relations':[],'nodes':[{'id':1}],'bibliography':'none',"
                           "'artifacts':[{'name':'build.zip'},7]}",
                           "");
}

static void
test_blocks (void)
{
  assert_found (BLOCKS ("{'type':'text','text':'a'},{'type':'image','data':'QQ==','mimeType':'"
                        "image/png'},{'type':'audio','data':'Qg==','mimeType':'audio/"
                        "wav'},{'type':'resource_link','uri':'x:1'}"),
                "image Image.png A\nfile tool.wav B");
  assert_found (BLOCKS ("{'type':'resource','resource':{'uri':'file:///a%20b.md','mimeType':'text/"
                        "markdown','text':'m'}},{'type':'resource','resource':{'uri':'x://y/"
                        "z.bin','blob':'Qw=='}}"),
                "markdown a b.md m\nfile z.bin C");
}

static void
assert_model_reads (const char *value, const char *expected)
{
  for (int is_text = 0; is_text < 2; is_text++)
    {
      g_autoptr (GString) text = pb_tool_result_dup_text (parsed (wrap (value, is_text, !is_text)));

      g_assert_cmpstr (text->str, ==, quoted (expected));
    }
}

static void
test_base64_is_kept_from_the_model (void)
{
  const char *other_json = "{ 'artifacts': [ 1 ], 'b64': 'QQ==' }";
  g_autoptr (GString) untouched = pb_tool_result_dup_text (parsed (wrap (other_json, TRUE, FALSE)));

  assert_model_reads (ITEMS ("{'name':'a','b64':'QQ=='},{'type':'image/"
                             "png','content':'QQ=='},{'type':'text','content':'t'}"),
                      ITEMS ("{'name':'a'},{'type':'image/png'},{'type':'text','content':'t'}"));
  assert_model_reads ("{'result':{'result':{'result':" ITEMS ("{'b64':'QQ=='}") "}}}",
                      "{'result':{'result':{'result':" ITEMS ("{}") "}}}");
  g_assert_cmpstr (untouched->str, ==, quoted (other_json));
}

static void
test_bibliographies_merge (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  g_autoptr (GPtrArray) artifacts = NULL;
  g_autofree char *merged = NULL;

  add_result (chat, "{'bibliography':[{'title':'A','pmid':1},{'title':'B','doi':'10.1/"
                    "B'},{'title':'C d','year':2020,'pmid':'N/A'},{'title':'Reply','pmid':5}]}");
  add_result (
      chat,
      ITEMS ("{'type':'application/"
             "vnd.bibliography','content':[{'pmid':'1','authors':['X',{'name':'Y'}]},{'doi':'https:"
             "//doi.org/10.1/b'},{'title':'c, D.','year':'2020'},{'title':'Reply','pmid':6},{}]}"));

  merged = pb_bibliography_dup_json (pb_chat_get_messages (chat));
  g_assert_cmpstr (
      merged, ==,
      quoted ("[{'title':'A','authors':'X, Y','pmid':'1'},{'title':'B','doi':'10.1/B'},{'title':'C "
              "d','year':'2020'},{'title':'Reply','pmid':'5'},{'title':'Reply','pmid':'6'}]"));
  artifacts = pb_artifact_collect (pb_chat_get_messages (chat));
  g_assert_cmpuint (artifacts->len, ==, 1);
}

static void
test_a_doi_stays_inside_its_link (void)
{
  char doi[] = "10.1/a#b?c\"<";
  g_autofree char *link = pb_reference_dup_doi_link (&(PbReference){ .doi = doi });

  g_assert_cmpstr (link, ==, "https://doi.org/10.1/a%23b%3Fc%22%3C");
}

static void
assert_context (PbChat *chat, const char *part, guint n_images)
{
  g_autoptr (PbContext) context = pb_context_new (pb_chat_get_messages (chat));

  if (part == NULL)
    g_assert_null (context->text);
  else
    assert_contains (context->text, quoted (part));
  g_assert_cmpuint (context->images->len, ==, n_images);
}

static void
test_pins (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbToolCall *call = add_result (
      chat,
      ITEMS ("{'type':'json','content':'{ }'},{'mime':'image/png','b64':'QUJD'},{'b64':'QQ=='}"));

  assert_context (chat, NULL, 0);
  pb_tool_call_set_mark (call, 0, PB_MARK_PINNED, TRUE);
  assert_context (chat, "'type':'application/json','content':{}}\n", 0);
  pb_tool_call_set_mark (call, 1, PB_MARK_PINNED, TRUE);
  assert_context (chat, "'bytes':3,'note':'The image is attached.'", 1);
  pb_tool_call_set_mark (call, 2, PB_MARK_PINNED, TRUE);
  assert_context (chat, "'bytes':1,'note':'Its content cannot be sent.'", 1);
}

static guint
count_artifacts (PbChat *chat)
{
  g_autoptr (GPtrArray) artifacts = pb_artifact_collect (pb_chat_get_messages (chat));

  return artifacts->len;
}

static void
test_late_results_and_branches (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbMessage *reply;
  PbToolCall *call;

  pb_chat_add_question (chat, "One");
  reply = pb_chat_begin_reply (chat, "m");
  call = add_call (reply, NULL, "tool", "{}");
  pb_message_set_state (reply, PB_MESSAGE_COMPLETE, NULL);
  pb_chat_add_question (chat, "Two");
  g_assert_cmpuint (count_artifacts (chat), ==, 0);
  complete_call (call, ITEMS ("{'content':'late'}"));
  g_assert_cmpuint (count_artifacts (chat), ==, 1);
  g_assert_cmpuint (count_artifacts (chat), ==, 1);

  pb_chat_step_back_to (chat, 0);
  add_result (chat, ITEMS ("{'content':'a'},{'content':'b'}"));
  pb_chat_add_question (chat, "Three");
  pb_chat_add_question (chat, "Four");
  g_assert_cmpuint (count_artifacts (chat), ==, 2);
}

static void
test_a_long_pin_is_cut (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  g_autofree char *text = g_strnfill (PB_LIMIT_PINNED_CHARS + 1, 'x');
  g_autofree char *result = g_strdup_printf (ITEMS ("{'content':'%s'}"), text);

  pb_tool_call_set_mark (add_result (chat, result), 0, PB_MARK_PINNED, TRUE);
  assert_context (chat, "x…','note':'The rest was cut off", 0);
}

static void
test_model_context_is_a_pin (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbToolCall *call = add_call (pb_chat_begin_reply (chat, "m"), NULL, "map", "{}");
  g_autoptr (PbArtifact) app = NULL;

  pb_tool_call_set_app_uri (call, "ui://map");
  app = pb_artifact_new (call, 0);
  pb_tool_call_set_model_context (call, "Oslo");
  assert_context (chat, "'type':'app','content':'Oslo'", 0);
  pb_artifact_set_mark (app, PB_MARK_PINNED, FALSE);
  assert_context (chat, NULL, 0);
}

static void
keep_call (PbToolCall **slot, PbToolCall *call)
{
  g_assert_null (*slot);
  *slot = call;
}

static void
test_only_new_artifacts_arrive (void)
{
  g_autoptr (PbChat) chat = pb_chat_new ();
  PbToolCall *old = add_result (chat, "{'custom_html':'<p>'}");
  g_autoptr (PbArtifactList) list = pb_artifact_list_new (chat);
  PbToolCall *arrived = NULL;
  g_autoptr (PbArtifact) chosen = NULL;

  g_signal_connect_swapped (list, "arrived", G_CALLBACK (keep_call), &arrived);
  pb_tool_call_set_mark (old, 0, PB_MARK_PINNED, TRUE);
  add_result (
      chat,
      ITEMS ("{'content':'text'},{'type':'csv','content':'a'},{'type':'html','content':'b'}"));
  wait_until (arrived != NULL);

  chosen = pb_artifact_choose_to_show (arrived);
  g_assert_cmpint (pb_artifact_list_find (list, chosen), ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/artifact/typed", test_typed);
  g_test_add_func ("/artifact/files", test_files);
  g_test_add_func ("/artifact/unknown-kinds-are-kept", test_unknown_kinds_are_kept);
  g_test_add_func ("/artifact/bare-shapes", test_bare_shapes);
  g_test_add_func ("/artifact/blocks", test_blocks);
  g_test_add_func ("/artifact/base64-is-kept-from-the-model", test_base64_is_kept_from_the_model);
  g_test_add_func ("/artifact/bibliographies-merge", test_bibliographies_merge);
  g_test_add_func ("/artifact/a-doi-stays-inside-its-link", test_a_doi_stays_inside_its_link);
  g_test_add_func ("/artifact/pins", test_pins);
  g_test_add_func ("/artifact/late-results-and-branches", test_late_results_and_branches);
  g_test_add_func ("/artifact/a-long-pin-is-cut", test_a_long_pin_is_cut);
  g_test_add_func ("/artifact/model-context-is-a-pin", test_model_context_is_a_pin);
  g_test_add_func ("/artifact/only-new-artifacts-arrive", test_only_new_artifacts_arrive);
  return g_test_run ();
}
