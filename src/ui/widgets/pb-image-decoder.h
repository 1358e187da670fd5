/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Decodes a PNG, JPEG, GIF or WebP of bounded size. It blocks, and may run on any thread. */
GdkTexture *pb_image_decode (GBytes *bytes, GError **error);

G_END_DECLS
