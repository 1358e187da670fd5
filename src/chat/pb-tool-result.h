/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-block.h"

G_BEGIN_DECLS

/* Readers of a `tools/call` result. */

/* @words is the block as text, with no `custom_html` and no base64. Of any block but text, its
 * first line says what the block is. */
typedef void (*PbBlockFunc) (const PbBlock *block, const GString *words, gpointer user_data);

gboolean pb_tool_result_is_error (PbJson result);
/* Visits the blocks in order, and then `structuredContent` as text, unless they repeat it. */
void pb_tool_result_foreach (PbJson result, PbBlockFunc func, gpointer user_data);
/* The same, but the words end once there are @enough bytes of them. After that come only the blocks
 * with base64. */
void
pb_tool_result_foreach_start (PbJson result, gsize enough, PbBlockFunc func, gpointer user_data);
/* The result in words, with no `custom_html` and no base64 in it. It may hold U+0000. */
GString *pb_tool_result_dup_text (PbJson result);

G_END_DECLS
