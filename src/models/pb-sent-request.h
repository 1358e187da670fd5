/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-message.h"
#include "models/pb-endpoint.h"

G_BEGIN_DECLS

/* The body of the request that a reply answers. It is kept in memory only, and only for a chat's
 * latest replies, since each request repeats the chat. */

/* @history is the path that leads to @reply. @endpoint's keys are masked in the body. */
void pb_sent_request_keep (PbMessage *reply,
                           GListModel *history,
                           GBytes *body,
                           const PbEndpoint *endpoint);
/* Nullable. */
GBytes *pb_sent_request_get (PbMessage *reply);

G_END_DECLS
