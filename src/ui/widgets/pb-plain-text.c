/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-plain-text.h"

#include "base/pb-json-writer.h"
#include "base/pb-limits.h"

/* A line is laid out as a whole, in more than linear time. */
#define MAX_LINE_BYTES 4000
#define MAX_PARKING_CHARS 200

char *
pb_plain_text_prepare (const char *text, gboolean is_json, gboolean *is_cut)
{
  PbJson json =
      is_json && strlen (text) <= PB_LIMIT_SHOWN_TEXT ? pb_json_try_parse (text, -1) : PB_JSON_NONE;
  g_autofree char *formatted = json.text != NULL ? pb_json_format (json) : NULL;
  const char *next = formatted != NULL ? formatted : text;
  GString *shown = g_string_new (NULL);
  gsize line_start = 0;

  for (; *next != '\0' && shown->len < PB_LIMIT_SHOWN_TEXT; next = g_utf8_next_char (next))
    {
      if (*next != '\n' && shown->len - line_start >= MAX_LINE_BYTES)
        line_start = g_string_append_c (shown, '\n')->len;
      g_string_append_len (shown, next, g_utf8_next_char (next) - next);
      if (*next == '\n')
        line_start = shown->len;
    }
  *is_cut = *next != '\0';
  return g_string_free (shown, FALSE);
}

void
pb_plain_text_park_cursor (GtkTextBuffer *buffer)
{
  GtkTextIter iter;

  gtk_text_buffer_get_start_iter (buffer, &iter);
  for (int i = 0; i < MAX_PARKING_CHARS && !g_unichar_isalpha (gtk_text_iter_get_char (&iter)); i++)
    gtk_text_iter_forward_char (&iter);
  if (g_unichar_isalpha (gtk_text_iter_get_char (&iter)))
    gtk_text_iter_set_line_offset (&iter, 0);
  else
    gtk_text_iter_set_offset (&iter, 0);
  gtk_text_buffer_place_cursor (buffer, &iter);
}

GtkWidget *
pb_plain_text_view_new (const char *text, const char *name)
{
  GtkWidget *view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE, "monospace", TRUE,
                    "wrap-mode", GTK_WRAP_WORD_CHAR, "top-margin", 12, "bottom-margin", 12,
                    "left-margin", 12, "right-margin", 12, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  /* A long word would be broken with a hyphen that is not in it. */
  GtkTextTag *exact = gtk_text_buffer_create_tag (buffer, NULL, "insert-hyphens", FALSE, NULL);
  GtkTextIter start;

  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_insert_with_tags (buffer, &start, text, -1, exact, NULL);
  pb_plain_text_park_cursor (buffer);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);
}
