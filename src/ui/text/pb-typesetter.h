/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "tex/pb-tex-protocol.h"

G_BEGIN_DECLS

/* Has plugboard-tex typeset formulas, one after the other. That program runs only while needed. */

typedef struct
{
  cairo_surface_t *mask; /* at PB_TEX_PIXELS_PER_EM; NULL if the formula cannot be typeset */
  int depth;             /* how many of its pixels lie below the baseline */
  GArray *ends;          /* int, rising: where a line of it may end. The last is its width. */
} PbTypeset;

/* For one that has a mask. */
PbTypeset pb_typeset_copy (const PbTypeset *self);
void pb_typeset_clear (PbTypeset *self);

/* @typeset is lent for the time of the call. */
typedef void (*PbTypesetFunc) (GObject *owner, const PbTypeset *typeset);

/* Calls @func at once for a formula that is known, or else later, if @owner is still there. */
void
pb_typesetter_request (const char *tex, gboolean is_display, PbTypesetFunc func, GObject *owner);

G_END_DECLS
