/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-code-view.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "base/pb-paths.h"
#include "base/pb-text.h"
#include "ui/text/pb-highlighter.h"
#include "ui/text/pb-prose-tags.h"
#include "ui/text/pb-text-slice.h"
#include "ui/widgets/pb-copy-button.h"
#include "ui/widgets/pb-plain-text.h"

#define FOLDED_LINES 14
#define FOLDED_CHARS 1200

struct _PbCodeView
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkWidget *preview_button;
  GtkButton *copy_button;
  GtkScrolledWindow *scroller;
  GtkWidget *more_button;
  GtkWidget *cut_label;

  GtkTextView *view;
  GtkTextTag *exact;
  char *text;
  char *shown;
  char *language;
  gboolean is_data;
  gboolean folded;
  guint highlight_id;
};

G_DEFINE_FINAL_TYPE (PbCodeView, pb_code_view, GTK_TYPE_BOX)

/* NULL if the module is missing, and code then goes without colours. */
static const PbHighlighter *
get_highlighter (void)
{
  static const PbHighlighter *highlighter;
  static gboolean is_tried;
  g_autofree char *path = NULL;
  GModule *module;

  if (is_tried)
    return highlighter;

  is_tried = TRUE;
  path = pb_paths_dup_private_file (PB_HIGHLIGHTER_FILE);
  module = g_module_open (path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  if (module == NULL || !g_module_symbol (module, PB_HIGHLIGHTER_SYMBOL, (gpointer *) &highlighter))
    g_message ("Code is not highlighted: %s", g_module_error ());
  return highlighter;
}

static void
highlight_cb (gpointer user_data)
{
  PbCodeView *self = user_data;

  self->highlight_id = 0;
  get_highlighter ()->set_language (self->view, self->language);
}

/* The first use of a language reads its rules, which the text need not wait for. */
static void
set_language (PbCodeView *self, const char *language)
{
  if (pb_text_set (&self->language, language) && get_highlighter () != NULL &&
      self->highlight_id == 0)
    self->highlight_id = g_idle_add_once (highlight_cb, self);
}

/* Nullable. */
static const char *
get_preview_type (PbCodeView *self)
{
  if (self->is_data)
    return NULL;
  if (g_ascii_strcasecmp (self->language, "html") == 0)
    return "text/html";
  if (g_ascii_strcasecmp (self->language, "svg") == 0 ||
      (g_ascii_strcasecmp (self->language, "xml") == 0 && g_str_has_suffix (self->text, "</svg>")))
    return "image/svg+xml";
  return NULL;
}

static char *
dup_first_lines (const char *text)
{
  char *start = pb_text_shorten (text, FOLDED_CHARS), *end = start;

  for (int line = 0; line < FOLDED_LINES && end != NULL; line++)
    end = strchr (end + (*end != '\0'), '\n');
  if (end != NULL)
    *end = '\0';
  return start;
}

static void
show_text (PbCodeView *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  g_autofree char *previous = self->shown;
  gboolean is_cut = FALSE, grows;
  GtkTextIter start, end;

  self->shown = self->folded ? dup_first_lines (self->text)
                             : pb_plain_text_prepare (self->text, FALSE, &is_cut);
  grows = previous != NULL && g_str_has_prefix (self->shown, previous);
  if (self->is_data && pb_prose_has_endless_word (self->shown))
    gtk_text_view_set_wrap_mode (self->view, GTK_WRAP_CHAR);

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  if (!grows)
    gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert_with_tags (buffer, &end, self->shown + (grows ? strlen (previous) : 0), -1,
                                    self->exact, NULL);
  if (!gtk_widget_is_focus (GTK_WIDGET (self->view)) && !gtk_text_buffer_get_has_selection (buffer))
    pb_plain_text_park_cursor (buffer);
  gtk_widget_set_visible (self->more_button,
                          self->folded && !g_str_equal (self->shown, self->text));
  gtk_widget_set_visible (self->cut_label, is_cut);
}

static void
show_all_cb (PbCodeView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "transcript.hold-still", NULL);
  if (gtk_widget_is_focus (self->more_button))
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
  self->folded = FALSE;
  show_text (self);
}

static void
preview_cb (PbCodeView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.preview", "(ss)", get_preview_type (self),
                              self->text);
}

static void
copy_cb (PbCodeView *self)
{
  pb_copy_button_copy (self->copy_button, self->text);
}

static void
pb_code_view_dispose (GObject *object)
{
  PbCodeView *self = PB_CODE_VIEW (object);

  g_clear_handle_id (&self->highlight_id, g_source_remove);
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->language, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_CODE_VIEW);

  G_OBJECT_CLASS (pb_code_view_parent_class)->dispose (object);
}

static void
pb_code_view_class_init (PbCodeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_code_view_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/text/pb-code-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, title);
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, copy_button);
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, scroller);
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, preview_button);
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, more_button);
  gtk_widget_class_bind_template_child (widget_class, PbCodeView, cut_label);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_bind_template_callback (widget_class, preview_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_all_cb);
}

static void
pb_code_view_init (PbCodeView *self)
{
  GtkWidget *view =
      get_highlighter () != NULL ? get_highlighter ()->create_view () : gtk_text_view_new ();
  GtkWidget *slice = pb_text_slice_new (view);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));

  gtk_widget_init_template (GTK_WIDGET (self));
  self->view = GTK_TEXT_VIEW (view);
  g_object_set (view, "editable", FALSE, "cursor-visible", FALSE, "accepts-tab", FALSE, "monospace",
                TRUE, NULL);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  /* A long word would be broken with a hyphen that is not in it. */
  self->exact = gtk_text_buffer_create_tag (buffer, NULL, "insert-hyphens", FALSE, NULL);
  gtk_widget_add_css_class (slice, "code");
  gtk_scrolled_window_set_child (self->scroller, slice);
  /* Code starts at the left in every language. */
  gtk_widget_set_direction (GTK_WIDGET (self->scroller), GTK_TEXT_DIR_LTR);
  gtk_widget_set_direction (view, GTK_TEXT_DIR_LTR);
}

GtkWidget *
pb_code_view_new (gboolean is_data)
{
  PbCodeView *self = g_object_new (PB_TYPE_CODE_VIEW, NULL);

  self->folded = self->is_data = is_data;
  gtk_text_view_set_wrap_mode (self->view, is_data ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
  return GTK_WIDGET (self);
}

void
pb_code_view_set (PbCodeView *self, const char *title, const char *text)
{
  const char *name = pb_text_is_empty (title) ? _ ("Code") : title;
  gboolean is_renamed = !g_str_equal (name, gtk_label_get_text (self->title));
  gboolean is_changed = pb_text_set (&self->text, text);

  if (is_renamed)
    {
      gtk_label_set_text (self->title, name);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      name, -1);
    }
  if (is_changed)
    show_text (self);
  if (!self->is_data)
    set_language (self, title);
  else if ((*text == '{' || *text == '[') && text[1] == '\n')
    set_language (self, "json");
  gtk_widget_set_visible (self->preview_button, get_preview_type (self) != NULL);
}

GtkTextView *
pb_code_view_get_text_view (PbCodeView *self)
{
  return self->view;
}
