/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "ui/text/pb-markdown.h"

G_BEGIN_DECLS

/* The looks of prose, as text tags that all its buffers share. */

#define PB_PROSE_VANISHING_SIZE (PANGO_SCALE / 64)

GtkTextTagTable *pb_prose_tags_get (void);
/* Gives the text between the two the look of @run. */
void pb_prose_tags_apply (const PbRun *run, const GtkTextIter *start, const GtkTextIter *end);
/* For what depends on a whole line. Call it once the text has changed from @from on. */
void pb_prose_tags_settle_lines (const GtkTextIter *from);
/* Lowers the picture at @start by @depth, and shrinks the source after it, up to @end, to nothing.
 * That is still copied and read aloud, which invisible text is not. */
void pb_prose_tags_show_formula (const GtkTextIter *start, const GtkTextIter *end, int depth);

/* Whether @link (nullable) is of a kind that a model's text may lead to. */
gboolean pb_prose_is_safe_link (const char *link);
/* Pango wraps such a word in quadratic time, unless it may break anywhere. */
gboolean pb_prose_has_endless_word (const char *text);

G_END_DECLS
