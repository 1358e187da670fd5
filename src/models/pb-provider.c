/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-provider.h"

#include "models/pb-failure.h"
#include "models/pb-lessons.h"
#include "chat/pb-pieces.h"
#include "models/pb-model-list.h"
#include "models/pb-reply-job.h"

#define LOOKUP_SILENCE_SECONDS 15
#define MAX_PAGES 50
/* A local service can be restarted with another model, or another size, under the same name. */
#define DESCRIPTION_LIFETIME G_TIME_SPAN_MINUTE

struct _PbProvider
{
  GObject parent_instance;

  PbServiceLink link;
  GHashTable *descriptions; /* Description items by model */
};

typedef struct
{
  PbModelInfo *info;
  gint64 expiry; /* in monotonic time; 0 if the list is all that was read */
} Description;

typedef struct
{
  GPtrArray *models;
  guint pages;
} Listing;

G_DEFINE_FINAL_TYPE (PbProvider, pb_provider, G_TYPE_OBJECT)

static void
description_free (gpointer data)
{
  pb_model_info_free (((Description *) data)->info);
  g_free (data);
}

static void
listing_free (gpointer data)
{
  g_ptr_array_unref (((Listing *) data)->models);
  g_free (data);
}

static void
remember (PbProvider *self, const PbModelInfo *info, gint64 expiry)
{
  Description description = { pb_model_info_copy (info), expiry };

  /* A list may lack the size that the model's details have told. */
  if (description.info->context_size == 0)
    description.info->context_size = pb_provider_get_context_size (self, info->id);

  g_hash_table_replace (self->descriptions, description.info->id,
                        g_memdup2 (&description, sizeof description));
}

/* Takes @task. @body is nullable. */
static void
look_up (GTask *task, const char *path, GBytes *body, GAsyncReadyCallback callback)
{
  PbProvider *self = g_task_get_source_object (task);

  pb_endpoint_send_async (
      self->link.endpoint, self->link.session,
      &(PbHttpRequest){ .url = path, .json = body, .silence_seconds = LOOKUP_SILENCE_SECONDS },
      g_task_get_cancellable (task), callback, task);
}

/* @model is nullable. */
static PbHttpResponse *
finish_lookup (PbProvider *self, GAsyncResult *result, const char *model, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (PbHttpResponse) response = pb_http_send_finish (result, &cause);

  if (response == NULL)
    g_propagate_error (error, pb_failure_explain_transport (self->link.endpoint, cause));
  else if (!SOUP_STATUS_IS_SUCCESSFUL (response->status))
    g_propagate_error (error, pb_failure_explain_response (self->link.endpoint, response, model));
  else
    return g_steal_pointer (&response);
  return NULL;
}

static void
page_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbProvider *self = g_task_get_source_object (task);
  Listing *listing = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (PbHttpResponse) response = finish_lookup (self, result, NULL, &error);
  PbJson page = response != NULL ? pb_json_try_parse (response->body->str, response->body->len)
                                 : PB_JSON_NONE;
  g_autofree char *next = NULL;

  if (!pb_model_list_read (self->link.endpoint, page, listing->models))
    {
      g_task_return_error (task, error != NULL ? error
                                               : pb_failure_explain_stranger (self->link.endpoint));
      return;
    }

  next = pb_model_list_dup_path (self->link.endpoint, page);
  if (next != NULL && ++listing->pages < MAX_PAGES)
    {
      look_up (g_steal_pointer (&task), next, NULL, page_cb);
      return;
    }

  for (guint i = 0; i < listing->models->len; i++)
    remember (self, listing->models->pdata[i], 0);
  g_task_return_pointer (task, g_ptr_array_ref (listing->models),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
return_description (GTask *task)
{
  PbModelInfo *info = g_task_get_task_data (task);

  remember (g_task_get_source_object (task), info, g_get_monotonic_time () + DESCRIPTION_LIFETIME);
  g_task_return_pointer (task, pb_model_info_copy (info), (GDestroyNotify) pb_model_info_free);
}

static void
details_cb (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  PbProvider *self = g_task_get_source_object (task);
  PbModelInfo *info = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (PbHttpResponse) response = finish_lookup (self, result, info->id, &error);

  if (response != NULL)
    pb_model_list_read_details (self->link.endpoint,
                                pb_json_try_parse (response->body->str, response->body->len), info);

  /* Where the list has answered, the details are a bonus that an older version may lack. */
  if (response == NULL && (self->link.endpoint->api == PB_API_OLLAMA ||
                           error->domain != PB_MODEL_ERROR || error->code == PB_MODEL_ERROR_KEY))
    g_task_return_error (task, g_steal_pointer (&error));
  else
    return_description (task);
}

static void
request_details (GTask *task)
{
  PbProvider *self = g_task_get_source_object (task);
  const PbModelInfo *info = g_task_get_task_data (task);
  g_autoptr (GBytes) body = NULL;
  const char *path = pb_model_list_get_details_path (self->link.endpoint, info->id, &body);

  if (path != NULL)
    look_up (g_object_ref (task), path, body, details_cb);
  else
    return_description (task);
}

static void
listed_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  PbProvider *self = PB_PROVIDER (object);
  g_autoptr (GTask) task = user_data;
  const PbModelInfo *wanted = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (GPtrArray) models = pb_provider_list_models_finish (self, result, &error);
  const Description *listed = g_hash_table_lookup (self->descriptions, wanted->id);

  if (models == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (listed != NULL)
    g_task_set_task_data (task, pb_model_info_copy (listed->info),
                          (GDestroyNotify) pb_model_info_free);
  request_details (task);
}

static void
described_cb (GObject *self, GAsyncResult *result, gpointer task)
{
  /* Whatever has failed here will fail the request too, if it matters. */
  g_autoptr (PbModelInfo) info = pb_provider_describe_finish (PB_PROVIDER (self), result, NULL);

  pb_reply_job_run (task, info);
}

static void
pb_provider_finalize (GObject *object)
{
  PbProvider *self = PB_PROVIDER (object);

  g_object_unref (self->link.session);
  pb_endpoint_free (self->link.endpoint);
  g_hash_table_unref (self->link.lessons);
  g_hash_table_unref (self->descriptions);

  G_OBJECT_CLASS (pb_provider_parent_class)->finalize (object);
}

static void
pb_provider_class_init (PbProviderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_provider_finalize;
}

static void
pb_provider_init (PbProvider *self)
{
  self->link.lessons =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) pb_lessons_free);
  self->descriptions = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, description_free);
}

PbProvider *
pb_provider_new (const PbServiceAccess *access, SoupSession *session, GError **error)
{
  PbEndpoint *endpoint = pb_endpoint_new (access, error);
  PbProvider *self;

  if (endpoint == NULL)
    return NULL;

  self = g_object_new (PB_TYPE_PROVIDER, NULL);
  self->link.session = g_object_ref (session);
  self->link.endpoint = endpoint;
  return self;
}

void
pb_provider_reply_async (PbProvider *self,
                         const PbModelRequest *request,
                         PbMessage *reply,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  const Description *known = g_hash_table_lookup (self->descriptions, request->model);
  const PbEndpoint *endpoint = self->link.endpoint;

  g_task_set_source_tag (task, pb_provider_reply_async);
  g_task_set_task_data (task, pb_reply_job_new (&self->link, request, reply),
                        (GDestroyNotify) pb_reply_job_free);

  /* These two drop what a model cannot take, where others refuse it. So they are asked first.
   * So is any service that a sound might go to. */
  if (endpoint->api == PB_API_OLLAMA ||
      pb_pieces_may_have_audio (request->history, request->n_summarized) ||
      (endpoint->dialect == PB_DIALECT_LLAMA_CPP && request->n_tools > 0))
    pb_provider_describe_async (self, request->model, cancellable, described_cb, task);
  else
    pb_reply_job_run (task, known != NULL ? known->info : NULL);
}

gboolean
pb_provider_reply_finish (PbProvider *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
pb_provider_list_models_async (PbProvider *self,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  g_autofree char *path = pb_model_list_dup_path (self->link.endpoint, PB_JSON_NONE);
  Listing listing = { g_ptr_array_new_with_free_func ((GDestroyNotify) pb_model_info_free) };

  g_task_set_source_tag (task, pb_provider_list_models_async);
  g_task_set_task_data (task, g_memdup2 (&listing, sizeof listing), listing_free);
  look_up (task, path, NULL, page_cb);
}

GPtrArray *
pb_provider_list_models_finish (PbProvider *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
pb_provider_describe_async (PbProvider *self,
                            const char *model,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  const Description *known = g_hash_table_lookup (self->descriptions, model);

  g_task_set_source_tag (task, pb_provider_describe_async);
  g_task_set_task_data (task, pb_model_info_new (model, NULL), (GDestroyNotify) pb_model_info_free);

  if (known != NULL && known->expiry > g_get_monotonic_time ())
    g_task_return_pointer (task, pb_model_info_copy (known->info),
                           (GDestroyNotify) pb_model_info_free);
  else if (self->link.endpoint->api == PB_API_OLLAMA)
    request_details (task);
  else
    pb_provider_list_models_async (self, cancellable, listed_cb, g_steal_pointer (&task));
}

PbModelInfo *
pb_provider_describe_finish (PbProvider *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gint64
pb_provider_get_context_size (PbProvider *self, const char *model)
{
  const Description *known = g_hash_table_lookup (self->descriptions, model);

  return known != NULL ? known->info->context_size : 0;
}

guint
pb_provider_get_tool_limit (PbProvider *self, const char *model)
{
  const PbLessons *lessons = g_hash_table_lookup (self->link.lessons, model);

  if (lessons != NULL && lessons->max_tools > 0)
    return lessons->max_tools;
  return pb_dialect_get_traits (self->link.endpoint->dialect, self->link.endpoint->api).max_tools;
}

void
pb_provider_note_no_tools (PbProvider *self, const char *model)
{
  if (!g_hash_table_contains (self->link.lessons, model))
    g_hash_table_insert (self->link.lessons, g_strdup (model), pb_lessons_new ());
  ((PbLessons *) g_hash_table_lookup (self->link.lessons, model))->has_no_tools = TRUE;
}

gboolean
pb_provider_has_no_tools (PbProvider *self, const char *model)
{
  const PbLessons *lessons = g_hash_table_lookup (self->link.lessons, model);

  return lessons != NULL && lessons->has_no_tools;
}
