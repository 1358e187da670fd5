/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "turn/pb-core.h"

G_BEGIN_DECLS

#define PB_TYPE_CANVAS_AREA (pb_canvas_area_get_type ())

/**
 * PbCanvasArea:
 *
 * A chat's column with the canvas beside or over it. It decides what the canvas shows, stores that
 * and the pins, and has the actions `win.open-canvas` ((suu): a message's id, a part's position and
 * an artifact's index) and `win.show-artifact` (u: a position in the chat's PbArtifactList).
 * Its properties `open` and `fullscreen` are read-only.
 */
G_DECLARE_FINAL_TYPE (PbCanvasArea, pb_canvas_area, PB, CANVAS_AREA, AdwBin)

/* @chat_view, which lies in @column, takes the focus when that leaves the canvas. */
GtkWidget *pb_canvas_area_new (PbCore *core, GtkWidget *column, GtkWidget *chat_view);
void pb_canvas_area_set_chat (PbCanvasArea *self, PbChat *chat);
/* Says that the composer has got text, if the canvas hides it. */
void pb_canvas_area_tell_of_draft (PbCanvasArea *self);

G_END_DECLS
