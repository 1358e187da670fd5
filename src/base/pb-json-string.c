/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-json-string.h"

#define REPLACEMENT_CHARACTER 0xFFFD
#define LONGEST_CHARACTER 4

static gunichar
read_hex (const char *digits)
{
  gunichar value = 0;

  for (int i = 0; i < 4; i++)
    value = value * 16 + g_ascii_xdigit_value (digits[i]);
  return value;
}

/* Reads the escape at *@at, or the two that make a surrogate pair, and moves past it. */
static gunichar
read_escape (const char **at, const char *end)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *escape = *at;
  gunichar unit;

  if (escape[1] != 'u')
    {
      const char *letter = strchr (letters, escape[1]);

      *at += 2;
      return letter != NULL ? (guchar) meanings[letter - letters] : REPLACEMENT_CHARACTER;
    }

  unit = read_hex (escape + 2);
  *at += 6;
  if ((unit & 0xFC00) == 0xD800 && end - *at >= 6 && escape[6] == '\\' && escape[7] == 'u' &&
      (read_hex (escape + 8) & 0xFC00) == 0xDC00)
    {
      *at += 6;
      return 0x10000 + ((unit & 0x3FF) << 10) + (read_hex (escape + 8) & 0x3FF);
    }
  return (unit & 0xF800) == 0xD800 ? REPLACEMENT_CHARACTER : unit;
}

/* Writes the string, or at least @enough bytes of it, and returns their end. No escape is shorter
 * than the UTF-8 that it stands for, so @out needs no more room than @json takes. */
static char *
decode_string (PbJson json, char *out, gunichar nul, gsize enough)
{
  const char *at = json.text + 1;
  const char *end = json.text + json.length - 1;
  const char *full = out + MIN (enough, json.length);

  while (at < end && out < full)
    {
      gsize room = MIN (end - at, full - out);
      const char *escape = memchr (at, '\\', room);
      gsize plain = escape != NULL ? (gsize) (escape - at) : room;

      out = mempcpy (out, at, plain);
      at += plain;
      if (escape != NULL)
        {
          gunichar character = read_escape (&at, end);

          out += g_unichar_to_utf8 (character != 0 ? character : nul, out);
        }
    }
  while (at < end && (*at & 0xC0) == 0x80)
    *out++ = *at++;
  return out;
}

char *
pb_json_dup_string (PbJson json)
{
  char *decoded;

  if (pb_json_get_kind (json) != PB_JSON_STRING)
    return NULL;

  decoded = g_malloc (json.length);
  *decode_string (json, decoded, REPLACEMENT_CHARACTER, G_MAXSIZE) = '\0';
  return decoded;
}

void
pb_json_append_string (PbJson json, GString *out)
{
  pb_json_string_append_start (json, G_MAXSIZE, out);
}

void
pb_json_string_append_start (PbJson json, gsize enough, GString *out)
{
  gsize start = out->len;

  if (pb_json_get_kind (json) != PB_JSON_STRING)
    return;

  g_string_set_size (out, start + MIN (json.length, enough) + LONGEST_CHARACTER);
  g_string_truncate (out, decode_string (json, out->str + start, 0, enough) - out->str);
}

gboolean
pb_json_string_may_hold_json (PbJson json)
{
  const char *end;

  if (pb_json_get_kind (json) != PB_JSON_STRING)
    return FALSE;

  end = json.text + json.length - 1;
  for (const char *at = json.text + 1; at < end;)
    {
      gunichar character = *at == '\\' ? read_escape (&at, end) : (guchar) *at++;

      if (character != ' ' && character != '\n' && character != '\r' && character != '\t')
        return character == '{' || character == '[' || character == '"';
    }
  return FALSE;
}
