/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-artifact-finder.h"

#include "base/pb-json-outline.h"
#include "base/pb-json-string.h"
#include "base/pb-limits.h"

typedef struct
{
  GPtrArray *sources;
  guint n_earlier; /* how many came from the places that were searched before */
  GBytes *whole;   /* the text being searched */
  gboolean has_page;
} Search;

static gboolean
may_hold_artifacts (PbJson json)
{
  static const char *const words[] = { PB_HTML_MEMBER, PB_ARTIFACTS_MEMBER, "bibliography",
                                       "entities", "nodes" };

  /* An outline makes it quicker to look at an object's members than through its text. */
  if (pb_json_get_kind (json) == PB_JSON_OBJECT && json.length >= PB_JSON_LONG)
    return TRUE;
  if (pb_json_get_kind (json) == PB_JSON_STRING && !pb_json_string_may_hold_json (json))
    return FALSE;

  for (gsize i = 0; json.text != NULL && i < G_N_ELEMENTS (words); i++)
    if (memmem (json.text, json.length, words[i], strlen (words[i])) != NULL)
      return TRUE;
  return FALSE;
}

static PbJson
get_either (PbJson object, const char *name, const char *other_name)
{
  PbJson member = pb_json_get_member (object, name);

  return pb_json_is_set (member) ? member : pb_json_get_member (object, other_name);
}

static gboolean
is_list_with (PbJson list, const char *member)
{
  return pb_json_get_kind (list) == PB_JSON_ARRAY &&
         pb_json_is_set (pb_json_get_member (pb_json_get_first (list), member));
}

/* Servers send the same thing as structured content and as text, and not in the same spelling. */
static gboolean
is_repeated (Search *search, const PbArtifactSource *source)
{
  for (guint i = 0; i < search->n_earlier; i++)
    {
      const PbArtifactSource *earlier = search->sources->pdata[i];

      if (earlier->kind == source->kind && g_str_equal (earlier->type, source->type) &&
          g_strcmp0 (earlier->title, source->title) == 0)
        return TRUE;
    }
  return FALSE;
}

/* Takes @title (nullable). */
static void
add (Search *search, const char *type, char *title, PbJson value, gboolean is_base64)
{
  PbArtifactSource *source =
      pb_artifact_source_new (type, title, pb_json_slice (value, search->whole), is_base64);

  if (search->sources->len >= PB_LIMIT_ARTIFACTS || is_repeated (search, source))
    pb_artifact_source_free (source);
  else
    g_ptr_array_add (search->sources, source);
}

static void
add_page (Search *search, PbJson html)
{
  if (search->has_page || pb_json_get_kind (html) != PB_JSON_STRING || html.length <= 2)
    return;

  search->has_page = TRUE;
  add (search, "text/html", NULL, html, FALSE);
}

static void
add_item (Search *search, PbJson item)
{
  const char *base64_member = pb_artifact_find_base64_member (item);
  PbJson content = pb_json_get_member (item, base64_member != NULL ? base64_member : "content");
  g_autofree char *type = pb_json_dup_string (get_either (item, "mime", "type"));
  char *title = pb_json_dup_string (get_either (item, "title", "name"));

  if (pb_json_is_set (content))
    add (search, type, title, content, base64_member != NULL);
  else
    add (search, NULL, title, item, FALSE);
}

static gboolean
is_graph (PbJson object)
{
  if (is_list_with (pb_json_get_member (object, "entities"), "name"))
    return pb_json_get_kind (pb_json_get_member (object, "relations")) == PB_JSON_ARRAY;
  return is_list_with (pb_json_get_member (object, "nodes"), "id") &&
         is_list_with (get_either (object, "links", "edges"), "source");
}

/* Other programs list the products of a build under the same name. */
static gboolean
is_item (PbJson item)
{
  return pb_json_is_set (get_either (item, "content", "b64")) ||
         pb_json_is_set (get_either (item, "type", "mime"));
}

static void
search_object (Search *search, PbJson object)
{
  PbJsonIter items = pb_json_iterate (pb_json_get_member (object, PB_ARTIFACTS_MEMBER));
  PbJson bibliography = pb_json_get_member (object, "bibliography");
  PbJson item;

  search->n_earlier = search->sources->len;
  add_page (search, pb_json_get_member (object, PB_HTML_MEMBER));
  while (search->sources->len < PB_LIMIT_ARTIFACTS && pb_json_iter_next (&items, NULL, &item))
    if (is_item (item))
      add_item (search, item);
  if (pb_json_get_kind (pb_json_get_first (bibliography)) == PB_JSON_OBJECT)
    add (search, "application/vnd.bibliography", NULL, bibliography, FALSE);
  if (is_graph (object))
    add (search, "application/vnd.knowledge-graph", NULL, object, FALSE);
}

/* Looks in an object, or in a string of JSON, and in a `result` that only wraps such a value. */
static void
search_value (Search *search, GBytes *whole, PbJson value, int depth)
{
  g_autoptr (GBytes) decoded = NULL;
  char *text;

  if (depth > PB_MAX_RESULT_WRAPPING || !may_hold_artifacts (value))
    return;

  text = pb_json_dup_string (value);
  if (text != NULL)
    {
      g_autoptr (GBytes) unchecked = g_bytes_new_take (text, strlen (text));

      whole = decoded = pb_json_outline (unchecked);
      value = pb_json_try_parse (text, -1);
    }

  search->whole = whole;
  search_object (search, value);
  search->whole = NULL;
  if (pb_json_count (value) == 1)
    search_value (search, whole, pb_json_get_member (value, "result"), depth + 1);
}

static char *
dup_resource_name (PbJson resource)
{
  g_autofree char *uri = pb_json_dup_member (resource, "uri");
  const char *slash = uri != NULL ? strrchr (uri, '/') : NULL;
  g_autofree char *name = slash != NULL ? g_uri_unescape_string (slash + 1, NULL) : NULL;

  return name != NULL && *name != '\0' ? g_utf8_make_valid (name, -1) : g_steal_pointer (&uri);
}

static void
add_block (Search *search, PbJson block)
{
  PbJson resource = pb_json_get_member (block, "resource");
  PbJson holder = pb_json_is_set (resource) ? resource : block;
  PbJson base64 = get_either (holder, "data", "blob");
  PbJson content = pb_json_is_set (base64) ? base64 : pb_json_get_member (resource, "text");
  g_autofree char *type = pb_json_dup_member (holder, "mimeType");

  if (pb_json_get_kind (content) == PB_JSON_STRING)
    add (search, type, dup_resource_name (resource), content, pb_json_is_set (base64));
}

static PbJson
get_first_text (PbJson content)
{
  PbJsonIter blocks = pb_json_iterate (content);
  PbJson block;

  while (pb_json_iter_next (&blocks, NULL, &block))
    if (pb_json_is_string (pb_json_get_member (block, "type"), "text"))
      return pb_json_get_member (block, "text");
  return PB_JSON_NONE;
}

void
pb_artifact_find_all (GBytes *result, GPtrArray *sources)
{
  Search search = { sources };
  PbJson json = pb_json_view_bytes (result);
  PbJson content = pb_json_get_member (json, "content");
  PbJsonIter blocks = pb_json_iterate (content);
  PbJson block;

  search_value (&search, result, pb_json_get_member (json, "structuredContent"), 0);
  search_value (&search, result, get_first_text (content), 0);
  search_value (&search, result, json, 0);

  search = (Search){ sources, .whole = result };
  while (sources->len < PB_LIMIT_ARTIFACTS && pb_json_iter_next (&blocks, NULL, &block))
    add_block (&search, block);
}

const char *
pb_artifact_find_base64_member (PbJson item)
{
  g_autofree char *type = pb_json_dup_string (get_either (item, "mime", "type"));

  if (pb_json_get_kind (pb_json_get_member (item, "b64")) == PB_JSON_STRING)
    return "b64";
  return pb_artifact_type_is_binary (type) &&
                 pb_json_get_kind (pb_json_get_member (item, "content")) == PB_JSON_STRING
             ? "content"
             : NULL;
}
