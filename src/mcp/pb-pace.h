/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Shares the main loop between a stream and drawing. Below drawing, a busy window would read one
 * piece a frame. Above it, a flood would starve the window. All zero is the start. */
typedef struct
{
  gint64 slice_end;
} PbPace;

/* The priority for the read that follows one of @size bytes. */
int pb_pace_next_priority (PbPace *self, gsize size);

G_END_DECLS
