/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "turn/pb-core.h"

G_BEGIN_DECLS

#define PB_TYPE_MESSAGE_ACTIONS (pb_message_actions_get_type ())

/**
 * PbMessageActions:
 *
 * Edit, Regenerate and the arrows between branches, as far as they apply to a message. It activates
 * `branch.edit`, `branch.regenerate` and `branch.switch`, and hides itself if it has nothing.
 * While it shows arrows, its parent has the style class `has-branches`.
 */
G_DECLARE_FINAL_TYPE (PbMessageActions, pb_message_actions, PB, MESSAGE_ACTIONS, GtkBox)

GtkWidget *pb_message_actions_new (PbMessage *message);
/* Tells those inside @transcript which chat they are in. Call it before that is in a window.
 * Their buttons are sensitive while @branching is enabled. */
void
pb_message_actions_provide (GtkWidget *transcript, PbCore *core, PbChat *chat, GAction *branching);

G_END_DECLS
