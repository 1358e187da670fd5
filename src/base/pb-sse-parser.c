/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-sse-parser.h"

#include "base/pb-line-splitter.h"
#include "base/pb-text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define DATA_PREFIX "data: "

struct _PbSseParser
{
  PbLineSplitter *lines;
  gsize limit;
  PbSseFunc func;
  gpointer user_data;
  char *event;
  GBytes *first_data; /* Mostly an event has one line of data, which then is not copied. */
  GString *joined_data;
  char *id;
  char *last_id;
  gint64 retry_ms;
  gboolean overflowed;
};

static void
end_event (PbSseParser *self)
{
  GString data = { 0 };

  if (self->joined_data != NULL)
    self->first_data = g_string_free_to_bytes (g_steal_pointer (&self->joined_data));
  if (self->first_data != NULL)
    data.str = (char *) g_bytes_get_data (self->first_data, &data.len);

  pb_text_set (&self->last_id, self->id);
  if (data.len > 0 && !self->overflowed)
    self->func (pb_text_is_empty (self->event) ? "message" : self->event, &data, self->user_data);
  g_clear_pointer (&self->first_data, g_bytes_unref);
  g_clear_pointer (&self->event, g_free);
}

/* @value is the rest of @line. */
static void
add_data (PbSseParser *self, GBytes *line, const char *value)
{
  gsize length;
  gsize offset = value - (const char *) g_bytes_get_data (line, &length);

  length -= offset;
  if (self->first_data != NULL)
    {
      g_autoptr (GBytes) first = g_steal_pointer (&self->first_data);

      self->joined_data =
          g_string_new_len (g_bytes_get_data (first, NULL), g_bytes_get_size (first));
    }

  if (self->joined_data != NULL)
    length = g_string_append_len (g_string_append_c (self->joined_data, '\n'), value, length)->len;
  else
    self->first_data = g_bytes_new_from_bytes (line, offset, length);
  self->overflowed = length > self->limit;
}

static const char *
get_field (const char *line, const char *name)
{
  if (!g_str_has_prefix (line, name))
    return NULL;

  line += strlen (name);
  if (*line != ':')
    return *line == '\0' ? line : NULL;
  return line + (line[1] == ' ' ? 2 : 1);
}

static void
line_cb (GBytes *bytes, gpointer user_data)
{
  PbSseParser *self = user_data;
  const char *line, *value;

  self->overflowed |= bytes == NULL;
  if (self->overflowed)
    return;

  line = g_bytes_get_data (bytes, NULL);
  if (line != NULL && g_str_has_prefix (line, BYTE_ORDER_MARK))
    line += strlen (BYTE_ORDER_MARK);

  if (pb_text_is_empty (line))
    end_event (self);
  else if ((value = get_field (line, "event")) != NULL)
    pb_text_set (&self->event, value);
  else if ((value = get_field (line, "id")) != NULL)
    pb_text_set (&self->id, value);
  else if ((value = get_field (line, "retry")) != NULL)
    g_ascii_string_to_signed (value, 10, 0, G_MAXINT64, &self->retry_ms, NULL);
  else if ((value = get_field (line, "data")) != NULL)
    add_data (self, bytes, value);
}

PbSseParser *
pb_sse_parser_new (gsize limit, PbSseFunc func, gpointer user_data)
{
  PbSseParser *self = g_new0 (PbSseParser, 1);

  self->lines =
      pb_line_splitter_new (PB_LINE_ENDS_ANY, limit + strlen (DATA_PREFIX), line_cb, self);
  self->limit = limit;
  self->retry_ms = -1;
  self->func = func;
  self->user_data = user_data;
  return self;
}

void
pb_sse_parser_free (PbSseParser *self)
{
  pb_line_splitter_free (self->lines);
  g_clear_pointer (&self->first_data, g_bytes_unref);
  if (self->joined_data != NULL)
    g_string_free (self->joined_data, TRUE);
  g_free (self->event);
  g_free (self->id);
  g_free (self->last_id);
  g_free (self);
}

gboolean
pb_sse_parser_feed (PbSseParser *self, const char *data, gsize length)
{
  pb_line_splitter_feed (self->lines, data, length);
  return !self->overflowed;
}

void
pb_sse_parser_finish (PbSseParser *self)
{
  pb_line_splitter_finish (self->lines);
  end_event (self);
}

GBytes *
pb_sse_parser_get_data (PbSseParser *self)
{
  return self->first_data;
}

const char *
pb_sse_parser_get_last_id (PbSseParser *self)
{
  return self->last_id;
}

gint64
pb_sse_parser_get_retry_ms (PbSseParser *self)
{
  return self->retry_ms;
}
