/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-message.h"

G_BEGIN_DECLS

/* A stretch of what a model gets: text, or an image or sound of a kind that model services accept.
 */
typedef struct
{
  GString *text;         /* may hold U+0000; of media, the words that stand in for it */
  const char *mime_type; /* NULL for text */
  char *base64;          /* NULL for text */
} PbPiece;

gboolean pb_piece_is_audio (const PbPiece *self);

/* These return PbPiece items, in order. No text is empty, and none follows another. */

/* The message's own words and its attachments. */
GPtrArray *pb_pieces_for_message (PbMessage *message);
/* The call's result, or why it has none. Its text may end after %PB_DIGEST_BYTES. */
GPtrArray *pb_pieces_for_call (PbToolCall *call);
/* The same with all of the text, which takes time. */
GPtrArray *pb_pieces_for_whole_call (PbToolCall *call);

/* A quick look that decodes nothing, at @messages from @first or from the last question on,
 * whichever is earlier. It can wrongly say yes. */
gboolean pb_pieces_may_have_audio (GListModel *messages, guint first);

/* All of @pieces as text, for where no image can go. */
GString *pb_pieces_join (GPtrArray *pieces);

GPtrArray *pb_pieces_new (void);
PbPiece *pb_pieces_add (GPtrArray *pieces, const char *text, gssize length);

G_END_DECLS
