/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define PB_PROSE_INDENT_WIDTH 28

/* Indents lists and quotes on the side where their script starts, which GtkTextView does not. */

void pb_prose_indent_add_tags (GtkTextTagTable *table);
/* For each piece of text as it is appended. */
void pb_prose_indent_apply (const GtkTextIter *start, const GtkTextIter *end, guint level);
/* Moves the indent of @line back to the left, unless it still starts from the right. */
void pb_prose_indent_unmirror (const GtkTextIter *line);
/* Draws the @bars of the quotes around @line, joined to those of the line above. */
void pb_prose_indent_draw_bars (GtkTextView *view,
                                GtkSnapshot *snapshot,
                                const GtkTextIter *line,
                                guint32 bars,
                                guint32 bars_above);

G_END_DECLS
