/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-listing.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "mcp/pb-mirrored-headers.h"

#define MAX_RESOURCES 100000
/* A server that makes up new cursors for ever is left after this many pages with nothing new. */
#define MAX_BARREN_PAGES 100
/* A larger page is taken apart on a thread. */
#define MAX_SMALL_PAGE_BYTES ((gsize) 256 * 1024)

typedef struct
{
  PbSession *session;
  PbOfferKind kind;
  GPtrArray *offers;
  GHashTable *keys;
  GHashTable *cursors;
  guint barren_pages;

  /* The page at hand, and what reading it gives. */
  GBytes *page;
  gboolean mirrors_headers;
  PbJson cursor;
  GPtrArray *remarks; /* for the log */
  GError *error;
} Listing;

static const struct
{
  const char *method;
  const char *member;
} lists[PB_N_OFFER_KINDS] = {
  [PB_OFFER_TOOL] = { "tools/list", "tools" },
  [PB_OFFER_RESOURCE] = { "resources/list", "resources" },
  [PB_OFFER_TEMPLATE] = { "resources/templates/list", "resourceTemplates" },
  [PB_OFFER_PROMPT] = { "prompts/list", "prompts" },
};

static void request_page (GTask *task, PbJson cursor);

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  g_hash_table_unref (listing->keys);
  g_hash_table_unref (listing->cursors);
  g_ptr_array_unref (listing->offers);
  g_clear_pointer (&listing->page, g_bytes_unref);
  g_ptr_array_unref (listing->remarks);
  g_clear_error (&listing->error);
  g_free (listing);
}

static gboolean
is_usable (Listing *listing, PbOffer *offer)
{
  g_autoptr (GError) error = NULL;

  if (listing->kind != PB_OFFER_TOOL || !listing->mirrors_headers ||
      pb_mirrored_headers_check (
          pb_json_get_member (pb_offer_get_definition (offer), "inputSchema"), &error))
    return TRUE;

  /* Translators: The second %s is a sentence that says why. */
  g_ptr_array_add (listing->remarks, g_strdup_printf (_ ("The tool “%s” is left out. %s"),
                                                      pb_offer_get_key (offer), error->message));
  return FALSE;
}

static gboolean
add_page (Listing *listing, PbJson page, GError **error)
{
  PbJson items = pb_json_get_member (page, lists[listing->kind].member);
  PbJsonIter iter = pb_json_iterate (items);
  PbJson item;

  if (pb_json_get_kind (items) != PB_JSON_ARRAY)
    {
      g_set_error (error, PB_MCP_ERROR, PB_MCP_ERROR_PROTOCOL,
                   _ ("The server’s answer has no list named “%s”"), lists[listing->kind].member);
      return FALSE;
    }

  listing->barren_pages++;
  while (listing->offers->len < MAX_RESOURCES && pb_json_iter_next (&iter, NULL, &item))
    {
      g_autoptr (PbOffer) offer = pb_offer_new (listing->kind, item);

      if (offer == NULL || g_hash_table_contains (listing->keys, pb_offer_get_key (offer)) ||
          !is_usable (listing, offer))
        continue;
      if (listing->kind == PB_OFFER_TOOL && listing->offers->len == PB_LIMIT_TOOLS)
        {
          g_set_error_literal (error, PB_MCP_ERROR, PB_MCP_ERROR_LIMIT,
                               _ ("The server has more than the limit of 10,000 tools"));
          return FALSE;
        }

      g_hash_table_add (listing->keys, (gpointer) pb_offer_get_key (offer));
      g_ptr_array_add (listing->offers, g_steal_pointer (&offer));
      listing->barren_pages = 0;
    }
  return TRUE;
}

/* It does not touch the session, so any thread may call it. */
static void
read_page (Listing *listing)
{
  PbJson page = pb_json_view_bytes (listing->page);

  listing->cursor = pb_json_get_member (page, "nextCursor");
  add_page (listing, page, &listing->error);
}

static void
turn_page (GTask *task)
{
  Listing *listing = g_task_get_task_data (task);
  g_autoptr (GBytes) page = g_steal_pointer (&listing->page);

  for (guint i = 0; i < listing->remarks->len; i++)
    pb_session_log (listing->session, listing->remarks->pdata[i]);
  g_ptr_array_set_size (listing->remarks, 0);

  if (listing->error != NULL)
    g_task_return_error (task, g_steal_pointer (&listing->error));
  else if (pb_json_is_set (listing->cursor) && listing->barren_pages < MAX_BARREN_PAGES &&
           g_hash_table_add (listing->cursors, pb_json_dup_text (listing->cursor)))
    request_page (g_object_ref (task), listing->cursor);
  else
    g_task_return_pointer (task, g_ptr_array_ref (listing->offers),
                           (GDestroyNotify) g_ptr_array_unref);
}

static void
read_in_thread (GTask *reading, gpointer source, gpointer listing, GCancellable *cancellable)
{
  read_page (listing);
  g_task_return_boolean (reading, TRUE);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Listing *listing = g_task_get_task_data (task);
  const GError *closed = pb_rpc_get_close_reason (pb_session_get_rpc (listing->session));

  /* A server that has ended meanwhile must not pass for connected. */
  if (closed != NULL && listing->error == NULL)
    listing->error = g_error_copy (closed);
  turn_page (task);
}

static void
page_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GTask) reading = NULL;
  Listing *listing = g_task_get_task_data (task);

  listing->page = pb_session_request_finish (listing->session, result, &listing->error);
  listing->mirrors_headers = pb_session_mirrors_headers (listing->session);
  if (listing->page == NULL || g_bytes_get_size (listing->page) <= MAX_SMALL_PAGE_BYTES)
    {
      if (listing->page != NULL)
        read_page (listing);
      turn_page (task);
      return;
    }

  reading = g_task_new (NULL, NULL, read_cb, g_steal_pointer (&task));
  g_task_set_source_tag (reading, page_cb);
  g_task_set_task_data (reading, listing, NULL);
  g_task_run_in_thread (reading, read_in_thread);
}

static void
request_page (GTask *task, PbJson cursor)
{
  Listing *listing = g_task_get_task_data (task);
  g_autoptr (PbJsonWriter) params = pb_json_writer_new_object ();

  pb_json_writer_add_json (params, "cursor", cursor);
  pb_session_request_async (listing->session, lists[listing->kind].method, params, NULL,
                            pb_session_get_options (listing->session), NULL, page_cb, task);
}

void
pb_listing_fetch_async (PbSession *session,
                        PbOfferKind kind,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  GTask *task = g_task_new (session, NULL, callback, user_data);
  Listing *listing = g_new0 (Listing, 1);

  listing->kind = kind;
  listing->session = session;
  listing->offers = g_ptr_array_new_with_free_func (g_object_unref);
  listing->keys = g_hash_table_new (g_str_hash, g_str_equal);
  listing->cursors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  listing->remarks = g_ptr_array_new_with_free_func (g_free);

  g_task_set_source_tag (task, pb_listing_fetch_async);
  g_task_set_task_data (task, listing, listing_free);
  request_page (task, PB_JSON_NONE);
}

GPtrArray *
pb_listing_fetch_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
