/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-entity.h"

#include <md4c-html.h>

static void
collect_cb (const char *html, MD_SIZE length, void *user_data)
{
  g_string_append_len (user_data, html, length);
}

/* md4c keeps its table of entities in its HTML renderer, which has no other way in. */
void
pb_entity_append (GString *out, const char *entity, gsize length)
{
  g_autoptr (GString) html = g_string_new (NULL);
  g_autofree char *text = NULL;

  md_html (entity, length, collect_cb, html, 0, 0);
  g_string_replace (html, "<p>", "", 1);
  g_string_replace (html, "</p>\n", "", 1);
  g_string_replace (html, "&lt;", "<", 0);
  g_string_replace (html, "&gt;", ">", 0);
  g_string_replace (html, "&quot;", "\"", 0);
  g_string_replace (html, "&amp;", "&", 1);
  text = g_utf8_make_valid (html->str, html->len);
  g_string_append (out, text);
}
