/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-message.h"

G_BEGIN_DECLS

/* Finding a phrase in what a message shows, whatever its case and accents. */

/* Stands before a formula's source, as it does in a GtkTextBuffer. */
#define PB_PHRASE_OBJECT "\xef\xbf\xbc"

/* The form that the others take as @phrase. It has as many characters as @text. */
char *pb_phrase_fold (const char *text);
/* Returns: (element-type int): the character offsets of the matches in @text. */
GArray *pb_phrase_find (const char *phrase, const char *text);
/* @runs: (element-type PbRun) */
guint pb_phrase_count_in_runs (const char *phrase, GPtrArray *runs);
/* Neither reasoning nor calls count. */
guint pb_phrase_count_in_message (const char *phrase, PbMessage *message);

G_END_DECLS
