/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "turn/pb-outbox.h"

G_BEGIN_DECLS

/* The outbox of the chat that is shown, and of each other that has something unsent. */
typedef struct _PbOutboxes PbOutboxes;

PbOutboxes *pb_outboxes_new (PbStore *store, PbHub *hub, PbGate *gate);
void pb_outboxes_free (PbOutboxes *self);

/* Lends it. The chats that have no message yet share one, unless they are temporary. */
PbOutbox *pb_outboxes_get (PbOutboxes *self, PbChat *chat);
/* Returns: (nullable) (transfer full): the message to send now that a turn in @chat has ended.
 * After one that failed or was stopped, the queue goes back into the draft. */
PbUnsent *pb_outboxes_take_next (PbOutboxes *self, PbChat *chat);
/* Drops the empty ones, but for that of @shown. */
void pb_outboxes_drop_idle (PbOutboxes *self, PbChat *shown);
/* Saves them all, and sends nothing more. It may run the main context. */
void pb_outboxes_close (PbOutboxes *self);

G_END_DECLS
