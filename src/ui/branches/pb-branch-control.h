/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "turn/pb-core.h"

G_BEGIN_DECLS

#define PB_TYPE_BRANCH_CONTROL (pb_branch_control_get_type ())

/**
 * PbBranchControl:
 *
 * The actions `branch.edit`, `branch.regenerate` and `branch.switch`, which take a message's id. It
 * emits `failed` (GError), and `reveal` with the id of a message to scroll to, or NULL for the end.
 */
G_DECLARE_FINAL_TYPE (PbBranchControl, pb_branch_control, PB, BRANCH_CONTROL, GObject)

/* Adds the actions to @view, which has to own the result. */
PbBranchControl *pb_branch_control_new (PbCore *core, GtkWidget *view);
void pb_branch_control_set_chat (PbBranchControl *self, PbChat *chat);
void pb_branch_control_set_enabled (PbBranchControl *self, gboolean enabled);
/* Lends one of the actions, which are all enabled together. */
GAction *pb_branch_control_get_action (PbBranchControl *self);
/* Turns to the branch that has the message, and then emits `reveal`. */
void pb_branch_control_open (PbBranchControl *self, const char *message_id);

G_END_DECLS
