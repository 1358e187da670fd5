/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/text/pb-run.h"

G_BEGIN_DECLS

/* Returns: (element-type PbTextBlock). HTML in @text stays text, and an image becomes a link. */
GPtrArray *pb_markdown_parse (const char *text);

G_END_DECLS
