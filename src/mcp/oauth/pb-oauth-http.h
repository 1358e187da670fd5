/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json.h"
#include "mcp/oauth/pb-oauth-job.h"

G_BEGIN_DECLS

typedef struct
{
  guint status;
  char *host;
  char *body;
  PbJson json; /* Absent unless the body is JSON. */
} PbOAuthReply;

/* The host of @url, for a message. */
char *pb_oauth_dup_host (const char *url);
/* Accepts https, and plain http on this computer if the server is there too. */
GUri *pb_oauth_parse_endpoint (PbOAuthJob *job, const char *url, GError **error);

/* A form is built in a string. A NULL @value is left out. */
void pb_oauth_form_add (GString *form, const char *name, const char *value);

SoupMessage *pb_oauth_post_new (GUri *uri, const char *content_type, const char *body);
/* Follows no redirect. A status of 400 or more is no error here. */
PbOAuthReply *pb_oauth_send (PbOAuthJob *job, SoupMessage *message, GError **error);
/* Follows redirects to acceptable addresses. */
PbOAuthReply *pb_oauth_get (PbOAuthJob *job, const char *url, GError **error);

/* The reason in a refusal, short and on one line. */
char *pb_oauth_reply_dup_reason (const PbOAuthReply *self);
void pb_oauth_reply_free (PbOAuthReply *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbOAuthReply, pb_oauth_reply_free)

G_END_DECLS
