/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-artifact-list.h"

typedef struct
{
  guint revision;
  gboolean has_artifacts;
} Seen;

struct _PbArtifactList
{
  GObject parent_instance;

  PbChat *chat;
  GPtrArray *artifacts;
  GHashTable *seen; /* PbToolCall → Seen */
  GPtrArray *arrivals;
  guint refresh_id;
};

G_DEFINE_FINAL_TYPE (PbArtifactList, pb_artifact_list, G_TYPE_OBJECT)

enum
{
  CALL_CHANGED,
  CHANGED,
  ARRIVED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
refresh_cb (gpointer user_data)
{
  g_autoptr (PbArtifactList) self = g_object_ref (user_data);
  g_autoptr (GPtrArray) arrivals = self->arrivals;

  self->refresh_id = 0;
  self->arrivals = g_ptr_array_new ();
  g_ptr_array_unref (self->artifacts);
  self->artifacts = pb_artifact_collect (pb_chat_get_messages (self->chat));

  g_signal_emit (self, signals[CHANGED], 0);
  for (guint i = 0; i < arrivals->len; i++)
    g_signal_emit (self, signals[ARRIVED], 0, arrivals->pdata[i]);
}

/* Listeners set marks, which must not happen in the middle of a call's own change. */
static void
queue_refresh (PbArtifactList *self)
{
  if (self->refresh_id == 0)
    self->refresh_id = g_idle_add_once (refresh_cb, self);
}

/* Returns what was seen of @call before. */
static Seen
look_at (PbArtifactList *self, PbToolCall *call)
{
  const Seen *known = g_hash_table_lookup (self->seen, call);
  Seen before = known != NULL ? *known : (Seen){ 0 };
  Seen now = { pb_tool_call_get_canvas_revision (call), pb_tool_call_get_n_artifacts (call) > 0 };

  if (now.revision != before.revision)
    g_hash_table_replace (self->seen, g_object_ref (call), g_memdup2 (&now, sizeof now));
  return before;
}

static void
message_changed_cb (PbArtifactList *self, PbMessage *message)
{
  g_autoptr (GPtrArray) calls = pb_message_list_calls (message);

  for (guint i = 0; i < calls->len; i++)
    {
      PbToolCall *call = calls->pdata[i];
      Seen before = look_at (self, call);

      if (before.revision == pb_tool_call_get_canvas_revision (call))
        continue;
      if (!before.has_artifacts && pb_tool_call_get_n_artifacts (call) > 0 &&
          pb_message_get_header (message)->role == PB_ROLE_ASSISTANT)
        g_ptr_array_add (self->arrivals, call);
      queue_refresh (self);
      g_signal_emit (self, signals[CALL_CHANGED], 0, call);
    }
}

/* Returns whether they have artifacts. Only the last message can still get its first call. */
static gboolean
follow_messages (PbArtifactList *self, guint position, guint count)
{
  gboolean has_artifacts = FALSE;

  for (guint i = position; i < position + count; i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (pb_chat_get_messages (self->chat), i);
      g_autoptr (GPtrArray) calls = pb_message_list_calls (message);

      for (guint j = 0; j < calls->len; j++)
        {
          look_at (self, calls->pdata[j]);
          has_artifacts |= pb_tool_call_get_n_artifacts (calls->pdata[j]) > 0;
        }
      if (calls->len > 0 || i + 1 == position + count)
        g_signal_connect_object (message, "changed", G_CALLBACK (message_changed_cb), self,
                                 G_CONNECT_SWAPPED);
    }
  return has_artifacts;
}

static void
messages_changed_cb (PbArtifactList *self, guint position, guint removed, guint added)
{
  if (follow_messages (self, position, added) || removed > 0)
    queue_refresh (self);
}

static void
pb_artifact_list_finalize (GObject *object)
{
  PbArtifactList *self = PB_ARTIFACT_LIST (object);

  g_clear_handle_id (&self->refresh_id, g_source_remove);
  g_ptr_array_unref (self->arrivals);
  g_ptr_array_unref (self->artifacts);
  g_hash_table_unref (self->seen);
  g_object_unref (self->chat);

  G_OBJECT_CLASS (pb_artifact_list_parent_class)->finalize (object);
}

static void
pb_artifact_list_class_init (PbArtifactListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_artifact_list_finalize;

  signals[CALL_CHANGED] = g_signal_new ("call-changed", PB_TYPE_ARTIFACT_LIST, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, PB_TYPE_TOOL_CALL);
  signals[CHANGED] = g_signal_new ("changed", PB_TYPE_ARTIFACT_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[ARRIVED] = g_signal_new ("arrived", PB_TYPE_ARTIFACT_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, PB_TYPE_TOOL_CALL);
}

static void
pb_artifact_list_init (PbArtifactList *self)
{
  self->seen = g_hash_table_new_full (NULL, NULL, g_object_unref, g_free);
  self->arrivals = g_ptr_array_new ();
}

PbArtifactList *
pb_artifact_list_new (PbChat *chat)
{
  PbArtifactList *self = g_object_new (PB_TYPE_ARTIFACT_LIST, NULL);
  GListModel *messages = pb_chat_get_messages (chat);

  self->chat = g_object_ref (chat);
  self->artifacts = pb_artifact_collect (messages);
  follow_messages (self, 0, g_list_model_get_n_items (messages));
  g_signal_connect_object (messages, "items-changed", G_CALLBACK (messages_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

PbChat *
pb_artifact_list_get_chat (PbArtifactList *self)
{
  return self->chat;
}

guint
pb_artifact_list_get_length (PbArtifactList *self)
{
  return self->artifacts->len;
}

PbArtifact *
pb_artifact_list_get (PbArtifactList *self, guint position)
{
  return position < self->artifacts->len ? self->artifacts->pdata[position] : NULL;
}

int
pb_artifact_list_find (PbArtifactList *self, PbArtifact *artifact)
{
  for (guint i = 0; artifact != NULL && i < self->artifacts->len; i++)
    {
      PbArtifact *listed = self->artifacts->pdata[i];

      if (pb_artifact_equal (listed, artifact) ||
          (pb_artifact_get_kind (listed) == PB_ARTIFACT_BIBLIOGRAPHY &&
           pb_artifact_get_kind (artifact) == PB_ARTIFACT_BIBLIOGRAPHY))
        return i;
    }
  return -1;
}
