/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-reply-job.h"

#include <glib/gi18n.h>

#include "models/pb-failure.h"
#include "models/pb-provider.h"
#include "models/pb-refusal.h"
#include "models/pb-sent-request.h"
#include "models/pb-wire-format.h"

#define MAX_REWRITES 24
#define MAX_RETRIES 3
#define FIRST_PAUSE_SECONDS 0.5
/* A longer wait is the user's to decide. */
#define MAX_PAUSE_SECONDS 60

struct _PbReplyJob
{
  const PbServiceLink *link;
  PbModelRequest *request;
  GListModel *whole_history;
  PbMessage *reply;
  PbModelInfo *info;
  PbLessons *lessons; /* They are guesses until the service takes a request. */
  GPtrArray *notices;
  guint rewrites;
  guint retries;
  gboolean was_accepted;

  /* The attempt under way. */
  PbDraft *draft;
  GBytes *body;
  GStrv headers;
  PbReplyReader *reader;
  gboolean is_streaming;

  /* An answer is held back while a llama-server that it has revealed is asked about tools. */
  GString *held;
  GAsyncResult *held_result;
  gboolean dropped_tools;
};

static void send_body (GTask *task);
static void answered_cb (GObject *session, GAsyncResult *result, gpointer task);

/* Takes @task and @error (nullable). */
static void
end (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
write_and_send (GTask *task)
{
  PbReplyJob *self = g_task_get_task_data (task);

  g_clear_pointer (&self->draft, pb_draft_free);
  g_clear_pointer (&self->body, g_bytes_unref);
  g_strfreev (self->headers);
  self->draft = pb_draft_new (self->request, self->link->endpoint, self->info, self->lessons);
  self->body = pb_wire_format_write (self->draft);
  self->headers = g_strv_builder_end (self->draft->headers);
  pb_sent_request_keep (self->reply, self->whole_history, self->body, self->link->endpoint);
  send_body (task);
}

static void
announce_pause (PbReplyJob *self, const char *reason)
{
  if (self->request->pause_func != NULL)
    self->request->pause_func (reason, self->request->pause_data);
}

static gboolean
pause_over_cb (gpointer task)
{
  announce_pause (g_task_get_task_data (task), NULL);
  if (g_task_return_error_if_cancelled (task))
    g_object_unref (task);
  else
    send_body (task);
  return G_SOURCE_REMOVE;
}

static char *
describe_pause (guint status, double seconds, guint retry)
{
  guint whole = MAX ((guint) (seconds + 0.5), 1);

  if (status == 0)
    /* Translators: The numbers are seconds, this retry and the most retries there will be. */
    return g_strdup_printf (_ ("The model service did not answer. Retrying in %u s (%u of %u)…"),
                            whole, retry, MAX_RETRIES);
  /* Translators: The numbers are a status, seconds, this retry and the most there will be. */
  return g_strdup_printf (_ ("The model service is busy (HTTP %u). Retrying in %u s (%u of %u)…"),
                          status, whole, retry, MAX_RETRIES);
}

/* Takes @task and @error. @response is nullable. */
static void
retry_or_end (GTask *task, const PbHttpResponse *response, GError *error)
{
  PbReplyJob *self = g_task_get_task_data (task);
  double seconds =
      response != NULL && response->retry_after >= 0
          ? response->retry_after
          : FIRST_PAUSE_SECONDS * (1 << self->retries) * g_random_double_range (0.75, 1);
  g_autofree char *reason = NULL;
  g_autoptr (GSource) pause = NULL;
  g_autoptr (GSource) stopped = NULL;

  if (self->retries == MAX_RETRIES || seconds > MAX_PAUSE_SECONDS)
    {
      end (task, error);
      return;
    }

  g_error_free (error);
  reason = describe_pause (response != NULL ? response->status : 0, seconds, ++self->retries);
  pause = g_timeout_source_new ((guint) (seconds * 1000) + 1);
  stopped = g_cancellable_source_new (g_task_get_cancellable (task));
  g_source_set_dummy_callback (stopped);
  g_source_add_child_source (pause, stopped);
  g_source_set_callback (pause, pause_over_cb, task, NULL);
  g_source_attach (pause, NULL);
  announce_pause (self, reason);
}

static void
forget_opaque (GListModel *history, const char *origin)
{
  for (guint i = 0; i < g_list_model_get_n_items (history); i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (history, i);
      PbReplyDetails details = *pb_message_get_details (message);

      if (details.opaque == NULL || g_strcmp0 (details.origin, origin) != 0)
        continue;
      details.opaque = NULL;
      pb_message_set_details (message, &details);
    }
}

/* The service has taken the request, so the guesses that led to it were right. */
static void
note_acceptance (PbReplyJob *self)
{
  PbLessons *kept;

  if (self->was_accepted)
    return;

  self->was_accepted = TRUE;
  kept = pb_lessons_copy (self->lessons);
  kept->quirks &= ~(PB_QUIRK_BAD_IMAGE | PB_QUIRK_STALE_OPAQUE);
  kept->window = MAX (kept->window, self->draft->window);
  kept->has_news_of_tools = FALSE;
  kept->n_suspects = 0;
  g_hash_table_insert (self->link->lessons, g_strdup (self->request->model), kept);
  if (self->lessons->quirks & PB_QUIRK_STALE_OPAQUE)
    forget_opaque (self->request->history, self->draft->origin);

  g_ptr_array_extend (self->notices, self->draft->notices, (GCopyFunc) g_strdup, NULL);
  for (guint i = 0; i < self->notices->len; i++)
    pb_message_add_text (self->reply, PB_TEXT_NOTICE, self->notices->pdata[i]);
}

static gboolean
piece_cb (const char *data, gsize length, gpointer task)
{
  PbReplyJob *self = g_task_get_task_data (task);

  if (self->held != NULL)
    g_string_append_len (self->held, data, length);
  if (self->held != NULL || self->dropped_tools)
    return !self->dropped_tools;

  self->is_streaming = TRUE;
  note_acceptance (self);
  return pb_reply_reader_feed (self->reader, data, length);
}

static void
checked_cb (GObject *provider, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbReplyJob *self = g_task_get_task_data (task);
  g_autoptr (PbModelInfo) info = pb_provider_describe_finish (PB_PROVIDER (provider), result, NULL);
  g_autoptr (GString) held = g_steal_pointer (&self->held);
  g_autoptr (GAsyncResult) answer = g_steal_pointer (&self->held_result);

  self->dropped_tools = info != NULL && info->tools == PB_SUPPORT_NO;
  if (held->len > 0)
    piece_cb (held->str, held->len, task);
  if (answer != NULL)
    answered_cb (NULL, answer, task);
}

static void
head_cb (SoupMessageHeaders *headers, gpointer task)
{
  PbReplyJob *self = g_task_get_task_data (task);
  PbEndpoint *endpoint = self->link->endpoint;
  PbDialect before = endpoint->dialect;

  pb_endpoint_recognize (endpoint, soup_message_headers_get_one (headers, "Server"));
  if (endpoint->dialect == before || endpoint->dialect != PB_DIALECT_LLAMA_CPP ||
      self->request->n_tools == 0)
    return;

  self->held = g_string_new (NULL);
  pb_provider_describe_async (g_task_get_source_object (task), self->request->model,
                              g_task_get_cancellable (task), checked_cb, g_object_ref (task));
}

static void
finish_reading (GTask *task)
{
  PbReplyJob *self = g_task_get_task_data (task);
  GError *error = NULL;

  if (!pb_reply_reader_finish (self->reader, self->draft->origin, &error) &&
      self->reader->may_retry)
    retry_or_end (task, NULL, error);
  else
    end (task, error);
}

static void
end_at_tool_limit (GTask *task)
{
  PbReplyJob *self = g_task_get_task_data (task);
  const PbLessons *known = g_hash_table_lookup (self->link->lessons, self->request->model);
  PbLessons *kept = known != NULL ? pb_lessons_copy (known) : pb_lessons_new ();

  kept->max_tools = self->lessons->max_tools;
  g_hash_table_insert (self->link->lessons, g_strdup (self->request->model), kept);
  end (task, g_error_new (PB_MODEL_ERROR, PB_MODEL_ERROR_TOO_MANY_TOOLS,
                          ngettext ("The model service takes at most %u tool.",
                                    "The model service takes at most %u tools.", kept->max_tools),
                          kept->max_tools));
}

static void
handle_refusal (GTask *task, const PbHttpResponse *response)
{
  PbReplyJob *self = g_task_get_task_data (task);
  guint tool_limit = self->lessons->max_tools;
  char *notice = NULL;
  GError *error;

  if (self->rewrites++ < MAX_REWRITES &&
      pb_refusal_learn (self->draft, response, self->lessons, &notice))
    {
      if (notice != NULL)
        g_ptr_array_add (self->notices, notice);
      if (self->lessons->max_tools != tool_limit && self->request->can_do_with_fewer_tools)
        end_at_tool_limit (task);
      else
        write_and_send (task);
      return;
    }

  error = pb_failure_explain_response (self->link->endpoint, response, self->request->model);
  if (error->code == PB_MODEL_ERROR_TOO_LONG && self->draft->window > 0)
    pb_model_error_set_sizes (error, (PbPromptSizes){ 0, self->draft->window });

  if (error->code == PB_MODEL_ERROR_SERVICE && pb_failure_response_is_passing (response))
    retry_or_end (task, response, error);
  else
    end (task, error);
}

static void
handle_lost_connection (GTask *task, const GError *cause)
{
  PbReplyJob *self = g_task_get_task_data (task);

  if (self->is_streaming && !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
    finish_reading (task);
  else if (pb_failure_transport_is_passing (cause))
    retry_or_end (task, NULL, pb_failure_explain_transport (self->link->endpoint, cause));
  else
    end (task, pb_failure_explain_transport (self->link->endpoint, cause));
}

static void
answered_cb (GObject *session, GAsyncResult *result, gpointer task)
{
  PbReplyJob *self = g_task_get_task_data (task);
  g_autoptr (GError) cause = NULL;
  g_autoptr (PbHttpResponse) response = NULL;

  if (self->held != NULL)
    {
      self->held_result = g_object_ref (result);
      return;
    }
  if (self->dropped_tools)
    {
      end (task, pb_failure_explain_no_tools ());
      return;
    }

  response = pb_http_send_finish (result, &cause);
  if (response == NULL)
    {
      handle_lost_connection (task, cause);
      return;
    }

  if (!SOUP_STATUS_IS_SUCCESSFUL (response->status))
    {
      handle_refusal (task, response);
      return;
    }

  if (response->body != NULL)
    {
      note_acceptance (self);
      pb_reply_reader_feed_whole (self->reader, response->body);
    }
  finish_reading (task);
}

static void
send_body (GTask *task)
{
  PbReplyJob *self = g_task_get_task_data (task);
  const PbWireFormat *format = pb_wire_format_get (self->link->endpoint->api);

  g_clear_pointer (&self->reader, pb_reply_reader_free);
  self->reader = pb_reply_reader_new (format, self->link->endpoint, self->reply);
  if (self->request->name_func != NULL)
    pb_reply_reader_scan_calls (self->reader, self->request->name_func, self->request->name_data);
  self->is_streaming = FALSE;
  pb_endpoint_send_async (
      self->link->endpoint, self->link->session,
      &(PbHttpRequest){ .url = format->path,
                        .json = self->body,
                        .silence_seconds = pb_endpoint_get_patience (self->link->endpoint),
                        .stream_func = piece_cb,
                        .stream_data = task,
                        .head_func = head_cb,
                        .headers = (const char *const *) self->headers },
      g_task_get_cancellable (task), answered_cb, task);
}

PbReplyJob *
pb_reply_job_new (const PbServiceLink *link, const PbModelRequest *request, PbMessage *reply)
{
  PbReplyJob *self = g_new0 (PbReplyJob, 1);
  const PbLessons *known = g_hash_table_lookup (link->lessons, request->model);

  self->link = link;
  self->request = pb_model_request_copy (request, reply);
  self->whole_history = g_object_ref (request->history);
  self->reply = g_object_ref (reply);
  self->lessons = known != NULL ? pb_lessons_copy (known) : pb_lessons_new ();
  self->notices = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
pb_reply_job_free (PbReplyJob *self)
{
  g_clear_pointer (&self->reader, pb_reply_reader_free);
  g_clear_pointer (&self->draft, pb_draft_free);
  g_clear_pointer (&self->body, g_bytes_unref);
  g_strfreev (self->headers);
  g_clear_pointer (&self->info, pb_model_info_free);
  pb_model_request_free (self->request);
  g_object_unref (self->whole_history);
  g_object_unref (self->reply);
  pb_lessons_free (self->lessons);
  g_ptr_array_unref (self->notices);
  g_free (self);
}

void
pb_reply_job_run (GTask *task, const PbModelInfo *info)
{
  PbReplyJob *self = g_task_get_task_data (task);
  PbEndpoint *endpoint = self->link->endpoint;

  self->info =
      info != NULL ? pb_model_info_copy (info) : pb_model_info_new (self->request->model, NULL);

  /* llama-server would drop them without a word. A hosted service's list may be out of date. */
  if (self->request->n_tools > 0 && self->info->tools == PB_SUPPORT_NO &&
      (endpoint->dialect == PB_DIALECT_LLAMA_CPP || endpoint->api == PB_API_OLLAMA))
    end (task, pb_failure_explain_no_tools ());
  else
    write_and_send (task);
}
