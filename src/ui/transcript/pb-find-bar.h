/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "ui/text/pb-marks.h"

G_BEGIN_DECLS

#define PB_TYPE_FIND_BAR (pb_find_bar_get_type ())

/**
 * PbFindBar:
 *
 * Finds a phrase in all the messages of a chat, whether they have rows or not. It emits `changed`
 * (gboolean: whether to go to the current match) when the marks have to be made anew.
 */
G_DECLARE_FINAL_TYPE (PbFindBar, pb_find_bar, PB, FIND_BAR, AdwBin)

GtkWidget *pb_find_bar_new (GListModel *messages);
/* A search begins at the message at @position, and goes back from there. */
void pb_find_bar_open (PbFindBar *self, guint position);
/* The position of the message with the current match, or GTK_INVALID_LIST_POSITION. */
guint pb_find_bar_get_position (PbFindBar *self);
/* The marks for the widgets of @message. Valid until `changed`. */
PbMarks pb_find_bar_get_marks (PbFindBar *self, gpointer message);

G_END_DECLS
