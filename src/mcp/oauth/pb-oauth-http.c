/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/oauth/pb-oauth-http.h"

#include <glib/gi18n.h>

#include "base/pb-http.h"
#include "base/pb-limits.h"
#include "base/pb-text.h"

#define MAX_REDIRECTS 5
#define REASON_CHARS 200

static char *
read_body (GInputStream *stream, GCancellable *cancellable, GError **error)
{
  g_autofree char *body = g_malloc (PB_MIB + 1);
  gsize length;

  if (!g_input_stream_read_all (stream, body, PB_MIB + 1, &length, cancellable, error))
    return NULL;
  if (length <= PB_MIB)
    return g_strndup (body, length);

  pb_oauth_fail (error, _ ("The answer is larger than the limit of %u MiB"), 1u);
  return NULL;
}

/* Metadata holds no secret, so a server that is reached by plain http may serve its own. */
static GUri *
parse_document_url (PbOAuthJob *job, const char *url, GError **error)
{
  g_autoptr (GUri) server = pb_http_parse_url (job->url);
  g_autoptr (GUri) uri = pb_http_parse_url (url);

  if (uri != NULL && pb_http_have_same_origin (uri, server))
    return g_steal_pointer (&uri);
  return pb_oauth_parse_endpoint (job, url, error);
}

char *
pb_oauth_dup_host (const char *url)
{
  g_autoptr (GUri) uri = pb_http_parse_url (url);

  return pb_text_summarize (uri != NULL ? g_uri_get_host (uri) : url, REASON_CHARS);
}

GUri *
pb_oauth_parse_endpoint (PbOAuthJob *job, const char *url, GError **error)
{
  g_autoptr (GUri) server = pb_http_parse_url (job->url);
  g_autoptr (GUri) uri = pb_http_parse_url (url);
  g_autofree char *shown = pb_text_summarize (url, REASON_CHARS);

  if (uri != NULL && (g_str_equal (g_uri_get_scheme (uri), "https") ||
                      (pb_http_is_loopback (uri) && pb_http_is_loopback (server))))
    return g_steal_pointer (&uri);

  pb_oauth_fail (error,
                 _ ("The sign-in would go through “%s”, which is not an https address. Tell the "
                    "server’s operator."),
                 shown);
  return NULL;
}

void
pb_oauth_form_add (GString *form, const char *name, const char *value)
{
  if (value == NULL)
    return;

  g_string_append_printf (form, "%s%s=", form->len > 0 ? "&" : "", name);
  g_string_append_uri_escaped (form, value, NULL, FALSE);
}

SoupMessage *
pb_oauth_post_new (GUri *uri, const char *content_type, const char *body)
{
  SoupMessage *message = soup_message_new_from_uri ("POST", uri);
  g_autoptr (GBytes) bytes = g_bytes_new (body, strlen (body));

  soup_message_set_request_body_from_bytes (message, content_type, bytes);
  return message;
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it does not see what g_autoptr frees. */
PbOAuthReply *
pb_oauth_send (PbOAuthJob *job, SoupMessage *message, GError **error)
{
  g_autoptr (PbOAuthReply) reply = g_new0 (PbOAuthReply, 1);
  g_autoptr (GInputStream) stream = NULL;

  /* A kept-alive connection that the peer has just closed would fail a POST for good. */
  soup_message_add_flags (message, SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_NEW_CONNECTION);
  soup_message_disable_feature (message, SOUP_TYPE_AUTH_MANAGER);
  soup_message_headers_replace (soup_message_get_request_headers (message), "Accept",
                                "application/json");

  reply->host = g_strdup (g_uri_get_host (soup_message_get_uri (message)));
  stream = soup_session_send (job->session, message, job->cancellable, error);
  reply->body = stream != NULL ? read_body (stream, job->cancellable, error) : NULL;
  if (reply->body == NULL)
    {
      /* Translators: %s is a host name. The system’s reason follows. */
      g_prefix_error (error, _ ("The sign-in service at %s could not be reached: "), reply->host);
      return NULL;
    }

  reply->status = soup_message_get_status (message);
  reply->json = pb_json_try_parse (reply->body, -1);
  return g_steal_pointer (&reply);
}

PbOAuthReply *
pb_oauth_get (PbOAuthJob *job, const char *url, GError **error)
{
  g_autofree char *target = g_strdup (url);

  for (guint redirects = 0;; redirects++)
    {
      g_autoptr (GUri) uri = parse_document_url (job, target, error);
      g_autoptr (SoupMessage) message = uri != NULL ? soup_message_new_from_uri ("GET", uri) : NULL;
      g_autoptr (PbOAuthReply) reply = uri != NULL ? pb_oauth_send (job, message, error) : NULL;
      const char *location;
      char *next;

      if (reply == NULL || !SOUP_STATUS_IS_REDIRECTION (reply->status) ||
          redirects == MAX_REDIRECTS)
        return g_steal_pointer (&reply);

      location =
          soup_message_headers_get_one (soup_message_get_response_headers (message), "Location");
      next = location != NULL ? g_uri_resolve_relative (target, location, SOUP_HTTP_URI_FLAGS, NULL)
                              : NULL;
      if (next == NULL)
        return g_steal_pointer (&reply);
      g_free (target);
      target = next;
    }
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

char *
pb_oauth_reply_dup_reason (const PbOAuthReply *self)
{
  g_autofree char *reason = pb_json_dup_member (self->json, "error_description");

  if (reason == NULL)
    reason = pb_json_dup_member (self->json, "error");
  if (reason == NULL)
    reason = g_strdup_printf ("HTTP %u", self->status);
  return pb_text_summarize (reason, REASON_CHARS);
}

void
pb_oauth_reply_free (PbOAuthReply *self)
{
  g_free (self->host);
  g_free (self->body);
  g_free (self);
}
