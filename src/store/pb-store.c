/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-store.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "store/pb-search-index.h"
#include "store/pb-search.h"
#include "store/pb-snapshot.h"
#include "store/pb-store-jobs.h"

struct _PbStore
{
  GObject parent_instance;

  char *folder;
  GThreadPool *worker;
  guint pending_saves;
  int has_unsaved; /* atomic */
  gboolean told_of_unsaved;
  char *damaged_file; /* atomic: set aside, and not yet told of */

  /* Only the worker touches these. */
  PbStoreFiles *files;
  GPtrArray *unsaved;
};

G_DEFINE_FINAL_TYPE (PbStore, pb_store, G_TYPE_OBJECT)

static guint set_aside_signal;
static guint unsaved_changed_signal;

static GError *
explain (PbStore *self, gboolean writes, const GError *error)
{
  const char *advice = _ ("Check the folder’s permissions and free space, then try again.");

  if (error->domain != G_IO_ERROR)
    return g_error_copy (error);

  if (error->code == G_IO_ERROR_NOT_SUPPORTED)
    advice = _ ("Update Plugboard to use them.");
  else if (error->code == G_IO_ERROR_INVALID_DATA)
    advice = _ ("Restore chats.db from a backup, or move it away to start afresh.");
  else if (error->code == G_IO_ERROR_NO_SPACE)
    advice = _ ("Free some space, then try again.");
  return g_error_new (
      error->domain, error->code,
      /* Translators: A folder, a reason such as “the disk is full”, and a sentence of advice. */
      writes
          ? _ ("The chats in %s cannot be saved: %s. %s")
          /* Translators: A folder, a reason such as “disk I/O error”, and a sentence of advice. */
          : _ ("The chats in %s cannot be read: %s. %s"),
      self->folder, error->message, advice);
}

static gboolean
write_snapshot (sqlite3 *database, gpointer snapshot, GError **error)
{
  return pb_database_execute (database, "BEGIN IMMEDIATE", error) &&
         pb_database_end (database,
                          pb_snapshot_write (database, snapshot, error) &&
                              pb_search_index_update (database, error),
                          error);
}

/* Takes @snapshot (nullable), and writes it after what is left from before. */
static gboolean
write_unsaved (PbStore *self, GPtrArray *snapshot, GError **error)
{
  gboolean is_saved;

  if (self->unsaved == NULL)
    self->unsaved = snapshot;
  else if (snapshot != NULL)
    g_ptr_array_extend_and_steal (self->unsaved, snapshot);

  is_saved =
      self->unsaved == NULL || self->unsaved->len == 0 ||
      pb_store_files_run (self->files, PB_ACCESS_WRITE, write_snapshot, self->unsaved, error);
  if (is_saved)
    g_clear_pointer (&self->unsaved, g_ptr_array_unref);

  g_atomic_int_set (&self->has_unsaved, !is_saved);
  return is_saved;
}

/* The unsaved rows go no further than SQLite's cache, so this works on a full disk too. */
static gboolean
preview (sqlite3 *database, PbStoreJob *job, GError **error)
{
  gboolean has_worked =
      pb_database_execute (
          database, job->unsaved != NULL ? "PRAGMA cache_spill = OFF; BEGIN IMMEDIATE" : "BEGIN",
          error) &&
      (job->unsaved == NULL || pb_snapshot_write (database, job->unsaved, error)) &&
      job->work (database, job->data, error);

  pb_database_end (database, FALSE, NULL);
  pb_database_execute (database, "PRAGMA cache_spill = ON", NULL);
  return has_worked;
}

static gboolean
do_job (sqlite3 *database, gpointer data, GError **error)
{
  PbStoreJob *job = data;

  if (job->snapshot != NULL)
    return write_snapshot (database, job->snapshot, error);
  if (job->change != NULL)
    return job->change (database, job->text, error);
  if (job->work != NULL)
    return job->writes ? job->work (database, job->data, error) : preview (database, job, error);

  job->items = job->read != NULL ? job->read (database, job->text, error)
                                 : pb_search_find (database, job->text, job->limit, error);
  return job->items != NULL;
}

static gboolean
run_on_database (PbStore *self, PbStoreJob *job, GError **error)
{
  gboolean is_search = job->read == NULL && job->work == NULL && !job->writes;

  if (!is_search && pb_chat_id_is_temporary (job->text))
    return pb_store_files_run (self->files, PB_ACCESS_MEMORY, do_job, job, error);
  if (job->snapshot != NULL)
    return write_unsaved (self, g_steal_pointer (&job->snapshot), error);

  if (job->writes)
    write_unsaved (self, NULL, NULL);
  job->unsaved = self->unsaved;
  return pb_store_files_run (self->files, job->writes ? PB_ACCESS_WRITE : PB_ACCESS_READ, do_job,
                             job, error);
}

static void
run_job (gpointer data, gpointer user_data)
{
  PbStore *self = user_data;
  g_autoptr (GTask) task = data;
  PbStoreJob *job = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;

  if (job->on_files != NULL)
    g_task_return_boolean (task, job->on_files (self->files, job->text));
  else if (!run_on_database (self, job, &error))
    g_task_return_error (task, explain (self, job->writes, error));
  else if (job->items != NULL)
    g_task_return_pointer (task, job->items, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_boolean (task, TRUE);
}

static void
job_free (gpointer data)
{
  PbStoreJob *job = data;

  g_clear_pointer (&job->snapshot, g_ptr_array_unref);
  g_free (job->text);
  g_free (job);
}

static void
set_aside_cb (const char *path, gpointer self)
{
  g_free (g_atomic_pointer_exchange (&PB_STORE (self)->damaged_file, g_strdup (path)));
}

static void
job_completed_cb (PbStore *self, GParamSpec *pspec, GTask *task)
{
  g_autofree char *damaged = g_atomic_pointer_exchange (&self->damaged_file, NULL);
  g_autofree char *message = NULL;

  self->pending_saves -= ((PbStoreJob *) g_task_get_task_data (task))->writes;
  if (self->told_of_unsaved != pb_store_has_unsaved (self))
    {
      self->told_of_unsaved = !self->told_of_unsaved;
      g_signal_emit (self, unsaved_changed_signal, 0);
    }
  if (damaged == NULL)
    return;

  message = g_strdup_printf (_ ("The file of the chats was damaged, and has been set aside as %s. "
                                "Whatever could be read of it is in a new file."),
                             damaged);
  g_signal_emit (self, set_aside_signal, 0, message);
}

static void
pb_store_finalize (GObject *object)
{
  PbStore *self = PB_STORE (object);

  /* Each job holds a reference, so none is left; but this may be the worker itself. */
  g_thread_pool_free (self->worker, TRUE, FALSE);
  pb_store_files_free (self->files);
  g_free (self->damaged_file);
  g_clear_pointer (&self->unsaved, g_ptr_array_unref);
  g_free (self->folder);

  G_OBJECT_CLASS (pb_store_parent_class)->finalize (object);
}

static void
file_too_large_cb (int signal_number)
{
}

static void
pb_store_class_init (PbStoreClass *klass)
{
  /* A limit on file sizes then fails the write, and does not end the program. Servers would inherit
   * SIG_IGN. */
  signal (SIGXFSZ, file_too_large_cb);

  G_OBJECT_CLASS (klass)->finalize = pb_store_finalize;

  set_aside_signal = g_signal_new ("set-aside", PB_TYPE_STORE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  unsaved_changed_signal = g_signal_new ("unsaved-changed", PB_TYPE_STORE, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_store_init (PbStore *self)
{
  self->worker = g_thread_pool_new (run_job, self, 1, FALSE, NULL);
}

PbStore *
pb_store_new (const char *folder)
{
  PbStore *self = g_object_new (PB_TYPE_STORE, NULL);

  self->folder = g_strdup (folder);
  self->files = pb_store_files_new (folder, set_aside_cb, self);
  return self;
}

const char *
pb_store_get_folder (PbStore *self)
{
  return self->folder;
}

void
pb_store_push (PbStore *self,
               PbStoreJob job,
               GCancellable *cancellable,
               GAsyncReadyCallback callback,
               gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, pb_store_push);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), job_free);
  self->pending_saves += job.writes;
  g_signal_connect_swapped (task, "notify::completed", G_CALLBACK (job_completed_cb), self);
  g_thread_pool_push (self->worker, task, NULL);
}

gboolean
pb_store_is_saving (PbStore *self)
{
  return self->pending_saves > 0;
}

gboolean
pb_store_has_unsaved (PbStore *self)
{
  return g_atomic_int_get (&self->has_unsaved);
}
