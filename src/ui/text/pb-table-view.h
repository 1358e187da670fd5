/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/text/pb-marks.h"
#include "ui/text/pb-run.h"

G_BEGIN_DECLS

#define PB_TYPE_TABLE_VIEW (pb_table_view_get_type ())

/* A table that scrolls sideways. Of a long one, only the rows near what is in sight exist. */
G_DECLARE_FINAL_TYPE (PbTableView, pb_table_view, PB, TABLE_VIEW, AdwBin)

GtkWidget *pb_table_view_new (void);
/* Cells that have not changed are left alone. */
void pb_table_view_set (PbTableView *self, const PbTextBlock *table);
void pb_table_view_mark (PbTableView *self, PbMarks *marks);

G_END_DECLS
