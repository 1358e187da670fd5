/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json.h"

G_BEGIN_DECLS

/* Looks at a string that may be too long to decode. */

/* As pb_json_append_string(), but stops at the first end of a character from @enough bytes on. */
void pb_json_string_append_start (PbJson json, gsize enough, GString *out);
/* Whether @json is a string whose value starts as an object, an array or a string does. */
gboolean pb_json_string_may_hold_json (PbJson json);

G_END_DECLS
