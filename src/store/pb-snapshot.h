/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-chat.h"
#include "store/pb-database.h"

G_BEGIN_DECLS

/* Turns changes of a chat into rows. */

/* Takes down, on the main thread, what has to be written of @message. The result shares nothing
 * that changes, so another thread can pass it to pb_snapshot_write(). */
GPtrArray *pb_snapshot_message (PbChat *chat, PbMessage *message);
/* The same for the canvas state of @call alone. */
GPtrArray *pb_snapshot_canvas (PbChat *chat, PbToolCall *call);
GPtrArray *pb_snapshot_settings (PbChat *chat);
GPtrArray *pb_snapshot_branch (PbChat *chat);
GPtrArray *pb_snapshot_draft (const char *chat_id, const char *texts, const char *files);
GPtrArray *pb_snapshot_label (PbChat *chat);
/* Hides the chat, and leaves it for the next start to erase. */
GPtrArray *pb_snapshot_erasure (const char *chat_id);
GPtrArray *pb_snapshot_nothing (void);
gboolean pb_snapshot_write (sqlite3 *database, GPtrArray *snapshot, GError **error);

G_END_DECLS
