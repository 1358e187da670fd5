/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/oauth/pb-oauth.h"

#include <glib/gi18n.h>

#include "base/pb-http.h"
#include "base/pb-text.h"
#include "mcp/oauth/pb-jose.h"
#include "mcp/oauth/pb-oauth-http.h"
#include "mcp/oauth/pb-renewal.h"
#include "mcp/pb-transport.h"

#define MAX_RENEWALS 2
#define MAX_NONCE_RETRIES 3
#define RETRY_RENEWAL_SECONDS 10

struct _PbOAuth
{
  GObject parent_instance;

  char *url;
  PbVault *vault;
  PbOAuthSettings *settings;
  GCancellable *cancellable;

  gboolean is_loaded;
  PbCredentials *credentials;
  PbChallenge *challenge;
  char *nonce;
  char *need;

  GQueue waiting; /* GTask. Requests are served in turn, so one renewal does for all. */
  gboolean is_renewing;
};

typedef struct
{
  SoupMessage *message;
  gboolean was_refused;
  guint attempts;
} Request;

static void authorizer_init (PbAuthorizerInterface *iface);
static void serve_waiting (PbOAuth *self);

G_DEFINE_FINAL_TYPE_WITH_CODE (PbOAuth,
                               pb_oauth,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (PB_TYPE_AUTHORIZER, authorizer_init))

static guint changed_signal;

static void
request_free (gpointer data)
{
  g_object_unref (((Request *) data)->message);
  g_free (data);
}

static void
set_need (PbOAuth *self, const char *need)
{
  pb_text_set (&self->need, need);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_for_server (PbOAuth *self, SoupMessage *message)
{
  g_autoptr (GUri) server = self->settings != NULL ? pb_http_parse_url (self->url) : NULL;

  return server != NULL && pb_http_have_same_origin (server, soup_message_get_uri (message));
}

static const char *
get_sent_token (SoupMessage *message)
{
  const char *value =
      soup_message_headers_get_one (soup_message_get_request_headers (message), "Authorization");
  const char *space = value != NULL ? strchr (value, ' ') : NULL;

  return space != NULL ? space + 1 : NULL;
}

static void
add_token (PbOAuth *self, GTask *task, SoupMessage *message)
{
  SoupMessageHeaders *headers = soup_message_get_request_headers (message);
  const PbCredentials *credentials = self->credentials;
  g_autofree char *proof = NULL;
  g_autofree char *value = NULL;
  GError *error = NULL;

  if (pb_credentials_get_token (credentials) == NULL)
    {
      g_task_return_boolean (task, TRUE);
      return;
    }

  if (credentials->dpop_key != NULL && credentials->token_type != NULL &&
      g_ascii_strcasecmp (credentials->token_type, "DPoP") == 0)
    proof = pb_jose_dup_proof (credentials->dpop_key, soup_message_get_method (message),
                               soup_message_get_uri (message), credentials->access_token,
                               self->nonce, &error);
  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  value = g_strconcat (proof != NULL ? "DPoP " : "Bearer ", credentials->access_token, NULL);
  soup_message_headers_replace (headers, "Authorization", value);
  if (proof != NULL)
    soup_message_headers_replace (headers, "DPoP", proof);
  g_task_return_boolean (task, TRUE);
}

static void
renewed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbOAuth *self = PB_OAUTH (source);
  g_autoptr (GTask) task = user_data;
  Request *request = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  gboolean is_current = g_task_get_cancellable (G_TASK (result)) == self->cancellable;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (is_current)
    pb_oauth_adopt (self, g_task_get_task_data (G_TASK (result)));
  if (is_current && request->was_refused &&
      g_error_matches (error, PB_MCP_ERROR, PB_MCP_ERROR_SIGN_IN))
    set_need (self, error->message);

  /* After an early renewal has failed, the old token may still do: the server will say. */
  if (!request->was_refused && is_current)
    add_token (self, task, request->message);
  else if (error != NULL)
    g_task_return_error (task, g_steal_pointer (&error));
  else
    g_task_return_boolean (task, TRUE);

  self->is_renewing = FALSE;
  serve_waiting (self);
}

static void
renew (PbOAuth *self, GTask *task, Request *request)
{
  g_autoptr (GTask) work = g_task_new (self, self->cancellable, renewed_cb, g_object_ref (task));
  PbOAuthJob *job = pb_oauth_create_job (self, pb_renewal_run);

  if (request->was_refused)
    job->refused_token = g_strdup (get_sent_token (request->message));
  else
    g_clear_pointer (&job->challenge, pb_challenge_unref);

  self->is_renewing = TRUE;
  pb_oauth_job_run (job, work);
}

/* Another token would be no better if this one has all the scope that the server names. */
static gboolean
is_forbidden (PbOAuth *self, SoupMessage *refused, const PbChallenge *challenge)
{
  if (get_sent_token (refused) == NULL)
    return soup_message_get_status (refused) == SOUP_STATUS_FORBIDDEN &&
           !challenge->offers_bearer && !challenge->offers_dpop;
  if (pb_challenge_lacks_scope (challenge))
    return pb_scope_covers (self->credentials->scope, challenge->scope);
  return soup_message_get_status (refused) == SOUP_STATUS_FORBIDDEN &&
         g_strcmp0 (challenge->error, "invalid_token") != 0;
}

/* The transport then shows what the server itself has said. */
static void
decline (GTask *task)
{
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "A token would not help");
}

static void
give_up (PbOAuth *self, GTask *task)
{
  const char *message = _ ("The server does not accept the token from its sign-in service. Sign in "
                           "again, or tell the server’s operator.");

  if (self->settings->grant != PB_GRANT_BROWSER)
    {
      g_task_return_new_error (task, PB_OAUTH_ERROR, PB_OAUTH_ERROR_FAILED,
                               _ ("The server does not accept the token from its sign-in service. "
                                  "Check the entry’s “oauth”."));
      return;
    }
  set_need (self, message);
  g_task_return_new_error (task, PB_MCP_ERROR, PB_MCP_ERROR_SIGN_IN, "%s", message);
}

static void
handle_refusal (PbOAuth *self, GTask *task, Request *request)
{
  SoupMessageHeaders *headers = soup_message_get_response_headers (request->message);
  g_autoptr (PbChallenge) challenge =
      pb_challenge_new (soup_message_headers_get_list (headers, "WWW-Authenticate"));
  const char *nonce = soup_message_headers_get_one (headers, "DPoP-Nonce");
  gboolean wants_nonce = nonce != NULL && g_strcmp0 (challenge->error, "use_dpop_nonce") == 0;
  gboolean is_outdated = g_strcmp0 (get_sent_token (request->message),
                                    pb_credentials_get_token (self->credentials)) != 0;

  if (nonce != NULL)
    pb_text_set (&self->nonce, nonce);

  if ((wants_nonce || is_outdated) && request->attempts < MAX_NONCE_RETRIES)
    g_task_return_boolean (task, TRUE);
  else if (!is_outdated && is_forbidden (self, request->message, challenge))
    decline (task);
  else if (request->attempts >= MAX_RENEWALS + (self->nonce != NULL))
    give_up (self, task);
  else
    {
      g_clear_pointer (&self->challenge, pb_challenge_unref);
      self->challenge = g_steal_pointer (&challenge);
      renew (self, task, request);
    }
}

static void
serve (PbOAuth *self, GTask *task)
{
  Request *request = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  if (!is_for_server (self, request->message) && request->was_refused)
    decline (task);
  else if (!is_for_server (self, request->message))
    g_task_return_boolean (task, TRUE);
  else if (request->was_refused)
    handle_refusal (self, task, request);
  else if (self->cancellable != NULL &&
           (!self->is_loaded || pb_credentials_are_due (self->credentials)))
    renew (self, task, request);
  else
    add_token (self, task, request->message);
}

static void
serve_waiting (PbOAuth *self)
{
  while (!self->is_renewing && !g_queue_is_empty (&self->waiting))
    {
      g_autoptr (GTask) task = g_queue_pop_head (&self->waiting);

      serve (self, task);
    }
}

static void
enqueue (PbOAuth *self, GTask *task, Request request)
{
  g_object_ref (request.message);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_queue_push_tail (&self->waiting, g_object_ref (task));
  serve_waiting (self);
}

static void
pb_oauth_prepare (PbAuthorizer *authorizer, SoupMessage *message, GTask *task)
{
  enqueue (PB_OAUTH (authorizer), task, (Request){ message });
}

static void
pb_oauth_recover (PbAuthorizer *authorizer, SoupMessage *refused, guint attempts, GTask *task)
{
  if (PB_OAUTH (authorizer)->cancellable == NULL)
    g_task_return_new_error (task, PB_MCP_ERROR, PB_MCP_ERROR_CLOSED, _ ("The server was stopped"));
  else
    enqueue (PB_OAUTH (authorizer), task, (Request){ refused, TRUE, attempts });
}

static void
authorizer_init (PbAuthorizerInterface *iface)
{
  iface->prepare = pb_oauth_prepare;
  iface->recover = pb_oauth_recover;
}

static void
pb_oauth_finalize (GObject *object)
{
  PbOAuth *self = PB_OAUTH (object);

  g_free (self->url);
  g_clear_object (&self->vault);
  g_clear_pointer (&self->settings, pb_oauth_settings_unref);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->credentials, pb_credentials_free);
  g_clear_pointer (&self->challenge, pb_challenge_unref);
  g_free (self->nonce);
  g_free (self->need);

  G_OBJECT_CLASS (pb_oauth_parent_class)->finalize (object);
}

static void
pb_oauth_class_init (PbOAuthClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_oauth_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_OAUTH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
pb_oauth_init (PbOAuth *self)
{
}

PbOAuth *
pb_oauth_new (void)
{
  return g_object_new (PB_TYPE_OAUTH, NULL);
}

void
pb_oauth_start (PbOAuth *self, const char *server_id, const char *url, PbOAuthSettings *settings)
{
  g_autoptr (PbOAuthSettings) previous = self->settings;

  pb_oauth_stop (self);
  if (pb_text_set (&self->url, url))
    {
      g_clear_object (&self->vault);
      g_clear_pointer (&self->credentials, pb_credentials_free);
      g_clear_pointer (&self->challenge, pb_challenge_unref);
      g_clear_pointer (&self->nonce, g_free);
      self->vault = pb_vault_new (server_id, url);
    }
  self->settings = pb_oauth_settings_ref (settings);
  self->cancellable = g_cancellable_new ();
  self->is_loaded = FALSE;
}

void
pb_oauth_stop (PbOAuth *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  set_need (self, NULL);
}

const PbOAuthSettings *
pb_oauth_get_settings (PbOAuth *self)
{
  return self->cancellable != NULL ? self->settings : NULL;
}

const char *
pb_oauth_get_need (PbOAuth *self)
{
  return self->need;
}

const char *
pb_oauth_get_issuer (PbOAuth *self)
{
  return pb_credentials_get_token (self->credentials) != NULL ? self->credentials->issuer : NULL;
}

gboolean
pb_oauth_is_unsaved (PbOAuth *self)
{
  return pb_oauth_get_issuer (self) != NULL && pb_vault_is_unsaved (self->vault);
}

PbOAuthJob *
pb_oauth_create_job (PbOAuth *self, PbOAuthJobFunc func)
{
  PbOAuthJob *job = pb_oauth_job_new (func, self->url, self->settings, self->vault);

  job->challenge = self->challenge != NULL ? pb_challenge_ref (self->challenge) : NULL;
  return job;
}

void
pb_oauth_adopt (PbOAuth *self, PbOAuthJob *job)
{
  const char *token = pb_credentials_get_token (job->credentials);
  gboolean is_new =
      token != NULL && g_strcmp0 (token, pb_credentials_get_token (self->credentials)) != 0;

  if (job->vault != self->vault)
    return;

  g_clear_pointer (&self->credentials, pb_credentials_free);
  self->credentials = g_steal_pointer (&job->credentials);
  self->is_loaded = TRUE;
  if (pb_credentials_are_due (self->credentials))
    self->credentials->renew_at = time (NULL) + RETRY_RENEWAL_SECONDS;

  if (is_new && self->credentials->wanted_scope == NULL)
    g_clear_pointer (&self->need, g_free);
  g_signal_emit (self, changed_signal, 0);
}
