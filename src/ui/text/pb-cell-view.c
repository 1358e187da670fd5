/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-cell-view.h"

#include "base/pb-text.h"
#include "ui/text/pb-formula.h"
#include "ui/text/pb-marks.h"
#include "ui/text/pb-phrase.h"
#include "ui/text/pb-prose-tags.h"

#define MAX_FORMULA_WIDTH 600

/* In bytes of the label's text: the formula's place, and its source after that. */
typedef struct
{
  PbFormula *formula;
  guint start;
  guint end;
} Inset;

struct _PbCellView
{
  AdwBin parent_instance;

  GtkLabel *label;
  GPtrArray *runs;
  GArray *insets;
  char *phrase;
  int current;
};

G_DEFINE_FINAL_TYPE (PbCellView, pb_cell_view, ADW_TYPE_BIN)

static void
inset_clear (gpointer data)
{
  g_object_unref (((Inset *) data)->formula);
}

/* A link's title is itself read as markup. */
static char *
dup_title (const char *link)
{
  g_autofree char *shown = pb_text_summarize (link, PB_MAX_ADDRESS_CHARS);
  g_autofree char *markup = g_markup_escape_text (shown, -1);

  return g_markup_escape_text (markup, -1);
}

static void
append_run (GString *markup, const PbRun *run)
{
  gboolean is_link = pb_prose_is_safe_link (run->link);
  g_autofree char *text = g_markup_escape_text (run->text->str, run->text->len);
  g_autofree char *link = is_link ? g_markup_escape_text (run->link, -1) : NULL;
  g_autofree char *title = is_link ? dup_title (run->link) : NULL;

  if (is_link)
    g_string_append_printf (markup, "<a href=\"%s\" title=\"%s\">", link, title);
  g_string_append_printf (markup, "<span%s%s%s%s>%s%s</span>%s",
                          (run->style & PB_STYLE_BOLD) != 0 ? " weight='bold'" : "",
                          (run->style & PB_STYLE_ITALIC) != 0 ? " style='italic'" : "",
                          (run->style & PB_STYLE_STRUCK) != 0 ? " strikethrough='true'" : "",
                          (run->style & PB_STYLE_CODE) != 0 ? " face='monospace' size='90%'" : "",
                          run->tex != NULL ? PB_PHRASE_OBJECT : "", text, is_link ? "</a>" : "");
}

/* Returns the formula's width. */
static int
make_room (PbCellView *self, PangoAttrList *list, const Inset *inset)
{
  guint source = inset->start + strlen (PB_PHRASE_OBJECT);
  GdkRectangle size;
  PangoRectangle room;

  pb_formula_fit (inset->formula, GTK_WIDGET (self), MAX_FORMULA_WIDTH);
  size = pb_formula_get_extents (inset->formula);
  room = (PangoRectangle){ 0, size.y * PANGO_SCALE, size.width * PANGO_SCALE,
                           size.height * PANGO_SCALE };
  pb_marks_add_attribute (list, pango_attr_shape_new (&room, &room), inset->start, source);
  if (size.width > 0)
    {
      pb_marks_add_attribute (list, pango_attr_size_new (PB_PROSE_VANISHING_SIZE), source,
                              inset->end);
      pb_marks_add_attribute (list, pango_attr_allow_breaks_new (FALSE), inset->start, inset->end);
    }
  return size.width;
}

static void
update_attributes (PbCellView *self)
{
  g_autoptr (PangoAttrList) list = pango_attr_list_new ();
  int widest = -1;

  for (guint i = 0; i < self->insets->len; i++)
    {
      int width = make_room (self, list, &g_array_index (self->insets, Inset, i));

      widest = MAX (widest, width);
    }
  if (self->phrase != NULL)
    pb_marks_add_attributes (list, self->phrase, gtk_label_get_text (self->label), self->current);
  gtk_label_set_attributes (self->label, list);
  gtk_widget_set_size_request (GTK_WIDGET (self->label), widest, -1);
}

static void
pb_cell_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbCellView *self = PB_CELL_VIEW (widget);

  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->label), snapshot);
  for (guint i = 0; i < self->insets->len; i++)
    {
      const Inset *inset = &g_array_index (self->insets, Inset, i);
      GdkRectangle size = pb_formula_get_extents (inset->formula);
      PangoRectangle place;
      int x, y;

      gtk_label_get_layout_offsets (self->label, &x, &y);
      pango_layout_index_to_pos (gtk_label_get_layout (self->label), inset->start, &place);
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (
          snapshot, &GRAPHENE_POINT_INIT (x + PANGO_PIXELS (place.x + MIN (place.width, 0)),
                                          y + PANGO_PIXELS (place.y)));
      gdk_paintable_snapshot (GDK_PAINTABLE (inset->formula), snapshot, size.width, size.height);
      gtk_snapshot_restore (snapshot);
    }
}

static void
pb_cell_view_finalize (GObject *object)
{
  PbCellView *self = PB_CELL_VIEW (object);

  g_ptr_array_unref (self->runs);
  g_array_unref (self->insets);
  g_free (self->phrase);

  G_OBJECT_CLASS (pb_cell_view_parent_class)->finalize (object);
}

static void
pb_cell_view_class_init (PbCellViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_cell_view_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pb_cell_view_snapshot;
}

static void
pb_cell_view_init (PbCellView *self)
{
  self->runs = g_ptr_array_new ();
  self->insets = g_array_new (FALSE, FALSE, sizeof (Inset));
  g_array_set_clear_func (self->insets, inset_clear);
  self->label = g_object_new (GTK_TYPE_LABEL, "selectable", TRUE, "wrap", TRUE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->label));
}

GtkWidget *
pb_cell_view_new (gboolean is_header)
{
  GtkWidget *self = g_object_new (PB_TYPE_CELL_VIEW, NULL);

  gtk_widget_add_css_class (self, is_header ? "header" : "cell");
  return self;
}

void
pb_cell_view_set (PbCellView *self, const PbCell *cell)
{
  g_autoptr (GPtrArray) previous = self->runs;
  g_autoptr (GString) markup = NULL;
  guint length = 0;

  self->runs = g_ptr_array_ref (cell->runs);
  gtk_label_set_xalign (self->label, cell->alignment);
  gtk_label_set_justify (self->label, cell->alignment == 0   ? GTK_JUSTIFY_LEFT
                                      : cell->alignment == 1 ? GTK_JUSTIFY_RIGHT
                                                             : GTK_JUSTIFY_CENTER);
  if (pb_runs_count_equal (previous, cell->runs) == MAX (previous->len, cell->runs->len))
    return;

  markup = g_string_new (NULL);
  g_array_set_size (self->insets, 0);
  for (guint i = 0; i < cell->runs->len; i++)
    {
      const PbRun *run = cell->runs->pdata[i];
      Inset inset = { run->tex != NULL ? pb_formula_new (run) : NULL, length };

      append_run (markup, run);
      inset.end = length += run->text->len + (run->tex != NULL ? strlen (PB_PHRASE_OBJECT) : 0);
      if (inset.formula == NULL)
        continue;

      g_array_append_val (self->insets, inset);
      g_object_connect (inset.formula, "swapped-object-signal::ready", update_attributes, self,
                        "swapped-object-signal::invalidate-contents", gtk_widget_queue_draw, self,
                        NULL);
    }
  gtk_label_set_wrap_mode (self->label, pb_prose_has_endless_word (markup->str)
                                            ? PANGO_WRAP_CHAR
                                            : PANGO_WRAP_WORD_CHAR);
  gtk_label_set_markup (self->label, markup->str);
  update_attributes (self);
}

void
pb_cell_view_mark (PbCellView *self, const char *phrase, int current)
{
  if (!pb_text_set (&self->phrase, phrase) && self->current == current)
    return;

  self->current = current;
  update_attributes (self);
}
