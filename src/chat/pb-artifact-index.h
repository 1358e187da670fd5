/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-message.h"

G_BEGIN_DECLS

/* Returns: (element-type guint): the positions in @messages of those with artifacts, in order. The
 * list remembers what was found, so a message that is finished is looked at only once. */
GArray *pb_artifact_index_list (GListModel *messages);

G_END_DECLS
