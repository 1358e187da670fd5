/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-typesetter.h"

#include <signal.h>

#include "base/pb-limits.h"
#include "base/pb-paths.h"

#define IDLE_SECONDS 60
#define MAX_CACHED_BYTES (16 * PB_MIB)

typedef struct
{
  char *line;
  PbTypesetFunc func;
  GObject *owner; /* weak */
} Request;

static struct
{
  GQueue requests;
  GHashTable *cache; /* request line → PbTypeset */
  gsize cached_bytes;
  GSubprocess *process;
  GDataInputStream *replies;
  guint idle_id;
} typesetter;

static void serve_next (void);

static void
typeset_free (gpointer data)
{
  pb_typeset_clear (data);
  g_free (data);
}

/* The program ends with its input. */
static void
stop_process (gpointer unused)
{
  typesetter.idle_id = 0;
  g_clear_object (&typesetter.replies);
  g_clear_object (&typesetter.process);
}

static gboolean
ensure_process (void)
{
  g_autofree char *path = NULL;
  g_autoptr (GError) error = NULL;

  if (typesetter.process != NULL)
    return TRUE;

  /* A write to one that has died must fail, not end the app. */
  signal (SIGPIPE, SIG_IGN);
  path = pb_paths_dup_private_file ("plugboard-tex");
  typesetter.process = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, path, NULL);
  if (typesetter.process == NULL)
    g_message ("Formulas stay as text: %s", error->message);
  else
    typesetter.replies =
        g_data_input_stream_new (g_subprocess_get_stdout_pipe (typesetter.process));
  return typesetter.process != NULL;
}

static GArray *
read_ends (char **breaks, int width)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (int));

  for (int last = 0; *breaks != NULL; breaks++)
    {
      int x = (int) g_ascii_strtoll (*breaks, NULL, 10);

      if (x > last && x < width)
        {
          g_array_append_val (ends, x);
          last = x;
        }
    }
  return g_array_append_val (ends, width);
}

static void
read_mask (PbTypeset *typeset, const char *reply)
{
  g_auto (GStrv) fields = g_strsplit (reply, " ", -1);
  g_autofree guchar *pixels = NULL;
  int width, stride;
  gsize size;

  if (g_strv_length (fields) < 4)
    return;

  width = (int) g_ascii_strtoll (fields[0], NULL, 10);
  stride = cairo_format_stride_for_width (CAIRO_FORMAT_A8, width);
  pixels = g_base64_decode (fields[3], &size);
  if (stride <= 0 || size == 0 || size != stride * g_ascii_strtoull (fields[1], NULL, 10))
    return;

  typeset->depth = (int) g_ascii_strtoll (fields[2], NULL, 10);
  typeset->mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, (int) (size / stride));
  memcpy (cairo_image_surface_get_data (typeset->mask), pixels, size);
  cairo_surface_mark_dirty (typeset->mask);
  typeset->ends = read_ends (fields + 4, width);
}

static void
remember (const Request *request, const char *reply)
{
  PbTypeset *typeset = g_new0 (PbTypeset, 1);
  gsize size = strlen (request->line) + strlen (reply);

  if ((typesetter.cached_bytes += size) > MAX_CACHED_BYTES)
    {
      g_hash_table_remove_all (typesetter.cache);
      typesetter.cached_bytes = size;
    }
  read_mask (typeset, reply);
  g_hash_table_replace (typesetter.cache, g_strdup (request->line), typeset);
}

static void
replied_cb (GObject *source, GAsyncResult *result, gpointer request)
{
  g_autofree char *reply =
      g_data_input_stream_read_line_finish (G_DATA_INPUT_STREAM (source), result, NULL, NULL);

  if (reply == NULL)
    stop_process (NULL);
  remember (request, reply != NULL ? reply : "");
  serve_next ();
}

/* Returns whether an answer will come. One request always fits the pipe, so this does not block. */
static gboolean
send_request (Request *request)
{
  if (!ensure_process () ||
      !g_output_stream_write_all (g_subprocess_get_stdin_pipe (typesetter.process), request->line,
                                  strlen (request->line), NULL, NULL, NULL))
    {
      stop_process (NULL);
      remember (request, "");
      return FALSE;
    }

  g_data_input_stream_read_line_async (typesetter.replies, G_PRIORITY_DEFAULT, NULL, replied_cb,
                                       request);
  return TRUE;
}

static void
serve_next (void)
{
  Request *request;

  g_clear_handle_id (&typesetter.idle_id, g_source_remove);
  while ((request = g_queue_peek_head (&typesetter.requests)) != NULL)
    {
      if (request->owner != NULL && !g_hash_table_contains (typesetter.cache, request->line) &&
          send_request (request))
        return;

      if (request->owner != NULL)
        request->func (request->owner, g_hash_table_lookup (typesetter.cache, request->line));
      g_clear_weak_pointer (&request->owner);
      g_free (request->line);
      g_free (g_queue_pop_head (&typesetter.requests));
    }
  typesetter.idle_id = g_timeout_add_once (IDLE_SECONDS * 1000, stop_process, NULL);
}

PbTypeset
pb_typeset_copy (const PbTypeset *self)
{
  return (PbTypeset){ cairo_surface_reference (self->mask), self->depth, g_array_ref (self->ends) };
}

void
pb_typeset_clear (PbTypeset *self)
{
  g_clear_pointer (&self->mask, cairo_surface_destroy);
  g_clear_pointer (&self->ends, g_array_unref);
}

void
pb_typesetter_request (const char *tex, gboolean is_display, PbTypesetFunc func, GObject *owner)
{
  g_autofree char *line =
      g_strdup_printf ("%c%s\n", is_display ? PB_TEX_DISPLAY : PB_TEX_INLINE, tex);
  Request *request;

  if (typesetter.cache == NULL)
    typesetter.cache = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, typeset_free);
  if (g_hash_table_contains (typesetter.cache, line))
    {
      func (owner, g_hash_table_lookup (typesetter.cache, line));
      return;
    }

  request = g_new (Request, 1);
  *request = (Request){ g_steal_pointer (&line), func };
  g_set_weak_pointer (&request->owner, owner);
  g_queue_push_tail (&typesetter.requests, request);
  if (typesetter.requests.length == 1)
    serve_next ();
}
