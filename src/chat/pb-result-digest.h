/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "chat/pb-tool-result.h"

G_BEGIN_DECLS

/* More words than a model ever gets of one result. */
#define PB_DIGEST_BYTES ((gsize) 320 * 1024)

/* All that takes a pass over a tool's result, done once. Any thread may make one. */
typedef struct _PbResultDigest
{
  GBytes *result;       /* outlined; nullable */
  GPtrArray *artifacts; /* PbArtifactSource items, until a call takes them */
  gboolean has_too_large_page;
  GArray *start; /* what pb_result_digest_foreach() visits; NULL for a short result */
} PbResultDigest;

/* @result is nullable. */
PbResultDigest *pb_result_digest_new (GBytes *result);
void pb_result_digest_free (PbResultDigest *self);
/* Makes a long one on a thread. With @is_read, @answer is that to `resources/read`. */
void pb_result_digest_new_async (GBytes *answer,
                                 gboolean is_read,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
PbResultDigest *pb_result_digest_new_finish (GAsyncResult *result);

/* As pb_tool_result_foreach_start() with %PB_DIGEST_BYTES, and quick for a result of any size. */
void pb_result_digest_foreach (const PbResultDigest *self, PbBlockFunc func, gpointer user_data);

G_END_DECLS
