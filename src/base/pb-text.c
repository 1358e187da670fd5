/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-text.h"

#define ESCAPE '\x1b'

gboolean
pb_text_is_blank (const char *text)
{
  return text == NULL || text[strspn (text, " \t\r\n")] == '\0';
}

gboolean
pb_text_set (char **field, const char *value)
{
  char *old = *field;

  if (g_strcmp0 (old, value) == 0)
    return FALSE;

  *field = g_strdup (value);
  g_free (old);
  return TRUE;
}

char *
pb_text_shorten (const char *text, gsize max_chars)
{
  /* Enough bytes for one character more than is kept, however long the text is. */
  g_autofree char *start = g_utf8_make_valid (text, strnlen (text, 4 * (max_chars + 1)));

  if ((gsize) g_utf8_strlen (start, -1) <= max_chars)
    return g_steal_pointer (&start);

  *g_utf8_offset_to_pointer (start, max_chars) = '\0';
  return g_strconcat (g_strchomp (start), "…", NULL);
}

char *
pb_text_summarize (const char *text, gsize max_chars)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (; *text != '\0' && line->len < 4 * (max_chars + 1); text++)
    {
      if (!g_ascii_isspace (*text))
        g_string_append_c (line, *text);
      else if (line->len > 0 && line->str[line->len - 1] != ' ')
        g_string_append_c (line, ' ');
    }
  return pb_text_shorten (g_strchomp (line->str), max_chars);
}

char *
pb_text_strip_controls (const char *text)
{
  GString *plain = g_string_new (NULL);

  while (*text != '\0')
    {
      const char *next = g_utf8_next_char (text);

      if (text[0] == ESCAPE && text[1] == '[')
        {
          next = text + 2 + strspn (text + 2, "0123456789;?");
          next += g_ascii_isalpha (*next);
        }
      else if (*text == '\n' || *text == '\t' || !g_unichar_iscntrl (g_utf8_get_char (text)))
        g_string_append_len (plain, text, next - text);
      text = next;
    }
  return g_string_free (plain, FALSE);
}
