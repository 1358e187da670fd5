/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-json-outline.h"
#include "base/pb-json-string.h"
#include "base/pb-text.h"
#include "chat/pb-pieces.h"
#include "chat/pb-result-digest.h"
#include "fixtures.h"
#include "mcp/pb-intake.h"

#define WORDS "gr\\u00fc\\u00dfe \\\"q\\\" \\\\ 日本 \\ud83d\\ude42\\n"

/* Each # in @pattern, whose quotes are single, stands for a long run of WORDS. */
static GBytes *
expand (const char *pattern)
{
  GString *text = g_string_new (quoted (pattern));
  g_autoptr (GString) run = g_string_new (NULL);

  while (run->len < 4 * PB_DIGEST_BYTES)
    g_string_append (run, WORDS);
  g_string_replace (text, "#", run->str, 0);
  return g_string_free_to_bytes (text);
}

static PbJson
parse_bytes (GBytes *text)
{
  return pb_json_try_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static gsize
find_outlined (PbJson value)
{
  return pb_json_outline_find (value.text, value.text + value.length);
}

static void
assert_same_walk (PbJson a, PbJson b)
{
  PbJsonIter first = pb_json_iterate (a), second = pb_json_iterate (b);

  g_assert_cmpmem (a.text, a.length, b.text, b.length);
  g_assert_cmpuint (pb_json_count (a), ==, pb_json_count (b));
  while (pb_json_iter_next (&first, NULL, &a) && pb_json_iter_next (&second, NULL, &b))
    assert_same_walk (a, b);
}

static void
test_an_outline_changes_no_walk (void)
{
  const char *pattern = " {'a': ['#', 1, {'b':'#'} ], '#': 2, 'c': '#'}\n";
  g_autoptr (GBytes) plain = expand (pattern);
  g_autoptr (GBytes) text = expand (pattern);
  g_autoptr (GBytes) outlined = pb_json_outline (text);
  PbJson list = pb_json_get_member (parse_bytes (outlined), "a");
  g_autoptr (GBytes) slice = pb_json_slice (list, outlined);

  assert_same_walk (parse_bytes (plain), parse_bytes (outlined));
  g_assert_false (pb_json_parse (list.text, list.length - 1, NULL, NULL));
  g_assert_false (pb_json_parse (list.text, list.length + 1, NULL, NULL));

  g_clear_pointer (&outlined, g_bytes_unref);
  g_assert_cmpuint (find_outlined (list), ==, list.length);
  g_clear_pointer (&slice, g_bytes_unref);
  g_assert_cmpuint (find_outlined (list), ==, 0);
}

static void
test_broken_text_gets_no_outline (void)
{
  static const char *const patterns[] = { "['#']]", "['#'", "['#\xff']", "['#\\x']", "['#\t']" };

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (GBytes) text = expand (patterns[i]);
      g_autoptr (GBytes) outlined = pb_json_outline (text);

      g_assert_true (outlined == text);
      g_assert_null (parse_bytes (outlined).text);
    }
}

/* The checker takes a word at a time. */
static void
test_a_bad_byte_is_found_anywhere (void)
{
  g_autoptr (GString) good = g_string_new ("\"");

  while (good->len < 600)
    g_string_append (good, "plain words and é日🙂");
  g_string_append_c (good, '"');
  g_assert_true (pb_json_parse (good->str, good->len, NULL, NULL));

  for (gsize i = 1; i < good->len - 1; i++)
    for (const char *bad = "\x1f\"\xff"; *bad != '\0'; bad++)
      {
        g_autoptr (GString) text = g_string_new (good->str);

        text->str[i] = *bad;
        g_assert_false (pb_json_parse (text->str, text->len, NULL, NULL));
      }
}

static void
test_utf8_is_judged_as_glib_does (void)
{
  static const guint8 edges[] = { 0,    0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0,
                                  0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5 };
  const gsize n = G_N_ELEMENTS (edges);
  char text[48];

  for (gsize place = 0; place + 4 <= sizeof text; place++)
    for (gsize choice = 0; choice < n * n * n * 2; choice++)
      {
        const char *fault, *expected;

        memset (text, 'a', sizeof text);
        for (gsize i = 0, rest = choice; i < 4; i++, rest /= n)
          text[place + i] = (char) edges[i < 3 ? rest % n : rest + 1];
        g_assert_cmpint (pb_text_validate (text, sizeof text, &fault), ==,
                         g_utf8_validate_len (text, sizeof text, &expected));
        g_assert_true (fault == expected);
      }
}

static void
test_a_start_ends_between_characters (void)
{
  PbJson string = pb_json_try_parse ("\"" WORDS WORDS "\"", -1);
  g_autofree char *whole = pb_json_dup_string (string);

  for (gsize enough = 0; enough < string.length; enough++)
    {
      g_autoptr (GString) start = g_string_new (NULL);

      pb_json_string_append_start (string, enough, start);
      g_assert_cmpuint (start->len, >=, MIN (enough, strlen (whole)));
      g_assert_cmpuint (start->len, <, enough + 4);
      g_assert_true (g_str_has_prefix (whole, start->str));
      g_assert_true (g_utf8_validate (start->str, -1, NULL));
    }
}

static void
note_cb (GBytes *text, gpointer order)
{
  PbJson json = pb_json_view_bytes (text);

  if (json.length >= PB_JSON_LONG)
    g_assert_cmpuint (find_outlined (json), ==, json.length);
  g_string_append_c (order, text != NULL ? json.text[1] : '-');
}

static void
test_the_intake_keeps_the_order (void)
{
  static const char *const patterns[] = { "[1]", "[2,'#']", "[3]", NULL, "[4,'#']", "[5]" };
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  PbIntake *intake = pb_intake_new (owner);
  g_autoptr (GString) order = g_string_new (NULL);

  g_object_set_data_full (owner, "intake", intake, (GDestroyNotify) pb_intake_free);
  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (GBytes) text = patterns[i] != NULL ? expand (patterns[i]) : NULL;

      pb_intake_add (intake, text, note_cb, order);
    }
  g_assert_cmpstr (order->str, ==, "1");

  wait_for_finalize (owner);
  g_assert_cmpstr (order->str, ==, "123-45");
}

static PbToolCall *
call_with (const char *pattern)
{
  PbToolCall *call = pb_tool_call_new (&(PbCallRequest){ NULL, "fetch", NULL });
  g_autoptr (GBytes) result = expand (pattern);

  g_assert_nonnull (parse_bytes (result).text);
  pb_tool_call_finish (call, PB_CALL_COMPLETE, result, NULL, 1);
  return call;
}

static void
test_a_digest_has_the_start_of_the_words (void)
{
  static const char *const patterns[] = {
    "{'content':[{'type':'text','text':'First'},{'type':'text','text':'#'},{'text':'Last'}]}",
    "{'content':[{'type':'resource','resource':{'uri':'a:b','text':'#'}}]}",
    "{'structuredContent':{'custom_html':'<p>','words':'#'}}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (PbToolCall) call = call_with (patterns[i]);
      g_autoptr (GPtrArray) pieces = pb_pieces_for_call (call);
      g_autoptr (GString) start = pb_pieces_join (pieces);
      g_autoptr (GString) whole = pb_tool_call_dup_outcome (call);

      g_assert_cmpuint (start->len, >=, PB_DIGEST_BYTES);
      g_assert_cmpuint (start->len, <, PB_DIGEST_BYTES + 100);
      g_assert_true (g_str_has_prefix (whole->str, start->str));
      g_assert_true (g_utf8_validate (start->str, -1, NULL));
    }
}

static void
test_a_digest_keeps_what_follows_long_words (void)
{
  g_autoptr (PbToolCall) call =
      call_with ("{'content':[{'type':'text','text':'#'},"
                 "{'type':'image','mimeType':'image/png','data':'iVBORw0KGgoAAAA='}],"
                 "'custom_html':'<p>'}");
  g_autoptr (GPtrArray) pieces = pb_pieces_for_call (call);

  g_assert_cmpuint (pb_tool_call_get_n_artifacts (call), ==, 2);
  g_assert_cmpuint (pieces->len, ==, 2);
  g_assert_cmpstr (((PbPiece *) pieces->pdata[1])->mime_type, ==, "image/png");
}

static void
test_json_may_follow_escaped_space (void)
{
  g_assert_true (pb_json_string_may_hold_json (parsed ("' \\n\\u0020\\u007b}'")));
  g_assert_true (pb_json_string_may_hold_json (parsed ("'\\'a\\''")));
  g_assert_false (pb_json_string_may_hold_json (parsed ("' a {}'")));
  g_assert_false (pb_json_string_may_hold_json (parsed ("' '")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/long-message/outline/walk", test_an_outline_changes_no_walk);
  g_test_add_func ("/long-message/outline/broken", test_broken_text_gets_no_outline);
  g_test_add_func ("/long-message/bad-byte", test_a_bad_byte_is_found_anywhere);
  g_test_add_func ("/long-message/utf8", test_utf8_is_judged_as_glib_does);
  g_test_add_func ("/long-message/string/start", test_a_start_ends_between_characters);
  g_test_add_func ("/long-message/string/json", test_json_may_follow_escaped_space);
  g_test_add_func ("/long-message/intake/order", test_the_intake_keeps_the_order);
  g_test_add_func ("/long-message/digest/words", test_a_digest_has_the_start_of_the_words);
  g_test_add_func ("/long-message/digest/media", test_a_digest_keeps_what_follows_long_words);
  return g_test_run ();
}
