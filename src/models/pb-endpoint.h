/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-http.h"
#include "base/pb-json.h"
#include "models/pb-dialect.h"

G_BEGIN_DECLS

/* A model service's address and key, both checked. */
typedef struct
{
  PbApi api;
  PbDialect dialect;
  char *base_url;
  char *key; /* nullable */
} PbEndpoint;

PbEndpoint *pb_endpoint_new (const PbServiceAccess *access, GError **error);
void pb_endpoint_free (PbEndpoint *self);
/* @path is relative to the base, or with a leading slash to the base without its /v1. It may end
 * in a query. */
char *pb_endpoint_dup_url (const PbEndpoint *self, const char *path);
/* How many seconds a reply may be silent. */
guint pb_endpoint_get_patience (const PbEndpoint *self);
/* Takes note of what the service calls itself (nullable), unless its dialect is known. */
void pb_endpoint_recognize (PbEndpoint *self, const char *name);

/* As pb_http_send_async(), with the key and the API's headers, and a path for the URL. */
void pb_endpoint_send_async (const PbEndpoint *self,
                             SoupSession *session,
                             const PbHttpRequest *request,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbEndpoint, pb_endpoint_free)

G_END_DECLS
