/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-hub.h"

#include "base/pb-text.h"

typedef enum
{
  READ_PLAINLY,
  READ_AFTER_SAVE,
  READ_AND_CHECK_SERVERS,
} ReadReason;

struct _PbHub
{
  GObject parent_instance;

  PbServersFile *file;
  GSettings *settings;
  PbLauncher *launcher;
  char *bundled_program;

  GListStore *servers;
  GHashTable *servers_by_id;
  GCancellable *reading;
  ReadReason read_reason;
  gboolean started;
  char *error;
  gint64 last_checked;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PbHub,
                               pb_hub,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint changed_signal;
static guint server_created_signal;

static guint
get_n_items (GListModel *model)
{
  return g_list_model_get_n_items (G_LIST_MODEL (PB_HUB (model)->servers));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (PB_HUB (model)->servers), position);
}

static GType
get_item_type (GListModel *model)
{
  return PB_TYPE_SERVER;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
  iface->get_item_type = get_item_type;
}

static void
announce_change (PbHub *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
note_check (PbHub *self)
{
  self->last_checked = g_get_real_time () / G_USEC_PER_SEC;
  announce_change (self);
}

static gboolean
has_id (gconstpointer config, gconstpointer id)
{
  return g_str_equal (((const PbServerConfig *) config)->id, id);
}

static void
add_bundled_server (PbHub *self, GPtrArray *configs)
{
  PbServerConfig *config;
  guint position;

  if (g_ptr_array_find_with_equal_func (configs, PB_BUNDLED_SERVER_ID, has_id, &position))
    config = configs->pdata[position];
  else
    {
      config = pb_server_config_new (PB_BUNDLED_SERVER_ID);
      config->is_bundled = TRUE;
      g_ptr_array_add (configs, config);
    }
  if (!config->is_bundled)
    return;

  g_strfreev (config->argv);
  config->argv = g_strdupv ((char *[]){ self->bundled_program, NULL });
}

static PbServer *
create_server (PbHub *self, PbServerConfig *config)
{
  PbServer *server = pb_server_new (config, self->settings, self->launcher);

  g_signal_emit (self, server_created_signal, 0, server);
  if (self->started)
    pb_server_start (server);
  g_signal_connect_object (server, "changed", G_CALLBACK (announce_change), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_server_get_connection (server), "changed", G_CALLBACK (note_check),
                           self, G_CONNECT_SWAPPED);
  return server;
}

static gboolean
is_at (PbHub *self, guint position, PbServer *server)
{
  g_autoptr (PbServer) present = get_item (G_LIST_MODEL (self), position);

  return present == server;
}

/* Only the stretch that differs is replaced, so that the other rows stay as the user left them. */
static void
replace_servers (PbHub *self, GPtrArray *servers)
{
  guint old_end = get_n_items (G_LIST_MODEL (self));
  guint new_end = servers->len;
  guint start = 0;

  while (start < new_end && is_at (self, start, servers->pdata[start]))
    start++;
  while (old_end > start && new_end > start &&
         is_at (self, old_end - 1, servers->pdata[new_end - 1]))
    {
      old_end--;
      new_end--;
    }

  if (old_end > start || new_end > start)
    g_list_store_splice (self->servers, start, old_end - start, servers->pdata + start,
                         new_end - start);
}

static void
stop_if_unlisted (gpointer id, gpointer server, gpointer user_data)
{
  if (pb_hub_find (user_data, id) == NULL)
    pb_server_stop (server);
}

static void
apply_configs (PbHub *self, GPtrArray *configs)
{
  g_autoptr (GHashTable) previous = self->servers_by_id;
  GHashTable *by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GPtrArray) servers = g_ptr_array_new ();

  add_bundled_server (self, configs);
  for (guint i = 0; i < configs->len; i++)
    {
      PbServerConfig *config = configs->pdata[i];
      PbServer *server = g_hash_table_lookup (previous, config->id);

      if (server != NULL)
        pb_server_set_config (g_object_ref (server), config);
      else
        server = create_server (self, config);
      g_hash_table_insert (by_id, g_strdup (config->id), server);
      g_ptr_array_add (servers, server);
    }

  self->servers_by_id = by_id;
  replace_servers (self, servers);
  g_hash_table_foreach (previous, stop_if_unlisted, self);
}

static void
for_each_server (PbHub *self, void (*func) (PbServer *server))
{
  for (guint i = 0; i < get_n_items (G_LIST_MODEL (self)); i++)
    {
      g_autoptr (PbServer) server = get_item (G_LIST_MODEL (self), i);

      func (server);
    }
}

static void
read_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbHub) self = user_data;
  g_autoptr (GError) error = NULL;
  gboolean is_blank;
  g_autoptr (GPtrArray) configs =
      pb_servers_file_read_finish (PB_SERVERS_FILE (file), result, &is_blank, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  pb_text_set (&self->error, error != NULL ? error->message : NULL);
  if (get_n_items (G_LIST_MODEL (self)) == 0 && configs == NULL)
    configs = g_ptr_array_new_with_free_func ((GDestroyNotify) pb_server_config_unref);
  /* A file with no text may be one that an editor is halfway through saving. */
  else if (get_n_items (G_LIST_MODEL (self)) > 0 && is_blank &&
           self->read_reason == READ_AFTER_SAVE)
    g_clear_pointer (&configs, g_ptr_array_unref);

  if (configs != NULL)
    apply_configs (self, configs);
  /* Only now, or a command that the file no longer has would be started. */
  if (self->read_reason == READ_AND_CHECK_SERVERS)
    for_each_server (self, pb_server_refresh);
  g_clear_object (&self->reading);
  note_check (self);
}

static void
cancel_reading (PbHub *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static void
read_file (PbHub *self, ReadReason reason)
{
  /* A check that was asked for is still due when a save overtakes it. */
  if (self->reading == NULL || self->read_reason != READ_AND_CHECK_SERVERS)
    self->read_reason = reason;
  cancel_reading (self);
  self->reading = g_cancellable_new ();
  pb_servers_file_read_async (self->file, self->reading, read_cb, g_object_ref (self));
  announce_change (self);
}

static void
file_saved_cb (PbHub *self)
{
  if (self->started)
    read_file (self, READ_AFTER_SAVE);
}

static void
pb_hub_finalize (GObject *object)
{
  PbHub *self = PB_HUB (object);

  g_hash_table_unref (self->servers_by_id);
  g_object_unref (self->servers);
  g_object_unref (self->file);
  g_object_unref (self->settings);
  g_object_unref (self->launcher);
  g_free (self->bundled_program);
  g_free (self->error);

  G_OBJECT_CLASS (pb_hub_parent_class)->finalize (object);
}

static void
pb_hub_class_init (PbHubClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_hub_finalize;

  changed_signal =
      g_signal_new ("changed", PB_TYPE_HUB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  server_created_signal = g_signal_new ("server-created", PB_TYPE_HUB, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 1, PB_TYPE_SERVER);
}

static void
pb_hub_init (PbHub *self)
{
  self->servers = g_list_store_new (PB_TYPE_SERVER);
  self->servers_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  g_signal_connect_object (self->servers, "items-changed", G_CALLBACK (g_list_model_items_changed),
                           self, G_CONNECT_SWAPPED);
}

PbHub *
pb_hub_new (PbServersFile *file,
            GSettings *settings,
            PbLauncher *launcher,
            const char *bundled_program)
{
  PbHub *self = g_object_new (PB_TYPE_HUB, NULL);

  self->file = g_object_ref (file);
  self->settings = g_object_ref (settings);
  self->launcher = g_object_ref (launcher);
  self->bundled_program = g_strdup (bundled_program);
  g_signal_connect_object (file, "saved", G_CALLBACK (file_saved_cb), self, G_CONNECT_SWAPPED);
  return self;
}

void
pb_hub_load (PbHub *self)
{
  read_file (self, READ_PLAINLY);
}

void
pb_hub_start (PbHub *self)
{
  if (self->started)
    return;

  self->started = TRUE;
  pb_servers_file_watch (self->file);
  read_file (self, READ_AND_CHECK_SERVERS);
}

void
pb_hub_refresh (PbHub *self)
{
  if (self->started)
    read_file (self, READ_AND_CHECK_SERVERS);
  else
    pb_hub_start (self);
}

void
pb_hub_stop (PbHub *self)
{
  self->started = FALSE;
  cancel_reading (self);
  for_each_server (self, pb_server_stop);
}

PbServersFile *
pb_hub_get_file (PbHub *self)
{
  return self->file;
}

PbServer *
pb_hub_find (PbHub *self, const char *id)
{
  return g_hash_table_lookup (self->servers_by_id, id);
}

gboolean
pb_hub_is_loading (PbHub *self)
{
  return self->reading != NULL;
}

const char *
pb_hub_get_error (PbHub *self)
{
  return self->error;
}

gint64
pb_hub_get_last_checked (PbHub *self)
{
  return self->last_checked;
}

gboolean
pb_hub_has_processes (PbHub *self)
{
  for (guint i = 0; i < get_n_items (G_LIST_MODEL (self)); i++)
    {
      g_autoptr (PbServer) server = get_item (G_LIST_MODEL (self), i);

      if (pb_connection_has_process (pb_server_get_connection (server)) ||
          pb_review_is_busy (pb_server_get_review (server)))
        return TRUE;
    }
  return FALSE;
}
