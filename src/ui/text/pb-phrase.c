/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-phrase.h"

#include "ui/text/pb-markdown.h"

static gunichar
fold_character (gunichar character)
{
  gunichar base, accent;

  while (character > 0x7F && g_unichar_decompose (character, &base, &accent) && accent >= 0x300 &&
         accent < 0x370)
    character = base;
  if (character == 0x2019) /* Models curl their apostrophes; keyboards do not. */
    return '\'';
  return g_unichar_isspace (character) ? ' ' : g_unichar_tolower (g_unichar_toupper (character));
}

static guint
count_in_text (const char *phrase, const char *text)
{
  g_autoptr (GArray) matches = pb_phrase_find (phrase, text);

  return matches->len;
}

static guint
count_in_markdown (const char *phrase, const char *text)
{
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (text);
  guint count = 0;

  for (guint i = 0; i < blocks->len; i++)
    {
      const PbTextBlock *block = blocks->pdata[i];

      count += pb_phrase_count_in_runs (phrase, block->runs);
      count += count_in_text (phrase, block->code->str);
      for (guint j = 0; j < block->cells->len; j++)
        count += pb_phrase_count_in_runs (phrase, ((PbCell *) block->cells->pdata[j])->runs);
    }
  return count;
}

char *
pb_phrase_fold (const char *text)
{
  GString *folded = g_string_sized_new (strlen (text));

  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (g_ascii_isgraph (*text))
      g_string_append_c (folded, g_ascii_tolower (*text));
    else
      g_string_append_unichar (folded, fold_character (g_utf8_get_char (text)));
  return g_string_free (folded, FALSE);
}

GArray *
pb_phrase_find (const char *phrase, const char *text)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree char *folded = pb_phrase_fold (text);
  const char *counted = folded;
  int offset = 0;

  for (const char *match = folded; *phrase != '\0' && (match = strstr (match, phrase)) != NULL;
       match += strlen (phrase))
    {
      offset += g_utf8_pointer_to_offset (counted, match);
      counted = match;
      g_array_append_val (matches, offset);
    }
  return matches;
}

guint
pb_phrase_count_in_runs (const char *phrase, GPtrArray *runs)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      const PbRun *run = runs->pdata[i];

      g_string_append (text, run->tex != NULL ? PB_PHRASE_OBJECT : "");
      g_string_append (text, run->text->str);
    }
  return count_in_text (phrase, text->str);
}

guint
pb_phrase_count_in_message (const char *phrase, PbMessage *message)
{
  gboolean is_plain = pb_message_get_header (message)->role == PB_ROLE_USER;
  guint count = 0;

  for (guint i = 0; i < pb_message_get_n_parts (message); i++)
    {
      gpointer part = pb_message_get_part (message, i);

      if (PB_IS_TEXT_PART (part) && pb_text_part_get_kind (part) == PB_TEXT_BODY)
        count +=
            (is_plain ? count_in_text : count_in_markdown) (phrase, pb_text_part_get_text (part));
    }
  return count;
}
