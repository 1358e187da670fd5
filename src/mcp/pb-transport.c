/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-transport.h"

#include "base/pb-limits.h"

/* The end of a longer line. The log keeps less, so no part of a secret that is cut here shows. */
#define MAX_LOGGED_BYTES (2 * PB_LIMIT_SERVER_LOG)

typedef struct
{
  gboolean is_closing;
  GError *failure;
  PbIntake *intake;
} PbTransportPrivate;

typedef struct
{
  PbTransport *transport;
  gint64 request_id;
} Source;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PbTransport, pb_transport, G_TYPE_OBJECT)

static guint received_signal;
static guint sent_signal;

static void
add_signal (const char *name, GType argument)
{
  g_signal_new (name, PB_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                argument != G_TYPE_NONE, argument);
}

static void
emit_received_cb (GBytes *text, gpointer user_data)
{
  g_autofree Source *source = user_data;

  g_signal_emit (source->transport, received_signal, 0, text, source->request_id);
}

static void
emit_closed_cb (GBytes *unused, gpointer self)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);
  g_autoptr (GError) reason = g_steal_pointer (&priv->failure);

  g_signal_emit_by_name (self, "closed", reason);
}

static void
pb_transport_finalize (GObject *object)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (PB_TRANSPORT (object));

  g_clear_error (&priv->failure);
  pb_intake_free (priv->intake);

  G_OBJECT_CLASS (pb_transport_parent_class)->finalize (object);
}

static void
pb_transport_class_init (PbTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_transport_finalize;

  received_signal = g_signal_new ("received", PB_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_BYTES, G_TYPE_INT64);
  sent_signal = g_signal_new ("sent", PB_TYPE_TRANSPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_BYTES);
  add_signal ("lost", G_TYPE_ERROR);
  add_signal ("logged", G_TYPE_BYTES);
  add_signal ("expired", G_TYPE_NONE);
  add_signal ("resumed", G_TYPE_NONE);
  add_signal ("closed", G_TYPE_ERROR);
}

static void
pb_transport_init (PbTransport *self)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  priv->intake = pb_intake_new (self);
}

void
pb_transport_send_async (PbTransport *self,
                         const PbOutgoing *message,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_source_tag (task, pb_transport_send_async);
  if (priv->is_closing || pb_transport_try_write (self, message->text))
    g_task_return_boolean (task, TRUE);
  else
    {
      g_signal_emit (self, sent_signal, 0, message->text);
      PB_TRANSPORT_GET_CLASS (self)->send (self, message, task);
    }
}

gboolean
pb_transport_send_finish (PbTransport *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

gboolean
pb_transport_try_write (PbTransport *self, GBytes *text)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  if (priv->is_closing || PB_TRANSPORT_GET_CLASS (self)->write == NULL)
    return FALSE;

  g_signal_emit (self, sent_signal, 0, text);
  PB_TRANSPORT_GET_CLASS (self)->write (self, text);
  return TRUE;
}

gboolean
pb_transport_has_delivered (PbTransport *self)
{
  return PB_TRANSPORT_GET_CLASS (self)->has_delivered (self);
}

gboolean
pb_transport_has_request_streams (PbTransport *self)
{
  return PB_TRANSPORT_GET_CLASS (self)->has_request_streams;
}

void
pb_transport_close (PbTransport *self)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  if (priv->is_closing)
    return;

  priv->is_closing = TRUE;
  PB_TRANSPORT_GET_CLASS (self)->close (self);
}

void
pb_transport_fail (PbTransport *self, const GError *reason)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  if (!priv->is_closing && priv->failure == NULL)
    priv->failure = g_error_copy (reason);
  pb_transport_close (self);
}

void
pb_transport_log_line (PbTransport *self, const char *text, gssize length)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  gsize kept = MIN (size, MAX_LOGGED_BYTES);
  g_autoptr (GBytes) line = g_string_free_to_bytes (
      g_string_append_c (g_string_new_len (text + size - kept, kept), '\n'));

  g_signal_emit_by_name (self, "logged", line);
}

PbIntake *
pb_transport_get_intake (PbTransport *self)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  return priv->intake;
}

void
pb_transport_emit_received (PbTransport *self, GBytes *text, gint64 request_id)
{
  pb_intake_add (pb_transport_get_intake (self), text, emit_received_cb,
                 g_memdup2 (&(Source){ self, request_id }, sizeof (Source)));
}

void
pb_transport_emit_closed (PbTransport *self, const GError *reason)
{
  PbTransportPrivate *priv = pb_transport_get_instance_private (self);

  if (priv->failure == NULL)
    priv->failure = g_error_copy (reason);
  pb_intake_add (priv->intake, NULL, emit_closed_cb, self);
}
