/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "chat/pb-chat.h"
#include "servers/pb-server.h"

G_BEGIN_DECLS

#define PB_TYPE_TOOL_ROW (pb_tool_row_get_type ())

/* A tool with its switch. */
G_DECLARE_FINAL_TYPE (PbToolRow, pb_tool_row, PB, TOOL_ROW, GtkListBoxRow)

/* The switch is for @chat, which needs @settings, or without both for all chats. */
GtkWidget *pb_tool_row_new (PbServer *server, PbOffer *tool, PbChat *chat, GSettings *settings);

G_END_DECLS
