/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-history.h"

#include "base/pb-text.h"
#include "chat/pb-context.h"
#include "chat/pb-result-digest.h"
#include "models/pb-call-tags.h"
#include "models/pb-content.h"

#define SUMMARY_PREFACE                                                                            \
  "[The start of this conversation no longer fits. This is a summary of it, not a new request.]\n"
#define ALPHANUMERIC G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS
#define FRAME_BYTES 200
#define MAX_NAME_LENGTH 64
#define SHORT_ID_LENGTH 9

G_STATIC_ASSERT (PB_MAX_RESULT_BYTES < PB_DIGEST_BYTES);

typedef struct
{
  PbDraft *draft;
  GPtrArray *entries;
  GHashTable *call_ids;
  gboolean at_last_message;
} Builder;

static void
call_free (gpointer data)
{
  PbHistoryCall *call = data;

  g_free (call->id);
  g_ptr_array_unref (call->result);
  g_free (call);
}

static void
entry_free (gpointer data)
{
  PbHistoryEntry *entry = data;

  g_ptr_array_unref (entry->pieces);
  g_ptr_array_unref (entry->calls);
  g_free (entry->reasoning);
  g_free (entry);
}

static gboolean
is_plain_name (const char *name)
{
  return !pb_text_is_empty (name) && strlen (name) <= MAX_NAME_LENGTH &&
         name[strspn (name, ALPHANUMERIC "_-")] == '\0';
}

static gboolean
can_keep_id (Builder *builder, const char *id)
{
  gboolean is_short =
      id != NULL && strlen (id) == SHORT_ID_LENGTH && id[strspn (id, ALPHANUMERIC)] == '\0';

  return !pb_text_is_empty (id) && !g_hash_table_contains (builder->call_ids, id) &&
         (is_short || !pb_draft_has_quirk (builder->draft, PB_QUIRK_SHORT_IDS));
}

/* Some services give no ids, or the same ones in every reply. Nine characters suit them all. */
static char *
claim_id (Builder *builder, const char *own_id)
{
  char *id = g_strdup (own_id);

  for (guint n = g_hash_table_size (builder->call_ids); !can_keep_id (builder, id); n++)
    {
      g_free (id);
      id = n <= 99999 ? g_strdup_printf ("call%05u", n) : g_strdup_printf ("c%08x", n);
    }
  g_hash_table_add (builder->call_ids, id);
  return id;
}

static PbHistoryCall *
make_call (Builder *builder, PbToolCall *source, gboolean is_own)
{
  const PbCallRequest *asked = pb_tool_call_get_request (source);
  g_autoptr (GPtrArray) pieces = pb_pieces_for_call (source);
  PbJson arguments = pb_tool_call_parse_arguments (source, NULL);
  gsize limit = builder->draft->request->result_limit;
  PbHistoryCall *call = g_new (PbHistoryCall, 1);

  /* A made-up name or broken arguments would get the whole history refused. */
  *call = (PbHistoryCall){ claim_id (builder, is_own ? asked->id : NULL),
                           is_plain_name (asked->name) ? asked->name : "unknown_tool",
                           pb_json_is_set (arguments) ? arguments : (PbJson){ "{}", 2 },
                           pb_tool_call_get_status (source) != PB_CALL_COMPLETE, pb_pieces_new () };

  for (guint i = 0; i < pieces->len; i++)
    pb_content_move_piece (call->result, pieces->pdata[i], builder->draft,
                           builder->at_last_message);
  if (call->result->len == 0)
    pb_content_append_text (call->result, "(no output)", -1);
  if (call->failed)
    g_string_prepend (((PbPiece *) call->result->pdata[0])->text, "Error: ");
  limit = limit > 0 ? MIN (limit, PB_MAX_RESULT_BYTES) : PB_MAX_RESULT_BYTES;
  pb_content_cut (call->result,
                  limit -
                      (builder->draft->request->name_func != NULL ? MIN (FRAME_BYTES, limit) : 0));
  return call;
}

static PbHistoryEntry *
get_last_entry (Builder *builder)
{
  return builder->entries->len > 0 ? builder->entries->pdata[builder->entries->len - 1] : NULL;
}

static PbHistoryEntry *
append_entry (Builder *builder, gboolean is_user)
{
  PbHistoryEntry *entry = g_new (PbHistoryEntry, 1);

  *entry =
      (PbHistoryEntry){ is_user, pb_pieces_new (), g_ptr_array_new_with_free_func (call_free) };
  g_ptr_array_add (builder->entries, entry);
  return entry;
}

/* The entry that the next message goes into, which is the last one if neighbours have to merge. */
static PbHistoryEntry *
open_entry (Builder *builder, gboolean is_user)
{
  PbHistoryEntry *last = get_last_entry (builder);

  if (last == NULL && !is_user)
    pb_content_append_text (append_entry (builder, TRUE)->pieces, "(The conversation begins.)", -1);
  if (last == NULL || last->is_user != is_user || last->calls->len > 0 ||
      !pb_draft_has_quirk (builder->draft, PB_QUIRK_ALTERNATION))
    return append_entry (builder, is_user);

  pb_content_append_text (last->pieces, "", 0);
  return last;
}

static void
add_context (Builder *builder, GPtrArray *pieces)
{
  g_autoptr (PbContext) context = pb_context_new (builder->draft->request->history);

  for (guint i = 0; i < context->images->len; i++)
    {
      g_autoptr (GBytes) content = pb_artifact_dup_content (context->images->pdata[i]);
      g_autoptr (GString) words = g_string_new ("[A pinned image]");
      PbPiece image = {
        words, g_intern_string (pb_artifact_get_mime_type (context->images->pdata[i])),
        g_base64_encode (g_bytes_get_data (content, NULL), g_bytes_get_size (content))
      };

      pb_content_move_piece (pieces, &image, builder->draft, builder->at_last_message);
      g_free (image.base64);
    }
  if (context->text != NULL)
    pb_content_append_text (pieces, context->text, -1);
}

static char *
dup_reasoning (PbMessage *message)
{
  GString *reasoning = g_string_new (NULL);

  for (guint i = 0; i < pb_message_get_n_parts (message); i++)
    {
      gpointer part = pb_message_get_part (message, i);

      if (PB_IS_TEXT_PART (part) && pb_text_part_get_kind (part) == PB_TEXT_REASONING)
        g_string_append (reasoning, pb_text_part_get_text (part));
    }
  return g_string_free (reasoning, FALSE);
}

/* The calls become words of the model, and their results the next words of the user. */
static void
add_calls_as_text (Builder *builder, PbHistoryEntry *entry, GPtrArray *calls)
{
  PbHistoryEntry *results = append_entry (builder, TRUE);

  for (guint i = 0; i < calls->len; i++)
    {
      PbHistoryCall *call = make_call (builder, calls->pdata[i], FALSE);
      g_autofree char *text = pb_call_tags_dup_call (calls->pdata[i], call->arguments);

      pb_content_append_text (entry->pieces, text, -1);
      pb_call_tags_frame_result (calls->pdata[i], call->result);
      for (guint k = 0; k < call->result->len; k++)
        {
          PbPiece *piece = call->result->pdata[k];

          if (piece->base64 != NULL)
            g_ptr_array_add (results->pieces, g_ptr_array_steal_index (call->result, k--));
          else
            pb_content_append_text (results->pieces, piece->text->str, piece->text->len);
        }
      g_hash_table_remove (builder->call_ids, call->id);
      call_free (call);
    }
}

static void
add_message (Builder *builder, PbMessage *message, gboolean carries_context)
{
  const PbReplyDetails *details = pb_message_get_details (message);
  gboolean is_user = pb_message_get_header (message)->role == PB_ROLE_USER;
  gboolean calls_as_text = builder->draft->request->name_func != NULL;
  gboolean is_own = !calls_as_text && g_strcmp0 (details->origin, builder->draft->origin) == 0;
  g_autoptr (GPtrArray) pieces = pb_pieces_for_message (message);
  g_autoptr (GPtrArray) calls = pb_message_list_calls (message);
  g_autoptr (GString) words = pb_pieces_join (pieces);
  PbHistoryEntry *entry;

  if (pb_text_is_blank (words->str) && calls->len == 0)
    return;

  entry = open_entry (builder, is_user);
  entry->opaque = PB_JSON_NONE;
  if (is_own && entry->pieces->len == 0)
    {
      entry->reasoning = dup_reasoning (message);
      if (details->opaque != NULL && !pb_draft_has_quirk (builder->draft, PB_QUIRK_STALE_OPAQUE))
        entry->opaque = pb_json_try_parse (details->opaque, -1);
    }

  if (carries_context)
    add_context (builder, entry->pieces);
  for (guint i = 0; i < pieces->len; i++)
    {
      PbPiece *piece = pieces->pdata[i];

      if (is_user)
        pb_content_move_piece (entry->pieces, piece, builder->draft, builder->at_last_message);
      else
        pb_content_append_text (entry->pieces, piece->text->str, piece->text->len);
    }
  if (calls_as_text && calls->len > 0)
    add_calls_as_text (builder, entry, calls);
  for (guint i = 0; !calls_as_text && i < calls->len; i++)
    g_ptr_array_add (entry->calls, make_call (builder, calls->pdata[i], is_own));
}

/* Pins go with the last question, so that a service can still cache all that comes before it. */
static guint
find_last_question (GListModel *history)
{
  for (guint i = g_list_model_get_n_items (history); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (history, i - 1);

      if (pb_message_get_header (message)->role == PB_ROLE_USER)
        return i - 1;
    }
  return G_MAXUINT;
}

GPtrArray *
pb_history_new (PbDraft *draft)
{
  GListModel *messages = draft->request->history;
  guint length = g_list_model_get_n_items (messages);
  guint last_question = find_last_question (messages);
  g_autoptr (GHashTable) call_ids = g_hash_table_new (g_str_hash, g_str_equal);
  Builder builder = { draft, g_ptr_array_new_with_free_func (entry_free), call_ids };
  const PbHistoryEntry *last;

  if (draft->request->summary != NULL)
    {
      g_autofree char *text = g_strconcat (SUMMARY_PREFACE, draft->request->summary, NULL);

      pb_content_append_text (append_entry (&builder, TRUE)->pieces, text, -1);
    }

  for (guint i = MIN (draft->request->n_summarized, last_question); i < length; i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i);

      builder.at_last_message = i + 1 == length;
      if (pb_message_get_header (message)->role != PB_ROLE_PAGE &&
          (i >= draft->request->n_summarized || i == last_question))
        add_message (&builder, message, i == last_question);
    }

  last = get_last_entry (&builder);
  if (last == NULL || (!last->is_user && last->calls->len == 0))
    pb_content_append_text (append_entry (&builder, TRUE)->pieces, "Go on.", -1);
  return builder.entries;
}

gboolean
pb_history_has_images (GPtrArray *pieces)
{
  for (guint i = 0; i < pieces->len; i++)
    if (((PbPiece *) pieces->pdata[i])->base64 != NULL)
      return TRUE;
  return FALSE;
}

void
pb_history_write_text (GPtrArray *pieces, PbJsonWriter *writer, const char *name)
{
  g_autoptr (GString) text = pb_pieces_join (pieces);

  pb_json_writer_add_buffer (writer, name, text);
}

void
pb_history_write_data_url (const PbPiece *image, PbJsonWriter *writer, const char *name)
{
  g_autofree char *url = g_strconcat ("data:", image->mime_type, ";base64,", image->base64, NULL);

  pb_json_writer_add_string (writer, name, url);
}

void
pb_history_write_arguments (const PbHistoryCall *call, PbJsonWriter *writer)
{
  g_autofree char *text = pb_json_dup_text (call->arguments);

  pb_json_writer_add_string (writer, "arguments", text);
}
