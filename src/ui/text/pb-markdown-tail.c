/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-markdown-tail.h"

/* Longer than this, a line is shown as it is. */
#define MAX_HELD_BYTES 400

static const char *
skip_margin (const char *line)
{
  return line + strspn (line, " \t>");
}

static const char *
find_line_start (const char *text, const char *at)
{
  while (at > text && at[-1] != '\n')
    at--;
  return at;
}

static const char *
find_open_fence (const char *text, const char *last_line)
{
  const char *fence = NULL;
  gsize fence_length = 0;

  for (const char *line = text; line < last_line; line = strchr (line, '\n') + 1)
    {
      const char *start = skip_margin (line);
      gsize length = strspn (start, *start == '~' ? "~" : "`");

      if (fence == NULL && length >= 3)
        fence = start, fence_length = length;
      else if (fence != NULL && *start == *fence && length >= fence_length)
        fence = NULL;
    }
  return fence;
}

/* A table is a paragraph until the rule under its header is complete. */
static const char *
find_unruled_table (const char *text, const char *last_line)
{
  const char *start = last_line;

  if (*last_line != '\0' && *skip_margin (last_line) != '|')
    return NULL;

  for (int n_rows = 0; start > text && *skip_margin (find_line_start (text, start - 1)) == '|';)
    {
      if (++n_rows == 2)
        return NULL;
      start = find_line_start (text, start - 1);
    }
  return *start != '\0' ? start : NULL;
}

static gboolean
starts_line (const char *text, const char *at)
{
  while (at > text && strchr (" \t>", at[-1]) != NULL)
    at--;
  return at == text || at[-1] == '\n';
}

/* Half of a formula with a line of its own would show as TeX, and then jump. */
static const char *
find_open_formula (const char *text)
{
  const char *paragraph = g_strrstr (text, "\n\n"), *open = NULL;

  for (const char *c = paragraph != NULL ? paragraph : text; *c != '\0'; c++)
    if (*c == '`')
      open = NULL;
    else if ((c[0] == '$' && c[1] == '$') || (c[0] == '\\' && c[1] != '\0'))
      {
        if (open != NULL && c[1] == (*open == '$' ? '$' : ']') && c[0] == *open)
          open = NULL;
        else if (open == NULL && (c[0] == '$' || c[1] == '[') && starts_line (text, c))
          open = c;
        c++;
      }
  return open;
}

/* Shows only the words of a link whose address is on its way. */
static void
drop_open_link (GString *text, gsize line)
{
  const char *address = g_strrstr (text->str + line, "](");
  const char *words =
      address != NULL ? memrchr (text->str + line, '[', address - text->str - line) : NULL;

  if (words == NULL || strpbrk (address, ") `") != NULL)
    return;

  g_string_truncate (text, address - text->str);
  g_string_erase (text, words - text->str, 1);
}

static void
close_spans (GString *text, gsize line)
{
  gboolean in_code = FALSE, in_bold = FALSE;

  while (text->len > line && strchr ("*` ", text->str[text->len - 1]) != NULL)
    g_string_truncate (text, text->len - 1);

  for (const char *c = text->str + line; *c != '\0'; c++)
    if (*c == '`')
      in_code = !in_code;
    else if (!in_code && c[0] == '*' && c[1] == '*')
      {
        in_bold = !in_bold && c[2] != ' ';
        c++;
      }
  g_string_append (text, in_code ? "`" : "");
  g_string_append (text, in_bold ? "**" : "");
}

char *
pb_markdown_tail_mend (const char *text)
{
  const char *line = find_line_start (text, text + strlen (text));
  const char *fence = find_open_fence (text, line);
  gboolean in_fence = fence != NULL;
  const char *table = in_fence ? NULL : find_unruled_table (text, line);
  const char *formula = in_fence ? NULL : find_open_formula (text);
  GString *mended;

  if (in_fence && g_str_has_prefix (fence, "```math\n"))
    formula = fence;
  if (formula != NULL && strlen (formula) < MAX_HELD_BYTES)
    return g_strndup (text, formula - text);
  if (table != NULL && strlen (table) < MAX_HELD_BYTES)
    return g_strndup (text, table - text);
  /* A lone dash would make a heading of the line above, and half a fence would show as code. */
  if ((line[strspn (line, in_fence ? " `~" : " -=*_+#>`~")] == '\0' ||
       (!in_fence && g_str_has_prefix (skip_margin (line), "```"))) &&
      strlen (line) < MAX_HELD_BYTES)
    return g_strndup (text, line - text);
  if (in_fence)
    return g_strdup (text);

  mended = g_string_new (text);
  drop_open_link (mended, line - text);
  close_spans (mended, line - text);
  return g_string_free (mended, FALSE);
}
