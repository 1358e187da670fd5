/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-outboxes.h"

struct _PbOutboxes
{
  PbStore *store;
  PbHub *hub;
  PbGate *gate;
  GHashTable *by_key;
  gboolean is_closed;
};

/* A page's calls can follow the reply. */
static gboolean
has_ended_well (PbChat *chat)
{
  PbMessage *last = pb_chat_get_last_but_for_pages (chat);

  return last != NULL && pb_message_get_state (last) == PB_MESSAGE_COMPLETE;
}

static gboolean
retire_cb (gpointer key, gpointer outbox, gpointer shown)
{
  if (*(char *) key == '\0' || g_str_equal (key, pb_chat_get_id (shown)) ||
      !pb_outbox_is_loaded (outbox) || !pb_outbox_is_empty (outbox))
    return FALSE;

  pb_outbox_flush (outbox);
  return TRUE;
}

PbOutboxes *
pb_outboxes_new (PbStore *store, PbHub *hub, PbGate *gate)
{
  PbOutboxes *self = g_new0 (PbOutboxes, 1);

  self->store = g_object_ref (store);
  self->hub = g_object_ref (hub);
  self->gate = g_object_ref (gate);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

void
pb_outboxes_free (PbOutboxes *self)
{
  g_hash_table_unref (self->by_key);
  g_object_unref (self->gate);
  g_object_unref (self->hub);
  g_object_unref (self->store);
  g_free (self);
}

PbOutbox *
pb_outboxes_get (PbOutboxes *self, PbChat *chat)
{
  gboolean is_temporary = pb_chat_id_is_temporary (pb_chat_get_id (chat));
  const char *key = is_temporary || pb_chat_get_last (chat) != NULL ? pb_chat_get_id (chat) : "";

  if (!g_hash_table_contains (self->by_key, key))
    g_hash_table_insert (
        self->by_key, g_strdup (key),
        pb_outbox_new (is_temporary ? NULL : self->store, self->hub, self->gate, key));
  return g_hash_table_lookup (self->by_key, key);
}

PbUnsent *
pb_outboxes_take_next (PbOutboxes *self, PbChat *chat)
{
  PbOutbox *outbox = g_hash_table_lookup (self->by_key, pb_chat_get_id (chat));
  GPtrArray *queue = outbox != NULL ? pb_outbox_get_queue (outbox) : NULL;

  if (queue == NULL || queue->len == 0)
    return NULL;
  if (!self->is_closed && has_ended_well (chat) && pb_unsent_is_ready (queue->pdata[0]))
    return pb_outbox_dequeue (outbox, 0);

  pb_outbox_recall (outbox, 0, queue->len);
  return NULL;
}

void
pb_outboxes_drop_idle (PbOutboxes *self, PbChat *shown)
{
  /* A draft whose removal could not be saved would be read again. */
  if (!pb_store_has_unsaved (self->store))
    g_hash_table_foreach_remove (self->by_key, retire_cb, shown);
}

void
pb_outboxes_close (PbOutboxes *self)
{
  g_autoptr (GList) outboxes = g_hash_table_get_values (self->by_key);

  self->is_closed = TRUE;
  for (GList *outbox = outboxes; outbox != NULL; outbox = outbox->next)
    {
      while (!pb_outbox_is_loaded (outbox->data))
        g_main_context_iteration (NULL, TRUE);
      pb_outbox_flush (outbox->data);
    }
}
