/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/text/pb-run.h"

G_BEGIN_DECLS

#define PB_TYPE_CELL_VIEW (pb_cell_view_get_type ())

/* One cell of a table: a label, with room in it for formulas. */
G_DECLARE_FINAL_TYPE (PbCellView, pb_cell_view, PB, CELL_VIEW, AdwBin)

GtkWidget *pb_cell_view_new (gboolean is_header);
void pb_cell_view_set (PbCellView *self, const PbCell *cell);
/* As pb_marks_add_attributes(). */
void pb_cell_view_mark (PbCellView *self, const char *phrase, int current);

G_END_DECLS
