/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

G_BEGIN_DECLS

/* Takes a piece of an event stream. Returns FALSE when it wants no more. */
typedef gboolean (*PbHttpStreamFunc) (const char *data, gsize length, gpointer user_data);

/* Sees the response's headers before any of its body. */
typedef void (*PbHttpHeadFunc) (SoupMessageHeaders *headers, gpointer user_data);

typedef struct
{
  guint status;
  char *location;     /* nullable: where a redirect that was not followed leads */
  GString *body;      /* NULL if it went to the stream function */
  double retry_after; /* the seconds that the peer asks to wait, or negative */
  SoupMessageHeaders *headers;
} PbHttpResponse;

typedef struct
{
  const char *url;
  const char *bearer; /* nullable */
  GBytes *json;       /* nullable: makes it a POST */
  guint silence_seconds;
  PbHttpStreamFunc stream_func; /* nullable */
  gpointer stream_data;
  const char *const *headers; /* nullable: names and values in turn */
  PbHttpHeadFunc head_func;   /* nullable; it gets @stream_data */
} PbHttpRequest;

SoupSession *pb_http_session_new (void);
/* A session for one service. If that is on this computer, no proxy sees what it is told. */
SoupSession *pb_http_session_new_for (const char *url);
gboolean pb_http_is_loopback (GUri *uri);
/* @a must have a host. */
gboolean pb_http_have_same_origin (GUri *a, GUri *b);
/* Parses an http or https address, or gives NULL. */
GUri *pb_http_parse_url (const char *url);

/**
 * pb_http_send_async:
 *
 * The body of a successful response goes to the stream function, if there is one and the body is
 * not plain JSON or HTML; any other body is collected. Redirects are followed only within the
 * origin, so the credentials go nowhere else. A status of 400 or more is no error here.
 */
void pb_http_send_async (SoupSession *session,
                         const PbHttpRequest *request,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
PbHttpResponse *pb_http_send_finish (GAsyncResult *result, GError **error);
void pb_http_response_free (PbHttpResponse *response);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbHttpResponse, pb_http_response_free)

G_END_DECLS
