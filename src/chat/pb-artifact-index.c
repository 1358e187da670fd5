/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-artifact-index.h"

#define INDEX_KEY "pb-artifact-index"

typedef struct
{
  guint n_settled;   /* So many of the first messages can get no more artifacts. */
  PbMessage *next;   /* weak: the message that followed them */
  GArray *positions; /* of those among them that have some */
} Index;

static void
index_free (gpointer data)
{
  g_clear_weak_pointer (&((Index *) data)->next);
  g_array_unref (((Index *) data)->positions);
  g_free (data);
}

/* A message has one line of ancestors, so those before `next` are the same if it is. */
static Index *
get_index (GListModel *messages)
{
  Index *index = g_object_get_data (G_OBJECT (messages), INDEX_KEY);
  g_autoptr (PbMessage) next =
      index != NULL ? g_list_model_get_item (messages, index->n_settled) : NULL;

  if (next != NULL && next == index->next)
    return index;

  index = g_new (Index, 1);
  *index = (Index){ 0, NULL, g_array_new (FALSE, FALSE, sizeof (guint)) };
  g_object_set_data_full (G_OBJECT (messages), INDEX_KEY, index, index_free);
  return index;
}

static gboolean
has_artifacts (PbMessage *message, gboolean *is_finished)
{
  gboolean has_some = FALSE;

  *is_finished = pb_message_get_state (message) != PB_MESSAGE_STREAMING;
  for (guint i = 0; i < pb_message_get_n_parts (message); i++)
    {
      gpointer part = pb_message_get_part (message, i);

      if (!PB_IS_TOOL_CALL (part))
        continue;
      has_some |= pb_tool_call_get_n_artifacts (part) > 0;
      *is_finished &= pb_tool_call_is_finished (part);
    }
  return has_some;
}

GArray *
pb_artifact_index_list (GListModel *messages)
{
  Index *index = get_index (messages);
  GArray *positions = g_array_copy (index->positions);
  guint length = g_list_model_get_n_items (messages);
  g_autoptr (PbMessage) next = NULL;

  for (guint i = index->n_settled; i < length; i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i);
      gboolean is_finished;
      gboolean has_some = has_artifacts (message, &is_finished);

      if (has_some)
        g_array_append_val (positions, i);
      /* The last message can still get a page's calls. */
      if (i != index->n_settled || !is_finished || i + 1 == length)
        continue;
      if (has_some)
        g_array_append_val (index->positions, i);
      index->n_settled++;
    }
  next = g_list_model_get_item (messages, index->n_settled);
  g_set_weak_pointer (&index->next, next);
  return positions;
}
