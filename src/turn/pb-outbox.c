/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-outbox.h"

#include "turn/pb-stored-lookups.h"

#define SAVE_DELAY_MS 500

struct _PbOutbox
{
  GObject parent_instance;

  PbStore *store;
  PbHub *hub;
  PbGate *gate;
  char *key;
  PbUnsent *draft;
  PbUnsent *edit;
  GPtrArray *queue;

  gboolean is_loaded;
  gboolean is_stored;
  gboolean has_unsaved_text;
  gboolean has_unsaved_files; /* They are large, so they are not written with each word. */
  guint save_id;
};

G_DEFINE_FINAL_TYPE (PbOutbox, pb_outbox, G_TYPE_OBJECT)

static guint changed_signal;

static void
write_unsent (PbUnsent *unsent, PbJsonWriter *texts, PbJsonWriter *files)
{
  GPtrArray *picked = pb_unsent_get_files (unsent);

  pb_json_writer_begin_object (texts, NULL);
  pb_json_writer_add_string (texts, "text", pb_unsent_get_text (unsent));
  pb_json_writer_add_string (texts, "replaces", pb_unsent_get_replaced_id (unsent));
  pb_stored_lookups_write (unsent, texts);
  pb_json_writer_end (texts);
  if (files == NULL)
    return;

  pb_json_writer_begin_array (files, NULL);
  for (guint i = 0; i < picked->len; i++)
    {
      PbAttachment *attachment = pb_picked_file_get_attachment (picked->pdata[i]);

      if (attachment == NULL)
        continue;
      pb_json_writer_begin_object (files, NULL);
      pb_json_writer_add_string (files, "name", pb_attachment_get_title (attachment));
      pb_json_writer_add_string (files, "server", pb_attachment_get_server_id (attachment));
      pb_json_writer_add_json (files, "content",
                               pb_json_view_bytes (pb_attachment_get_content (attachment)));
      pb_json_writer_end (files);
    }
  pb_json_writer_end (files);
}

static PbUnsent *
read_unsent (PbJson json, PbJson files)
{
  g_autofree char *text = pb_json_dup_member (json, "text");
  g_autofree char *replaced_id = pb_json_dup_member (json, "replaces");
  PbUnsent *unsent = pb_unsent_new (text, replaced_id);
  PbJsonIter iter = pb_json_iterate (files);
  PbJson item;

  pb_stored_lookups_read (unsent, json);
  while (pb_json_iter_next (&iter, NULL, &item))
    {
      PbJson content = pb_json_get_member (item, "content");
      g_autofree char *name = pb_json_dup_member (item, "name");
      g_autofree char *server_id = pb_json_dup_member (item, "server");
      g_autoptr (GBytes) bytes = g_bytes_new (content.text, content.length);
      g_autoptr (PbAttachment) attachment = pb_attachment_new (server_id, name, bytes);
      g_autoptr (PbPickedFile) file =
          pb_json_is_set (content) ? pb_picked_file_new_for_attachment (attachment) : NULL;

      if (file != NULL)
        pb_unsent_add_file (unsent, file);
    }
  return unsent;
}

/* Newest first, which is the order in which they are put together again. */
static void
save (PbOutbox *self)
{
  g_autoptr (PbJsonWriter) texts = pb_json_writer_new ();
  g_autoptr (PbJsonWriter) files =
      self->has_unsaved_files || !self->is_stored ? pb_json_writer_new () : NULL;
  g_autofree char *texts_json = NULL;
  g_autofree char *files_json = NULL;

  pb_json_writer_begin_array (texts, NULL);
  if (files != NULL)
    pb_json_writer_begin_array (files, NULL);
  if (self->edit != NULL)
    write_unsent (self->edit, texts, files);
  write_unsent (self->draft, texts, files);
  for (guint i = self->queue->len; i > 0; i--)
    write_unsent (self->queue->pdata[i - 1], texts, files);

  texts_json = pb_json_writer_finish (texts);
  files_json = files != NULL ? pb_json_writer_finish (files) : NULL;
  pb_store_save_draft (self->store, self->key, texts_json, files_json);
}

static void
save_due_cb (gpointer user_data)
{
  PbOutbox *self = user_data;

  self->save_id = 0;
  pb_outbox_flush (self);
}

static void
text_changed_cb (PbOutbox *self)
{
  self->has_unsaved_text = TRUE;
  if (self->save_id == 0 && self->store != NULL)
    self->save_id = g_timeout_add_once (SAVE_DELAY_MS, save_due_cb, self);
}

static void
files_changed_cb (PbOutbox *self)
{
  self->has_unsaved_files = TRUE;
  text_changed_cb (self);
}

static void
announce_change (PbOutbox *self)
{
  files_changed_cb (self);
  pb_outbox_flush (self);
  g_signal_emit (self, changed_signal, 0);
}

static PbUnsent *
watch (PbOutbox *self, PbUnsent *unsent)
{
  g_signal_connect_object (unsent, "text-changed", G_CALLBACK (text_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (unsent, "files-changed", G_CALLBACK (files_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_unsent_get_lookups (unsent), "items-changed",
                           G_CALLBACK (text_changed_cb), self, G_CONNECT_SWAPPED);
  return unsent;
}

static void
restore_lookups (PbOutbox *self)
{
  gboolean has_changed = pb_stored_lookups_restore (self->draft, self->hub, self->gate);

  if (self->edit != NULL)
    has_changed |= pb_stored_lookups_restore (self->edit, self->hub, self->gate);
  if (has_changed)
    g_signal_emit (self, changed_signal, 0);
}

/* What was typed meanwhile is kept. The list of chats reports a store that cannot be read. */
static void
loaded_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbOutbox) self = user_data;
  g_autoptr (GPtrArray) stored = pb_store_read_finish (PB_STORE (store), result, NULL);
  guint n_stored = stored != NULL ? stored->len : 0;
  PbJsonIter texts =
      pb_json_iterate (pb_json_try_parse (n_stored > 0 ? stored->pdata[0] : NULL, -1));
  PbJsonIter files =
      pb_json_iterate (pb_json_try_parse (n_stored > 1 ? stored->pdata[1] : NULL, -1));
  PbJson text, own_files;

  while (pb_json_iter_next (&texts, NULL, &text))
    {
      g_autoptr (PbUnsent) unsent = read_unsent (
          text, pb_json_iter_next (&files, NULL, &own_files) ? own_files : PB_JSON_NONE);

      if (pb_unsent_get_replaced_id (unsent) != NULL && self->edit == NULL)
        self->edit = watch (self, g_steal_pointer (&unsent));
      else
        pb_unsent_prepend (self->draft, unsent);
    }

  restore_lookups (self);
  self->is_loaded = TRUE;
  self->is_stored = n_stored > 0;
  /* The two rows have to list the same messages. */
  self->has_unsaved_files = TRUE;
  pb_outbox_flush (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
pb_outbox_finalize (GObject *object)
{
  PbOutbox *self = PB_OUTBOX (object);

  g_clear_handle_id (&self->save_id, g_source_remove);
  g_clear_object (&self->store);
  g_object_unref (self->gate);
  g_object_unref (self->hub);
  g_clear_object (&self->edit);
  g_object_unref (self->draft);
  g_ptr_array_unref (self->queue);
  g_free (self->key);

  G_OBJECT_CLASS (pb_outbox_parent_class)->finalize (object);
}

static void
pb_outbox_class_init (PbOutboxClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_outbox_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_OUTBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
pb_outbox_init (PbOutbox *self)
{
  self->draft = watch (self, pb_unsent_new (NULL, NULL));
  self->queue = g_ptr_array_new_with_free_func (g_object_unref);
}

PbOutbox *
pb_outbox_new (PbStore *store, PbHub *hub, PbGate *gate, const char *key)
{
  PbOutbox *self = g_object_new (PB_TYPE_OUTBOX, NULL);

  g_set_object (&self->store, store);
  self->hub = g_object_ref (hub);
  self->gate = g_object_ref (gate);
  self->key = g_strdup (key);
  g_signal_connect_object (hub, "changed", G_CALLBACK (restore_lookups), self, G_CONNECT_SWAPPED);
  self->is_loaded = store == NULL;
  if (store != NULL)
    pb_store_read_draft_async (store, key, loaded_cb, g_object_ref (self));
  return self;
}

gboolean
pb_outbox_is_loaded (PbOutbox *self)
{
  return self->is_loaded;
}

gboolean
pb_outbox_is_empty (PbOutbox *self)
{
  return self->edit == NULL && self->queue->len == 0 && pb_unsent_is_empty (self->draft);
}

void
pb_outbox_flush (PbOutbox *self)
{
  gboolean is_empty = pb_outbox_is_empty (self);

  g_clear_handle_id (&self->save_id, g_source_remove);
  if (self->store == NULL || !self->is_loaded || !self->has_unsaved_text)
    return;

  if (!is_empty)
    save (self);
  else if (self->is_stored)
    pb_store_save_draft (self->store, self->key, NULL, NULL);
  self->is_stored = !is_empty;
  self->has_unsaved_text = self->has_unsaved_files = FALSE;
}

PbUnsent *
pb_outbox_get_current (PbOutbox *self)
{
  return self->edit != NULL ? self->edit : self->draft;
}

PbUnsent *
pb_outbox_take_current (PbOutbox *self)
{
  PbUnsent *taken = pb_outbox_get_current (self);

  g_signal_handlers_disconnect_by_data (taken, self);
  g_signal_handlers_disconnect_by_data (pb_unsent_get_lookups (taken), self);
  if (taken == self->edit)
    self->edit = NULL;
  else
    self->draft = watch (self, pb_unsent_new (NULL, NULL));
  announce_change (self);
  return taken;
}

void
pb_outbox_begin_edit (PbOutbox *self, PbMessage *message)
{
  g_clear_object (&self->edit);
  self->edit = watch (self, pb_unsent_new_for_edit (message));
  announce_change (self);
}

GPtrArray *
pb_outbox_get_queue (PbOutbox *self)
{
  return self->queue;
}

void
pb_outbox_enqueue (PbOutbox *self, PbUnsent *unsent)
{
  g_ptr_array_add (self->queue, g_object_ref (unsent));
  announce_change (self);
}

PbUnsent *
pb_outbox_dequeue (PbOutbox *self, guint position)
{
  PbUnsent *unsent = g_ptr_array_steal_index (self->queue, position);

  announce_change (self);
  return unsent;
}

void
pb_outbox_recall (PbOutbox *self, guint position, guint count)
{
  for (guint i = position + count; i > position; i--)
    pb_unsent_prepend (self->draft, self->queue->pdata[i - 1]);
  g_ptr_array_remove_range (self->queue, position, count);
  announce_change (self);
}
