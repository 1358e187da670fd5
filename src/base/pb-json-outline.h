/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json.h"

G_BEGIN_DECLS

/* From this many bytes on, a value is worth an outline, and work on it is worth a thread. */
#define PB_JSON_LONG ((gsize) 256 * 1024)

/**
 * pb_json_outline:
 *
 * Checks long text, and notes where each long value in it ends. For as long as the returned bytes
 * or a slice of them live, pb_json_parse() accepts those values at once, and every walk steps over
 * them. So a large message is read once, on any thread, however many look into it later.
 *
 * Returns: the same memory as @text; only a reference to it if that is short or no JSON
 */
GBytes *pb_json_outline (GBytes *text);

/* For the checker and the walkers. */

/* Takes @long_values, which holds the PbJson spans of @text. */
GBytes *pb_json_outline_attach (GBytes *text, GArray *long_values);
/* The length of the outlined value that starts at @start and ends by @end, or 0. */
gsize pb_json_outline_find (const char *start, const char *end);

G_END_DECLS
