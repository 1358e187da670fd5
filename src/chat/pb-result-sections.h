/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-block.h"

G_BEGIN_DECLS

/* A stretch of a tool's result as the user sees it: text, a file, or with neither a link. */
typedef struct
{
  PbBlock block; /* of a file or a link; it borrows from the result */
  char *title;   /* of a resource's text, or NULL */
  char *text;
  GBytes *file;
} PbResultSection;

/* Returns: (element-type PbResultSection): at least one. Any thread may call this. */
GPtrArray *pb_result_sections_read (GBytes *result);
/* @text with indents, if it is JSON and not very long. Otherwise NULL. */
char *pb_result_sections_indent (const char *text);

G_END_DECLS
