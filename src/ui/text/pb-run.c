/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-run.h"

#define LONG_LINE_BYTES ((gsize) 3000)

void
pb_run_free (gpointer data)
{
  PbRun *run = data;

  g_string_free (run->text, TRUE);
  g_free (run->link);
  g_free (run->tex);
  g_free (run);
}

void
pb_cell_free (gpointer data)
{
  PbCell *cell = data;

  g_ptr_array_unref (cell->runs);
  g_free (cell);
}

void
pb_text_block_free (gpointer data)
{
  PbTextBlock *block = data;

  g_ptr_array_unref (block->runs);
  g_ptr_array_unref (block->cells);
  g_string_free (block->code, TRUE);
  g_free (block->language);
  g_free (block);
}

void
pb_run_append (GString *out, const char *text, gsize length, gsize *column)
{
  const char *start = text, *end = text + length;

  for (const char *c = text; c < end; c++)
    {
      gboolean starts_word = c > text && c[-1] == ' ', starts_character = (*c & 0xC0) != 0x80;

      if (*column >= (starts_word ? LONG_LINE_BYTES : 2 * LONG_LINE_BYTES) && starts_character &&
          *c != '\n')
        {
          g_string_append_c (g_string_append_len (out, start, c - start), '\n');
          start = c;
          *column = 0;
        }
      *column = *c == '\n' ? 0 : *column + 1;
    }
  g_string_append_len (out, start, end - start);
}

gboolean
pb_run_extends (const PbRun *run, const PbRun *start)
{
  return run->style == start->style && run->indent == start->indent && run->bars == start->bars &&
         g_strcmp0 (run->link, start->link) == 0 && g_strcmp0 (run->tex, start->tex) == 0 &&
         strncmp (run->text->str, start->text->str, start->text->len) == 0;
}

guint
pb_runs_count_equal (GPtrArray *a, GPtrArray *b)
{
  guint count = 0;

  while (count < MIN (a->len, b->len) && pb_run_extends (a->pdata[count], b->pdata[count]) &&
         ((PbRun *) a->pdata[count])->text->len == ((PbRun *) b->pdata[count])->text->len)
    count++;
  return count;
}
