/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "chat/pb-message.h"
#include "servers/pb-hub.h"
#include "ui/text/pb-marks.h"
#include "ui/transcript/pb-call-groups.h"

G_BEGIN_DECLS

#define PB_TYPE_MESSAGE_ROW (pb_message_row_get_type ())

G_DECLARE_FINAL_TYPE (PbMessageRow, pb_message_row, PB, MESSAGE_ROW, GtkBox)

GtkWidget *pb_message_row_new (PbMessage *message, PbHub *hub, PbCallGroups *groups);
PbMessage *pb_message_row_get_message (PbMessageRow *self);
/* Only the last reply of a chat offers to try again. */
void pb_message_row_set_last (PbMessageRow *self, gboolean is_last);
void pb_message_row_mark (PbMessageRow *self, PbMarks *marks);
/* Nullable. */
GtkWidget *pb_message_row_find_card (PbMessageRow *self, PbToolCall *call);

G_END_DECLS
