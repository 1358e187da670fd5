/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/pb-store.h"
#include "turn/pb-gate.h"
#include "turn/pb-unsent.h"

G_BEGIN_DECLS

#define PB_TYPE_OUTBOX (pb_outbox_get_type ())

/**
 * PbOutbox:
 *
 * All that was written in one chat and not sent: the draft, an edit of an earlier message, and the
 * queue. It keeps them in the store, from where the queue comes back as part of the draft. It emits
 * `changed` when the current message is another one, or the queue changes.
 */
G_DECLARE_FINAL_TYPE (PbOutbox, pb_outbox, PB, OUTBOX, GObject)

/* @key is a chat's id, or empty for a chat that has yet to begin. With no @store nothing is kept.
 */
PbOutbox *pb_outbox_new (PbStore *store, PbHub *hub, PbGate *gate, const char *key);
/* Whether it has what the store had. */
gboolean pb_outbox_is_loaded (PbOutbox *self);
gboolean pb_outbox_is_empty (PbOutbox *self);
/* Saves now what it would have saved shortly. */
void pb_outbox_flush (PbOutbox *self);

/* Lends the edit if there is one, and else the draft. */
PbUnsent *pb_outbox_get_current (PbOutbox *self);
/* Returns: (transfer full): the current one. After an edit the draft is current again. */
PbUnsent *pb_outbox_take_current (PbOutbox *self);
void pb_outbox_begin_edit (PbOutbox *self, PbMessage *message);

/* Returns: (element-type PbUnsent) (transfer none) */
GPtrArray *pb_outbox_get_queue (PbOutbox *self);
void pb_outbox_enqueue (PbOutbox *self, PbUnsent *unsent);
/* Returns: (transfer full) */
PbUnsent *pb_outbox_dequeue (PbOutbox *self, guint position);
/* Moves @count queued messages, from @position on, to the start of the draft. */
void pb_outbox_recall (PbOutbox *self, guint position, guint count);

G_END_DECLS
