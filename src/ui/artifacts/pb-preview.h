/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-artifact.h"

G_BEGIN_DECLS

/* A block of a reply as an artifact. It belongs to no chat and no server, so it has no tools and
 * runs no scripts. Nullable. */
PbArtifact *pb_preview_new (const char *mime_type, const char *text);
/* @artifact may be NULL. */
gboolean pb_preview_is_one (PbArtifact *artifact);

G_END_DECLS
