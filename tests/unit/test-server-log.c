/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-limits.h"
#include "servers/pb-server-log.h"

static void
append (PbServerLog *log, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  pb_server_log_append (log, bytes);
}

static void
assert_tail (PbServerLog *log, const char *expected)
{
  g_autofree char *tail = pb_server_log_dup_tail (log);

  g_assert_cmpstr (tail, ==, expected);
}

static void
test_plain_text (void)
{
  g_autoptr (PbServerLog) log = pb_server_log_new ();

  append (log, "\033[1;31mred\033[0m\a\t\xff\xc3");
  append (log, "\xa9\r\n");
  assert_tail (log, "red\t\uFFFDé");
}

static void
test_tail (void)
{
  g_autoptr (PbServerLog) log = pb_server_log_new ();

  append (log, "The run before");
  pb_server_log_note (log, "Starting");
  assert_tail (log, "");

  append (log, "1\n2\n3\n4\n5\n6\n7\n8\n\nError: no\n    at main (a.js:1)\n");
  assert_tail (log, "2\n3\n4\n5\n6\n7\n8\nError: no");
}

static void
test_secret_in_pieces (void)
{
  const char *output = "a s3cr3t-key b";

  for (gsize cut = 0; cut <= strlen (output); cut++)
    {
      g_autoptr (PbServerLog) log = pb_server_log_new ();
      g_autofree char *start = g_strndup (output, cut);

      pb_server_log_hide (log, "s3cr3t-key");
      pb_server_log_hide (log, "a");
      append (log, start);
      append (log, output + cut);
      assert_tail (log, "a ********** b");
    }
}

static void
test_edge_of_limit (void)
{
  g_autoptr (PbServerLog) log = pb_server_log_new ();
  g_autofree char *full = g_strnfill (PB_LIMIT_SERVER_LOG, 'x');
  g_autofree char *at_limit = NULL;
  g_autofree char *past_limit = NULL;

  full[0] = 'a';
  append (log, full);
  at_limit = pb_server_log_dup_text (log, G_MAXSIZE);
  append (log, "z");
  past_limit = pb_server_log_dup_text (log, G_MAXSIZE);

  g_assert_true (g_str_equal (at_limit, full));
  g_assert_true (g_str_has_prefix (past_limit, full + 1));
  g_assert_cmpstr (past_limit + strlen (full + 1), ==, "z");
}

static void
test_limit (void)
{
  g_autoptr (PbServerLog) log = pb_server_log_new ();
  g_autofree char *flood = g_strnfill (100000, 'x');
  g_autofree char *text = NULL;
  g_autofree char *tail = NULL;

  for (int i = 0; i < 40; i++)
    append (log, flood);
  append (log, "the end");
  text = pb_server_log_dup_text (log, G_MAXSIZE);
  tail = pb_server_log_dup_tail (log);

  g_assert_cmpuint (strlen (text), ==, PB_LIMIT_SERVER_LOG);
  g_assert_true (g_str_has_suffix (text, "xthe end"));
  g_assert_true (g_pattern_match_simple ("…x*xthe end", tail));
  g_assert_cmpuint (strlen (tail), <, 400);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/server-log/plain-text", test_plain_text);
  g_test_add_func ("/server-log/tail", test_tail);
  g_test_add_func ("/server-log/secret-in-pieces", test_secret_in_pieces);
  g_test_add_func ("/server-log/edge-of-limit", test_edge_of_limit);
  g_test_add_func ("/server-log/limit", test_limit);
  return g_test_run ();
}
