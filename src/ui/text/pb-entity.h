/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Appends what an entity such as `&auml;` stands for, or the entity itself if HTML has no such. */
void pb_entity_append (GString *out, const char *entity, gsize length);

G_END_DECLS
