/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-pace.h"

#define SLICE_USEC 8000
/* After less than this, hardly more is waiting. */
#define BULK_BYTES 1024

int
pb_pace_next_priority (PbPace *self, gsize size)
{
  gint64 now = g_get_monotonic_time ();

  if (self->slice_end == 0)
    self->slice_end = now + SLICE_USEC;
  if (size >= BULK_BYTES && now < self->slice_end)
    return G_PRIORITY_DEFAULT;

  self->slice_end = 0;
  return G_PRIORITY_DEFAULT_IDLE;
}
