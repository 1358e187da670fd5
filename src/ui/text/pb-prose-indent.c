/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-prose-indent.h"

#define MAX_LEVEL 6
#define BAR_INSET 9
#define BAR_WIDTH 3
/* Room for a list's marker and some digits, so that a line with no letter costs little. */
#define MAX_CHARS_BEFORE_LETTER 32

static const char *const margins[] = { "left-margin", "right-margin" };

static char *
dup_tag_name (gboolean is_rtl, guint level)
{
  return g_strdup_printf ("%s-%u", margins[is_rtl], level);
}

static GtkTextTag *
get_tag (GtkTextBuffer *buffer, gboolean is_rtl, guint level)
{
  g_autofree char *name = dup_tag_name (is_rtl, level);

  return gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), name);
}

static gboolean
starts_right_to_left (GtkTextIter iter)
{
  for (int i = 0; i < MAX_CHARS_BEFORE_LETTER && !gtk_text_iter_ends_line (&iter) &&
                  !g_unichar_isalpha (gtk_text_iter_get_char (&iter));
       i++)
    gtk_text_iter_forward_char (&iter);

  switch (g_unichar_get_script (gtk_text_iter_get_char (&iter)))
    {
    case G_UNICODE_SCRIPT_ARABIC:
    case G_UNICODE_SCRIPT_HEBREW:
    case G_UNICODE_SCRIPT_NKO:
    case G_UNICODE_SCRIPT_SYRIAC:
    case G_UNICODE_SCRIPT_THAANA:
      return TRUE;
    default:
      return FALSE;
    }
}

/* A paragraph has the margins of its first character, which may be a marker of no script. */
static void
mirror_line (GtkTextBuffer *buffer, const GtkTextIter *first)
{
  GtkTextIter second = *first;

  gtk_text_iter_forward_char (&second);
  for (guint level = 1; level <= MAX_LEVEL; level++)
    if (gtk_text_iter_has_tag (first, get_tag (buffer, FALSE, level)))
      gtk_text_buffer_apply_tag (buffer, get_tag (buffer, TRUE, level), first, &second);
}

void
pb_prose_indent_add_tags (GtkTextTagTable *table)
{
  /* The later tag wins, so those for the right take back the left margin. */
  for (int is_rtl = FALSE; is_rtl <= TRUE; is_rtl++)
    for (int level = 1; level <= MAX_LEVEL; level++)
      {
        g_autofree char *name = dup_tag_name (is_rtl, level);
        g_autoptr (GtkTextTag) tag = gtk_text_tag_new (name);

        g_object_set (tag, "left-margin", 0, margins[is_rtl], level * PB_PROSE_INDENT_WIDTH, NULL);
        gtk_text_tag_table_add (table, tag);
      }
}

void
pb_prose_indent_apply (const GtkTextIter *start, const GtkTextIter *end, guint level)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (start);
  GtkTextIter line = *start;

  if (level == 0)
    return;

  gtk_text_buffer_apply_tag (buffer, get_tag (buffer, FALSE, MIN (level, MAX_LEVEL)), start, end);
  gtk_text_iter_set_line_offset (&line, 0);
  do
    if (starts_right_to_left (line))
      mirror_line (buffer, &line);
  while (gtk_text_iter_forward_line (&line) && gtk_text_iter_compare (&line, end) < 0);
}

void
pb_prose_indent_unmirror (const GtkTextIter *line)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (line);
  GtkTextIter second = *line;

  if (starts_right_to_left (*line))
    return;

  gtk_text_iter_forward_char (&second);
  for (guint level = 1; level <= MAX_LEVEL; level++)
    if (gtk_text_iter_has_tag (line, get_tag (buffer, TRUE, level)))
      gtk_text_buffer_remove_tag (buffer, get_tag (buffer, TRUE, level), line, &second);
}

void
pb_prose_indent_draw_bars (GtkTextView *view,
                           GtkSnapshot *snapshot,
                           const GtkTextIter *line,
                           guint32 bars,
                           guint32 bars_above)
{
  GdkRectangle first_letter;
  int y, height;

  gtk_text_view_get_line_yrange (view, line, &y, &height);
  gtk_text_view_get_iter_location (view, line, &first_letter);
  for (int level = 0; level < MAX_LEVEL; level++)
    {
      int x = level * PB_PROSE_INDENT_WIDTH + BAR_INSET;
      int top = (bars_above & (1u << level)) != 0 ? y : first_letter.y;

      if (starts_right_to_left (*line))
        x = gtk_widget_get_width (GTK_WIDGET (view)) - x - BAR_WIDTH;
      if ((bars & (1u << level)) != 0)
        gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0.5f, 0.5f, 0.5f, 0.4f },
                                   &GRAPHENE_RECT_INIT (x, top, BAR_WIDTH, y + height - top));
    }
}
