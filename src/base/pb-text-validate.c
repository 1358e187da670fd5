/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "base/pb-text.h"

/* GLib 2.74 branches on every byte, which for most languages takes longer than all else that is
 * done with a large message. This passes over sound text a block at a time. GLib judges the rest.
 */

#define LONGEST_CHARACTER 4

typedef guint8 Block __attribute__ ((vector_size (16)));
typedef gint8 Mask __attribute__ ((vector_size (16)));

static inline Block
load (const char *at)
{
  Block block;

  memcpy (&block, at, sizeof block);
  return block;
}

/* Whether each byte of the block at @at fits the three before it, and is no NUL. */
static inline gboolean
is_sound (const char *at)
{
  Block byte = load (at), before = load (at - 1);
  Mask must_continue = (before >= 0xC0) | (load (at - 2) >= 0xE0) | (load (at - 3) >= 0xF0);
  Mask faults = must_continue ^ ((byte & 0xC0) == 0x80);
  guint64 halves[2];

  faults |= (byte == 0) | ((byte & 0xFE) == 0xC0) | (byte > 0xF4);
  /* Overlong forms, surrogates, and what lies past U+10FFFF. */
  faults |= ((before == 0xE0) & (byte < 0xA0)) | ((before == 0xF0) & (byte < 0x90));
  faults |= ((before == 0xED) & (byte > 0x9F)) | ((before == 0xF4) & (byte > 0x8F));
  memcpy (halves, &faults, sizeof halves);
  return (halves[0] | halves[1]) == 0;
}

gboolean
pb_text_validate (const char *text, gsize length, const char **end)
{
  const char *last = text + length;
  const char *at = text;

  /* The first block needs sound bytes before it. */
  if (length >= 2 * sizeof (Block))
    g_utf8_validate_len (text, 2 * LONGEST_CHARACTER, &at);
  if (at - text >= LONGEST_CHARACTER)
    {
      while ((gsize) (last - at) >= sizeof (Block) && is_sound (at))
        at += sizeof (Block);
      at = g_utf8_prev_char (at);
    }
  return g_utf8_validate_len (at, last - at, end);
}
