/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "mcp/pb-authorizer.h"

G_BEGIN_DECLS

#define PB_TYPE_REMOTE (pb_remote_get_type ())

/* A server's address, and all that identifies the user to it: the entry's headers, the authorizer
 * and the session's id. None of these goes to another origin. */
G_DECLARE_FINAL_TYPE (PbRemote, pb_remote, PB, REMOTE, GObject)

/* @headers are Name=value. @authorizer is nullable, and is not used if they have an Authorization.
 */
PbRemote *pb_remote_new (GUri *uri, GStrv headers, PbAuthorizer *authorizer);

GUri *pb_remote_get_uri (PbRemote *self);
SoupSession *pb_remote_get_session (PbRemote *self);
/* The one for @message. Nullable. */
PbAuthorizer *pb_remote_get_authorizer (PbRemote *self, SoupMessage *message);
/* @headers (nullable) are added to the remote's own. */
SoupMessage *pb_remote_create_message (PbRemote *self, const char *verb, GUri *uri, GStrv headers);

/* Takes the session's id from @answer, or with NULL forgets it. */
void pb_remote_set_session_id (PbRemote *self, SoupMessage *answer);
gboolean pb_remote_has_session_id (PbRemote *self);

/* How many exchanges are in each phase. */
typedef enum
{
  PB_PHASE_UNSENT,  /* The server has not got it yet. */
  PB_PHASE_ONE_WAY, /* It expects no answer, and is worth finishing before the end. */
  PB_PHASE_ASKING,  /* It waits for an answer. */
  PB_PHASE_LISTENING,
  PB_N_PHASES,
} PbPhase;

void pb_remote_count (PbRemote *self, PbPhase phase, int change);
guint pb_remote_get_count (PbRemote *self, PbPhase phase);
/* Cancelling this ends every exchange. */
GCancellable *pb_remote_get_lifetime (PbRemote *self);

G_END_DECLS
