/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-chat-list.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "store/pb-catch-up.h"

#define MAX_TITLE_CHARS 200
/* More new chats than this go into the list as one change. */
#define MAX_SINGLE_INSERTS 20

struct _PbChatList
{
  GObject parent_instance;

  PbStore *store;
  GListStore *chats;
  GHashTable *chats_by_id;
  GHashTable *marked_ids; /* The deletions that can be undone. */
  guint n_edits;          /* A read that began before an edit is out of date. */
};

G_DEFINE_FINAL_TYPE (PbChatList, pb_chat_list, G_TYPE_OBJECT)

static guint deleted_signal;
static guint outdated_signal;

static int
get_rank (PbChat *chat)
{
  return pb_chat_id_is_temporary (pb_chat_get_id (chat)) ? 0
         : pb_chat_has_flag (chat, PB_CHAT_PINNED)       ? 1
                                                         : 2;
}

static int
compare_chats (gconstpointer a, gconstpointer b, gpointer user_data)
{
  gint64 first = pb_chat_get_updated ((PbChat *) a);
  gint64 second = pb_chat_get_updated ((PbChat *) b);

  if (get_rank ((PbChat *) a) != get_rank ((PbChat *) b))
    return get_rank ((PbChat *) a) - get_rank ((PbChat *) b);
  return (first < second) - (first > second);
}

static void
insert (PbChatList *self, PbChat *chat)
{
  g_autoptr (PbChat) keep = g_object_ref (chat);
  guint position;

  if (g_hash_table_contains (self->chats_by_id, pb_chat_get_id (chat)) &&
      g_list_store_find (self->chats, chat, &position))
    g_list_store_remove (self->chats, position);
  g_hash_table_replace (self->chats_by_id, (gpointer) pb_chat_get_id (chat), chat);
  g_list_store_insert_sorted (self->chats, chat, compare_chats, NULL);
}

static void
insert_all (PbChatList *self, GPtrArray *chats)
{
  gboolean was_empty = g_hash_table_size (self->chats_by_id) == 0;

  if (!was_empty && chats->len <= MAX_SINGLE_INSERTS)
    {
      for (guint i = 0; i < chats->len; i++)
        insert (self, chats->pdata[i]);
      return;
    }

  for (guint i = 0; i < chats->len; i++)
    g_hash_table_insert (self->chats_by_id, (gpointer) pb_chat_get_id (chats->pdata[i]),
                         chats->pdata[i]);
  g_list_store_splice (self->chats, g_list_model_get_n_items (G_LIST_MODEL (self->chats)), 0,
                       chats->pdata, chats->len);
  if (!was_empty)
    g_list_store_sort (self->chats, compare_chats, NULL);
}

static void
drop (PbChatList *self, PbChat *chat)
{
  g_autoptr (PbChat) keep = g_object_ref (chat);
  guint position;

  g_hash_table_remove (self->chats_by_id, pb_chat_get_id (chat));
  if (g_list_store_find (self->chats, chat, &position))
    g_list_store_remove (self->chats, position);
  g_signal_emit (self, deleted_signal, 0, chat);
}

/* Another program has deleted those that are not @stored. */
static void
drop_missing (PbChatList *self, GPtrArray *stored)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GList) known = g_hash_table_get_values (self->chats_by_id);

  for (guint i = 0; i < stored->len; i++)
    g_hash_table_add (ids, (gpointer) pb_chat_get_id (stored->pdata[i]));
  for (GList *chat = known; chat != NULL; chat = chat->next)
    if (!g_hash_table_contains (ids, pb_chat_get_id (chat->data)) &&
        !pb_chat_id_is_temporary (pb_chat_get_id (chat->data)))
      drop (self, chat->data);
}

static void
adopt_label (PbChatList *self, PbChat *known, PbChat *stored)
{
  pb_chat_set_title (known, pb_chat_get_title (stored));
  if (get_rank (known) == get_rank (stored))
    return;

  pb_chat_set_flag (known, PB_CHAT_PINNED, pb_chat_has_flag (stored, PB_CHAT_PINNED));
  insert (self, known);
}

/* Returns whether another program has changed the messages of @known. */
static gboolean
adopt_progress (PbChatList *self, PbChat *known, PbChat *stored)
{
  gboolean runs = pb_chat_has_flag (stored, PB_CHAT_RUNS_ELSEWHERE);
  gboolean is_newer = pb_chat_get_updated (stored) > pb_chat_get_updated (known);

  /* The list comes without settings. */
  if (pb_chat_get_settings (stored) != NULL && !pb_chat_is_loaded (known))
    pb_chat_set_settings (known, pb_chat_get_settings (stored));
  if (!is_newer && !runs && !pb_chat_has_flag (known, PB_CHAT_RUNS_ELSEWHERE))
    return FALSE;

  pb_chat_mark_outdated (known, MAX (pb_chat_get_updated (stored), pb_chat_get_updated (known)));
  pb_chat_set_flag (known, PB_CHAT_RUNS_ELSEWHERE, runs);
  if (is_newer)
    insert (self, known);
  return TRUE;
}

static void refresh_settings (PbChatList *self, const char *id);

static void
settings_read_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbChatList *self = g_task_get_source_object (task);
  g_autoptr (GPtrArray) read = pb_store_read_finish (self->store, result, NULL);
  PbChat *stored = read != NULL && read->len > 0 ? read->pdata[0] : NULL;
  PbChat *known =
      stored != NULL ? g_hash_table_lookup (self->chats_by_id, pb_chat_get_id (stored)) : NULL;

  g_task_return_boolean (task, TRUE);
  if (known == NULL || pb_chat_get_settings (stored) == NULL || pb_store_has_unsaved (self->store))
    return;

  if (GPOINTER_TO_UINT (g_task_get_task_data (task)) == self->n_edits)
    pb_chat_set_settings (known, pb_chat_get_settings (stored));
  else
    refresh_settings (self, pb_chat_get_id (known));
}

/* Another program may have switched a tool off. */
static void
refresh_settings (PbChatList *self, const char *id)
{
  GTask *task = g_task_new (self, NULL, NULL, NULL);

  g_task_set_task_data (task, GUINT_TO_POINTER (self->n_edits), NULL);
  pb_store_read_chats_async (self->store, id, settings_read_cb, task);
}

static void
merge (PbChatList *self, GPtrArray *stored, gboolean is_whole, gboolean tells)
{
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();

  for (guint i = 0; i < stored->len; i++)
    {
      const char *id = pb_chat_get_id (stored->pdata[i]);
      PbChat *known = g_hash_table_lookup (self->chats_by_id, id);

      /* The read may be older than a deletion. */
      if (known == NULL && !g_hash_table_contains (self->marked_ids, id))
        g_ptr_array_add (unknown, stored->pdata[i]);
      if (known != NULL && is_whole)
        adopt_label (self, known, stored->pdata[i]);
      if (known != NULL && tells && pb_chat_is_loaded (known))
        refresh_settings (self, id);
      if (known != NULL && adopt_progress (self, known, stored->pdata[i]) && tells)
        g_signal_emit (self, outdated_signal, 0, known);
    }
  insert_all (self, unknown);
}

/* Ends @task if the read has failed. */
static gboolean
merge_result (GTask *task, GAsyncResult *result)
{
  PbChatList *self = g_task_get_source_object (task);
  GError *error = NULL;
  g_autoptr (GPtrArray) stored = pb_store_read_finish (self->store, result, &error);
  gboolean is_list = g_task_get_source_tag (task) == pb_chat_list_read_async;
  gboolean is_whole;

  if (stored == NULL)
    {
      g_task_return_error (task, error);
      return FALSE;
    }

  /* What was done after the read began, or could not be saved, is not in it. */
  is_whole = is_list && GPOINTER_TO_UINT (g_task_get_task_data (task)) == self->n_edits &&
             !pb_store_has_unsaved (self->store);
  if (is_whole)
    drop_missing (self, stored);
  merge (self, stored, is_whole, is_list);
  return TRUE;
}

static void
list_read_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  if (merge_result (task, result))
    g_task_return_boolean (task, TRUE);
}

static PbChat *
get_wanted_chat (GTask *task)
{
  PbChatList *self = g_task_get_source_object (task);

  return g_hash_table_lookup (self->chats_by_id, g_task_get_task_data (task));
}

static void
return_not_found (GTask *task)
{
  g_task_return_new_error (
      task, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _ ("There is no chat with the id “%s”. “plugboard-cli chats” lists the ids."),
      (const char *) g_task_get_task_data (task));
}

static void
path_read_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbChat *chat = get_wanted_chat (task);
  GError *error = NULL;
  g_autoptr (GPtrArray) path = pb_store_read_finish (PB_STORE (store), result, &error);

  if (path == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (chat == NULL)
    {
      return_not_found (task);
      return;
    }

  /* A chat that is never shown would keep its messages for good. */
  if (g_task_return_error_if_cancelled (task))
    return;

  if (!pb_chat_is_loaded (chat))
    pb_chat_catch_up (chat, path);
  g_task_return_pointer (task, g_object_ref (chat), g_object_unref);
}

static void
chat_read_cb (GObject *store, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  const char *id = g_task_get_task_data (task);
  PbChat *chat;

  if (!merge_result (task, result) || g_task_return_error_if_cancelled (task))
    return;

  chat = get_wanted_chat (task);
  if (chat == NULL)
    return_not_found (task);
  else if (pb_chat_is_loaded (chat))
    g_task_return_pointer (task, g_object_ref (chat), g_object_unref);
  else
    pb_store_read_path_async (PB_STORE (store), id, path_read_cb, g_steal_pointer (&task));
}

static void
pb_chat_list_finalize (GObject *object)
{
  PbChatList *self = PB_CHAT_LIST (object);

  g_hash_table_unref (self->marked_ids);
  g_hash_table_unref (self->chats_by_id);
  g_object_unref (self->chats);
  g_object_unref (self->store);

  G_OBJECT_CLASS (pb_chat_list_parent_class)->finalize (object);
}

static void
pb_chat_list_class_init (PbChatListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_chat_list_finalize;

  deleted_signal = g_signal_new ("deleted", PB_TYPE_CHAT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, PB_TYPE_CHAT);
  outdated_signal = g_signal_new ("outdated", PB_TYPE_CHAT_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, PB_TYPE_CHAT);
}

static void
pb_chat_list_init (PbChatList *self)
{
  self->chats = g_list_store_new (PB_TYPE_CHAT);
  self->chats_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->marked_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

PbChatList *
pb_chat_list_new (PbStore *store)
{
  PbChatList *self = g_object_new (PB_TYPE_CHAT_LIST, NULL);

  self->store = g_object_ref (store);
  return self;
}

GListModel *
pb_chat_list_get_model (PbChatList *self)
{
  return G_LIST_MODEL (self->chats);
}

PbStore *
pb_chat_list_get_store (PbChatList *self)
{
  return self->store;
}

void
pb_chat_list_read_async (PbChatList *self, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  g_task_set_source_tag (task, pb_chat_list_read_async);
  g_task_set_task_data (task, GUINT_TO_POINTER (self->n_edits), NULL);
  pb_store_read_chats_async (self->store, NULL, list_read_cb, task);
}

gboolean
pb_chat_list_read_finish (PbChatList *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
pb_chat_list_open_async (PbChatList *self,
                         const char *id,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, pb_chat_list_open_async);
  g_task_set_task_data (task, g_utf8_make_valid (id, -1), g_free);
  pb_store_read_chats_async (self->store, g_task_get_task_data (task), chat_read_cb, task);
}

PbChat *
pb_chat_list_open_finish (PbChatList *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
pb_chat_list_place (PbChatList *self, PbChat *chat)
{
  self->n_edits++;
  insert (self, chat);
}

void
pb_chat_list_rename (PbChatList *self, PbChat *chat, const char *title)
{
  g_autofree char *line = pb_text_summarize (title, MAX_TITLE_CHARS);

  self->n_edits++;
  pb_chat_set_flag (chat, PB_CHAT_UNNAMED, FALSE);
  pb_chat_set_title (chat, line);
  pb_store_save_label (self->store, chat);
}

void
pb_chat_list_pin (PbChatList *self, PbChat *chat, gboolean is_pinned)
{
  pb_chat_set_flag (chat, PB_CHAT_PINNED, is_pinned);
  pb_store_save_label (self->store, chat);
  if (g_hash_table_contains (self->chats_by_id, pb_chat_get_id (chat)))
    pb_chat_list_place (self, chat);
}

void
pb_chat_list_save_settings (PbChatList *self, PbChat *chat)
{
  self->n_edits++;
  pb_store_save_settings (self->store, chat);
}

void
pb_chat_list_delete_async (PbChatList *self,
                           PbChat *chat,
                           PbDeletionStep step,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  const char *id = pb_chat_get_id (chat);

  self->n_edits++;
  pb_store_delete_async (self->store, id, step, callback, user_data);
  if (step == PB_DELETION_MARK)
    g_hash_table_add (self->marked_ids, g_strdup (id));
  else
    g_hash_table_remove (self->marked_ids, id);

  if (step == PB_DELETION_UNDO)
    pb_chat_list_place (self, chat);
  else if (g_hash_table_contains (self->chats_by_id, id))
    drop (self, chat);
}

void
pb_chat_list_erase_marked (PbChatList *self)
{
  GHashTableIter iter;
  gpointer id;

  g_hash_table_iter_init (&iter, self->marked_ids);
  while (g_hash_table_iter_next (&iter, &id, NULL))
    pb_store_delete_async (self->store, id, PB_DELETION_ERASE, NULL, NULL);
  g_hash_table_remove_all (self->marked_ids);
}
