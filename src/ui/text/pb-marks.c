/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-marks.h"

#include "ui/text/pb-phrase.h"

/* Not the cursor: the view keeps this place in sight, and must not chase a click. */
#define CURRENT_MARK "current-match"

/* By whether it is the current match. Black on these reads in both the light and the dark style. */
static const char *const colors[] = { "#f9f06b", "#ffa348" };
static const char *const tag_names[] = { "match", "current-match" };

/* What is marked in a buffer. */
typedef struct
{
  char *phrase;
  GArray *matches;
} Found;

static GtkTextTag *
reset_tag (GtkTextBuffer *buffer, gboolean is_current)
{
  GtkTextTagTable *table = gtk_text_buffer_get_tag_table (buffer);
  GtkTextTag *tag = gtk_text_tag_table_lookup (table, tag_names[is_current]);
  GtkTextIter start, end;

  if (tag == NULL)
    return gtk_text_buffer_create_tag (buffer, tag_names[is_current], "background",
                                       colors[is_current], "foreground", "black", NULL);

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  if (gtk_text_iter_has_tag (&start, tag) || gtk_text_iter_forward_to_tag_toggle (&start, tag))
    gtk_text_buffer_remove_tag (buffer, tag, &start, &end);
  return tag;
}

static GdkRectangle
find_current (GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GdkRectangle place;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_mark (buffer, CURRENT_MARK));
  gtk_text_view_get_iter_location (view, &iter, &place);
  return place;
}

static int
locate_in_text (GtkWidget *slice)
{
  return find_current (GTK_TEXT_VIEW (gtk_widget_get_first_child (slice))).y;
}

static int
locate_top (GtkWidget *target)
{
  return 0;
}

static void
scroll_sideways (GtkTextView *view)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (GTK_WIDGET (view), GTK_TYPE_SCROLLED_WINDOW);

  if (scroller != NULL && gtk_text_view_get_wrap_mode (view) == GTK_WRAP_NONE)
    gtk_adjustment_set_value (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller)),
                              find_current (view).x - gtk_widget_get_width (scroller) / 2.0);
}

/* The source of a formula is too small to see, so the picture before it takes the mark. */
static void
include_formula (GtkTextIter *start)
{
  GtkTextTag *source = gtk_text_tag_table_lookup (
      gtk_text_buffer_get_tag_table (gtk_text_iter_get_buffer (start)), "source");

  while (source != NULL && gtk_text_iter_has_tag (start, source) &&
         gtk_text_iter_backward_char (start))
    continue;
}

int
pb_marks_pass (PbMarks *self, guint count, GtkWidget *target, PbLocateFunc locate)
{
  int current = self->n_before;

  self->n_before -= count;
  if (current < 0 || self->n_before >= 0)
    return -1;

  self->target = target;
  self->locate = locate;
  return current;
}

static void
found_free (gpointer data)
{
  Found *found = data;

  g_free (found->phrase);
  g_array_unref (found->matches);
  g_free (found);
}

/* Returns the start of the match. */
static GtkTextIter
tag_match (GtkTextBuffer *buffer,
           const Found *found,
           guint match,
           GtkTextTag *tag,
           gboolean is_current)
{
  int offset = g_array_index (found->matches, int, match);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset (buffer, &end, offset + g_utf8_strlen (found->phrase, -1));
  if (is_current)
    include_formula (&start);
  gtk_text_buffer_apply_tag (buffer, tag, &start, &end);
  return start;
}

/* Tagging lays a text out again, so that is done only for a new phrase or text. */
static const Found *
ensure_matches (GtkTextBuffer *buffer, const char *phrase)
{
  Found *found = g_object_get_data (G_OBJECT (buffer), "pb-found");
  g_autofree char *text = NULL;
  GtkTextIter start, end;
  GtkTextTag *tag;

  if (found != NULL && g_str_equal (found->phrase, phrase) &&
      !gtk_text_buffer_get_modified (buffer))
    return found;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  text = gtk_text_iter_get_slice (&start, &end);
  found = g_new (Found, 1);
  *found = (Found){ g_strdup (phrase), pb_phrase_find (phrase, text) };
  g_object_set_data_full (G_OBJECT (buffer), "pb-found", found, found_free);
  gtk_text_buffer_set_modified (buffer, FALSE);

  tag = reset_tag (buffer, FALSE);
  for (guint i = 0; i < found->matches->len; i++)
    tag_match (buffer, found, i, tag, FALSE);
  return found;
}

void
pb_marks_apply_to_text (PbMarks *self, GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  const Found *found = ensure_matches (buffer, self->phrase);
  GtkTextTag *tag = reset_tag (buffer, TRUE);
  int current = pb_marks_pass (self, found->matches->len, gtk_widget_get_parent (GTK_WIDGET (view)),
                               locate_in_text);
  GtkTextIter start;

  if (current < 0)
    return;

  start = tag_match (buffer, found, current, tag, TRUE);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_create_mark (buffer, CURRENT_MARK, &start, TRUE);
  scroll_sideways (view);
}

void
pb_marks_follow_formula (const GtkTextIter *start, const GtkTextIter *end)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (start);
  GtkTextTag *tag =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), tag_names[TRUE]);
  GtkTextMark *mark = gtk_text_buffer_get_mark (buffer, CURRENT_MARK);
  GtkTextIter match;

  if (mark == NULL)
    return;

  gtk_text_buffer_get_iter_at_mark (buffer, &match, mark);
  if (gtk_text_iter_in_range (&match, start, end) && gtk_text_iter_has_tag (&match, tag))
    {
      gtk_text_buffer_apply_tag (buffer, tag, start, &match);
      gtk_text_buffer_move_mark (buffer, mark, start);
    }
}

void
pb_marks_apply_to_label (PbMarks *self, GtkLabel *label)
{
  g_autoptr (GArray) matches = pb_phrase_find (self->phrase, gtk_label_get_text (label));
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();

  pb_marks_add_attributes (list, self->phrase, gtk_label_get_text (label),
                           pb_marks_pass (self, matches->len, GTK_WIDGET (label), locate_top));
  gtk_label_set_attributes (label, list);
}

void
pb_marks_add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize end)
{
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert (list, attribute);
}

void
pb_marks_add_attributes (PangoAttrList *list, const char *phrase, const char *text, int current)
{
  g_autoptr (GArray) matches = pb_phrase_find (phrase, text);

  for (int i = 0; i < (int) matches->len; i++)
    {
      const char *start = g_utf8_offset_to_pointer (text, g_array_index (matches, int, i));
      const char *end = g_utf8_offset_to_pointer (start, g_utf8_strlen (phrase, -1));
      PangoColor color;

      pango_color_parse (&color, colors[i == current]);
      pb_marks_add_attribute (list, pango_attr_background_new (color.red, color.green, color.blue),
                              start - text, end - text);
      pb_marks_add_attribute (list, pango_attr_background_alpha_new (G_MAXUINT16), start - text,
                              end - text);
      pb_marks_add_attribute (list, pango_attr_foreground_new (0, 0, 0), start - text, end - text);
    }
}
