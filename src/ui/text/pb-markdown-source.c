/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-markdown-source.h"

#include <md4c.h>

#define MAX_TEX_BYTES 8000
#define MATH_FENCE "```math"
#define ENVIRONMENT(name)                                                                          \
  {                                                                                                \
    "\\begin{" name "}", "\\end{" name "}", TRUE, TRUE                                             \
  }

typedef struct
{
  const char *text;
  gsize length;
  guint8 *in_code; /* for each byte */
  GString *out;
  GArray *formulas;
  const char *line;
} Scanner;

static void
tex_clear (gpointer data)
{
  g_free (((PbTex *) data)->tex);
}

static int
ignore_block_cb (MD_BLOCKTYPE type, void *detail, void *user_data)
{
  return 0;
}

static int
ignore_span_cb (MD_SPANTYPE type, void *detail, void *user_data)
{
  return 0;
}

static int
note_code_cb (MD_TEXTTYPE type, const char *text, MD_SIZE length, void *user_data)
{
  Scanner *scanner = user_data;
  gsize offset = (guintptr) text - (guintptr) scanner->text;

  /* Indents and line ends come from md4c's own strings. */
  if (type == MD_TEXT_CODE && offset < scanner->length)
    memset (scanner->in_code + offset, TRUE, length);
  return 0;
}

static gboolean
is_code (Scanner *scanner, const char *at)
{
  static const MD_PARSER callbacks = { 0,
                                       PB_MARKDOWN_FLAGS,
                                       ignore_block_cb,
                                       ignore_block_cb,
                                       ignore_span_cb,
                                       ignore_span_cb,
                                       note_code_cb };

  if (scanner->in_code == NULL)
    {
      scanner->in_code = g_malloc0 (scanner->length + 1);
      md_parse (scanner->text, scanner->length, &callbacks, scanner);
    }
  return scanner->in_code[at - scanner->text];
}

static const char *
skip_margin (const char *line)
{
  return line + strspn (line, " \t>");
}

/* Returns where the rest of the line starts. */
static const char *
widen_table_rule (Scanner *scanner, const char *line)
{
  const char *start = skip_margin (line);
  gsize length = strspn (start, "|:- \t\r");
  const char *end = start + length;
  const char *above = line > scanner->text ? line - 1 : line;

  while (above > scanner->text && above[-1] != '\n')
    above--;
  if ((*end != '\n' && *end != '\0') || memchr (start, '|', length) == NULL ||
      memchr (start, '-', length) == NULL || memchr (above, '|', line - above) == NULL ||
      is_code (scanner, start))
    return line;

  /* A row of dashes further down is content. */
  for (const char *c = above - 1; c > scanner->text && c[-1] != '\n'; c--)
    if (c[-1] == '|')
      return line;

  for (; line < end; line++)
    g_string_append_len (scanner->out, *line == '-' ? "---" : line, *line == '-' ? 3 : 1);
  return end;
}

/* A formula never runs over an empty line, code, or another formula's start. */
static const char *
find_closer (const char *from, const char *opener, const char *closer)
{
  for (const char *c = from; *c != '\0' && c - from < MAX_TEX_BYTES; c++)
    {
      if (strncmp (c, closer, strlen (closer)) == 0)
        return c;
      if (*c == '`' || strncmp (c, opener, strlen (opener)) == 0 ||
          (*c == '\n' && strchr ("\r\n", *skip_margin (c + 1)) != NULL))
        break;
      c += *c == '\\' && g_ascii_ispunct (c[1]);
    }
  return NULL;
}

static gboolean
has_tex_signs (const char *tex)
{
  return strpbrk (tex, "\\^_=") != NULL;
}

static gboolean
has_word (const char *tex)
{
  for (; *tex != '\0'; tex++)
    if (*tex == ' ' && g_ascii_isalpha (tex[1]) && g_ascii_isalpha (tex[2]))
      return TRUE;
  return FALSE;
}

static gboolean
has_open_bracket (const char *tex)
{
  int depth = 0;

  for (; *tex != '\0' && depth >= 0; tex++)
    depth += (strchr ("([", *tex) != NULL) - (strchr (")]", *tex) != NULL);
  return depth != 0;
}

/* Whether these are the words between two prices or shell variables, as in `$2–$3`, `$2 or 3$` or
 * `$PATH:$(pwd)`. */
static gboolean
is_prose (const char *tex)
{
  gunichar last = g_utf8_get_char (g_utf8_prev_char (tex + strlen (tex)));

  if (strstr (tex, "**") != NULL || last == ':' || last == '/')
    return TRUE;
  return !has_tex_signs (tex) && (has_word (tex) || has_open_bracket (tex) || last == '~' ||
                                  g_unichar_type (last) == G_UNICODE_DASH_PUNCTUATION);
}

static gboolean
is_between_dollars (const char *tex, char before, char after)
{
  gboolean opens_loose = g_ascii_isspace (*tex),
           closes_loose = g_ascii_isspace (tex[strlen (tex) - 1]);

  if (g_ascii_isdigit (before) || g_ascii_isdigit (after) || is_prose (tex))
    return FALSE;
  return opens_loose == closes_loose &&
         (has_tex_signs (tex) || !(opens_loose || g_ascii_isalpha (before)));
}

/* Of a formula's bars, one alone is within brackets, as in `P(A|B)`. */
static gboolean
spans_cells (const char *tex)
{
  guint n_bars = 0;

  for (const char *c = tex; *c != '\0'; c++)
    n_bars += *c == '|';
  return !has_tex_signs (tex) && n_bars > 0 &&
         (strstr (tex, " | ") != NULL || g_ascii_isdigit (*tex) ||
          (n_bars % 2 == 1 && strchr (tex, '(') == NULL));
}

static gboolean
ends_line (const char *at)
{
  return strchr ("\r\n", at[strspn (at, " \t")]) != NULL;
}

static gboolean
is_formula (Scanner *scanner, const char *start, const char *end, const char *tex)
{
  if (strspn (tex, " \t") == strlen (tex) ||
      (*skip_margin (scanner->line) == '|' && spans_cells (tex)))
    return FALSE;
  if (start[0] == '`')
    return start == skip_margin (scanner->line) && ends_line (start + strlen (MATH_FENCE)) &&
           ends_line (end);
  if (start[0] == '$' && start[1] != '$')
    return is_between_dollars (tex, start > scanner->text ? start[-1] : ' ', *end);
  /* In Markdown, `\[1\]` is how to write [1]. */
  if (start[1] == '[')
    return has_tex_signs (tex) || g_ascii_isspace (*tex);
  return start[1] != '$' || !is_prose (tex);
}

static char *
dup_tex (Scanner *scanner, const char *start, const char *end)
{
  gboolean is_quoted =
      memchr (scanner->line, '>', skip_margin (scanner->line) - scanner->line) != NULL;
  GString *tex = g_string_new (NULL);

  for (const char *c = start; c < end; c++)
    {
      const char *line_end = *c == '%' ? memchr (c, '\n', end - c) : NULL;

      /* A comment would swallow the lines that are joined to it. */
      if (line_end != NULL && c[-1] != '\\' && !g_ascii_isdigit (c[-1]))
        c = line_end;
      g_string_append_c (tex, *c == '\n' || *c == '\r' ? ' ' : *c);
      if (*c == '\n' && is_quoted)
        c = skip_margin (c + 1) - 1;
    }
  return g_string_free (tex, FALSE);
}

/* Returns the end of the formula at @start, or NULL if there is none. */
static const char *
take_formula (Scanner *scanner, const char *start)
{
  static const struct
  {
    const char *opener, *closer;
    gboolean is_display, is_environment;
  } kinds[] = {
    { "$$", "$$", TRUE },      { "$", "$" },
    { "\\[", "\\]", TRUE },    { "\\(", "\\)" },
    ENVIRONMENT ("equation"),  ENVIRONMENT ("equation*"),
    ENVIRONMENT ("align"),     ENVIRONMENT ("align*"),
    ENVIRONMENT ("aligned"),   ENVIRONMENT ("gather"),
    ENVIRONMENT ("gather*"),   ENVIRONMENT ("multline"),
    ENVIRONMENT ("multline*"), ENVIRONMENT ("cases"),
    ENVIRONMENT ("pmatrix"),   ENVIRONMENT ("bmatrix"),
    ENVIRONMENT ("vmatrix"),   { MATH_FENCE, "```", TRUE },
  };
  g_autofree char *tex = NULL;
  const char *inside, *closer, *end;
  gsize i = 0;

  while (i < G_N_ELEMENTS (kinds) &&
         strncmp (start, kinds[i].opener, strlen (kinds[i].opener)) != 0)
    i++;
  if (i == G_N_ELEMENTS (kinds))
    return NULL;

  inside = start + strlen (kinds[i].opener);
  closer = find_closer (inside, kinds[i].opener, kinds[i].closer);
  if (closer == NULL || is_code (scanner, start))
    return NULL;

  end = closer + strlen (kinds[i].closer);
  tex = kinds[i].is_environment ? dup_tex (scanner, start, end) : dup_tex (scanner, inside, closer);
  if (!is_formula (scanner, start, end, tex))
    return NULL;

  g_string_append_printf (scanner->out, PB_FORMULA_MARK "%u" PB_FORMULA_MARK,
                          scanner->formulas->len);
  g_array_append_vals (scanner->formulas,
                       &(PbTex){ g_strstrip (g_steal_pointer (&tex)), kinds[i].is_display }, 1);
  return end;
}

/* Copies from @c up to where something of interest may start, and returns that. */
static const char *
copy_plain (Scanner *scanner, const char *c)
{
  gsize length = 1 + ((c[0] == '\\' && g_ascii_ispunct (c[1])) || (c[0] == '$' && c[1] == '$'));

  if (strncmp (c, PB_FORMULA_MARK, strlen (PB_FORMULA_MARK)) == 0)
    {
      g_string_append_unichar (scanner->out, 0xFFFD);
      return c + strlen (PB_FORMULA_MARK);
    }

  if (strncmp (c, "://", 3) == 0)
    length = strcspn (c, " \t\n)>\xef");
  else if (*c != '\n')
    length += strcspn (c + length, "\n$\\`:\xef");
  g_string_append_len (scanner->out, c, length);
  return c + length;
}

char *
pb_markdown_source_prepare (const char *text, GArray **formulas)
{
  Scanner scanner = { text, strlen (text), .line = text };

  scanner.out = g_string_sized_new (scanner.length);
  scanner.formulas = *formulas = g_array_new (FALSE, FALSE, sizeof (PbTex));
  g_array_set_clear_func (scanner.formulas, tex_clear);

  for (const char *c = text; *c != '\0';)
    {
      const char *end = strchr ("$\\`", *c) != NULL ? take_formula (&scanner, c) : NULL;

      c = end != NULL ? end : copy_plain (&scanner, c);
      if (c[-1] == '\n')
        c = widen_table_rule (&scanner, scanner.line = c);
    }
  g_free (scanner.in_code);
  return g_string_free (scanner.out, FALSE);
}
