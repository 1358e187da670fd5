/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-endpoint.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "models/pb-model-error.h"

#define ANTHROPIC_VERSION "2026-10-21"
/* The one that other services imitate. */
#define FIRST_ANTHROPIC_VERSION "2023-06-01"
#define SILENCE_SECONDS 300
/* Without a graphics card, reading the tools of a few servers can take longer than that. */
#define LOCAL_SILENCE_SECONDS 3600

static gboolean
check_key (const char *key, GError **error)
{
  for (const char *at = key; at != NULL && *at != '\0'; at++)
    if (!g_ascii_isprint (*at))
      {
        g_set_error_literal (error, PB_MODEL_ERROR, PB_MODEL_ERROR_KEY,
                             _ ("The API key holds a line break or another character that no key "
                                "has. Copy it again."));
        return FALSE;
      }
  return TRUE;
}

static void
add_anthropic_headers (const PbEndpoint *self, GStrvBuilder *headers)
{
  gboolean is_imitation = self->dialect != PB_DIALECT_ANTHROPIC;

  g_strv_builder_add_many (headers, "anthropic-version",
                           is_imitation ? FIRST_ANTHROPIC_VERSION : ANTHROPIC_VERSION, NULL);
  if (is_imitation && self->key != NULL)
    g_strv_builder_add_many (headers, "x-api-key", self->key, NULL);
}

PbEndpoint *
pb_endpoint_new (const PbServiceAccess *access, GError **error)
{
  g_autofree char *base_url = pb_api_normalize_url (access->api, access->url, error);
  g_autofree char *key =
      pb_text_is_blank (access->key) ? NULL : g_strstrip (g_strdup (access->key));
  PbEndpoint *self;

  if (base_url == NULL || !check_key (key, error))
    return NULL;

  self = g_new0 (PbEndpoint, 1);
  self->api = access->api;
  self->base_url = g_steal_pointer (&base_url);
  self->key = g_steal_pointer (&key);
  self->dialect =
      pb_dialect_guess (&(PbServiceAccess){ self->api, self->base_url, NULL, access->dialect });
  return self;
}

void
pb_endpoint_free (PbEndpoint *self)
{
  g_free (self->base_url);
  g_free (self->key);
  g_free (self);
}

char *
pb_endpoint_dup_url (const PbEndpoint *self, const char *path)
{
  g_autoptr (GUri) base = pb_http_parse_url (self->base_url);
  g_auto (GStrv) parts = g_strsplit (path, "?", 2);
  g_autofree char *folder = g_strdup (g_uri_get_path (base));
  g_autofree char *whole = NULL;
  g_autofree char *query = g_uri_get_query (base) != NULL
                               ? g_strjoin ("&", g_uri_get_query (base), parts[1], NULL)
                               : g_strdup (parts[1]);
  g_autoptr (GUri) uri = NULL;

  if (*path == '/' && g_str_has_suffix (folder, "/v1"))
    *strrchr (folder, '/') = '\0';
  whole = g_build_path ("/", "/", folder, parts[0], NULL);
  uri = soup_uri_copy (base, SOUP_URI_PATH, whole, SOUP_URI_QUERY, query, SOUP_URI_NONE);
  return g_uri_to_string (uri);
}

guint
pb_endpoint_get_patience (const PbEndpoint *self)
{
  g_autoptr (GUri) base = pb_http_parse_url (self->base_url);

  return pb_http_is_loopback (base) ? LOCAL_SILENCE_SECONDS : SILENCE_SECONDS;
}

void
pb_endpoint_recognize (PbEndpoint *self, const char *name)
{
  if (self->dialect == PB_DIALECT_OTHER)
    self->dialect = pb_dialect_recognize (name);
}

void
pb_endpoint_send_async (const PbEndpoint *self,
                        SoupSession *session,
                        const PbHttpRequest *request,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autofree char *url = pb_endpoint_dup_url (self, request->url);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) headers = NULL;
  PbHttpRequest whole = *request;

  if (request->headers != NULL)
    g_strv_builder_addv (builder, (const char **) request->headers);
  if (self->api == PB_API_MESSAGES)
    add_anthropic_headers (self, builder);
  headers = g_strv_builder_end (builder);

  whole.url = url;
  whole.bearer = self->key;
  whole.headers = (const char *const *) headers;
  pb_http_send_async (session, &whole, cancellable, callback, user_data);
}
