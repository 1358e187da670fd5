/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/window/pb-chat-view.h"

G_BEGIN_DECLS

#define PB_TYPE_CHAT_OPENER (pb_chat_opener_get_type ())

/* Reads the chat that the window is to show next; a later wish replaces an earlier one. It emits
 * `opened` (PbChat, or NULL on failure), and after that `restored` for the chat of the last run. */
G_DECLARE_FINAL_TYPE (PbChatOpener, pb_chat_opener, PB, CHAT_OPENER, GObject)

/* @view must outlive it. */
PbChatOpener *pb_chat_opener_new (PbChatList *chats, PbChatView *view);
/* Once the chat is open, the view scrolls to @message_id and sends @text. Both are nullable. */
void
pb_chat_opener_open (PbChatOpener *self, const char *id, const char *message_id, const char *text);
void pb_chat_opener_cancel (PbChatOpener *self);

/* Hides the view until pb_chat_opener_restore() has opened the chat, or found it gone. */
void pb_chat_opener_plan_restoring (PbChatOpener *self, const char *id);
void pb_chat_opener_restore (PbChatOpener *self);
gboolean pb_chat_opener_is_restoring (PbChatOpener *self);
gboolean pb_chat_opener_is_opening (PbChatOpener *self);

G_END_DECLS
