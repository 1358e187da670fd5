/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What is done to a text before md4c reads it. */

#define PB_MARKDOWN_FLAGS (MD_DIALECT_GITHUB | MD_FLAG_NOHTML)
/* A noncharacter, which stands on both sides of a formula's number. */
#define PB_FORMULA_MARK "\xef\xb7\x90"

typedef struct
{
  char *tex;
  gboolean is_display;
} PbTex;

/* Takes the formulas out of @text, so that nothing in them is read as Markdown, and gives them in
 * @formulas (element-type PbTex). It also widens the short table rules that md4c 0.4 overlooks. */
char *pb_markdown_source_prepare (const char *text, GArray **formulas);

G_END_DECLS
