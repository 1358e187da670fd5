/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-passage.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "chat/pb-result-digest.h"
#include "servers/pb-roots.h"
#include "store/pb-activity.h"
#include "turn/pb-admission.h"
#include "turn/pb-grants.h"
#include "turn/pb-resource-tool.h"

typedef struct
{
  PbHub *hub;
  GSettings *settings;
  PbToolCall *call;
  PbChat *chat; /* nullable */
  PbApproval approval;
  gboolean is_from_page;
  PbConsent consent; /* What was said of this very call. */
  gboolean is_read;
  GSource *cancelled; /* Only while it waits. */
  gint64 started;
  gboolean has_waited_for_roots;
} Run;

static void advance (GTask *task);

static void
run_free (gpointer data)
{
  Run *run = data;

  g_object_unref (run->call);
  g_clear_object (&run->chat);
  g_free (run);
}

static PbOffer *
find_tool (PbServer *server, const Run *run)
{
  return pb_server_find_tool (server, pb_tool_call_get_tool (run->call));
}

static PbServer *
admit_run (const Run *run, GError **error)
{
  return pb_admission_check_call (run->hub, run->chat, run->call, run->is_from_page, error);
}

static PbMcpClient *
get_client (PbServer *server)
{
  return pb_connection_get_client (pb_server_get_connection (server));
}

static PbConsent
find_consent (const Run *run, PbServer *server)
{
  PbConsent consent = run->consent != PB_CONSENT_NONE
                          ? run->consent
                          : pb_admission_find_consent (run->settings, server, run->chat, run->call);

  return consent == PB_CONSENT_NONE && run->approval == PB_APPROVAL_GIVEN ? PB_CONSENT_OPTION
                                                                          : consent;
}

static void
note_call (GTask *task)
{
  const Run *run = g_task_get_task_data (task);
  PbCaller caller = run->is_from_page                      ? PB_CALLER_PAGE
                    : run->approval == PB_APPROVAL_BY_HAND ? PB_CALLER_USER
                                                           : PB_CALLER_MODEL;

  g_signal_emit_by_name (g_task_get_source_object (task), "call-noted", run->call, run->chat,
                         caller);
}

/* Takes @digest (nullable). */
static void
finish (GTask *task, PbCallStatus status, PbResultDigest *digest, const char *error)
{
  Run *run = g_task_get_task_data (task);

  pb_tool_call_finish_digested (
      run->call, status, digest != NULL ? digest : pb_result_digest_new (NULL), error,
      run->started != 0 ? (g_get_monotonic_time () - run->started) / 1000 : -1);
  note_call (task);
  g_task_return_boolean (task, TRUE);
}

static void
fail (GTask *task, const GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    finish (task, PB_CALL_STOPPED, NULL, _ ("This call was stopped before it had a result."));
  else
    finish (task,
            g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED) ? PB_CALL_REFUSED
                                                                              : PB_CALL_FAILED,
            NULL, error->message);
}

static void
digested_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbResultDigest *digest = pb_result_digest_new_finish (result);
  gboolean is_error = pb_tool_result_is_error (pb_json_view_bytes (digest->result));

  finish (task, is_error ? PB_CALL_FAILED : PB_CALL_COMPLETE, digest, NULL);
}

static void
called_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) answer = pb_mcp_client_request_finish (result, &error);
  const Run *run = g_task_get_task_data (task);

  if (answer != NULL)
    pb_result_digest_new_async (answer, run->is_read, digested_cb, g_object_ref (task));
  else
    fail (task, error);
}

static void
progress_cb (double fraction, const char *message, gpointer call)
{
  pb_tool_call_set_progress (call, fraction, message);
}

static void
dispatch (GTask *task, PbServer *server, PbConsent consent)
{
  Run *run = g_task_get_task_data (task);
  PbRequestOptions options = pb_passage_get_options (server);
  g_autofree char *uri = run->is_read ? pb_resource_tool_dup_uri (run->call, NULL) : NULL;
  g_autofree char *app_uri = run->is_read ? NULL : pb_offer_dup_app_uri (find_tool (server, run));

  pb_tool_call_set_consent (run->call, consent);
  options.progress_func = progress_cb;
  options.progress_data = run->call;
  options.caller = G_OBJECT (run->call);
  run->started = g_get_monotonic_time ();
  if (run->is_read)
    pb_mcp_client_read_resource_async (get_client (server), uri, &options,
                                       g_task_get_cancellable (task), called_cb,
                                       g_object_ref (task));
  else
    pb_mcp_client_call_tool_async (get_client (server), pb_tool_call_get_tool (run->call),
                                   pb_tool_call_parse_arguments (run->call, NULL), &options,
                                   g_task_get_cancellable (task), called_cb, g_object_ref (task));
  /* A page shows the results of its own calls itself. */
  if (!run->is_from_page)
    pb_tool_call_set_app_uri (run->call, app_uri);
  pb_tool_call_set_status (run->call, PB_CALL_RUNNING);
  note_call (task);
}

/* Returns the reference that waiting held. */
static GTask *
stop_waiting (GTask *task)
{
  Run *run = g_task_get_task_data (task);

  g_signal_handlers_disconnect_by_data (run->call, task);
  g_signal_handlers_disconnect_by_data (run->settings, task);
  g_signal_handlers_disconnect_by_data (run->hub, task);
  if (run->chat != NULL)
    g_signal_handlers_disconnect_by_data (run->chat, task);
  g_source_destroy (run->cancelled);
  g_clear_pointer (&run->cancelled, g_source_unref);
  return task;
}

static void
deny (GTask *task, const char *reason)
{
  g_autofree char *message =
      reason != NULL
          ? g_strdup_printf (_ ("Refused: the user denied this call, and said: %s"), reason)
          : g_strdup (_ ("Refused: the user denied this call."));

  finish (task, PB_CALL_REFUSED, NULL, message);
}

static void
allow (GTask *task, PbDecision decision)
{
  Run *run = g_task_get_task_data (task);
  const char *chat_id = run->chat != NULL ? pb_chat_get_id (run->chat) : NULL;
  g_autoptr (PbServer) server = NULL;

  /* An edit may have named another server. */
  if (run->is_read)
    pb_resource_tool_aim (run->call);
  if (pb_tool_call_get_server_id (run->call) != NULL)
    g_set_object (&server, pb_hub_find (run->hub, pb_tool_call_get_server_id (run->call)));

  run->consent = decision == PB_DECISION_ALLOW_ALWAYS                       ? PB_CONSENT_ALWAYS
                 : decision == PB_DECISION_ALLOW_IN_CHAT && chat_id != NULL ? PB_CONSENT_CHAT
                                                                            : PB_CONSENT_ONCE;
  advance (task);
  /* Afterwards, because the grant also lets the calls go that wait behind this one. */
  if (run->consent != PB_CONSENT_ONCE && server != NULL)
    pb_grants_add (run->settings, server, pb_admission_get_subject (run->call),
                   run->consent == PB_CONSENT_CHAT ? chat_id : NULL);
}

static void
decided_cb (GTask *asking, PbDecision decision, PbToolCall *call)
{
  g_autoptr (GTask) task = stop_waiting (asking);

  if (decision == PB_DECISION_DENY)
    deny (task, pb_tool_call_get_denial_reason (call));
  else
    allow (task, decision);
}

static void
resume (GTask *waiting)
{
  g_autoptr (GTask) task = stop_waiting (waiting);

  advance (task);
}

/* A grant, a switch or a changed definition settles a call that waits for the user. So does the end
 * of its server, or the answer could go to another program than the user was asked about. */
static void
reconsider (GTask *task)
{
  Run *run = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  PbServer *server = admit_run (run, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    return;
  if (server == NULL || pb_tool_call_get_status (run->call) != PB_CALL_ASKING ||
      find_consent (run, server) != PB_CONSENT_NONE)
    resume (task);
}

static gboolean
cancelled_cb (GCancellable *cancellable, gpointer task)
{
  resume (task);
  return G_SOURCE_REMOVE;
}

/* For the user if @status is %PB_CALL_ASKING, or else for the tool's definition to be compared. */
static void
wait_as (GTask *task, PbCallStatus status)
{
  Run *run = g_task_get_task_data (task);

  run->cancelled = g_cancellable_source_new (g_task_get_cancellable (task));
  g_source_set_callback (run->cancelled, G_SOURCE_FUNC (cancelled_cb), g_object_ref (task), NULL);
  g_source_attach (run->cancelled, NULL);
  g_signal_connect_swapped (run->call, "decided", G_CALLBACK (decided_cb), task);
  g_signal_connect_swapped (run->settings, "changed", G_CALLBACK (reconsider), task);
  g_signal_connect_swapped (run->hub, "changed", G_CALLBACK (reconsider), task);
  if (run->chat != NULL)
    g_signal_connect_swapped (run->chat, "settings-changed", G_CALLBACK (reconsider), task);
  pb_tool_call_set_status (run->call, status);
}

static void
waited_for_roots_cb (gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Run *run = g_task_get_task_data (task);

  run->has_waited_for_roots = TRUE;
  advance (task);
}

static void
advance (GTask *task)
{
  Run *run = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  PbServer *server = g_cancellable_set_error_if_cancelled (g_task_get_cancellable (task), &error)
                         ? NULL
                         : admit_run (run, &error);
  PbConsent consent = server != NULL ? find_consent (run, server) : PB_CONSENT_NONE;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    wait_as (task, PB_CALL_PENDING);
  else if (server == NULL)
    fail (task, error);
  else if (!run->has_waited_for_roots && pb_roots_get_wait_ms (server) > 0)
    g_timeout_add_once (pb_roots_get_wait_ms (server), waited_for_roots_cb, g_object_ref (task));
  else if (consent != PB_CONSENT_NONE)
    dispatch (task, server, consent);
  else if (run->approval == PB_APPROVAL_ASK)
    wait_as (task, PB_CALL_ASKING);
  else
    finish (task, PB_CALL_REFUSED, NULL,
            _ ("Refused: this call needs the user’s approval, and there is no terminal to ask on. "
               "--yes or “autoApprove” would allow it."));
}

void
pb_passage_start (GTask *task, const PbPassage *passage)
{
  Run *run = g_new0 (Run, 1);

  run->hub = passage->hub;
  run->settings = passage->settings;
  run->call = g_object_ref (passage->call);
  g_set_object (&run->chat, passage->chat);
  run->approval = passage->approval;
  run->is_from_page = passage->is_from_page;
  run->is_read = pb_resource_tool_is_target (run->call);
  if (run->approval == PB_APPROVAL_BY_HAND)
    run->consent = PB_CONSENT_BY_HAND;
  g_task_set_task_data (task, run, run_free);
  advance (task);
}

PbRequestOptions
pb_passage_get_options (PbServer *server)
{
  guint timeout_ms = pb_server_get_config (server)->timeout_ms;

  return (PbRequestOptions){ timeout_ms > 0 ? timeout_ms : PB_LIMIT_CALL_SILENCE_SECONDS * 1000 };
}
