/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <stdbool.h>

#include "base/pb-json-outline.h"
#include "base/pb-limits.h"
#include "base/pb-text.h"

G_DEFINE_QUARK (pb_json_error, pb_json_error)

typedef struct
{
  const char *at;
  const char *end;
  gboolean too_deep;
  GArray *long_values; /* nullable */
} Checker;

static gboolean check_value (Checker *checker, int depth);

static char
peek (const Checker *checker)
{
  return checker->at < checker->end ? *checker->at : '\0';
}

static gboolean
accept_char (Checker *checker, char expected)
{
  if (peek (checker) != expected)
    return FALSE;
  checker->at++;
  return TRUE;
}

static gboolean
accept_word (Checker *checker, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (checker->end - checker->at) < length || memcmp (checker->at, word, length) != 0)
    return FALSE;
  checker->at += length;
  return TRUE;
}

static gboolean
accept_digits (Checker *checker)
{
  const char *start = checker->at;

  while (g_ascii_isdigit (peek (checker)))
    checker->at++;
  return checker->at > start;
}

static void
skip_space (Checker *checker)
{
  for (char c = peek (checker); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek (checker))
    checker->at++;
}

static gboolean
check_number (Checker *checker)
{
  accept_char (checker, '-');
  if (!accept_char (checker, '0') && !accept_digits (checker))
    return FALSE;
  if (accept_char (checker, '.') && !accept_digits (checker))
    return FALSE;
  if (!accept_char (checker, 'e') && !accept_char (checker, 'E'))
    return TRUE;
  if (!accept_char (checker, '+'))
    accept_char (checker, '-');
  return accept_digits (checker);
}

/* The first byte from @at on that cannot stand in a string as it is, or @end. */
static inline const char *
skip_plain (const char *at, const char *end)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);

  for (guint64 word, found; (gsize) (end - at) >= sizeof word; at += sizeof word)
    {
      memcpy (&word, at, sizeof word);
      word = GUINT64_FROM_LE (word);
      /* Each subtraction sets the high bit of the first byte of its kind, and of none before it. */
      found = (word - ones * ' ') | ((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones);
      found &= ~word & ones * 0x80;
      if (found != 0)
        return at + __builtin_ctzll (found) / 8;
    }
  while (at < end && (guchar) *at >= ' ' && *at != '"' && *at != '\\')
    at++;
  return at;
}

static gboolean
check_code_unit (Checker *checker)
{
  if (!accept_char (checker, 'u'))
    return FALSE;

  for (int i = 0; i < 4; i++, checker->at++)
    if (!g_ascii_isxdigit (peek (checker)))
      return FALSE;
  return TRUE;
}

static gboolean
check_string (Checker *checker)
{
  static const bool is_short_escape[256] = {
    ['"'] = true, ['\\'] = true, ['/'] = true, ['b'] = true,
    ['f'] = true, ['n'] = true,  ['r'] = true, ['t'] = true
  };

  if (!accept_char (checker, '"'))
    return FALSE;

  do
    {
      const char *end = checker->end;
      const char *at = skip_plain (checker->at, end);

      while (end - at >= 2 && at[0] == '\\' && is_short_escape[(guchar) at[1]])
        at = skip_plain (at + 2, end);
      checker->at = at;

      if (accept_char (checker, '"'))
        return TRUE;
    }
  while (accept_char (checker, '\\') && check_code_unit (checker));
  return FALSE;
}

static gboolean
check_name (Checker *checker)
{
  skip_space (checker);
  if (!check_string (checker))
    return FALSE;
  skip_space (checker);
  return accept_char (checker, ':');
}

static gboolean
check_container (Checker *checker, char closer, int depth)
{
  if (depth > PB_LIMIT_JSON_DEPTH)
    {
      checker->too_deep = TRUE;
      return FALSE;
    }

  skip_space (checker);
  if (accept_char (checker, closer))
    return TRUE;

  do
    {
      if ((closer == '}' && !check_name (checker)) || !check_value (checker, depth))
        return FALSE;
      skip_space (checker);
    }
  while (accept_char (checker, ','));

  return accept_char (checker, closer);
}

static gboolean
check_bare_value (Checker *checker, int depth)
{
  if (accept_char (checker, '{'))
    return check_container (checker, '}', depth + 1);
  if (accept_char (checker, '['))
    return check_container (checker, ']', depth + 1);
  if (peek (checker) == '"')
    return check_string (checker);
  return accept_word (checker, "true") || accept_word (checker, "false") ||
         accept_word (checker, "null") || check_number (checker);
}

static gboolean
check_value (Checker *checker, int depth)
{
  PbJson value;

  skip_space (checker);
  value.text = checker->at;
  if (!check_bare_value (checker, depth))
    return FALSE;

  value.length = checker->at - value.text;
  if (value.length >= PB_JSON_LONG && checker->long_values != NULL)
    g_array_append_val (checker->long_values, value);
  return TRUE;
}

static gboolean
check_text (Checker *checker, PbJson *value)
{
  gsize known_length;

  skip_space (checker);
  value->text = checker->at;
  known_length = pb_json_outline_find (checker->at, checker->end);
  checker->at += known_length;
  if (known_length == 0 && !check_value (checker, 0))
    return FALSE;

  value->length = checker->at - value->text;
  skip_space (checker);
  return checker->at == checker->end &&
         (known_length > 0 || pb_text_validate (value->text, value->length, &checker->at));
}

static void
report_fault (const Checker *checker, const char *text, GError **error)
{
  if (checker->too_deep)
    g_set_error (error, PB_JSON_ERROR, PB_JSON_ERROR_TOO_DEEP,
                 _ ("The JSON is nested deeper than the limit of %d levels"), PB_LIMIT_JSON_DEPTH);
  else if (checker->at >= checker->end)
    g_set_error_literal (error, PB_JSON_ERROR, PB_JSON_ERROR_SYNTAX, _ ("The JSON ends too early"));
  else
    g_set_error (error, PB_JSON_ERROR, PB_JSON_ERROR_SYNTAX,
                 _ ("The JSON has a mistake at byte %lu"), (gulong) (checker->at - text) + 1);
}

gboolean
pb_json_parse_full (const char *text,
                    gssize length,
                    PbJson *json,
                    gsize *error_offset,
                    GError **error)
{
  Checker checker;
  PbJson value;

  g_return_val_if_fail (text != NULL, FALSE);

  checker = (Checker){ text, text + (length < 0 ? strlen (text) : (gsize) length), FALSE };
  if (check_text (&checker, &value))
    {
      if (json != NULL)
        *json = value;
      return TRUE;
    }

  if (error_offset != NULL)
    *error_offset = checker.at - text;
  report_fault (&checker, text, error);
  return FALSE;
}

gboolean
pb_json_parse (const char *text, gssize length, PbJson *json, GError **error)
{
  return pb_json_parse_full (text, length, json, NULL, error);
}

PbJson
pb_json_try_parse (const char *text, gssize length)
{
  PbJson json = PB_JSON_NONE;

  if (text != NULL)
    pb_json_parse (text, length, &json, NULL);
  return json;
}

GBytes *
pb_json_outline (GBytes *text)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size);
  g_autoptr (GArray) long_values = NULL;
  PbJson value;

  if (size < PB_JSON_LONG)
    return g_bytes_ref (text);

  long_values = g_array_new (FALSE, FALSE, sizeof (PbJson));
  if (!check_text (&(Checker){ data, data + size, FALSE, long_values }, &value) ||
      long_values->len == 0)
    return g_bytes_ref (text);
  return pb_json_outline_attach (text, g_steal_pointer (&long_values));
}
