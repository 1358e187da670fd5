/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-gate.h"

#include "turn/pb-admission.h"
#include "turn/pb-passage.h"

struct _PbGate
{
  GObject parent_instance;

  PbHub *hub;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (PbGate, pb_gate, G_TYPE_OBJECT)

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;
  GBytes *answer = pb_mcp_client_request_finish (result, &error);

  if (answer != NULL)
    g_task_return_pointer (task, answer, (GDestroyNotify) g_bytes_unref);
  else
    g_task_return_error (task, error);
}

static void
pb_gate_finalize (GObject *object)
{
  PbGate *self = PB_GATE (object);

  g_object_unref (self->hub);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (pb_gate_parent_class)->finalize (object);
}

static void
pb_gate_class_init (PbGateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_gate_finalize;

  g_signal_new ("call-noted", PB_TYPE_GATE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                PB_TYPE_TOOL_CALL, PB_TYPE_CHAT, G_TYPE_INT);
}

static void
pb_gate_init (PbGate *self)
{
}

PbGate *
pb_gate_new (PbHub *hub, GSettings *settings)
{
  PbGate *self = g_object_new (PB_TYPE_GATE, NULL);

  self->hub = g_object_ref (hub);
  self->settings = g_object_ref (settings);
  return self;
}

void
pb_gate_run_async (PbGate *self,
                   PbToolCall *call,
                   PbChat *chat,
                   PbApproval approval,
                   GCancellable *cancellable,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, pb_gate_run_async);
  pb_passage_start (task, &(PbPassage){ self->hub, self->settings, call, chat, approval });
}

void
pb_gate_run_for_page_async (PbGate *self,
                            PbToolCall *call,
                            PbChat *chat,
                            PbApproval approval,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, pb_gate_run_for_page_async);
  pb_passage_start (
      task, &(PbPassage){ self->hub, self->settings, call, chat, approval, .is_from_page = TRUE });
}

void
pb_gate_run_finish (PbGate *self, GAsyncResult *result)
{
  g_task_propagate_boolean (G_TASK (result), NULL);
}

gboolean
pb_gate_check (PbGate *self, const char *server_id, GError **error)
{
  return pb_admission_check_server (self->hub, NULL, server_id, error) != NULL;
}

void
pb_gate_read_async (PbGate *self,
                    const char *server_id,
                    const char *uri,
                    GCancellable *cancellable,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (PbJsonWriter) params = pb_json_writer_new_object ();

  pb_json_writer_add_string (params, "uri", uri);
  pb_gate_request_async (self, server_id, "resources/read", params, cancellable, callback,
                         user_data);
}

void
pb_gate_read_for_page_async (PbGate *self,
                             PbChat *chat,
                             const char *server_id,
                             const char *uri,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  GError *error = NULL;

  if (pb_admission_check_server (self->hub, chat, server_id, &error) != NULL)
    pb_gate_read_async (self, server_id, uri, cancellable, callback, user_data);
  else
    g_task_report_error (self, callback, user_data, pb_gate_read_for_page_async, error);
}

void
pb_gate_request_async (PbGate *self,
                       const char *server_id,
                       const char *method,
                       PbJsonWriter *params,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  GError *error = NULL;
  PbServer *server = pb_admission_check_server (self->hub, NULL, server_id, &error);
  PbRequestOptions options;

  g_task_set_source_tag (task, pb_gate_request_async);
  if (server == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  options = pb_passage_get_options (server);
  pb_mcp_client_request_async (pb_connection_get_client (pb_server_get_connection (server)), method,
                               params, &options, cancellable, read_cb, g_steal_pointer (&task));
}

GBytes *
pb_gate_read_finish (PbGate *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
