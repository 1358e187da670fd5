/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-json.h"

#include <math.h>

#include "base/pb-json-outline.h"

#define LONGEST_ESCAPE 6

/* These helpers walk text that is known to be valid, so they check only for its end. */

static const char *
skip_separators (const char *at, const char *end)
{
  while (at < end && (g_ascii_isspace (*at) || *at == ',' || *at == ':'))
    at++;
  return at;
}

static const char *
skip_string (const char *start, const char *end)
{
  for (const char *quote = start; (quote = memchr (quote + 1, '"', end - quote - 1)) != NULL;)
    {
      const char *backslashes = quote;

      while (backslashes[-1] == '\\')
        backslashes--;
      if ((quote - backslashes) % 2 == 0)
        return quote + 1;
    }
  return end;
}

static const char *
skip_container (const char *at, const char *end)
{
  for (int depth = 0; at < end;)
    {
      char c = *at;

      at = c == '"' ? skip_string (at, end) : at + 1;
      if (c == '{' || c == '[')
        depth++;
      else if ((c == '}' || c == ']') && --depth == 0)
        break;
    }
  return at;
}

static PbJson
take_value (PbJsonIter *iter)
{
  const char *start = iter->next;
  const char *at = start;
  gsize known_length = pb_json_outline_find (start, iter->end);

  if (known_length > 0)
    at += known_length;
  else if (*at == '"')
    at = skip_string (at, iter->end);
  else if (*at == '{' || *at == '[')
    at = skip_container (at, iter->end);
  else
    while (at < iter->end && *at != ',' && !g_ascii_isspace (*at))
      at++;

  iter->next = skip_separators (at, iter->end);
  return (PbJson){ start, at - start };
}

PbJson
pb_json_view_bytes (GBytes *bytes)
{
  PbJson json = PB_JSON_NONE;

  if (bytes != NULL)
    json.text = g_bytes_get_data (bytes, &json.length);
  return json;
}

PbJsonKind
pb_json_get_kind (PbJson json)
{
  if (json.text == NULL || json.length == 0)
    return PB_JSON_ABSENT;

  switch (json.text[0])
    {
    case '{':
      return PB_JSON_OBJECT;
    case '[':
      return PB_JSON_ARRAY;
    case '"':
      return PB_JSON_STRING;
    case 't':
    case 'f':
      return PB_JSON_BOOLEAN;
    case 'n':
      return PB_JSON_NULL;
    default:
      return PB_JSON_NUMBER;
    }
}

gboolean
pb_json_is_set (PbJson json)
{
  return pb_json_get_kind (json) > PB_JSON_NULL;
}

PbJsonIter
pb_json_iterate (PbJson container)
{
  PbJsonKind kind = pb_json_get_kind (container);
  PbJsonIter iter = { NULL, NULL, kind == PB_JSON_OBJECT };

  if (kind == PB_JSON_OBJECT || kind == PB_JSON_ARRAY)
    {
      iter.end = container.text + container.length - 1;
      iter.next = skip_separators (container.text + 1, iter.end);
    }
  return iter;
}

gboolean
pb_json_iter_next (PbJsonIter *iter, PbJson *name, PbJson *value)
{
  PbJson key;

  if (iter->next == NULL || iter->next >= iter->end)
    return FALSE;

  key = iter->is_object ? take_value (iter) : PB_JSON_NONE;
  if (name != NULL)
    *name = key;
  *value = take_value (iter);
  return TRUE;
}

PbJson
pb_json_get_member (PbJson object, const char *name)
{
  PbJsonIter iter = pb_json_iterate (object);
  PbJson found = PB_JSON_NONE;
  PbJson key, value;

  while (iter.is_object && pb_json_iter_next (&iter, &key, &value))
    if (pb_json_is_string (key, name))
      found = value;
  return found;
}

PbJson
pb_json_get_first (PbJson container)
{
  PbJsonIter iter = pb_json_iterate (container);
  PbJson value = PB_JSON_NONE;

  pb_json_iter_next (&iter, NULL, &value);
  return value;
}

guint
pb_json_count (PbJson container)
{
  PbJsonIter iter = pb_json_iterate (container);
  PbJson value;
  guint count = 0;

  while (pb_json_iter_next (&iter, NULL, &value))
    count++;
  return count;
}

gboolean
pb_json_is_true (PbJson json)
{
  return pb_json_get_kind (json) == PB_JSON_BOOLEAN && json.text[0] == 't';
}

gboolean
pb_json_is_string (PbJson json, const char *expected)
{
  char *decoded;
  gboolean is_equal;

  if (pb_json_get_kind (json) != PB_JSON_STRING ||
      json.length > LONGEST_ESCAPE * strlen (expected) + 2)
    return FALSE;
  if (memchr (json.text, '\\', json.length) == NULL)
    return json.length - 2 == strlen (expected) &&
           memcmp (json.text + 1, expected, json.length - 2) == 0;

  decoded = pb_json_dup_string (json);
  is_equal = g_strcmp0 (decoded, expected) == 0;
  g_free (decoded);
  return is_equal;
}

gint64
pb_json_get_int (PbJson json, gint64 fallback)
{
  g_autofree char *text = NULL;
  gint64 value;

  if (pb_json_get_kind (json) != PB_JSON_NUMBER)
    return fallback;

  text = pb_json_dup_text (json);
  return g_ascii_string_to_signed (text, 10, G_MININT64, G_MAXINT64, &value, NULL) ? value
                                                                                   : fallback;
}

double
pb_json_get_double (PbJson json, double fallback)
{
  g_autofree char *text = NULL;
  double value;

  if (pb_json_get_kind (json) != PB_JSON_NUMBER)
    return fallback;

  text = pb_json_dup_text (json);
  value = g_ascii_strtod (text, NULL);
  return isfinite (value) ? value : fallback;
}

char *
pb_json_dup_member (PbJson object, const char *name)
{
  return pb_json_dup_string (pb_json_get_member (object, name));
}

char *
pb_json_dup_text (PbJson json)
{
  return g_strndup (json.text, json.length);
}

GBytes *
pb_json_slice (PbJson json, GBytes *whole)
{
  g_return_val_if_fail (json.text != NULL, NULL);

  return g_bytes_new_from_bytes (whole, json.text - (const char *) g_bytes_get_data (whole, NULL),
                                 json.length);
}
