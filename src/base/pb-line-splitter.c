/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-line-splitter.h"

#include "base/pb-text.h"

struct _PbLineSplitter
{
  PbLineEnds ends;
  gsize limit;
  PbLineFunc func;
  gpointer user_data;
  GString *line; /* NULL while the rest of an overlong line is skipped. */
  gsize valid;   /* So much of the line is known to be UTF-8. */
  gboolean after_cr;
};

/* @lf keeps where the next LF is, or lines that end in CR would each be searched to @end. */
static const char *
find_line_end (PbLineSplitter *self, const char *at, const char *end, const char **lf)
{
  const char *cr;

  if (*lf == NULL || *lf < at)
    *lf = memchr (at, '\n', end - at);
  if (*lf == NULL)
    *lf = end;

  cr = self->ends == PB_LINE_ENDS_ANY ? memchr (at, '\r', *lf - at) : NULL;
  return cr != NULL ? cr : *lf < end ? *lf : NULL;
}

static void
collect (PbLineSplitter *self, const char *data, gsize length)
{
  if (self->line == NULL)
    return;

  if (self->line->len + length <= self->limit)
    {
      const char *fault;

      /* Piece by piece, or a long line would hold the main loop up at its end. */
      g_string_append_len (self->line, data, length);
      pb_text_validate (self->line->str + self->valid, self->line->len - self->valid, &fault);
      self->valid = fault - self->line->str;
      return;
    }

  g_string_free (g_steal_pointer (&self->line), TRUE);
  self->func (NULL, self->user_data);
}

/* Takes @taken. */
static void
deliver (PbLineSplitter *self, GString *taken, gboolean is_valid)
{
  g_autoptr (GString) line = taken;
  g_autoptr (GBytes) bytes = NULL;

  if (line->len > 0 && line->str[line->len - 1] == '\r')
    g_string_truncate (line, line->len - 1);

  if (is_valid)
    bytes = g_string_free_to_bytes (g_steal_pointer (&line));
  else
    {
      char *repaired = g_utf8_make_valid (line->str, line->len);

      bytes = g_bytes_new_take (repaired, strlen (repaired));
    }
  self->func (bytes, self->user_data);
}

/* @rest is the line's last piece, and mostly its only one. */
static void
end_line (PbLineSplitter *self, const char *rest, gsize length)
{
  GString *line;
  gboolean is_valid;

  if (self->line != NULL && self->line->len == 0 && length <= self->limit)
    {
      deliver (self, g_string_new_len (rest, length), pb_text_validate (rest, length, NULL));
      return;
    }

  collect (self, rest, length);
  line = self->line;
  is_valid = line != NULL && self->valid == line->len;
  self->line = g_string_new (NULL);
  self->valid = 0;
  if (line != NULL)
    deliver (self, line, is_valid);
}

PbLineSplitter *
pb_line_splitter_new (PbLineEnds ends, gsize limit, PbLineFunc func, gpointer user_data)
{
  PbLineSplitter *self = g_new (PbLineSplitter, 1);

  *self = (PbLineSplitter){ ends, limit, func, user_data, g_string_new (NULL) };
  return self;
}

void
pb_line_splitter_free (PbLineSplitter *self)
{
  if (self->line != NULL)
    g_string_free (self->line, TRUE);
  g_free (self);
}

void
pb_line_splitter_feed (PbLineSplitter *self, const char *data, gsize length)
{
  const char *end = data + length;
  const char *lf = NULL;

  while (data < end)
    {
      const char *line_end;

      if (self->after_cr && *data == '\n')
        data++;

      line_end = find_line_end (self, data, end, &lf);
      self->after_cr = line_end != NULL && *line_end == '\r';
      if (line_end == NULL)
        {
          collect (self, data, end - data);
          return;
        }

      end_line (self, data, line_end - data);
      data = line_end + 1;
    }
}

void
pb_line_splitter_finish (PbLineSplitter *self)
{
  if (self->line != NULL && self->line->len > 0)
    end_line (self, "", 0);
}
