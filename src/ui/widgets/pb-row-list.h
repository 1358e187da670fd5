/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/widgets/pb-row-window.h"

G_BEGIN_DECLS

#define PB_TYPE_ROW_LIST (pb_row_list_get_type ())

/**
 * PbRowList:
 *
 * A scrollable list that has rows only near what is in sight. Unlike GtkListView it takes rows
 * that are many screens tall and change their height, and it follows its end until the user
 * scrolls away. Its property `at-end` says whether the end is in sight.
 */
G_DECLARE_FINAL_TYPE (PbRowList, pb_row_list, PB, ROW_LIST, GtkWidget)

/* How far below the top of @target is the place to show. */
typedef int (*PbLocateFunc) (GtkWidget *target);

void pb_row_list_bind (PbRowList *self,
                       GListModel *model,
                       PbCreateRowFunc create_row,
                       gpointer user_data);

void pb_row_list_follow_end (PbRowList *self);
void pb_row_list_hold_still (PbRowList *self);
/* Scrolls to a row, and lends it. */
GtkWidget *pb_row_list_go_to (PbRowList *self, guint position);
/* Keeps @target, or a place in it (@locate is nullable), near the top until the user scrolls. */
void pb_row_list_reveal (PbRowList *self, GtkWidget *target, PbLocateFunc locate);
/* Follows the end only so far that the top of @target (nullable) shows, until the user scrolls. */
void pb_row_list_keep_in_sight (PbRowList *self, GtkWidget *target);
/* The position of the first row in sight, or of the last one while the end is followed. */
guint pb_row_list_get_position (PbRowList *self);

G_END_DECLS
