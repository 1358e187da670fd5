/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-formula.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "ui/text/pb-typesetter.h"

/* TeX's letters are small beside those of an interface font. */
#define ENLARGEMENT 1.13
/* A formula shrinks this far before it is cut into lines. */
#define LEAST_COMFORTABLE 0.85
#define LINE_GAP 4
#define POPOVER_FRAME 36
#define MAX_POPOVER_HEIGHT 400

struct _PbFormula
{
  GObject parent_instance;

  PbTypeset typeset;
  gboolean is_display;
  double scale;
  gboolean is_small;
  GArray *line_ends; /* int, in the mask */
  int line_height;
  GdkRectangle extents;
};

static void paintable_init (GdkPaintableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PbFormula,
                               pb_formula,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GDK_TYPE_PAINTABLE, paintable_init))

static guint ready_signal;

static void
typeset_cb (GObject *object, const PbTypeset *typeset)
{
  if (typeset->mask == NULL)
    return;

  PB_FORMULA (object)->typeset = pb_typeset_copy (typeset);
  g_signal_emit (object, ready_signal, 0);
}

static double
get_font_pixels (GtkWidget *widget)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  double size = pango_units_to_double (pango_font_description_get_size (font));

  return pango_font_description_get_size_is_absolute (font) ? size : size * 96 / 72;
}

/* Fills each line as far as @room allows. Returns the width of the widest. */
static int
break_lines (PbFormula *self, double room)
{
  const GArray *ends = self->typeset.ends;
  int start = 0, widest = 0;

  g_array_set_size (self->line_ends, 0);
  for (guint i = 0; i < ends->len; i++)
    if (i + 1 == ends->len || g_array_index (ends, int, i + 1) - start > room)
      {
        int end = g_array_index (ends, int, i);

        g_array_append_val (self->line_ends, end);
        widest = MAX (widest, end - start);
        start = end;
      }
  return widest;
}

static void
draw_line (PbFormula *self, cairo_t *cr, guint line)
{
  int start = line > 0 ? g_array_index (self->line_ends, int, line - 1) : 0;
  int width = g_array_index (self->line_ends, int, line) - start;
  int height = cairo_image_surface_get_height (self->typeset.mask);

  cairo_save (cr);
  cairo_translate (cr,
                   self->is_display ? floor ((self->extents.width - width * self->scale) / 2) : 0,
                   (int) line * self->line_height - self->extents.y);
  cairo_scale (cr, self->scale, self->scale);
  cairo_rectangle (cr, 0, self->typeset.depth - height, width, height);
  cairo_clip (cr);
  cairo_mask_surface (cr, self->typeset.mask, -start, self->typeset.depth - height);
  cairo_restore (cr);
}

static void
remove_popover (gpointer data)
{
  g_autoptr (GtkWidget) popover = data;

  gtk_widget_unparent (popover);
}

/* GTK still uses the popover after this signal. */
static void
closed_cb (GtkPopover *popover)
{
  g_idle_add_once (remove_popover, g_object_ref (popover));
}

static void
pb_formula_snapshot (GdkPaintable *paintable, GdkSnapshot *snapshot, double width, double height)
{
  PbFormula *self = PB_FORMULA (paintable);
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  cairo_t *cr;

  if (self->extents.width == 0)
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  cairo_set_source_rgb (cr, dark, dark, dark);
  for (guint line = 0; line < self->line_ends->len; line++)
    draw_line (self, cr, line);
  cairo_destroy (cr);
}

/* A text view takes no size for no picture. */
static int
pb_formula_get_width (GdkPaintable *paintable)
{
  return MAX (PB_FORMULA (paintable)->extents.width, 1);
}

static int
pb_formula_get_height (GdkPaintable *paintable)
{
  return MAX (PB_FORMULA (paintable)->extents.height, 1);
}

static void
paintable_init (GdkPaintableInterface *iface)
{
  iface->snapshot = pb_formula_snapshot;
  iface->get_intrinsic_width = pb_formula_get_width;
  iface->get_intrinsic_height = pb_formula_get_height;
}

static void
pb_formula_finalize (GObject *object)
{
  pb_typeset_clear (&PB_FORMULA (object)->typeset);
  g_array_unref (PB_FORMULA (object)->line_ends);

  G_OBJECT_CLASS (pb_formula_parent_class)->finalize (object);
}

static void
pb_formula_class_init (PbFormulaClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_formula_finalize;

  ready_signal = g_signal_new ("ready", PB_TYPE_FORMULA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
pb_formula_init (PbFormula *self)
{
  self->line_ends = g_array_new (FALSE, FALSE, sizeof (int));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gdk_paintable_invalidate_contents), self, G_CONNECT_SWAPPED);
}

PbFormula *
pb_formula_new (const PbRun *run)
{
  PbFormula *self = g_object_new (PB_TYPE_FORMULA, NULL);

  self->is_display = (run->style & PB_STYLE_DISPLAY) != 0;
  pb_typesetter_request (run->tex, self->is_display, typeset_cb, G_OBJECT (self));
  return self;
}

gboolean
pb_formula_fit (PbFormula *self, GtkWidget *widget, int room)
{
  GdkRectangle old = self->extents;
  double full_scale = get_font_pixels (widget) * ENLARGEMENT / PB_TEX_PIXELS_PER_EM;
  int width, rise;

  if (self->typeset.mask == NULL)
    return FALSE;

  room = MAX (room, 1);
  width = cairo_image_surface_get_width (self->typeset.mask);
  width = break_lines (self,
                       width * full_scale * LEAST_COMFORTABLE <= room ? width : room / full_scale);
  rise = cairo_image_surface_get_height (self->typeset.mask) - self->typeset.depth;
  self->scale = MIN (full_scale, (double) room / width);
  self->is_small = self->scale < full_scale * LEAST_COMFORTABLE;
  self->extents.y = (int) -ceil (rise * self->scale);
  self->line_height = (int) ceil (self->typeset.depth * self->scale) - self->extents.y + LINE_GAP;
  /* Words beside the first of several lines would be read too soon. */
  self->extents.width = self->line_ends->len > 1 ? room : (int) ceil (width * self->scale);
  self->extents.height = (int) self->line_ends->len * self->line_height - LINE_GAP;
  if (gdk_rectangle_equal (&old, &self->extents))
    return FALSE;

  gdk_paintable_invalidate_size (GDK_PAINTABLE (self));
  return TRUE;
}

GdkRectangle
pb_formula_get_extents (PbFormula *self)
{
  return self->extents;
}

gboolean
pb_formula_is_small (PbFormula *self)
{
  return self->is_small;
}

void
pb_formula_enlarge (PbFormula *self, GtkWidget *parent, const GdkRectangle *place)
{
  g_autoptr (PbFormula) whole = g_object_new (PB_TYPE_FORMULA, NULL);
  int room = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (parent))) - POPOVER_FRAME;
  GtkWidget *picture, *scroller, *popover;

  g_return_if_fail (self->is_small);

  whole->typeset = pb_typeset_copy (&self->typeset);
  pb_formula_fit (whole, parent, G_MAXINT);
  picture = g_object_new (GTK_TYPE_PICTURE, "paintable", whole, "can-shrink", FALSE, "margin-top",
                          6, "margin-bottom", 6, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (picture), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Formula"), -1);
  /* Without a scroll bar, the part in view would pass for the whole. */
  scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child", picture, "overlay-scrolling", FALSE, "hscrollbar-policy",
      whole->extents.width > room ? GTK_POLICY_ALWAYS : GTK_POLICY_AUTOMATIC,
      "propagate-natural-width", TRUE, "propagate-natural-height", TRUE, "max-content-width", room,
      "max-content-height", MAX_POPOVER_HEIGHT, NULL);
  popover = g_object_new (GTK_TYPE_POPOVER, "child", scroller, "pointing-to", place, NULL);
  gtk_widget_set_parent (popover, parent);
  g_signal_connect (popover, "closed", G_CALLBACK (closed_cb), NULL);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_widget_unparent), popover,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}
