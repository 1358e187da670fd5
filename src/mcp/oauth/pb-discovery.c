/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/oauth/pb-discovery.h"

#include <glib/gi18n.h>

#include "base/pb-http.h"
#include "base/pb-text.h"

#define SHOWN_CHARS 200
#define RESOURCE_DOCUMENT "/.well-known/oauth-protected-resource"
#define OAUTH_DOCUMENT "/.well-known/oauth-authorization-server"
#define OPENID_DOCUMENT "/.well-known/openid-configuration"

static char *
dup_without_slash (const char *text)
{
  return g_strndup (text, strlen (text) - g_str_has_suffix (text, "/"));
}

static char *
dup_origin (GUri *uri)
{
  g_autofree char *root = g_uri_join (SOUP_HTTP_URI_FLAGS, g_uri_get_scheme (uri), NULL,
                                      g_uri_get_host (uri), g_uri_get_port (uri), "/", NULL, NULL);

  return dup_without_slash (root);
}

/* Servers and their metadata often disagree about a last slash. */
static gboolean
names_issuer (const char *name, const char *issuer)
{
  g_autofree char *bare = name != NULL ? dup_without_slash (name) : NULL;

  return name != NULL && (g_str_equal (name, issuer) || g_str_equal (bare, issuer));
}

/* Sets @found to the first of @urls that is an object with @member, if any is. An outage is an
 * error, so that it is not taken for the lack of a document. */
static gboolean
fetch_first (PbOAuthJob *job,
             const char *const *urls,
             const char *member,
             PbOAuthReply **found,
             GError **error)
{
  g_autoptr (GError) outage = NULL;

  for (guint i = 0; urls[i] != NULL; i++)
    {
      g_autoptr (PbOAuthReply) reply = NULL;

      if (i > 0 && g_str_equal (urls[i], urls[i - 1]))
        continue;
      reply = pb_oauth_get (job, urls[i], error);
      if (reply == NULL)
        return FALSE;
      if (reply->status == SOUP_STATUS_OK &&
          pb_json_is_set (pb_json_get_member (reply->json, member)))
        {
          *found = g_steal_pointer (&reply);
          return TRUE;
        }
      if (outage == NULL && (SOUP_STATUS_IS_SERVER_ERROR (reply->status) || reply->status == 429))
        pb_oauth_fail (&outage,
                       _ ("The sign-in service at %s is failing (HTTP %u). Try again later."),
                       reply->host, reply->status);
    }

  if (outage == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&outage));
  return FALSE;
}

static gboolean
fetch_resource_metadata (PbOAuthJob *job,
                         const char *named,
                         GUri *server,
                         PbOAuthReply **found,
                         GError **error)
{
  g_autofree char *origin = dup_origin (server);
  g_autofree char *path = dup_without_slash (g_uri_get_path (server));
  g_autofree char *at_path = g_strconcat (origin, RESOURCE_DOCUMENT, path, NULL);
  g_autofree char *at_root = g_strconcat (origin, RESOURCE_DOCUMENT, NULL);
  const char *urls[] = { named, at_path, at_root, NULL };

  return fetch_first (job, urls + (named == NULL), "resource", found, error);
}

static gboolean
fetch_issuer_metadata (PbOAuthJob *job, PbDiscovery *self, GError **error)
{
  g_autoptr (GUri) uri = pb_oauth_parse_endpoint (job, self->issuer, error);
  g_autofree char *origin = uri != NULL ? dup_origin (uri) : NULL;
  g_autofree char *path = uri != NULL ? dup_without_slash (g_uri_get_path (uri)) : NULL;
  g_autofree char *oauth = g_strconcat (origin, OAUTH_DOCUMENT, path, NULL);
  g_autofree char *openid = g_strconcat (origin, OPENID_DOCUMENT, path, NULL);
  g_autofree char *appended = g_strconcat (origin, path, OPENID_DOCUMENT, NULL);
  g_autofree char *claimed = NULL;

  if (uri == NULL || !fetch_first (job, (const char *[]){ oauth, openid, appended, NULL },
                                   "token_endpoint", &self->metadata, error))
    return FALSE;
  if (self->metadata == NULL)
    return TRUE;

  claimed = pb_json_dup_member (self->metadata->json, "issuer");
  if (claimed == NULL || !names_issuer (self->issuer, claimed))
    return pb_oauth_fail (error,
                          _ ("The sign-in service at %s claims to be another one, so it is not "
                             "used. Tell the server’s operator."),
                          g_uri_get_host (uri));
  pb_text_set (&self->issuer, claimed);
  return TRUE;
}

static gboolean
require_issuer_metadata (PbOAuthJob *job, PbDiscovery *self, GError **error)
{
  g_autofree char *host = pb_oauth_dup_host (self->issuer);

  return fetch_issuer_metadata (job, self, error) &&
         (self->metadata != NULL ||
          pb_oauth_fail (
              error,
              _ ("The sign-in service at %s does not describe itself. Tell the server’s operator."),
              host));
}

/* The first of the server's issuers, or the one that the user has named. Nullable. */
static char *
choose_issuer (PbJson issuers, const char *wanted)
{
  g_autofree char *bare = wanted != NULL ? dup_without_slash (wanted) : NULL;
  PbJsonIter iter = pb_json_iterate (issuers);
  PbJson value;

  while (pb_json_iter_next (&iter, NULL, &value))
    {
      g_autofree char *issuer = pb_json_dup_string (value);

      if (issuer != NULL && (wanted == NULL || names_issuer (issuer, bare)))
        return g_steal_pointer (&issuer);
    }
  return NULL;
}

static char *
dup_scope (PbJson names)
{
  g_autoptr (GString) all = g_string_new (NULL);
  PbJsonIter iter = pb_json_iterate (names);
  PbJson name;
  char *scope = NULL;

  while (pb_json_iter_next (&iter, NULL, &name))
    if (pb_json_get_kind (name) == PB_JSON_STRING)
      pb_json_append_string (name, g_string_append_c (all, ' '));
  pb_scope_add (&scope, all->str);
  return scope;
}

static gboolean
fail_for_issuer (const char *wanted, GError **error)
{
  if (wanted == NULL)
    return pb_oauth_fail (error, _ ("The server names no sign-in service. Add the key that it "
                                    "expects to the entry’s “headers”."));
  return pb_oauth_fail (
      error, _ ("The server does not use the sign-in service “%s”. Check “issuer” in the entry."),
      wanted);
}

static gboolean
follow_resource_metadata (PbOAuthJob *job, PbDiscovery *self, PbJson json, GError **error)
{
  const char *wanted = job->settings->values[PB_OAUTH_ISSUER];
  g_autofree char *shown = NULL;

  self->resource = pb_json_dup_member (json, "resource");
  self->issuer = choose_issuer (pb_json_get_member (json, "authorization_servers"), wanted);
  self->resource_scope = dup_scope (pb_json_get_member (json, "scopes_supported"));
  self->wants_dpop |=
      pb_json_is_true (pb_json_get_member (json, "dpop_bound_access_tokens_required")) ||
      pb_json_count (pb_json_get_member (json, "dpop_signing_alg_values_supported")) > 0;

  shown = pb_text_summarize (self->resource != NULL ? self->resource : "", SHOWN_CHARS);
  if (self->resource == NULL || !pb_resource_covers (self->resource, job->url))
    return pb_oauth_fail (error,
                          _ ("The server asks for a sign-in to “%s”, which is not its own address. "
                             "Check the entry’s “url”."),
                          shown);
  return self->issuer != NULL ? require_issuer_metadata (job, self, error)
                              : fail_for_issuer (wanted, error);
}

/* Before 2025-06-18 a server was its own issuer. */
static gboolean
follow_origin (PbOAuthJob *job, PbDiscovery *self, GUri *server, GError **error)
{
  const char *wanted = job->settings->values[PB_OAUTH_ISSUER];

  self->resource = g_uri_to_string_partial (server, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY |
                                                        G_URI_HIDE_FRAGMENT);
  self->issuer = wanted != NULL ? g_strdup (wanted) : dup_origin (server);
  return (wanted != NULL ? require_issuer_metadata : fetch_issuer_metadata) (job, self, error);
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see what g_autoptr frees. */
PbDiscovery *
pb_discovery_run (PbOAuthJob *job, GError **error)
{
  g_autoptr (PbDiscovery) self = g_new0 (PbDiscovery, 1);
  g_autoptr (GUri) server = pb_http_parse_url (job->url);
  g_autoptr (PbOAuthReply) document = NULL;

  self->wants_dpop = job->challenge != NULL
                         ? job->challenge->offers_dpop
                         : job->credentials != NULL && job->credentials->dpop_key != NULL;
  if (job->challenge != NULL)
    self->resource_metadata = g_strdup (job->challenge->resource_metadata);
  if (self->resource_metadata == NULL && job->credentials != NULL)
    self->resource_metadata = g_strdup (job->credentials->resource_metadata);

  if (!fetch_resource_metadata (job, self->resource_metadata, server, &document, error))
    return NULL;
  if (document != NULL ? !follow_resource_metadata (job, self, document->json, error)
                       : !follow_origin (job, self, server, error))
    return NULL;
  return g_steal_pointer (&self);
}

PbDiscovery *
pb_discovery_run_for_issuer (PbOAuthJob *job, const char *issuer, GError **error)
{
  g_autoptr (PbDiscovery) self = g_new0 (PbDiscovery, 1);

  self->issuer = g_strdup (issuer);
  return require_issuer_metadata (job, self, error) ? g_steal_pointer (&self) : NULL;
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

void
pb_discovery_free (PbDiscovery *self)
{
  g_free (self->issuer);
  g_free (self->resource);
  g_free (self->resource_metadata);
  g_free (self->resource_scope);
  g_clear_pointer (&self->metadata, pb_oauth_reply_free);
  g_free (self);
}

PbJson
pb_discovery_get (const PbDiscovery *self, const char *name)
{
  return self->metadata != NULL ? pb_json_get_member (self->metadata->json, name) : PB_JSON_NONE;
}

gboolean
pb_discovery_lists (const PbDiscovery *self, const char *name, const char *value)
{
  PbJsonIter iter = pb_json_iterate (pb_discovery_get (self, name));
  PbJson item;

  while (pb_json_iter_next (&iter, NULL, &item))
    if (pb_json_is_string (item, value))
      return TRUE;
  return FALSE;
}

char *
pb_discovery_dup_endpoint (const PbDiscovery *self, const char *name, const char *default_path)
{
  if (self->metadata == NULL && default_path != NULL)
    return g_strconcat (self->issuer, default_path, NULL);
  return pb_json_dup_string (pb_discovery_get (self, name));
}

gboolean
pb_resource_covers (const char *resource, const char *url)
{
  g_autoptr (GUri) outer = pb_http_parse_url (resource);
  g_autoptr (GUri) inner = pb_http_parse_url (url);
  g_autofree char *prefix = NULL;
  const char *path;

  if (outer == NULL || inner == NULL || !pb_http_have_same_origin (outer, inner))
    return FALSE;

  prefix = dup_without_slash (g_uri_get_path (outer));
  path = g_uri_get_path (inner);
  return g_str_has_prefix (path, prefix) &&
         (path[strlen (prefix)] == '/' || path[strlen (prefix)] == '\0');
}
