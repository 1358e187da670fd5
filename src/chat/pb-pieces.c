/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-pieces.h"

#include "base/pb-limits.h"
#include "base/pb-text.h"
#include "chat/pb-attachment.h"
#include "chat/pb-result-digest.h"

static void
piece_free (gpointer data)
{
  PbPiece *piece = data;

  g_string_free (piece->text, TRUE);
  g_free (piece->base64);
  g_free (piece);
}

GPtrArray *
pb_pieces_new (void)
{
  return g_ptr_array_new_with_free_func (piece_free);
}

PbPiece *
pb_pieces_add (GPtrArray *pieces, const char *text, gssize length)
{
  PbPiece *piece = g_new0 (PbPiece, 1);

  piece->text = g_string_new_len (text, length);
  g_ptr_array_add (pieces, piece);
  return piece;
}

static void
add_text (GPtrArray *pieces, const char *text, gsize length)
{
  PbPiece *last = pieces->len > 0 ? pieces->pdata[pieces->len - 1] : NULL;

  if (length == 0)
    return;
  if (last != NULL && last->base64 == NULL)
    g_string_append_len (g_string_append_c (last->text, '\n'), text, length);
  else
    pb_pieces_add (pieces, text, length);
}

/* Goes by the content: a service refuses the whole history for one image of another type. */
static const char *
find_media_type (const guint8 *data, gsize size)
{
  static const struct
  {
    gsize offset;
    const char *magic;
    const char *type;
  } formats[] = {
    { 0, "\x89PNG\r\n", "image/png" }, { 0, "\xff\xd8\xff", "image/jpeg" },
    { 0, "GIF8", "image/gif" },        { 8, "WEBP", "image/webp" },
    { 8, "WAVE", "audio/wav" },        { 0, "ID3", "audio/mpeg" },
    { 0, "\xff\xfb", "audio/mpeg" },   { 0, "\xff\xf3", "audio/mpeg" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (size > formats[i].offset + strlen (formats[i].magic) &&
        memcmp (data + formats[i].offset, formats[i].magic, strlen (formats[i].magic)) == 0)
      return formats[i].type;
  return NULL;
}

static void
add_block_cb (const PbBlock *block, const GString *words, gpointer user_data)
{
  GPtrArray *pieces = user_data;
  /* Twice the size leaves room for line breaks and escapes. */
  g_autoptr (GBytes) bytes =
      pb_json_is_set (block->base64) && block->base64.length <= 2 * PB_LIMIT_PINNED_IMAGE
          ? pb_block_dup_bytes (block)
          : NULL;
  gsize size = 0;
  const guint8 *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;
  const char *type =
      size > 0 && size <= PB_LIMIT_PINNED_IMAGE ? find_media_type (data, size) : NULL;
  PbPiece *image;

  if (type == NULL)
    {
      add_text (pieces, words->str, words->len);
      return;
    }

  image = pb_pieces_add (pieces, words->str, words->len);
  image->mime_type = type;
  image->base64 = g_base64_encode (data, size);
}

/* Nothing in the user's own file is meant for the canvas, so all of it is kept. */
static void
add_file_block_cb (const PbBlock *block, const GString *words, gpointer user_data)
{
  g_autoptr (GString) text = NULL;

  if (block->kind != PB_BLOCK_RESOURCE || !pb_json_is_set (block->text))
    {
      add_block_cb (block, words, user_data);
      return;
    }

  text = g_string_new ("[file ");
  pb_json_append_string (block->name, text);
  pb_json_append_string (block->mime_type, g_string_append_c (text, ' '));
  pb_json_append_string (block->text, g_string_append (text, "]\n"));
  g_string_append (text, "\n[end of file]");
  add_text (user_data, text->str, text->len);
}

gboolean
pb_piece_is_audio (const PbPiece *self)
{
  return self->mime_type != NULL && g_str_has_prefix (self->mime_type, "audio/");
}

static gboolean
mentions_audio (PbJson json)
{
  static const char word[] = "\"audio";

  return json.text != NULL && memmem (json.text, json.length, word, strlen (word)) != NULL;
}

static void
find_audio_cb (const PbBlock *block, const GString *words, gpointer is_found)
{
  *(gboolean *) is_found |= mentions_audio (block->type) || mentions_audio (block->mime_type);
}

static gboolean
names_audio (gpointer part)
{
  GBytes *content = PB_IS_ATTACHMENT (part)  ? pb_attachment_get_content (part)
                    : PB_IS_TOOL_CALL (part) ? pb_tool_call_get_result (part)
                                             : NULL;
  gboolean is_found = FALSE;

  if (content == NULL || !PB_IS_TOOL_CALL (part) || pb_tool_call_get_digest (part)->start == NULL)
    return mentions_audio (pb_json_view_bytes (content));

  pb_result_digest_foreach (pb_tool_call_get_digest (part), find_audio_cb, &is_found);
  return is_found;
}

gboolean
pb_pieces_may_have_audio (GListModel *messages, guint first)
{
  gboolean has_question = FALSE;

  for (guint i = g_list_model_get_n_items (messages); i > (has_question ? first : 0); i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i - 1);

      has_question |= pb_message_get_header (message)->role == PB_ROLE_USER;
      for (guint k = 0; k < pb_message_get_n_parts (message); k++)
        if (names_audio (pb_message_get_part (message, k)))
          return TRUE;
    }
  return FALSE;
}

GPtrArray *
pb_pieces_for_message (PbMessage *message)
{
  GPtrArray *pieces = pb_pieces_new ();
  g_autofree char *body = pb_message_dup_body (message);

  for (guint i = 0; i < pb_message_get_n_parts (message); i++)
    {
      gpointer part = pb_message_get_part (message, i);

      if (PB_IS_ATTACHMENT (part))
        pb_tool_result_foreach (
            pb_json_view_bytes (pb_attachment_get_content (part)),
            pb_attachment_get_server_id (part) != NULL ? add_block_cb : add_file_block_cb, pieces);
    }
  if (!pb_text_is_blank (body))
    add_text (pieces, body, strlen (body));
  return pieces;
}

static GPtrArray *
add_remark (GPtrArray *pieces, PbToolCall *call)
{
  g_autofree char *remark = pb_tool_call_dup_remark (call);

  if (remark != NULL)
    add_text (pieces, remark, strlen (remark));
  return pieces;
}

GPtrArray *
pb_pieces_for_call (PbToolCall *call)
{
  GPtrArray *pieces = pb_pieces_new ();

  if (pb_tool_call_get_result (call) != NULL)
    pb_result_digest_foreach (pb_tool_call_get_digest (call), add_block_cb, pieces);
  return add_remark (pieces, call);
}

GPtrArray *
pb_pieces_for_whole_call (PbToolCall *call)
{
  GPtrArray *pieces = pb_pieces_new ();

  pb_tool_result_foreach (pb_json_view_bytes (pb_tool_call_get_result (call)), add_block_cb,
                          pieces);
  return add_remark (pieces, call);
}

GString *
pb_pieces_join (GPtrArray *pieces)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < pieces->len; i++)
    {
      const PbPiece *piece = pieces->pdata[i];

      if (i > 0)
        g_string_append_c (out, '\n');
      g_string_append_len (out, piece->text->str, piece->text->len);
    }
  return out;
}
