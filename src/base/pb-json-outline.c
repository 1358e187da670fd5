/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-json-outline.h"

typedef struct
{
  GBytes *text;
  GArray *long_values;
} Outline;

/* A PbJson is a bare span, so its address is all that can lead to its outline. An entry leaves
 * before its memory does, and that memory never changes. */
static GHashTable *lengths; /* a value's start → its length */
G_LOCK_DEFINE_STATIC (lengths);

static void
outline_free (gpointer data)
{
  Outline *outline = data;

  G_LOCK (lengths);
  for (guint i = 0; i < outline->long_values->len; i++)
    g_hash_table_remove (lengths, g_array_index (outline->long_values, PbJson, i).text);
  G_UNLOCK (lengths);

  g_array_unref (outline->long_values);
  g_bytes_unref (outline->text);
  g_free (outline);
}

GBytes *
pb_json_outline_attach (GBytes *text, GArray *long_values)
{
  Outline *outline = g_new (Outline, 1);

  G_LOCK (lengths);
  if (lengths == NULL)
    lengths = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < long_values->len; i++)
    {
      PbJson value = g_array_index (long_values, PbJson, i);

      g_hash_table_insert (lengths, (gpointer) value.text, GSIZE_TO_POINTER (value.length));
    }
  G_UNLOCK (lengths);

  *outline = (Outline){ g_bytes_ref (text), long_values };
  return g_bytes_new_with_free_func (g_bytes_get_data (text, NULL), g_bytes_get_size (text),
                                     outline_free, outline);
}

gsize
pb_json_outline_find (const char *start, const char *end)
{
  gsize room = end - start;
  gsize length;

  if (room < PB_JSON_LONG)
    return 0;

  G_LOCK (lengths);
  length = lengths != NULL ? GPOINTER_TO_SIZE (g_hash_table_lookup (lengths, start)) : 0;
  G_UNLOCK (lengths);
  return length <= room ? length : 0;
}
