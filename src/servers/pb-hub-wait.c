/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The part of pb-hub.h that waits for servers to settle. */

#include "servers/pb-hub.h"

typedef struct
{
  GSource *cancelled;
  gboolean with_blocked;
} Wait;

static gboolean
is_settled (PbHub *self, gboolean with_blocked)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self)); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (G_LIST_MODEL (self), i);

      if (pb_server_is_settling (server) && (with_blocked || !pb_server_get_blocked (server)))
        return FALSE;
    }
  return !pb_hub_is_loading (self);
}

static void
end_wait_if_due (GTask *task)
{
  PbHub *self = g_task_get_source_object (task);
  Wait *wait = g_task_get_task_data (task);

  if (!is_settled (self, wait->with_blocked) &&
      !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;

  g_signal_handlers_disconnect_by_data (self, task);
  g_source_destroy (wait->cancelled);
  g_source_unref (wait->cancelled);
  g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static gboolean
wait_cancelled_cb (GCancellable *cancellable, gpointer task)
{
  end_wait_if_due (task);
  return G_SOURCE_REMOVE;
}

/* Takes @task. */
static void
begin_wait (GTask *task, gboolean with_blocked)
{
  Wait *wait = g_new (Wait, 1);

  *wait = (Wait){ g_cancellable_source_new (g_task_get_cancellable (task)), with_blocked };
  g_task_set_source_tag (task, pb_hub_wait_async);
  g_task_set_task_data (task, wait, g_free);
  g_source_set_callback (wait->cancelled, G_SOURCE_FUNC (wait_cancelled_cb), task, NULL);
  g_source_attach (wait->cancelled, NULL);
  g_signal_connect_swapped (g_task_get_source_object (task), "changed",
                            G_CALLBACK (end_wait_if_due), task);
  end_wait_if_due (task);
}

gboolean
pb_hub_is_settled (PbHub *self)
{
  return is_settled (self, FALSE);
}

void
pb_hub_wait_async (PbHub *self,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  begin_wait (g_task_new (self, cancellable, callback, user_data), FALSE);
}

void
pb_hub_wait_for_all_async (PbHub *self,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  begin_wait (g_task_new (self, cancellable, callback, user_data), TRUE);
}

gboolean
pb_hub_wait_finish (PbHub *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
