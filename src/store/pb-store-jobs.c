/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-store-jobs.h"

#include "store/pb-chat-rows.h"
#include "store/pb-deletion.h"
#include "store/pb-snapshot.h"

/* Turns each request of pb-store.h into a job. */

static void
push_save (PbStore *self,
           const char *chat_id,
           GPtrArray *snapshot,
           GAsyncReadyCallback callback,
           gpointer user_data)
{
  pb_store_push (self,
                 (PbStoreJob){ .snapshot = snapshot, .text = g_strdup (chat_id), .writes = TRUE },
                 NULL, callback, user_data);
}

static gboolean
begin_turn (PbStoreFiles *files, const char *chat_id)
{
  pb_store_files_set_running (files, chat_id, TRUE);
  return TRUE;
}

static gboolean
end_turn (PbStoreFiles *files, const char *chat_id)
{
  pb_store_files_set_running (files, chat_id, FALSE);
  return TRUE;
}

static gboolean
take_change (PbStoreFiles *files, const char *text)
{
  return pb_store_files_take_change (files);
}

void
pb_store_save_async (PbStore *self,
                     PbChat *chat,
                     PbMessage *message,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  push_save (self, pb_chat_get_id (chat), pb_snapshot_message (chat, message), callback, user_data);
}

void
pb_store_save_canvas_async (PbStore *self,
                            PbChat *chat,
                            PbToolCall *call,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  push_save (self, pb_chat_get_id (chat), pb_snapshot_canvas (chat, call), callback, user_data);
}

void
pb_store_save_settings (PbStore *self, PbChat *chat)
{
  push_save (self, pb_chat_get_id (chat), pb_snapshot_settings (chat), NULL, NULL);
}

void
pb_store_save_label (PbStore *self, PbChat *chat)
{
  push_save (self, pb_chat_get_id (chat), pb_snapshot_label (chat), NULL, NULL);
}

void
pb_store_retry_async (PbStore *self, GAsyncReadyCallback callback, gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .snapshot = pb_snapshot_nothing (), .writes = TRUE }, NULL,
                 callback, user_data);
}

void
pb_store_set_running (PbStore *self, PbChat *chat, gboolean is_running)
{
  if (!pb_chat_id_is_temporary (pb_chat_get_id (chat)))
    pb_store_push (self,
                   (PbStoreJob){ .on_files = is_running ? begin_turn : end_turn,
                                 .text = g_strdup (pb_chat_get_id (chat)),
                                 .writes = TRUE },
                   NULL, NULL, NULL);
}

void
pb_store_check_async (PbStore *self, GAsyncReadyCallback callback, gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .on_files = take_change }, NULL, callback, user_data);
}

void
pb_store_run_async (PbStore *self,
                    const char *chat_id,
                    gboolean writes,
                    PbStoreWork work,
                    gpointer data,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  pb_store_push (
      self,
      (PbStoreJob){ .work = work, .text = g_strdup (chat_id), .writes = writes, .data = data },
      NULL, callback, user_data);
}

void
pb_store_save_branch (PbStore *self, PbChat *chat)
{
  push_save (self, pb_chat_get_id (chat), pb_snapshot_branch (chat), NULL, NULL);
}

void
pb_store_save_draft (PbStore *self, const char *chat_id, const char *texts, const char *files)
{
  push_save (self, chat_id, pb_snapshot_draft (chat_id, texts, files), NULL, NULL);
}

void
pb_store_delete_async (PbStore *self,
                       const char *chat_id,
                       PbDeletionStep step,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  PbStoreJob job = { .change = step == PB_DELETION_MARK   ? pb_deletion_mark
                               : step == PB_DELETION_UNDO ? pb_deletion_undo
                                                          : pb_deletion_erase,
                     .text = g_strdup (chat_id),
                     .writes = TRUE };

  /* The rows that wait to be saved would bring the chat back. */
  if (step == PB_DELETION_ERASE && pb_store_has_unsaved (self))
    push_save (self, chat_id, pb_snapshot_erasure (chat_id), NULL, NULL);
  pb_store_push (self, job, NULL, callback, user_data);
}

gboolean
pb_store_save_finish (PbStore *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
pb_store_read_chats_async (PbStore *self,
                           const char *only_id,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .read = pb_chat_rows_read_chats, .text = g_strdup (only_id) },
                 NULL, callback, user_data);
}

void
pb_store_read_path_async (PbStore *self,
                          const char *chat_id,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .read = pb_chat_rows_read_path, .text = g_strdup (chat_id) },
                 NULL, callback, user_data);
}

void
pb_store_read_branch_async (PbStore *self,
                            const char *message_id,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  pb_store_push (self,
                 (PbStoreJob){ .read = pb_chat_rows_read_branch, .text = g_strdup (message_id) },
                 NULL, callback, user_data);
}

void
pb_store_read_draft_async (PbStore *self,
                           const char *chat_id,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .read = pb_chat_rows_read_draft, .text = g_strdup (chat_id) },
                 NULL, callback, user_data);
}

void
pb_store_search_async (PbStore *self,
                       const char *query,
                       guint limit,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  pb_store_push (self, (PbStoreJob){ .text = g_utf8_make_valid (query, -1), .limit = limit },
                 cancellable, callback, user_data);
}

GPtrArray *
pb_store_read_finish (PbStore *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
