/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-tool-call.h"

#include <glib/gi18n.h>

#include "base/pb-json-writer.h"
#include "base/pb-limits.h"
#include "base/pb-text.h"
#include "chat/pb-result-digest.h"

struct _PbToolCall
{
  PbPart parent_instance;

  PbCallRequest request;
  char *edited_arguments;
  char *denial_reason;
  PbConsent consent;
  char *server_id;
  char *tool;
  PbCallStatus status;
  double progress;
  char *progress_message;
  GObject *question; /* weak */
  PbResultDigest *digest;
  char *error;
  gint64 duration_ms;

  char *app_uri;
  GPtrArray *artifacts; /* PbArtifactSource items */
  GArray *marks;        /* a byte of flags for each artifact */
  char *model_context;
  guint canvas_revision;
};

G_DEFINE_FINAL_TYPE (PbToolCall, pb_tool_call, PB_TYPE_PART)

static guint decided_signal;

static const char *const mark_names[PB_N_MARKS] = { "pinned", "shown" };

static PbJson
parse_arguments (const char *text, GError **error)
{
  PbJson arguments;

  if (!pb_json_parse (text, -1, &arguments, error))
    {
      g_prefix_error_literal (error, _ ("The arguments are not valid JSON. "));
      return PB_JSON_NONE;
    }
  if (pb_json_get_kind (arguments) == PB_JSON_NULL)
    return pb_json_try_parse ("{}", -1);
  if (pb_json_get_kind (arguments) == PB_JSON_OBJECT)
    return arguments;

  g_set_error_literal (error, PB_JSON_ERROR, PB_JSON_ERROR_SYNTAX,
                       _ ("The arguments must be a JSON object"));
  return PB_JSON_NONE;
}

static char *
dup_compact (PbJson json)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();

  pb_json_writer_add_json (writer, NULL, json);
  return pb_json_is_set (json) ? pb_json_writer_finish (writer) : NULL;
}

static void
announce_canvas_change (PbToolCall *self)
{
  self->canvas_revision++;
  pb_part_mark_changed (PB_PART (self));
}

static void
pb_tool_call_finalize (GObject *object)
{
  PbToolCall *self = PB_TOOL_CALL (object);

  g_free ((char *) self->request.id);
  g_free ((char *) self->request.name);
  g_free ((char *) self->request.arguments);
  g_free (self->edited_arguments);
  g_free (self->denial_reason);
  g_free (self->server_id);
  g_free (self->tool);
  g_free (self->progress_message);
  g_clear_weak_pointer (&self->question);
  g_clear_pointer (&self->digest, pb_result_digest_free);
  g_free (self->error);
  g_free (self->app_uri);
  g_ptr_array_unref (self->artifacts);
  g_array_unref (self->marks);
  g_free (self->model_context);

  G_OBJECT_CLASS (pb_tool_call_parent_class)->finalize (object);
}

static void
pb_tool_call_class_init (PbToolCallClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_tool_call_finalize;

  decided_signal = g_signal_new ("decided", PB_TYPE_TOOL_CALL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void
pb_tool_call_init (PbToolCall *self)
{
  self->progress = -1;
  self->duration_ms = -1;
  self->artifacts = g_ptr_array_new_with_free_func ((GDestroyNotify) pb_artifact_source_free);
  self->marks = g_array_new (FALSE, TRUE, sizeof (guint8));
}

PbToolCall *
pb_tool_call_new (const PbCallRequest *request)
{
  PbToolCall *self = g_object_new (PB_TYPE_TOOL_CALL, NULL);

  self->request.id = g_strdup (request->id);
  self->request.name = g_strdup (request->name != NULL ? request->name : "");
  self->request.arguments =
      g_strdup (pb_text_is_blank (request->arguments) ? "{}" : request->arguments);
  return self;
}

const PbCallRequest *
pb_tool_call_get_request (PbToolCall *self)
{
  return &self->request;
}

const char *
pb_tool_call_get_arguments (PbToolCall *self)
{
  return self->edited_arguments != NULL ? self->edited_arguments : self->request.arguments;
}

PbJson
pb_tool_call_parse_arguments (PbToolCall *self, GError **error)
{
  return parse_arguments (pb_tool_call_get_arguments (self), error);
}

gboolean
pb_tool_call_edit_arguments (PbToolCall *self, const char *arguments, GError **error)
{
  g_autofree char *wanted = dup_compact (parse_arguments (arguments, error));
  g_autofree char *asked = dup_compact (parse_arguments (self->request.arguments, NULL));

  if (wanted != NULL &&
      pb_text_set (&self->edited_arguments, g_strcmp0 (wanted, asked) != 0 ? wanted : NULL))
    pb_part_mark_changed (PB_PART (self));
  return wanted != NULL;
}

const char *
pb_tool_call_get_edited_arguments (PbToolCall *self)
{
  return self->edited_arguments;
}

void
pb_tool_call_set_target (PbToolCall *self, const char *server_id, const char *tool)
{
  pb_text_set (&self->server_id, server_id);
  pb_text_set (&self->tool, tool);
  pb_part_mark_changed (PB_PART (self));
}

const char *
pb_tool_call_get_server_id (PbToolCall *self)
{
  return self->server_id;
}

const char *
pb_tool_call_get_tool (PbToolCall *self)
{
  return self->tool != NULL ? self->tool : self->request.name;
}

PbCallStatus
pb_tool_call_get_status (PbToolCall *self)
{
  return self->status;
}

gboolean
pb_tool_call_is_finished (PbToolCall *self)
{
  return self->status >= PB_CALL_COMPLETE;
}

void
pb_tool_call_set_status (PbToolCall *self, PbCallStatus status)
{
  self->status = status;
  pb_part_mark_changed (PB_PART (self));
}

void
pb_tool_call_decide (PbToolCall *self, PbDecision decision)
{
  if (self->status == PB_CALL_ASKING)
    g_signal_emit (self, decided_signal, 0, (int) decision);
}

void
pb_tool_call_deny (PbToolCall *self, const char *reason)
{
  pb_text_set (&self->denial_reason, pb_text_is_blank (reason) ? NULL : reason);
  pb_tool_call_decide (self, PB_DECISION_DENY);
}

const char *
pb_tool_call_get_denial_reason (PbToolCall *self)
{
  return self->denial_reason;
}

void
pb_tool_call_set_consent (PbToolCall *self, PbConsent consent)
{
  self->consent = consent;
}

PbConsent
pb_tool_call_get_consent (PbToolCall *self)
{
  return self->consent;
}

void
pb_tool_call_set_progress (PbToolCall *self, double fraction, const char *message)
{
  self->progress = fraction;
  pb_text_set (&self->progress_message, message);
  pb_part_mark_changed (PB_PART (self));
}

double
pb_tool_call_get_progress (PbToolCall *self, const char **message)
{
  *message = self->progress_message;
  return self->progress;
}

void
pb_tool_call_set_question (PbToolCall *self, gpointer question)
{
  g_set_weak_pointer (&self->question, question);
  pb_part_mark_changed (PB_PART (self));
}

gpointer
pb_tool_call_get_question (PbToolCall *self)
{
  return self->question;
}

void
pb_tool_call_finish (PbToolCall *self,
                     PbCallStatus status,
                     GBytes *result,
                     const char *error,
                     gint64 duration_ms)
{
  pb_tool_call_finish_digested (self, status, pb_result_digest_new (result), error, duration_ms);
}

void
pb_tool_call_finish_digested (PbToolCall *self,
                              PbCallStatus status,
                              PbResultDigest *digest,
                              const char *error,
                              gint64 duration_ms)
{
  g_return_if_fail (!pb_tool_call_is_finished (self));

  /* An edit that never ran must not pass for what the model has asked. */
  if (self->consent == PB_CONSENT_NONE)
    g_clear_pointer (&self->edited_arguments, g_free);
  self->digest = digest;
  if (self->artifacts->len + digest->artifacts->len > PB_LIMIT_ARTIFACTS)
    g_ptr_array_set_size (digest->artifacts, PB_LIMIT_ARTIFACTS - self->artifacts->len);
  self->canvas_revision += digest->artifacts->len;
  g_ptr_array_extend_and_steal (self->artifacts, g_steal_pointer (&digest->artifacts));
  self->error = error != NULL ? g_utf8_make_valid (error, -1) : NULL;
  self->duration_ms = duration_ms;
  pb_tool_call_set_status (self, status);
}

const PbResultDigest *
pb_tool_call_get_digest (PbToolCall *self)
{
  return self->digest;
}

GBytes *
pb_tool_call_get_result (PbToolCall *self)
{
  return self->digest != NULL ? self->digest->result : NULL;
}

gint64
pb_tool_call_get_duration_ms (PbToolCall *self)
{
  return self->duration_ms;
}

const char *
pb_tool_call_get_error (PbToolCall *self)
{
  return self->error;
}

char *
pb_tool_call_dup_fault (PbToolCall *self)
{
  /* Or the model would speak of a page that the user never sees. */
  if (pb_tool_call_has_too_large_page (self))
    return g_strdup_printf (
        _ ("[The result’s page cannot be shown: it is larger than the limit of %u MiB.]"),
        (guint) (PB_LIMIT_CUSTOM_HTML / PB_MIB));
  return pb_tool_call_get_result (self) == NULL ? g_strdup (self->error) : NULL;
}

char *
pb_tool_call_dup_remark (PbToolCall *self)
{
  g_autofree char *fault = pb_tool_call_dup_fault (self);
  g_autofree char *edit = NULL;

  if (self->edited_arguments == NULL)
    return g_steal_pointer (&fault);

  edit = g_strdup_printf (_ ("[The user edited the arguments. The call ran with: %s]"),
                          self->edited_arguments);
  return g_strjoin ("\n", edit, fault, NULL);
}

GString *
pb_tool_call_dup_outcome (PbToolCall *self)
{
  GString *outcome = pb_tool_result_dup_text (pb_json_view_bytes (pb_tool_call_get_result (self)));
  g_autofree char *remark = pb_tool_call_dup_remark (self);

  if (remark != NULL)
    g_string_append_printf (outcome, "%s%s", outcome->len > 0 ? "\n" : "", remark);
  return outcome;
}

gboolean
pb_tool_call_has_too_large_page (PbToolCall *self)
{
  return self->digest != NULL && self->digest->has_too_large_page;
}

void
pb_tool_call_set_app_uri (PbToolCall *self, const char *uri)
{
  if (uri == NULL || self->app_uri != NULL || pb_tool_call_is_finished (self))
    return;

  self->app_uri = g_strdup (uri);
  g_ptr_array_add (self->artifacts, pb_artifact_source_new_app (uri));
  announce_canvas_change (self);
}

const char *
pb_tool_call_get_app_uri (PbToolCall *self)
{
  return self->app_uri;
}

guint
pb_tool_call_get_n_artifacts (PbToolCall *self)
{
  return self->artifacts->len;
}

const PbArtifactSource *
pb_tool_call_get_artifact_source (PbToolCall *self, guint index)
{
  return self->artifacts->pdata[index];
}

gboolean
pb_tool_call_has_mark (PbToolCall *self, guint index, PbArtifactMark mark)
{
  return index < self->marks->len &&
         (g_array_index (self->marks, guint8, index) & (1 << mark)) != 0;
}

void
pb_tool_call_set_mark (PbToolCall *self, guint index, PbArtifactMark mark, gboolean is_set)
{
  if (index >= self->artifacts->len || pb_tool_call_has_mark (self, index, mark) == !!is_set)
    return;

  g_array_set_size (self->marks, self->artifacts->len);
  g_array_index (self->marks, guint8, index) ^= 1 << mark;
  announce_canvas_change (self);
}

void
pb_tool_call_set_model_context (PbToolCall *self, const char *text)
{
  if (pb_text_set (&self->model_context, pb_text_is_blank (text) ? NULL : text))
    announce_canvas_change (self);
}

const char *
pb_tool_call_get_model_context (PbToolCall *self)
{
  return self->model_context;
}

char *
pb_tool_call_dup_canvas_state (PbToolCall *self)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();

  if (self->marks->len == 0 && self->model_context == NULL)
    return NULL;

  pb_json_writer_add_string (writer, "context", self->model_context);
  for (PbArtifactMark mark = 0; mark < PB_N_MARKS; mark++)
    {
      pb_json_writer_begin_array (writer, mark_names[mark]);
      for (guint i = 0; i < self->marks->len; i++)
        if (pb_tool_call_has_mark (self, i, mark))
          pb_json_writer_add_int (writer, NULL, i);
      pb_json_writer_end (writer);
    }
  return pb_json_writer_finish (writer);
}

void
pb_tool_call_restore_canvas_state (PbToolCall *self, PbJson state)
{
  g_autofree char *context = pb_json_dup_member (state, "context");

  pb_tool_call_set_model_context (self, context);
  for (PbArtifactMark mark = 0; mark < PB_N_MARKS; mark++)
    {
      PbJsonIter indexes = pb_json_iterate (pb_json_get_member (state, mark_names[mark]));
      PbJson index;

      while (pb_json_iter_next (&indexes, NULL, &index))
        pb_tool_call_set_mark (self, pb_json_get_int (index, G_MAXUINT), mark, TRUE);
    }
}

guint
pb_tool_call_get_canvas_revision (PbToolCall *self)
{
  return self->canvas_revision;
}
