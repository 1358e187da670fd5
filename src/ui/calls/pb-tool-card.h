/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "chat/pb-tool-call.h"
#include "servers/pb-hub.h"

G_BEGIN_DECLS

#define PB_TYPE_TOOL_CARD (pb_tool_card_get_type ())

G_DECLARE_FINAL_TYPE (PbToolCard, pb_tool_card, PB, TOOL_CARD, GtkBox)

/* @place, a floating `(su)`, is the call's message id and position. It is the parameter with which
 * the card activates `win.open-canvas`: when a page arrives, and for its button. */
GtkWidget *pb_tool_card_new (PbToolCall *call, GVariant *place, PbHub *hub);
void pb_tool_card_expand (PbToolCard *self);

G_END_DECLS
