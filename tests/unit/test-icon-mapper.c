/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-icon-mapper.h"

#include <gio/gio.h>
#include <string.h>

typedef struct
{
  const char *name;
  const char *icon;
} Case;

static void
check_cases (const char *(*match) (const char *), const Case *cases, gsize n_cases)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_test_message ("Case %" G_GSIZE_FORMAT, i);
      g_assert_cmpstr (match (cases[i].name), ==, cases[i].icon);
    }
}

static void
test_known_servers (void)
{
  static const char *const ids[] = {
    "ahrefs",      "asana",    "astro-docs", "atlassian",  "canva",  "coingecko", "context7",
    "deepwiki",    "fetch",    "figma",      "filesystem", "git",    "github",    "globalping",
    "huggingface", "linear",   "memory",     "netlify",    "notion", "paypal",    "sentry",
    "stripe",      "supabase", "time",       "ui_demo",    "vercel", "webflow",   "wix"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    g_assert_cmpstr (pb_icon_mapper_get_id (ids[i], "search"), ==, ids[i]);
}

static void
test_spellings (void)
{
  static const Case cases[] = {
    { "Notion", "notion" },
    { "NOTION", "notion" },
    { "notionApi", "notion" },
    { "MCPNotion", "notion" },
    { "notion笔记", "notion" },
    { "\xffnotion", "notion" },
    { "GitHub", "github" },
    { "github-mcp-server", "github" },
    { "github2", "github" },
    { "Hugging Face", "huggingface" },
    { "hugging_face", "huggingface" },
    { "hf-mcp-server", "huggingface" },
    { "Astro docs", "astro-docs" },
    { "Context 7", "context7" },
    { "PayPal", "paypal" },
    { "work jira", "atlassian" },
    { "mcp-server-git", "git" },
    { "@modelcontextprotocol/server-filesystem", "filesystem" },
    { "File System", "filesystem" },
    { "UI Demo", "ui_demo" },
  };

  check_cases (pb_icon_mapper_match_server, cases, G_N_ELEMENTS (cases));
}

static void
test_whole_words_only (void)
{
  static const Case cases[] = {
    { "nonlinear-solver", NULL }, { "NonLinearSolver", NULL },
    { "canvas-lms", NULL },       { "gitlab", NULL },
    { "GitLab", NULL },           { "digital", NULL },
    { "runtime", NULL },          { "timetable", NULL },
    { "context70", NULL },        { "wixé", NULL },
  };

  check_cases (pb_icon_mapper_match_server, cases, G_N_ELEMENTS (cases));
}

static void
test_several_known_words (void)
{
  static const Case cases[] = {
    { "github-memory", "github" },    { "memory-github", "github" },
    { "linear-to-notion", "linear" }, { "gitlab-sentry", "sentry" },
    { "mcp-server-time", "time" },    { "@modelcontextprotocol/server-memory", "memory" },
    { "memory-work", "memory" },      { "web-fetch", "fetch" },
    { "real-time-weather", NULL },    { "in-memory-cache", NULL },
  };

  check_cases (pb_icon_mapper_match_server, cases, G_N_ELEMENTS (cases));
}

static void
test_tool_names (void)
{
  static const Case cases[] = {
    { "notion-search", "notion" },
    { "figmaGetFile", "figma" },
    { "github.list_issues", "github" },
    { "git_status", "github" },
    { "linear_create_issue", "linear" },
    { "Supabase query", "supabase" },
    { "linearize", NULL },
    { "notional_value", NULL },
    { "GitLab_merge", NULL },
    { "solve_linear", NULL },
    { "fetch_weather", NULL },
    { "", NULL },
    { NULL, NULL },
  };

  check_cases (pb_icon_mapper_match_tool, cases, G_N_ELEMENTS (cases));
  g_assert_cmpstr (pb_icon_mapper_get_id ("gateway", "linear_create_issue"), ==, "linear");
}

static void
test_no_server_id (void)
{
  g_assert_null (pb_icon_mapper_match_server (NULL));
  g_assert_cmpstr (pb_icon_mapper_get_id (NULL, "notion_search"), ==, "notion");
  g_assert_cmpstr (pb_icon_mapper_get_id (NULL, NULL), ==, "mcp");
}

static void
test_tools_of_one_server (void)
{
  g_assert_cmpstr (pb_icon_mapper_get_id ("sentry", "list_errors"), ==, "sentry");
  g_assert_cmpstr (pb_icon_mapper_get_id ("sentry", "github_link"), ==, "sentry");
  g_assert_cmpstr (pb_icon_mapper_get_id ("sentry", NULL), ==, "sentry");
}

/* A match on "mcp" would hide the icon that the server supplies. */
static void
test_unknown_server (void)
{
  static const Case cases[] = {
    { "weather", NULL }, { "mcp", NULL }, { "weather-mcp", NULL }, { "", NULL }, { "--", NULL }
  };

  check_cases (pb_icon_mapper_match_server, cases, G_N_ELEMENTS (cases));
  g_assert_cmpstr (pb_icon_mapper_get_id ("weather", "forecast"), ==, "mcp");
  g_assert_null (pb_icon_mapper_get_resource_path ("weather"));
  g_assert_null (pb_icon_mapper_get_resource_path (NULL));
}

static void
test_png_icon (void)
{
  const char *path = pb_icon_mapper_get_resource_path (pb_icon_mapper_get_id ("Context7", NULL));
  g_autoptr (GBytes) image = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  g_assert_true (g_str_has_suffix (path, "/context7.png"));
  g_assert_cmpmem (g_bytes_get_data (image, NULL), 4, "\x89PNG", 4);
}

static void
check_file_is_bundled (const char *folder, const char *name)
{
  g_autofree char *id = g_strndup (name, strcspn (name, "."));
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GBytes) source = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autoptr (GBytes) bundled = g_resources_lookup_data (pb_icon_mapper_get_resource_path (id),
                                                        G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  g_assert_cmpmem (g_bytes_get_data (bundled, NULL), 4, "\x89PNG", 4);
  if (g_str_has_suffix (name, ".png"))
    g_assert_true (g_bytes_equal (source, bundled));
}

static void
test_every_file_is_bundled (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "..", "..", "icons", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint n_files = 0;

  for (const char *name = g_dir_read_name (dir); name != NULL;
       name = g_dir_read_name (dir), n_files++)
    check_file_is_bundled (folder, name);
  g_assert_cmpuint (n_files, ==, g_strv_length ((GStrv) pb_icon_mapper_get_ids ()));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/icon-mapper/known-servers", test_known_servers);
  g_test_add_func ("/icon-mapper/spellings", test_spellings);
  g_test_add_func ("/icon-mapper/whole-words-only", test_whole_words_only);
  g_test_add_func ("/icon-mapper/several-known-words", test_several_known_words);
  g_test_add_func ("/icon-mapper/tool-names", test_tool_names);
  g_test_add_func ("/icon-mapper/no-server-id", test_no_server_id);
  g_test_add_func ("/icon-mapper/tools-of-one-server", test_tools_of_one_server);
  g_test_add_func ("/icon-mapper/unknown-server", test_unknown_server);
  g_test_add_func ("/icon-mapper/png-icon", test_png_icon);
  g_test_add_func ("/icon-mapper/every-file-is-bundled", test_every_file_is_bundled);
  return g_test_run ();
}
