/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libsoup/soup.h>

G_BEGIN_DECLS

/**
 * PbReuse:
 *
 * Decides which connections serve a second request. On one that has died while idle, nobody could
 * tell whether a call had run. So a connection is kept only if its server says that it keeps it
 * too, and only for a moment. All zero is the start.
 */
typedef struct
{
  gboolean is_offered; /* by the last answer */
} PbReuse;

/* For the session's `idle-timeout`. Servers wait two seconds or more. */
#define PB_REUSE_IDLE_SECONDS 1

/* @self must outlive the exchange of @message. */
void pb_reuse_prepare (PbReuse *self, SoupMessage *message);
/* Reads the end of the @body of @message, which nobody needs, if that frees its connection. */
void pb_reuse_drain (SoupSession *session, SoupMessage *message, GInputStream *body);

G_END_DECLS
