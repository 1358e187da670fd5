/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-stdio-transport.h"

#include <glib/gi18n.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <sys/ioctl.h>

#include "base/pb-limits.h"
#include "base/pb-line-splitter.h"
#include "mcp/pb-pace.h"

#define READ_SIZE 65536
#define EXIT_NOT_FOUND 127
/* How long the pipes may stay open after the process has ended. */
#define DRAIN_MS 500

struct _PbStdioTransport
{
  PbTransport parent_instance;

  GSubprocess *process;
  PbLineSplitter *lines;
  PbPace pace;
  /* Each keeps the transport. NULL once its pipe has ended, and the output also while paused. */
  GSource *output;
  GSource *log;
  gboolean is_paused; /* The output is read no further while a message of it is being checked. */
  gboolean exited;
  guint drain_id;

  GOutputStream *input; /* NULL once closed */
  GQueue unsent;
  gsize sent_of_first;
  guint writable_id;
  gsize written;
  gboolean has_read;
};

G_DEFINE_FINAL_TYPE (PbStdioTransport, pb_stdio_transport, PB_TYPE_TRANSPORT)

static void watch_output (PbStdioTransport *self);

static int
get_input_fd (PbStdioTransport *self)
{
  return g_unix_output_stream_get_fd (G_UNIX_OUTPUT_STREAM (self->input));
}

/* What the server has not read is still in the pipe, even after its end. */
static gboolean
pb_stdio_transport_has_delivered (PbTransport *transport)
{
  PbStdioTransport *self = PB_STDIO_TRANSPORT (transport);
  int unread = 0;

  if (!self->has_read && self->input != NULL)
    self->has_read =
        ioctl (get_input_fd (self), FIONREAD, &unread) != 0 || (gsize) unread < self->written;
  return self->has_read;
}

static void
close_input (PbStdioTransport *self)
{
  pb_stdio_transport_has_delivered (PB_TRANSPORT (self));
  g_clear_handle_id (&self->writable_id, g_source_remove);
  g_queue_clear_full (&self->unsent, (GDestroyNotify) g_bytes_unref);
  if (self->input != NULL)
    g_output_stream_close (g_steal_pointer (&self->input), NULL, NULL);
}

/* Writes as much as the pipe takes now. Returns whether it has to be called again. */
static gboolean
flush (PbStdioTransport *self)
{
  while (!g_queue_is_empty (&self->unsent))
    {
      gsize size;
      const char *data = g_bytes_get_data (g_queue_peek_head (&self->unsent), &size);
      gssize written =
          write (get_input_fd (self), data + self->sent_of_first, size - self->sent_of_first);

      if (written < 0)
        return errno == EAGAIN || errno == EINTR;

      self->written += written;
      self->sent_of_first += written;
      if (self->sent_of_first == size)
        {
          g_bytes_unref (g_queue_pop_head (&self->unsent));
          self->sent_of_first = 0;
        }
    }
  return FALSE;
}

static gboolean
writable_cb (int fd, GIOCondition condition, gpointer user_data)
{
  PbStdioTransport *self = user_data;

  if (flush (self))
    return G_SOURCE_CONTINUE;

  self->writable_id = 0;
  return G_SOURCE_REMOVE;
}

static GError *
describe_exit (GSubprocess *process)
{
  int status;

  if (g_subprocess_get_if_signaled (process))
    /* Translators: %s is the name of a signal, such as “Segmentation fault”. */
    return g_error_new (PB_MCP_ERROR, PB_MCP_ERROR_CLOSED,
                        _ ("The server was ended by a signal: %s"),
                        g_strsignal (g_subprocess_get_term_sig (process)));

  status = g_subprocess_get_exit_status (process);
  return g_error_new (PB_MCP_ERROR,
                      status == EXIT_NOT_FOUND ? PB_MCP_ERROR_PROGRAM_MISSING : PB_MCP_ERROR_CLOSED,
                      _ ("The server exited with status %d"), status);
}

/* The end is reported after the last output, which usually says why. */
static void
report_if_ended (PbStdioTransport *self)
{
  g_autoptr (GError) reason = NULL;

  if (!self->exited || self->output != NULL || self->log != NULL || self->is_paused)
    return;

  g_clear_handle_id (&self->drain_id, g_source_remove);
  reason = describe_exit (self->process);
  pb_transport_emit_closed (PB_TRANSPORT (self), reason);
}

static void
stop_watching (GSource *source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

static void
end_output (PbStdioTransport *self)
{
  g_clear_pointer (&self->output, stop_watching);
  pb_line_splitter_finish (self->lines);
  close_input (self);
}

static gboolean
drained_cb (gpointer user_data)
{
  g_autoptr (PbStdioTransport) self = g_object_ref (user_data);

  if (self->is_paused)
    return G_SOURCE_CONTINUE;

  self->drain_id = 0;
  g_clear_pointer (&self->log, stop_watching);
  end_output (self);
  report_if_ended (self);
  return G_SOURCE_REMOVE;
}

static void
exited_cb (GObject *process, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbStdioTransport) self = user_data;

  g_subprocess_wait_finish (G_SUBPROCESS (process), result, NULL);
  self->exited = TRUE;
  /* Below the priority of reading, so that on a busy machine the last words are not lost. */
  self->drain_id = g_timeout_add_full (G_PRIORITY_LOW, DRAIN_MS, drained_cb, self, NULL);
  close_input (self);
  report_if_ended (self);
}

static void
line_cb (GBytes *line, gpointer user_data)
{
  g_autoptr (GError) error = NULL;

  if (line == NULL)
    {
      error = g_error_new (PB_MCP_ERROR, PB_MCP_ERROR_LIMIT,
                           _ ("The server sent a message larger than the limit of %u MiB"),
                           (guint) (PB_LIMIT_MESSAGE / PB_MIB));
      g_signal_emit_by_name (user_data, "lost", error);
    }
  else if (g_bytes_get_size (line) > 0)
    pb_transport_emit_received (user_data, line, 0);
}

static void
resume_cb (GBytes *unused, gpointer user_data)
{
  PbStdioTransport *self = user_data;

  self->is_paused = FALSE;
  if (self->output == NULL)
    watch_output (self);
}

static gboolean
has_ended (gssize size)
{
  return size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
}

static gboolean
output_cb (int fd, GIOCondition condition, gpointer user_data)
{
  PbStdioTransport *self = user_data;
  char data[READ_SIZE];
  gssize size = read (fd, data, sizeof data);
  int priority;

  if (has_ended (size))
    {
      end_output (self);
      report_if_ended (self);
    }
  if (size <= 0)
    return G_SOURCE_CONTINUE;

  pb_line_splitter_feed (self->lines, data, size);
  self->is_paused = TRUE;
  pb_intake_add (pb_transport_get_intake (PB_TRANSPORT (self)), NULL, resume_cb, self);
  priority = pb_pace_next_priority (&self->pace, size);
  if (self->is_paused)
    g_clear_pointer (&self->output, stop_watching);
  else if (priority != g_source_get_priority (self->output))
    g_source_set_priority (self->output, priority);
  return G_SOURCE_CONTINUE;
}

static gboolean
log_cb (int fd, GIOCondition condition, gpointer user_data)
{
  PbStdioTransport *self = user_data;
  char data[READ_SIZE];
  gssize size = read (fd, data, sizeof data);

  if (has_ended (size))
    {
      g_clear_pointer (&self->log, stop_watching);
      report_if_ended (self);
    }
  else if (size > 0)
    {
      g_autoptr (GBytes) bytes = g_bytes_new (data, size);

      g_signal_emit_by_name (self, "logged", bytes);
    }
  return G_SOURCE_CONTINUE;
}

/* An asynchronous read for each piece would cost more than handling a short message does. */
static GSource *
watch (PbStdioTransport *self, GInputStream *pipe, GUnixFDSourceFunc func)
{
  int fd = g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (pipe));
  GSource *source = g_unix_fd_source_new (fd, G_IO_IN);

  g_unix_set_fd_nonblocking (fd, TRUE, NULL);
  g_source_set_priority (source, G_PRIORITY_DEFAULT_IDLE);
  /* Or GLib takes the pipe out of its poll for each call, and wakes itself to do so. */
  g_source_set_can_recurse (source, TRUE);
  g_source_set_callback (source, G_SOURCE_FUNC (func), g_object_ref (self), g_object_unref);
  g_source_attach (source, NULL);
  return source;
}

static void
watch_output (PbStdioTransport *self)
{
  self->output = watch (self, g_subprocess_get_stdout_pipe (self->process), output_cb);
}

static void
pb_stdio_transport_write (PbTransport *transport, GBytes *text)
{
  PbStdioTransport *self = PB_STDIO_TRANSPORT (transport);
  gsize size;
  const char *data = g_bytes_get_data (text, &size);

  if (self->input == NULL)
    return;

  g_queue_push_tail (&self->unsent, g_string_free_to_bytes (
                                        g_string_append_c (g_string_new_len (data, size), '\n')));
  if (self->writable_id == 0 && flush (self))
    self->writable_id = g_unix_fd_add (get_input_fd (self), G_IO_OUT, writable_cb, self);
}

static void
pb_stdio_transport_close (PbTransport *transport)
{
  close_input (PB_STDIO_TRANSPORT (transport));
}

static void
pb_stdio_transport_finalize (GObject *object)
{
  PbStdioTransport *self = PB_STDIO_TRANSPORT (object);

  g_object_unref (self->process);
  pb_line_splitter_free (self->lines);

  G_OBJECT_CLASS (pb_stdio_transport_parent_class)->finalize (object);
}

static void
pb_stdio_transport_class_init (PbStdioTransportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_stdio_transport_finalize;
  PB_TRANSPORT_CLASS (klass)->write = pb_stdio_transport_write;
  PB_TRANSPORT_CLASS (klass)->has_delivered = pb_stdio_transport_has_delivered;
  PB_TRANSPORT_CLASS (klass)->close = pb_stdio_transport_close;

  /* Writing to a server that has just ended must not end us too. */
  signal (SIGPIPE, SIG_IGN);
}

static void
pb_stdio_transport_init (PbStdioTransport *self)
{
  self->lines = pb_line_splitter_new (PB_LINE_ENDS_LF, PB_LIMIT_MESSAGE, line_cb, self);
}

PbTransport *
pb_stdio_transport_new (GSubprocess *process)
{
  PbStdioTransport *self = g_object_new (PB_TYPE_STDIO_TRANSPORT, NULL);

  self->process = g_object_ref (process);
  self->input = g_subprocess_get_stdin_pipe (process);
  g_unix_set_fd_nonblocking (get_input_fd (self), TRUE, NULL);

  watch_output (self);
  self->log = watch (self, g_subprocess_get_stderr_pipe (process), log_cb);
  g_subprocess_wait_async (process, NULL, exited_cb, g_object_ref (self));
  return PB_TRANSPORT (self);
}
