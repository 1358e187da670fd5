/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-artifact-source.h"
#include "chat/pb-part.h"

G_BEGIN_DECLS

typedef enum
{
  PB_CALL_PENDING,
  PB_CALL_ASKING, /* It waits for the user's decision. */
  PB_CALL_RUNNING,
  PB_CALL_COMPLETE,
  PB_CALL_FAILED,
  PB_CALL_REFUSED,
  PB_CALL_STOPPED,
} PbCallStatus;

typedef enum
{
  PB_DECISION_DENY,
  PB_DECISION_ALLOW_ONCE,
  PB_DECISION_ALLOW_IN_CHAT,
  PB_DECISION_ALLOW_ALWAYS,
} PbDecision;

/* What let a call run. */
typedef enum
{
  PB_CONSENT_NONE, /* It never ran. */
  PB_CONSENT_ONCE,
  PB_CONSENT_CHAT,
  PB_CONSENT_ALWAYS,
  PB_CONSENT_READ_ONLY,   /* The server's rule for read-only tools. */
  PB_CONSENT_ALL_TOOLS,   /* The server's rule for all tools. */
  PB_CONSENT_SERVER_LIST, /* `autoApprove` and its like. */
  PB_CONSENT_OPTION,      /* --yes */
  PB_CONSENT_BY_HAND,
  PB_N_CONSENTS,
} PbConsent;

typedef enum
{
  PB_MARK_PINNED,
  PB_MARK_SHOWN, /* The canvas is open on it. */
  PB_N_MARKS,
} PbArtifactMark;

/* What was asked for. */
typedef struct
{
  const char *id;        /* nullable: the model's id for the call */
  const char *name;      /* the tool's name on the wire to the model */
  const char *arguments; /* as the model wrote them, which need not be JSON */
} PbCallRequest;

typedef struct _PbResultDigest PbResultDigest;

#define PB_TYPE_TOOL_CALL (pb_tool_call_get_type ())

/* One call of a tool, from the request to its outcome. It emits `decided` (int: a PbDecision). */
G_DECLARE_FINAL_TYPE (PbToolCall, pb_tool_call, PB, TOOL_CALL, PbPart)

PbToolCall *pb_tool_call_new (const PbCallRequest *request);

const PbCallRequest *pb_tool_call_get_request (PbToolCall *self);
/* The arguments that count: the user's if they were edited, or else the request's. */
const char *pb_tool_call_get_arguments (PbToolCall *self);
/* Those as an object, blank ones as `{}`. Absent if they are anything else. */
PbJson pb_tool_call_parse_arguments (PbToolCall *self, GError **error);

void pb_tool_call_set_target (PbToolCall *self, const char *server_id, const char *tool);
/* NULL if no server has such a tool. */
const char *pb_tool_call_get_server_id (PbToolCall *self);
/* The server's name for the tool, or else the model's. */
const char *pb_tool_call_get_tool (PbToolCall *self);

PbCallStatus pb_tool_call_get_status (PbToolCall *self);
gboolean pb_tool_call_is_finished (PbToolCall *self);
void pb_tool_call_set_status (PbToolCall *self, PbCallStatus status);
/* Has no effect unless the call is asking. */
void pb_tool_call_decide (PbToolCall *self, PbDecision decision);
/* The same for a denial, with the user's word to the model (nullable). */
void pb_tool_call_deny (PbToolCall *self, const char *reason);
/* Nullable. */
const char *pb_tool_call_get_denial_reason (PbToolCall *self);
/* Puts a JSON object in place of the arguments. The request stays as it was made. */
gboolean pb_tool_call_edit_arguments (PbToolCall *self, const char *arguments, GError **error);
/* NULL unless they were edited. */
const char *pb_tool_call_get_edited_arguments (PbToolCall *self);

void pb_tool_call_set_consent (PbToolCall *self, PbConsent consent);
PbConsent pb_tool_call_get_consent (PbToolCall *self);

void pb_tool_call_set_progress (PbToolCall *self, double fraction, const char *message);
/* Negative if unknown. @message may be set to NULL. */
double pb_tool_call_get_progress (PbToolCall *self, const char **message);

/* What the server asks of the user for this call: a PbQuestion, or NULL. It is never stored. */
void pb_tool_call_set_question (PbToolCall *self, gpointer question);
gpointer pb_tool_call_get_question (PbToolCall *self);

/* Ends the call with the server's @result or, without one, with @error to say why. */
void pb_tool_call_finish (PbToolCall *self,
                          PbCallStatus status,
                          GBytes *result,
                          const char *error,
                          gint64 duration_ms);
/* The same, and takes the @digest that a thread has made of the result. */
void pb_tool_call_finish_digested (PbToolCall *self,
                                   PbCallStatus status,
                                   PbResultDigest *digest,
                                   const char *error,
                                   gint64 duration_ms);
/* NULL until it has ended. */
const PbResultDigest *pb_tool_call_get_digest (PbToolCall *self);
/* Nullable. */
GBytes *pb_tool_call_get_result (PbToolCall *self);
/* Negative if it never ran. */
gint64 pb_tool_call_get_duration_ms (PbToolCall *self);
/* Nullable. */
const char *pb_tool_call_get_error (PbToolCall *self);
/* What has gone wrong, beside anything that the result says. Nullable. */
char *pb_tool_call_dup_fault (PbToolCall *self);
/* What Plugboard says in place of the result, or after it: that, and any edit. Nullable. */
char *pb_tool_call_dup_remark (PbToolCall *self);
/* The result's text or the error, as the model and the user read it. */
GString *pb_tool_call_dup_outcome (PbToolCall *self);
gboolean pb_tool_call_has_too_large_page (PbToolCall *self);

/* Gives the call an MCP App as its first artifact. Only the first address of an unfinished call
 * counts. */
void pb_tool_call_set_app_uri (PbToolCall *self, const char *uri);
/* Nullable. */
const char *pb_tool_call_get_app_uri (PbToolCall *self);
/* Artifacts are only ever added at the end. PbArtifact is the way to use one. */
guint pb_tool_call_get_n_artifacts (PbToolCall *self);
const PbArtifactSource *pb_tool_call_get_artifact_source (PbToolCall *self, guint index);

/* The canvas state is what can change once the call has ended: marks and the model context.
 * The window stores each change, with pb_store_save_canvas_async(). */
gboolean pb_tool_call_has_mark (PbToolCall *self, guint index, PbArtifactMark mark);
void pb_tool_call_set_mark (PbToolCall *self, guint index, PbArtifactMark mark, gboolean is_set);
/* What the call's App wants the model to know with each message. Blank or NULL for nothing. */
void pb_tool_call_set_model_context (PbToolCall *self, const char *text);
const char *pb_tool_call_get_model_context (PbToolCall *self);
/* JSON, or NULL if there is nothing to keep. */
char *pb_tool_call_dup_canvas_state (PbToolCall *self);
void pb_tool_call_restore_canvas_state (PbToolCall *self, PbJson state);
/* Grows with each change of the artifacts or the canvas state. */
guint pb_tool_call_get_canvas_revision (PbToolCall *self);

G_END_DECLS
