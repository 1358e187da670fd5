/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-limits.h"
#include "server-summary.h"
#include "servers/pb-server-list-edit.h"

#define NEW_ENTRY "{`command`:`n`}"

/* Takes @result. */
static void
assert_text (GBytes *result, const char *expected)
{
  g_autoptr (GBytes) bytes = result;
  g_autofree char *text = NULL;

  g_assert_nonnull (bytes);
  text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  assert_requoted (text, expected);
}

static GBytes *
set (const char *text, const char *old_id, const char *id, const char *entry, GError **error)
{
  g_autoptr (GBytes) bytes = requote_bytes (text);
  g_autofree char *requoted = requote (entry);

  return pb_server_list_set_entry (bytes, old_id, id, requoted, error);
}

static void
assert_adds (const char *text, const char *expected)
{
  assert_text (set (text, NULL, "n", NEW_ENTRY, NULL), expected);
}

static void
assert_removes (const char *text, const char *expected)
{
  g_autoptr (GBytes) bytes = requote_bytes (text);

  assert_text (pb_server_list_remove_entry (bytes, "a", NULL), expected);
}

static void
assert_switches (const char *text, gboolean disabled, const char *expected)
{
  g_autoptr (GBytes) bytes = requote_bytes (text);

  assert_text (pb_server_list_set_disabled (bytes, "a", disabled, NULL), expected);
}

static void
assert_refused (const char *text, const char *old_id, const char *id, const char *entry, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (set (text, old_id, id, entry, &error));
  g_assert_error (error, G_IO_ERROR, code);
}

static void
test_starts_a_list (void)
{
#define NEW_MAP "  `mcpServers`: {\n    `n`: {\n      `command`: `n`\n    }\n  }\n}"
  assert_adds ("", "{\n" NEW_MAP "\n");
  assert_adds ("// mine", "// mine\n{\n" NEW_MAP "\n");
  assert_adds ("{\n  `mcpServers`: null\n}", "{\n" NEW_MAP);
  assert_adds ("{\n  `mcp`: {`excluded`: [`n`]}\n}", "{\n  `mcp`: {`excluded`: []},\n" NEW_MAP);
}

static void
test_adds_in_the_style_of_the_text (void)
{
  assert_adds ("{\r\n\t`servers`: {\r\n\t\t`a`: {`x`: 1e400} // mine\r\n\t}\r\n}",
               "{\r\n\t`servers`: {\r\n\t\t`a`: {`x`: 1e400}, // mine\r\n"
               "\t\t`n`: {\r\n\t\t\t`command`: `n`\r\n\t\t}\r\n\t}\r\n}");
  assert_adds ("{\n `mcp`: {}\n}", "{\n `mcp`: {\n  `n`: {\n   `command`: `n`\n  }\n }\n}");
  assert_adds ("{`a`: {`command`: `a`},}",
               "{`a`: {`command`: `a`},\n  `n`: {\n    `command`: `n`\n  }\n}");
  assert_adds ("`a`: {`command`: `a`}", "`a`: {`command`: `a`},\n`n`: {\n  `command`: `n`\n}");
  assert_adds ("Say:\n~~~\n`a`: {`command`: `a`},\n~~~",
               "Say:\n~~~\n`a`: {`command`: `a`},\n`n`: {\n  `command`: `n`\n}\n~~~");
}

static void
test_replaces_only_what_differs (void)
{
  assert_text (set ("{`servers`: {\n  `a`: {\n    // why\n    `command`: `old`,\n"
                    "    `args`: [1.50, /* `-w` */],\n    `env`: {`A`: `1`, `B`: `2`},\n"
                    "    `cwd`: `/`\n  },\n  `z`: {}\n}}",
                    "a", "b \"c\"", "{`args`:[1.50],`command`:`new`,`env`:{`B`:`2`},`timeout`:5}",
                    NULL),
               "{`servers`: {\n  `b \\`c\\``: {\n    // why\n    `command`: `new`,\n"
               "    `args`: [1.50, /* `-w` */],\n    `env`: { `B`: `2`},\n"
               "    `timeout`: 5\n  },\n  `z`: {}\n}}");
}

static void
test_renames_everywhere (void)
{
  assert_text (set ("{`mcp`: {`allowed`: [`a`]}, `mcpServers`: {`a`: {`x`: 1}, `a`: {`x`: 2}}}",
                    "a", "b", "{`x`:3}", NULL),
               "{`mcp`: {`allowed`: [`b`]}, `mcpServers`: {`b`: {`x`: 1}, `b`: {`x`: 3}}}");
  assert_text (set ("{`projects`: {`/p`: {`mcpServers`: {`a`: {}}, `disabledMcpServers`: [`a`]}}}",
                    "a", "b", "{}", NULL),
               "{`projects`: {`/p`: {`mcpServers`: {`b`: {}}, `disabledMcpServers`: [`b`]}}}");
}

static void
test_removes (void)
{
  assert_removes ("{`servers`: {\n  `a`: {\n  },\n  `b`: {}\n}}", "{`servers`: {\n  `b`: {}\n}}");
  assert_removes ("{`servers`: {\r\n  `b`: {}, // b\r\n  `a`: {}\r\n}}",
                  "{`servers`: {\r\n  `b`: {} // b\r\n}}");
  assert_removes ("{`servers`: {`b`: {}, // b\n`a`: {}}}", "{`servers`: {`b`: {} // b\n}}");
  assert_removes ("{`servers`: {`b`: {}, `a`: {} /* , */ ,}}", "{`servers`: {`b`: {}, /* , */ }}");
  assert_removes ("{`servers`: {`a`: {}, `a`: {}}, `projects`: {`/p`: {`mcpServers`: {`a`: {}}}}}",
                  "{`servers`: {}, `projects`: {`/p`: {`mcpServers`: {}}}}");
  assert_removes ("~~~\n`a`: {`command`: `a`},\n~~~", "~~~\n{}\n~~~");
}

static void
test_turns_off (void)
{
  assert_switches ("{`a`: { `command`: `a` }}", TRUE,
                   "{`a`: { `command`: `a`, `disabled`: true }}");
  assert_switches ("{`a`: {`disabled`: false, `url`: `u`}}", TRUE,
                   "{`a`: {`disabled`: true, `url`: `u`}}");
  assert_switches ("{`a`: {`enabled`: true, `url`: `u`}}", TRUE,
                   "{`a`: {`enabled`: false, `url`: `u`}}");
  assert_switches ("{`servers`: {}}", TRUE,
                   "{`servers`: {\n  `a`: {\n    `disabled`: true\n  }\n}}");
}

static void
test_turns_on (void)
{
  assert_switches ("{`a`: {`url`: `u`, `disabled`: `yes`, `enabled`: 0, `sandboxEnabled`: true}}",
                   FALSE, "{`a`: {`url`: `u`, `enabled`: true, `sandboxEnabled`: false}}");
  assert_switches ("{`mcp`: {`excluded`: [`b`, `a`], `allowed`: [`c`]}, `servers`: {`a`: {}}}",
                   FALSE,
                   "{`mcp`: {`excluded`: [`b`], `allowed`: [`c`, `a`]}, `servers`: {`a`: {}}}");
  assert_switches ("{`projects`: {`/p`: {`mcpServers`: {`a`: {}}, `disabledMcpServers`: [`a`]}}}",
                   FALSE,
                   "{`projects`: {`/p`: {`mcpServers`: {`a`: {}}, `disabledMcpServers`: []}}}");
  assert_switches ("{`servers`: {`a`: {`disabled`: true}}}", FALSE, "{`servers`: {}}");
  assert_switches ("{`a`: {`url`: `u`, `disabled`: true}, `a`: {`disabled`: true}}", FALSE,
                   "{`a`: {`url`: `u`}}");
  assert_switches ("{}", FALSE, "{}");
}

static void
test_keeps_the_encoding (void)
{
  static const char *const charsets[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };

  for (gsize i = 0; i < G_N_ELEMENTS (charsets); i++)
    {
      g_autoptr (GBytes) before = encode_with_mark ("{`servers`: {`🌊`: {}}}", charsets[i]);
      g_autoptr (GBytes) expected = encode_with_mark ("{`servers`: {`søk`: {}}}", charsets[i]);
      g_autoptr (GBytes) after = pb_server_list_set_entry (before, "🌊", "søk", "{}", NULL);

      g_assert_true (g_bytes_equal (after, expected));
    }
}

static void
test_refusals (void)
{
  static const char list[] = "{`servers`: {`a`: {}, `b`: {}, `note`: `keep`}}";
  g_autofree char *spaces = g_strnfill (PB_LIMIT_SETTINGS_FILE - 2, ' ');
  g_autofree char *full = g_strconcat (spaces, "{}", NULL);

  assert_refused (list, NULL, "a", NEW_ENTRY, G_IO_ERROR_EXISTS);
  assert_refused (list, "a", "b", NEW_ENTRY, G_IO_ERROR_EXISTS);
  assert_refused (list, NULL, "note", NEW_ENTRY, G_IO_ERROR_EXISTS);
  assert_refused (list, "c", "c", NEW_ENTRY, G_IO_ERROR_NOT_FOUND);
  assert_refused (list, NULL, " ", NEW_ENTRY, G_IO_ERROR_INVALID_ARGUMENT);
  assert_refused (list, NULL, "n", "[]", G_IO_ERROR_INVALID_ARGUMENT);
  assert_refused ("{`servers`: {", NULL, "n", NEW_ENTRY, G_IO_ERROR_INVALID_DATA);
  assert_refused ("{`command`: `a`}", NULL, "n", NEW_ENTRY, G_IO_ERROR_INVALID_DATA);
  assert_refused ("{`a`: {`command`: `a`}}", NULL, "transport", NEW_ENTRY, G_IO_ERROR_INVALID_DATA);
  assert_refused (full, NULL, "n", NEW_ENTRY, G_IO_ERROR_MESSAGE_TOO_LARGE);
}

static void
test_starts_no_other_server (void)
{
  static const char *const cases[][2] = {
    { "{`a`:{`command`:`x`},`mcp`:{`excluded`:[`a`]}}", "mcp" },
    { "{`a`:{`command`:`x`},`mcp`:{`a`:{`command`:`y`},`excluded`:[`a`]}}", "a" },
    { "{`b`:{`command`:`x`},`mcp`:{`a`:{`command`:`y`},`excluded`:[`a`]}}", "a" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bytes = requote_bytes (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (pb_server_list_remove_entry (bytes, cases[i][1], &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/server-list-edit/starts-a-list", test_starts_a_list);
  g_test_add_func ("/server-list-edit/adds-in-the-style-of-the-text",
                   test_adds_in_the_style_of_the_text);
  g_test_add_func ("/server-list-edit/replaces-only-what-differs", test_replaces_only_what_differs);
  g_test_add_func ("/server-list-edit/renames-everywhere", test_renames_everywhere);
  g_test_add_func ("/server-list-edit/removes", test_removes);
  g_test_add_func ("/server-list-edit/turns-off", test_turns_off);
  g_test_add_func ("/server-list-edit/turns-on", test_turns_on);
  g_test_add_func ("/server-list-edit/keeps-the-encoding", test_keeps_the_encoding);
  g_test_add_func ("/server-list-edit/starts-no-other-server", test_starts_no_other_server);
  g_test_add_func ("/server-list-edit/refusals", test_refusals);
  return g_test_run ();
}
