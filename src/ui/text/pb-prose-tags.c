/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-prose-tags.h"

#include <adwaita.h>

#include "ui/text/pb-prose-indent.h"

#define MAX_WORD_LENGTH 300

static GtkTextTag *
add_tag (GtkTextTagTable *table, const char *name)
{
  g_autoptr (GtkTextTag) tag = gtk_text_tag_new (name);

  gtk_text_tag_table_add (table, tag);
  return tag;
}

static GtkTextTag *
add_style_tag (GtkTextTagTable *table, PbStyle style)
{
  g_autofree char *name = g_strdup_printf ("style-%u", style);

  return add_tag (table, name);
}

/* Text tags cannot follow CSS, so these are libadwaita's accent and dimmed text colours. */
static void
update_colors (GtkTextTagTable *table)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *quoted = g_strdup_printf ("style-%u", PB_STYLE_QUOTED);

  g_object_set (gtk_text_tag_table_lookup (table, "link"), "foreground",
                dark ? "#78aeed" : "#1c71d8", NULL);
  g_object_set (gtk_text_tag_table_lookup (table, quoted), "foreground",
                dark ? "#c0bfbc" : "#5e5c64", NULL);
}

static GtkTextTagTable *
create_tags (void)
{
  GtkTextTagTable *table = gtk_text_tag_table_new ();
  PangoTabArray *tabs =
      pango_tab_array_new_with_positions (1, TRUE, PANGO_TAB_LEFT, PB_PROSE_INDENT_WIDTH);

  g_object_set (add_style_tag (table, PB_STYLE_BOLD), "weight", PANGO_WEIGHT_BOLD, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_ITALIC), "style", PANGO_STYLE_ITALIC, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_STRUCK), "strikethrough", TRUE, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_CODE), "family", "monospace", "scale", 0.9,
                "background", "rgba(127,127,127,0.15)", NULL);
  g_object_set (add_style_tag (table, PB_STYLE_SPACED), "pixels-above-lines", 12, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_TITLE), "scale", 1.4, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_HEADING), "scale", 1.2, NULL);
  add_style_tag (table, PB_STYLE_QUOTED);
  g_object_set (add_style_tag (table, PB_STYLE_FORMULA), "style", PANGO_STYLE_ITALIC, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_DISPLAY), "justification", GTK_JUSTIFY_CENTER, NULL);
  g_object_set (add_style_tag (table, PB_STYLE_MARKED), "indent", -PB_PROSE_INDENT_WIDTH, "tabs",
                tabs, NULL);
  g_object_set (add_tag (table, "link"), "underline", PANGO_UNDERLINE_SINGLE, NULL);
  /* A hyphen in a wrapped path or hash would be read as part of it. */
  g_object_set (add_tag (table, "text"), "insert-hyphens", FALSE, NULL);
  g_object_set (add_tag (table, "unbroken"), "wrap-mode", GTK_WRAP_CHAR, NULL);
  g_object_set (add_tag (table, "source"), "size", PB_PROSE_VANISHING_SIZE, "allow-breaks", FALSE,
                NULL);
  pango_tab_array_free (tabs);

  pb_prose_indent_add_tags (table);
  update_colors (table);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_colors), table, G_CONNECT_SWAPPED);
  return table;
}

static void
apply_style (GtkTextBuffer *buffer, PbStyle style, const GtkTextIter *start, const GtkTextIter *end)
{
  char name[32];

  g_snprintf (name, sizeof name, "style-%u", style);
  gtk_text_buffer_apply_tag_by_name (buffer, name, start, end);
}

/* A paragraph wraps as its first character says. */
static void
choose_wrapping (const GtkTextIter *line)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (line);
  GtkTextTag *tag = gtk_text_tag_table_lookup (pb_prose_tags_get (), "unbroken");
  GtkTextIter second = *line, end = *line;
  g_autofree char *text = NULL;
  gboolean is_unbroken;

  gtk_text_iter_forward_line (&end);
  if (gtk_text_iter_get_chars_in_line (line) > MAX_WORD_LENGTH)
    text = gtk_text_iter_get_text (line, &end);
  is_unbroken = text != NULL && pb_prose_has_endless_word (text);
  if (is_unbroken == gtk_text_iter_has_tag (line, tag))
    return;

  gtk_text_iter_forward_char (&second);
  if (is_unbroken)
    gtk_text_buffer_apply_tag (buffer, tag, line, &second);
  else
    gtk_text_buffer_remove_tag (buffer, tag, line, &second);
}

GtkTextTagTable *
pb_prose_tags_get (void)
{
  static GtkTextTagTable *tags;

  if (tags == NULL)
    tags = create_tags ();
  return tags;
}

void
pb_prose_tags_apply (const PbRun *run, const GtkTextIter *start, const GtkTextIter *end)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (start);
  /* A marker hangs in the margin of its own level. */
  guint indent = run->indent - ((run->style & PB_STYLE_MARKED) != 0 && run->indent > 0);

  gtk_text_buffer_apply_tag_by_name (buffer, "text", start, end);
  for (guint style = 1; style <= PB_STYLE_DISPLAY; style <<= 1)
    if ((run->style & style) != 0)
      apply_style (buffer, style, start, end);
  pb_prose_indent_apply (start, end, indent);
  if (pb_prose_is_safe_link (run->link))
    gtk_text_buffer_apply_tag_by_name (buffer, "link", start, end);
}

void
pb_prose_tags_settle_lines (const GtkTextIter *from)
{
  GtkTextIter line = *from;

  gtk_text_iter_set_line_offset (&line, 0);
  pb_prose_indent_unmirror (&line);
  do
    choose_wrapping (&line);
  while (gtk_text_iter_forward_line (&line));
}

void
pb_prose_tags_show_formula (const GtkTextIter *start, const GtkTextIter *end, int depth)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (start);
  g_autofree char *name = g_strdup_printf ("depth %d", depth);
  GtkTextTag *tag = gtk_text_tag_table_lookup (pb_prose_tags_get (), name);
  g_autoptr (GSList) old_tags = gtk_text_iter_get_tags (start);
  GtkTextIter source = *start;

  if (tag == NULL)
    tag = gtk_text_buffer_create_tag (buffer, name, "rise", -depth * PANGO_SCALE, NULL);
  gtk_text_iter_forward_char (&source);
  for (GSList *old = old_tags; old != NULL; old = old->next)
    {
      gboolean lowers;

      g_object_get (old->data, "rise-set", &lowers, NULL);
      if (lowers)
        gtk_text_buffer_remove_tag (buffer, old->data, start, &source);
    }
  gtk_text_buffer_apply_tag (buffer, tag, start, &source);
  gtk_text_buffer_apply_tag_by_name (buffer, "source", &source, end);
}

gboolean
pb_prose_is_safe_link (const char *link)
{
  static const char *const schemes[] = { "https", "http", "mailto", NULL };
  const char *scheme = link != NULL ? g_uri_peek_scheme (link) : NULL;

  return scheme != NULL && g_strv_contains (schemes, scheme);
}

gboolean
pb_prose_has_endless_word (const char *text)
{
  guint length = 0;

  for (; *text != '\0' && length <= MAX_WORD_LENGTH; text++)
    length = g_ascii_isgraph (*text) ? length + 1 : 0;
  return length > MAX_WORD_LENGTH;
}
