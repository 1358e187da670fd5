/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "store/pb-store.h"

G_BEGIN_DECLS

/* The chats that were shown last. Older ones give up their messages, and are read again when they
 * are opened. */
typedef struct _PbRecentChats PbRecentChats;

#define PB_RECENT_CHATS_KEPT 5

PbRecentChats *pb_recent_chats_new (PbStore *store);
void pb_recent_chats_free (PbRecentChats *self);
void pb_recent_chats_add (PbRecentChats *self, PbChat *chat);

/* Whatever may add messages to @chat while it is not shown holds it, so that it keeps its own. */
void pb_recent_chats_hold (PbChat *chat);
void pb_recent_chats_release (PbChat *chat);

G_END_DECLS
