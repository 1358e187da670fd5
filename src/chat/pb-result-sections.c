/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-result-sections.h"

#include <glib/gi18n.h>

#include "base/pb-json-writer.h"
#include "base/pb-text.h"
#include "chat/pb-tool-result.h"

#define MAX_INDENTED_BYTES ((gsize) 4 * 1024 * 1024)
/* The blocks past these are listed as text. */
#define MAX_OWN_SECTIONS 30

typedef struct
{
  GPtrArray *sections;
  GString *text; /* of the blocks since the last one with a section of its own */
  guint n_own;
} Reader;

static void
section_free (gpointer data)
{
  PbResultSection *section = data;

  g_free (section->title);
  g_free (section->text);
  g_clear_pointer (&section->file, g_bytes_unref);
  g_free (section);
}

static char *
dup_shown (const char *text, gsize length)
{
  g_autofree char *valid = pb_text_validate (text, length, NULL) ? g_strndup (text, length)
                                                                 : g_utf8_make_valid (text, length);
  char *indented = pb_result_sections_indent (valid);

  return indented != NULL ? indented : g_steal_pointer (&valid);
}

/* Returns FALSE for a block that is only words. */
static gboolean
read_own_section (const PbBlock *block, const GString *words, PbResultSection *section)
{
  g_autofree char *encoded_text = pb_block_dup_encoded_text (block);

  if (block->kind == PB_BLOCK_LINK && pb_json_is_set (block->uri))
    return TRUE;
  if (block->kind == PB_BLOCK_RESOURCE && (pb_json_is_set (block->text) || encoded_text != NULL))
    {
      const char *after_label = (const char *) memchr (words->str, '\n', words->len) + 1;
      char *title = pb_block_dup_title (block);

      section->title = title != NULL ? title : g_strdup (_ ("Resource"));
      section->text = dup_shown (after_label, words->str + words->len - after_label);
      return TRUE;
    }
  if (block->kind != PB_BLOCK_TEXT && pb_json_is_set (block->base64))
    section->file = pb_block_dup_bytes (block);
  return section->file != NULL;
}

static void
flush_text (Reader *reader)
{
  PbResultSection section = { .text = dup_shown (reader->text->str, reader->text->len) };

  g_ptr_array_add (reader->sections, g_memdup2 (&section, sizeof section));
  g_string_truncate (reader->text, 0);
}

static void
add_block_cb (const PbBlock *block, const GString *words, gpointer user_data)
{
  Reader *reader = user_data;
  PbResultSection section = { *block };

  if (reader->n_own == MAX_OWN_SECTIONS || !read_own_section (block, words, &section))
    {
      if (reader->text->len > 0)
        g_string_append_c (reader->text, '\n');
      g_string_append_len (reader->text, words->str, words->len);
      return;
    }

  if (reader->text->len > 0)
    flush_text (reader);
  g_ptr_array_add (reader->sections, g_memdup2 (&section, sizeof section));
  reader->n_own++;
}

GPtrArray *
pb_result_sections_read (GBytes *result)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Reader reader = { g_ptr_array_new_with_free_func (section_free), text };

  pb_tool_result_foreach (pb_json_view_bytes (result), add_block_cb, &reader);
  if (text->len > 0 || reader.n_own == 0)
    flush_text (&reader);
  return reader.sections;
}

char *
pb_result_sections_indent (const char *text)
{
  PbJson json = strnlen (text, MAX_INDENTED_BYTES) < MAX_INDENTED_BYTES
                    ? pb_json_try_parse (text, -1)
                    : PB_JSON_NONE;

  return json.text != NULL ? pb_json_format (json) : NULL;
}
