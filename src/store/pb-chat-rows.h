/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-chat.h"
#include "store/pb-database.h"

G_BEGIN_DECLS

/* Makes chats and messages from their rows. */

/* Returns: (element-type PbChat): unloaded, newest first; with @only_id, that chat or none */
GPtrArray *pb_chat_rows_read_chats (sqlite3 *database, const char *only_id, GError **error);
/* Returns: (element-type PbMessage): the current path; what was left unfinished is marked so */
GPtrArray *pb_chat_rows_read_path (sqlite3 *database, const char *chat_id, GError **error);
GPtrArray *pb_chat_rows_read_branch (sqlite3 *database, const char *message_id, GError **error);
GPtrArray *pb_chat_rows_read_draft (sqlite3 *database, const char *chat_id, GError **error);

G_END_DECLS
