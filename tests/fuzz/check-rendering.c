/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Markdown in the transcript's real widgets. It needs a display, so it has programs of its own. */

#include "config.h"

#include <adwaita.h>

#include "parsers.h"

#include "ui/text/pb-markdown-view.h"
#include "ui/text/pb-markdown.h"
#include "ui/text/pb-text-slice.h"
#include "ui/text/pb-typesetter.h"

/* Each update reads all of the text again. */
#define MAX_UPDATES 40
/* A larger table has widgets only for the rows in sight. */
#define MAX_COMPARED_CELLS 120

/* GtkSourceView reads a language's rules again once no buffer uses them. */
static void
keep_languages (GtkWidget *window)
{
  g_autoptr (PbTextPart) part =
      pb_text_part_new (PB_TEXT_BODY, "```c\n```\n```html\n```\n```xml\n```");
  GtkWidget *view = g_object_ref_sink (pb_markdown_view_new (part));

  g_object_set_data_full (G_OBJECT (window), "languages", view, g_object_unref);
}

static GtkWidget *
get_window (void)
{
  static GtkWidget *window;

  if (window == NULL)
    {
      adw_init ();
      window = g_object_new (GTK_TYPE_WINDOW, "default-width", 360, "default-height", 300, "child",
                             gtk_scrolled_window_new (), NULL);
      keep_languages (window);
      gtk_window_present (GTK_WINDOW (window));
    }
  return window;
}

static GtkScrolledWindow *
get_scroller (void)
{
  return GTK_SCROLLED_WINDOW (gtk_window_get_child (GTK_WINDOW (get_window ())));
}

static void
run_pending (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static void
note_cb (gboolean *has_happened)
{
  *has_happened = TRUE;
}

static void
wait_for_frame (void)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (get_window ());
  gboolean is_painted = FALSE;
  gulong id = g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (note_cb), &is_painted);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!is_painted)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, id);
  run_pending ();
}

static void
typeset_cb (GObject *owner, const PbTypeset *typeset)
{
  g_assert_nonnull (typeset->mask);
  g_object_set_data (owner, "is-typeset", owner);
}

/* Formulas are typeset in order, so this waits for one that is new. */
static void
wait_for_formulas (void)
{
  static guint count;
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  g_autofree char *tex = g_strdup_printf ("z_{%u}", count++);

  pb_typesetter_request (tex, FALSE, typeset_cb, owner);
  while (g_object_get_data (owner, "is-typeset") == NULL)
    g_main_context_iteration (NULL, TRUE);
}

/* A search does not wait for the view's timer. */
static void
update (GtkWidget *view, const char *phrase)
{
  pb_markdown_view_mark (PB_MARKDOWN_VIEW (view), &(PbMarks){ phrase, 0 });
}

/* The highlighter works at its own pace. Its tags have its prefix, or no name. */
static char *
dup_tag_names (const GtkTextIter *iter)
{
  g_autoptr (GSList) tags = gtk_text_iter_get_tags (iter);
  GString *names = g_string_new (NULL);

  for (GSList *tag = tags; tag != NULL; tag = tag->next)
    {
      g_autofree char *name = NULL;

      g_object_get (tag->data, "name", &name, NULL);
      if (name != NULL && !g_str_has_prefix (name, "gtksourceview:"))
        g_string_append_printf (names, " %s", name);
    }
  return g_string_free (names, FALSE);
}

static void
describe_buffer (GString *out, GtkTextBuffer *buffer)
{
  g_autofree char *previous = NULL;
  GtkTextIter start, end;

  for (gtk_text_buffer_get_start_iter (buffer, &end); !gtk_text_iter_is_end (&end);)
    {
      char *names = dup_tag_names (&end);
      g_autofree char *text = NULL;

      start = end;
      gtk_text_iter_forward_to_tag_toggle (&end, NULL);
      text = gtk_text_iter_get_slice (&start, &end);
      if (g_strcmp0 (names, previous) != 0)
        g_string_append_printf (out, "\n<%s >", names);
      g_string_append (out, text);
      g_free (previous);
      previous = names;
    }
}

static void
describe (GString *out, GtkWidget *widget, gboolean with_cells)
{
  if (!gtk_widget_get_visible (widget) || GTK_IS_SCROLLBAR (widget) ||
      (!with_cells && gtk_widget_has_css_class (widget, "cell")))
    return;

  g_string_append_printf (out, "\n%s %d ", G_OBJECT_TYPE_NAME (widget),
                          gtk_widget_get_margin_start (widget));
  if (GTK_IS_TEXT_VIEW (widget))
    describe_buffer (out, gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)));
  else if (GTK_IS_LABEL (widget))
    g_string_append_printf (out, "%g %d %s", gtk_label_get_xalign (GTK_LABEL (widget)),
                            gtk_label_get_wrap_mode (GTK_LABEL (widget)),
                            gtk_label_get_label (GTK_LABEL (widget)));
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      describe (out, child, with_cells);
}

static void
check_prose (GtkWidget *slice, const GPtrArray *runs)
{
  GtkTextView *view = pb_text_slice_get_view (PB_TEXT_SLICE (slice));
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *shown = NULL;

  for (guint i = 0; i < runs->len; i++)
    g_string_append (expected, ((PbRun *) runs->pdata[i])->text->str);
  g_object_get (gtk_text_view_get_buffer (view), "text", &shown, NULL);
  g_assert_cmpstr (shown, ==, expected->str);
}

/* Returns all that @view shows of @text once it is at rest, and takes it out of the window. */
static char *
finish (GtkWidget *view, const char *text, const char *phrase)
{
  g_autoptr (GPtrArray) blocks = pb_markdown_parse (text);
  GString *description = g_string_new (NULL);
  gboolean with_cells = TRUE;
  GtkWidget *child;

  update (view, phrase);
  if (strpbrk (text, "$\\") != NULL)
    wait_for_formulas ();
  wait_for_frame ();

  child = gtk_widget_get_first_child (view);
  for (guint i = 0; i < blocks->len; i++, child = gtk_widget_get_next_sibling (child))
    {
      const PbTextBlock *block = blocks->pdata[i];

      g_assert_nonnull (child);
      if (block->kind == PB_TEXT_BLOCK_PROSE)
        check_prose (child, block->runs);
      with_cells &= block->cells->len <= MAX_COMPARED_CELLS;
    }
  g_assert_null (child);
  describe (description, view, with_cells);

  g_object_ref (view);
  gtk_scrolled_window_set_child (get_scroller (), NULL);
  g_assert_finalize_object (view);
  return g_string_free (description, FALSE);
}

static char *
render_whole (const char *text, const char *phrase)
{
  g_autoptr (PbTextPart) part = pb_text_part_new (PB_TEXT_BODY, text);
  GtkScrolledWindow *scroller = get_scroller ();
  GtkWidget *view = pb_markdown_view_new (part);

  gtk_scrolled_window_set_child (scroller, view);
  return finish (view, text, phrase);
}

static char *
render_stream (const char *text, const char *phrase, GRand *rand)
{
  g_autoptr (PbTextPart) part = pb_text_part_new (PB_TEXT_BODY, "");
  GtkScrolledWindow *scroller = get_scroller ();
  GtkWidget *view = pb_markdown_view_new (part);
  gsize left = g_utf8_strlen (text, -1), least = left / MAX_UPDATES;

  gtk_scrolled_window_set_child (scroller, view);
  pb_markdown_view_set_growing (PB_MARKDOWN_VIEW (view), TRUE);
  for (const char *next = text; left > 0;)
    {
      gsize size = least + choose_piece (rand, left);
      g_autofree char *piece = g_utf8_substring (next, 0, MIN (size, left));

      pb_text_part_append (part, piece);
      update (view, phrase);
      if (g_rand_int_range (rand, 0, 8) == 0)
        run_pending ();
      next += strlen (piece);
      left -= MIN (size, left);
    }
  pb_markdown_view_set_growing (PB_MARKDOWN_VIEW (view), FALSE);
  return finish (view, text, phrase);
}

static void
check_rendering (GBytes *input)
{
  g_autofree char *text = dup_valid_text (input);
  g_autoptr (GRand) rand = create_rand_for (input);
  const char *phrase = g_rand_boolean (rand) ? "a" : "";
  g_autofree char *streamed = render_stream (text, phrase, rand);
  g_autofree char *whole = render_whole (text, phrase);

  if (!g_str_equal (streamed, whole))
    g_error ("In pieces:%s\n\nAs a whole:%s", streamed, whole);
}

const Parser parsers[] = {
  { "rendering", check_rendering, 40 },
  { NULL },
};
