/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-tool-result.h"

#include "base/pb-json-string.h"
#include "base/pb-json-writer.h"
#include "chat/pb-artifact-finder.h"
#include "chat/pb-repetition.h"

/* A string and the object in it count as a level each. */
#define MAX_CLEANED_DEPTH (2 * (PB_MAX_RESULT_WRAPPING + 1))

/* Copies JSON without what is only for the canvas: pages and base64. */
typedef struct
{
  PbJsonWriter *writer;
  gboolean has_removed;
} Cleaner;

typedef struct
{
  gsize room; /* for words; once it is used up, only blocks with base64 are still visited */
  PbBlockFunc func;
  gpointer user_data;
} Visit;

static gboolean
mentions (PbJson json, const char *word)
{
  return json.text != NULL && memmem (json.text, json.length, word, strlen (word)) != NULL;
}

static gboolean
may_need_cleaning (PbJson json)
{
  return mentions (json, PB_HTML_MEMBER) || mentions (json, PB_ARTIFACTS_MEMBER);
}

static char *dup_cleaned_string (PbJson string, int depth);

static void
add_cleaned (Cleaner *cleaner, const char *name, PbJson value, gboolean is_artifact, int depth)
{
  gboolean holds_artifacts = g_strcmp0 (name, PB_ARTIFACTS_MEMBER) == 0;
  const char *base64_member = is_artifact ? pb_artifact_find_base64_member (value) : NULL;
  gboolean is_searched = holds_artifacts || base64_member != NULL ||
                         (depth <= MAX_CLEANED_DEPTH && may_need_cleaning (value));
  g_autofree char *cleaned = is_searched && pb_json_get_kind (value) == PB_JSON_STRING
                                 ? dup_cleaned_string (value, depth + 1)
                                 : NULL;
  PbJsonIter iter = pb_json_iterate (value);
  PbJson key, member;

  if (cleaned != NULL)
    {
      cleaner->has_removed = TRUE;
      pb_json_writer_add_string (cleaner->writer, name, cleaned);
      return;
    }
  if (!is_searched || pb_json_get_kind (value) < PB_JSON_ARRAY || depth > MAX_CLEANED_DEPTH + 2)
    {
      pb_json_writer_add_json (cleaner->writer, name, value);
      return;
    }

  (iter.is_object ? pb_json_writer_begin_object : pb_json_writer_begin_array) (cleaner->writer,
                                                                               name);
  while (pb_json_iter_next (&iter, &key, &member))
    {
      g_autofree char *member_name = pb_json_dup_string (key);

      if (member_name != NULL && (g_str_equal (member_name, PB_HTML_MEMBER) ||
                                  g_strcmp0 (member_name, base64_member) == 0))
        cleaner->has_removed = TRUE;
      else
        add_cleaned (cleaner, member_name, member, holds_artifacts, depth + 1);
    }
  pb_json_writer_end (cleaner->writer);
}

/* NULL unless @string holds JSON from which something was removed. Other text stays as it is. */
static char *
dup_cleaned_string (PbJson string, int depth)
{
  g_autofree char *decoded = pb_json_string_may_hold_json (string) && may_need_cleaning (string)
                                 ? pb_json_dup_string (string)
                                 : NULL;
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();
  Cleaner cleaner = { writer };

  add_cleaned (&cleaner, NULL, pb_json_try_parse (decoded, -1), FALSE, depth);
  return cleaner.has_removed ? pb_json_writer_finish (writer) : NULL;
}

static char *
dup_cleaned (PbJson value)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();

  add_cleaned (&(Cleaner){ writer }, NULL, value, FALSE, 0);
  return pb_json_writer_finish (writer);
}

/* The length of @text, or of as many characters as it takes to fill @room. */
static gsize
measure_start (const char *text, gsize room)
{
  gsize length = strnlen (text, room);

  while ((text[length] & 0xC0) == 0x80)
    length++;
  return length;
}

static void
append_text (GString *out, PbJson text, gsize room)
{
  g_autofree char *cleaned = dup_cleaned_string (text, 0);

  if (cleaned != NULL)
    g_string_append_len (out, cleaned, measure_start (cleaned, room));
  else
    pb_json_string_append_start (text, room, out);
}

static void
append_encoded_text (GString *out, const PbBlock *block, gsize room)
{
  g_autofree char *text = pb_block_dup_encoded_text (block);
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();
  g_autoptr (GBytes) string = NULL;

  if (text == NULL)
    return;

  pb_json_writer_add_string (writer, NULL, text);
  string = pb_json_writer_finish_bytes (writer);
  append_text (g_string_append_c (out, '\n'), pb_json_view_bytes (string), room);
}

/* Says what a block is, such as "[image image/png]". */
static void
append_label (GString *out, const PbBlock *block)
{
  const PbJson details[] = { block->name, block->uri, block->mime_type };

  g_string_append_c (out, '[');
  pb_json_append_string (block->type, out);
  for (gsize i = 0; i < G_N_ELEMENTS (details); i++)
    if (pb_json_is_set (details[i]))
      pb_json_append_string (details[i], g_string_append_c (out, ' '));
  g_string_append_c (out, ']');

  if (pb_json_is_set (block->description))
    pb_json_append_string (block->description, g_string_append_c (out, ' '));
}

static void
visit_block (Visit *visit, const PbBlock *block)
{
  g_autoptr (GString) words = g_string_new (NULL);

  if (visit->room == 0 && !pb_json_is_set (block->base64))
    return;

  if (block->kind != PB_BLOCK_TEXT)
    append_label (words, block);
  if (pb_json_is_set (block->text))
    append_text (words->len > 0 ? g_string_append_c (words, '\n') : words, block->text,
                 visit->room);
  else
    append_encoded_text (words, block, visit->room);
  visit->room -= MIN (visit->room, words->len);
  visit->func (block, words, visit->user_data);
}

/* NULL if it would add nothing to @content. */
static char *
dup_structured (PbJson content, PbJson structured)
{
  gboolean has_blocks = pb_json_count (content) > 0 || pb_json_get_kind (content) == PB_JSON_STRING;
  g_autofree char *cleaned = NULL;

  if (!pb_json_is_set (structured) || (has_blocks && pb_repetition_find (content, structured)))
    return NULL;

  cleaned = dup_cleaned (structured);
  if (has_blocks && may_need_cleaning (structured) &&
      (g_str_equal (cleaned, "{}") ||
       pb_repetition_find (content, pb_json_try_parse (cleaned, -1))))
    return NULL;
  return g_steal_pointer (&cleaned);
}

static void
append_words_cb (const PbBlock *block, const GString *words, gpointer user_data)
{
  GString *out = user_data;

  if (out->len > 0)
    g_string_append_c (out, '\n');
  g_string_append_len (out, words->str, words->len);
}

gboolean
pb_tool_result_is_error (PbJson result)
{
  return pb_json_is_true (pb_json_get_member (result, "isError"));
}

void
pb_tool_result_foreach (PbJson result, PbBlockFunc func, gpointer user_data)
{
  pb_tool_result_foreach_start (result, G_MAXSIZE, func, user_data);
}

void
pb_tool_result_foreach_start (PbJson result, gsize enough, PbBlockFunc func, gpointer user_data)
{
  Visit visit = { enough, func, user_data };
  PbJson content = pb_json_get_member (result, "content");
  PbJsonIter items = pb_json_iterate (content);
  g_autofree char *structured = NULL;
  PbJson item;

  if (pb_json_get_kind (content) == PB_JSON_STRING)
    visit_block (&visit, &(PbBlock){ PB_BLOCK_TEXT, .text = content });
  while (pb_json_iter_next (&items, NULL, &item))
    {
      PbBlock block = pb_block_read (item);

      visit_block (&visit, &block);
    }

  if (visit.room > 0)
    structured = dup_structured (content, pb_json_get_member (result, "structuredContent"));
  if (structured != NULL)
    {
      GString words = { structured, measure_start (structured, visit.room) };

      structured[words.len] = '\0';
      func (&(PbBlock){ PB_BLOCK_TEXT }, &words, user_data);
    }
}

GString *
pb_tool_result_dup_text (PbJson result)
{
  GString *out = g_string_new (NULL);

  pb_tool_result_foreach (result, append_words_cb, out);
  return out;
}
