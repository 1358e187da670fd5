/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/transfer/pb-markdown-export.h"

#include <glib/gi18n.h>

#include "base/pb-json-writer.h"
#include "base/pb-text.h"
#include "chat/pb-tool-result.h"

static const char title_sql[] = "SELECT title FROM chats WHERE id = ?";
static const char parts_sql[] =
    "WITH RECURSIVE path (id, depth) AS ("
    "  SELECT last_message, 0 FROM chats WHERE id = ?"
    "  UNION ALL SELECT parent, depth + 1 FROM messages JOIN path USING (id)) "
    "SELECT role, model, state, messages.error,"
    "  position IS max (position) OVER (PARTITION BY depth), kind, text, coalesce (tool, name),"
    "  server, arguments, status, parts.error, result, depth = 0 AND runs_elsewhere (chat),"
    "  edited_arguments "
    "FROM path JOIN messages USING (id) LEFT JOIN parts ON message = path.id "
    "ORDER BY depth DESC, position";

enum
{
  ROLE,
  MODEL,
  STATE,
  MESSAGE_ERROR,
  IS_LAST_PART,
  KIND,
  TEXT,
  NAME,
  SERVER,
  ARGUMENTS,
  STATUS,
  CALL_ERROR,
  RESULT,
  IS_LIVE,
  EDITED_ARGUMENTS,
};

static gboolean
column_is (sqlite3_stmt *row, int column, const char *word)
{
  return g_strcmp0 (pb_database_get_text (row, column), word) == 0;
}

/* One line in which nothing is taken for Markdown. */
static char *
escape (const char *text)
{
  g_autofree char *line = pb_text_summarize (text != NULL ? text : "", 1000);
  GString *escaped = g_string_new (NULL);

  for (const char *c = line; *c != '\0'; c++)
    {
      gboolean is_in_word = c > line && g_ascii_isalnum (c[-1]) && g_ascii_isalnum (c[1]);

      if (strchr ("\\`*[<~", *c) != NULL || (*c == '_' && !is_in_word))
        g_string_append_c (escaped, '\\');
      g_string_append_c (escaped, *c);
    }
  return g_string_free (escaped, FALSE);
}

static void
add_fenced (GString *out, const char *language, const char *text)
{
  g_autoptr (GString) fence = g_string_new ("```");

  if (pb_text_is_blank (text))
    return;
  for (const char *run = strchr (text, '`'); run != NULL;
       run = strchr (run + strspn (run, "`"), '`'))
    for (gsize length = strspn (run, "`"); fence->len <= length;)
      g_string_append_c (fence, '`');
  g_string_append_printf (out, "\n%s%s\n%s%s%s\n", fence->str, language, text,
                          g_str_has_suffix (text, "\n") ? "" : "\n", fence->str);
}

static void
add_quote (GString *out, const char *heading, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);

  g_string_append_c (out, '\n');
  if (heading != NULL)
    g_string_append_printf (out, "> **%s**\n%s", heading, lines[0] != NULL ? ">\n" : "");
  for (guint i = 0; lines[i] != NULL; i++)
    g_string_append_printf (out, ">%s%s\n", *lines[i] != '\0' ? " " : "", lines[i]);
}

/* A reply that was cut off in a code block would swallow all that follows. */
static void
add_body (GString *out, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  const char *fence = NULL;
  gsize fence_length = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    {
      const char *line = lines[i] + MIN (strspn (lines[i], " "), 3);
      gsize run = strspn (line, *line == '~' ? "~" : "`");

      if (fence == NULL && run >= 3 && strchr (line + run, '`') == NULL)
        {
          fence = line;
          fence_length = run;
        }
      else if (fence != NULL && *line == *fence && run >= fence_length &&
               pb_text_is_blank (line + run))
        fence = NULL;
    }

  g_string_append_printf (out, "\n%s%s", text, g_str_has_suffix (text, "\n") ? "" : "\n");
  if (fence != NULL)
    g_string_append_printf (out, "%.*s\n", (int) fence_length, fence);
}

static void
add_result (GString *out, sqlite3_stmt *row)
{
  PbJson result = pb_json_try_parse (pb_database_get_text (row, RESULT), -1);
  g_autoptr (GString) words = pb_tool_result_dup_text (result);
  g_autofree char *text = g_utf8_make_valid (words->str, words->len);

  add_fenced (out, "", text);
}

static void
add_arguments (GString *out, const char *text)
{
  PbJson arguments = pb_json_try_parse (text, -1);
  g_autofree char *formatted = pb_json_is_set (arguments) ? pb_json_format (arguments) : NULL;

  add_fenced (out, "json", formatted != NULL ? formatted : text);
}

static void
add_call (GString *out, sqlite3_stmt *row)
{
  g_autofree char *tool = escape (pb_database_get_text (row, NAME));
  g_autofree char *server = escape (pb_database_get_text (row, SERVER));
  const char *edited = pb_database_get_text (row, EDITED_ARGUMENTS);
  const char *outcome = column_is (row, STATUS, "failed")    ? _ ("Failed")
                        : column_is (row, STATUS, "refused") ? _ ("Refused")
                        : column_is (row, STATUS, "stopped") ? _ ("Stopped")
                        : sqlite3_column_int (row, IS_LIVE)  ? _ ("Not finished")
                                                             : _ ("Interrupted");

  g_string_append_printf (out, "\n**%s** %s", _ ("Tool call:"), tool);
  if (*server != '\0')
    g_string_append_printf (out, " (%s)", server);
  g_string_append_c (out, '\n');
  add_arguments (out, pb_database_get_text (row, ARGUMENTS));
  if (!pb_text_is_empty (edited))
    {
      g_string_append_printf (out, "\n**%s**\n", _ ("Arguments as edited:"));
      add_arguments (out, edited);
    }
  if (!column_is (row, STATUS, "complete"))
    add_quote (out, outcome, pb_database_get_text (row, CALL_ERROR));
  add_result (out, row);
}

static void
add_part (GString *out, sqlite3_stmt *row)
{
  const char *text = pb_database_get_text (row, TEXT);

  if (column_is (row, KIND, "call"))
    add_call (out, row);
  else if (column_is (row, KIND, "attachment"))
    {
      g_autofree char *name = escape (pb_database_get_text (row, NAME));

      g_string_append_printf (out, "\n**%s** %s\n", _ ("Attachment:"), name);
      add_result (out, row);
    }
  else if (!pb_text_is_blank (text) && column_is (row, KIND, "text"))
    add_body (out, text);
  else if (!pb_text_is_blank (text))
    add_quote (out, column_is (row, KIND, "reasoning") ? _ ("Reasoning") : NULL, text);
}

static char *
dup_speaker (sqlite3_stmt *row)
{
  g_autofree char *model = escape (pb_database_get_text (row, MODEL));

  if (column_is (row, ROLE, "user"))
    return g_strdup (_ ("User"));
  if (column_is (row, ROLE, "page"))
    return g_strdup (_ ("Canvas"));
  return *model != '\0' ? g_strdup_printf ("%s (%s)", _ ("Assistant"), model)
                        : g_strdup (_ ("Assistant"));
}

static void
add_ending (GString *out, sqlite3_stmt *row)
{
  if (column_is (row, STATE, "failed"))
    add_quote (out, _ ("Failed"), pb_database_get_text (row, MESSAGE_ERROR));
  else if (!column_is (row, STATE, "complete"))
    add_quote (out, _ ("Not finished"), NULL);
}

static void
add_title (GString *out, sqlite3 *database, GVariant *id, GError **failure)
{
  g_autoptr (sqlite3_stmt) row = pb_database_prepare (database, title_sql, id, failure);
  g_autofree char *title = escape (
      row != NULL && pb_database_step (row, failure) ? pb_database_get_text (row, 0) : NULL);

  g_string_append_printf (out, "# %s\n", title);
}

GBytes *
pb_markdown_export (sqlite3 *database, const char *chat_id, GError **error)
{
  GError *failure = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GVariant) id = g_variant_ref_sink (g_variant_new ("(ms)", chat_id));
  g_autoptr (sqlite3_stmt) rows = pb_database_prepare (database, parts_sql, id, &failure);
  g_autofree char *last_speaker = NULL;

  if (rows != NULL)
    add_title (out, database, id, &failure);
  while (failure == NULL && pb_database_step (rows, &failure))
    {
      g_autofree char *speaker = dup_speaker (rows);

      if (pb_text_set (&last_speaker, speaker))
        g_string_append_printf (out, "\n## %s\n", speaker);
      add_part (out, rows);
      if (sqlite3_column_int (rows, IS_LAST_PART))
        add_ending (out, rows);
    }
  return pb_database_pass_on (failure, error) ? g_string_free_to_bytes (g_steal_pointer (&out))
                                              : NULL;
}
