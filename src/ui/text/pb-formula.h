/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/text/pb-markdown.h"

G_BEGIN_DECLS

#define PB_TYPE_FORMULA (pb_formula_get_type ())

/* A GdkPaintable of a formula in the colour of text. It is empty until it is typeset, which it
 * tells by `ready`, and stays so if that fails. */
G_DECLARE_FINAL_TYPE (PbFormula, pb_formula, PB, FORMULA, GObject)

PbFormula *pb_formula_new (const PbRun *run);
/* Sizes it for the font of @widget, but no wider than @room: in several lines, or else smaller.
 * Returns whether its size changed. */
gboolean pb_formula_fit (PbFormula *self, GtkWidget *widget, int room);
/* From its place on the baseline. Empty while there is nothing to show. */
GdkRectangle pb_formula_get_extents (PbFormula *self);
/* Whether it had to shrink so far that it is hard to read. */
gboolean pb_formula_is_small (PbFormula *self);
/* Shows a small one at its full size, in a popover that points to @place in @parent. */
void pb_formula_enlarge (PbFormula *self, GtkWidget *parent, const GdkRectangle *place);

G_END_DECLS
