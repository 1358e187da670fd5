/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-result-digest.h"

#include "base/pb-json-outline.h"
#include "base/pb-limits.h"
#include "chat/pb-artifact-finder.h"

typedef struct
{
  PbBlock block;
  GString *words;
} KeptBlock;

static void
kept_block_clear (gpointer data)
{
  g_string_free (((KeptBlock *) data)->words, TRUE);
}

static void
keep_block_cb (const PbBlock *block, const GString *words, gpointer start)
{
  g_array_append_vals (start, &(KeptBlock){ *block, g_string_new_len (words->str, words->len) }, 1);
}

static gboolean
is_too_large_a_page (gconstpointer artifact, gconstpointer unused)
{
  const PbArtifactSource *source = artifact;
  g_autoptr (GBytes) html =
      source->kind == PB_ARTIFACT_HTML && g_bytes_get_size (source->value) > PB_LIMIT_CUSTOM_HTML
          ? pb_artifact_source_decode (source)
          : NULL;

  return html != NULL && g_bytes_get_size (html) > PB_LIMIT_CUSTOM_HTML;
}

static void
digest_call (GTask *task, gpointer source, gpointer answer, GCancellable *cancellable)
{
  g_task_return_pointer (task, pb_result_digest_new (answer),
                         (GDestroyNotify) pb_result_digest_free);
}

static void
digest_read (GTask *task, gpointer source, gpointer answer, GCancellable *cancellable)
{
  g_autoptr (GBytes) result = pb_block_wrap_resources (pb_json_view_bytes (answer));

  digest_call (task, source, result, cancellable);
}

PbResultDigest *
pb_result_digest_new (GBytes *result)
{
  PbResultDigest *self = g_new0 (PbResultDigest, 1);

  self->result = result != NULL ? pb_json_outline (result) : NULL;
  self->artifacts = g_ptr_array_new_with_free_func ((GDestroyNotify) pb_artifact_source_free);
  pb_artifact_find_all (self->result, self->artifacts);
  self->has_too_large_page =
      g_ptr_array_find_with_equal_func (self->artifacts, NULL, is_too_large_a_page, NULL);

  /* A shorter one is as quickly read again. */
  if (result != NULL && g_bytes_get_size (result) > 2 * PB_DIGEST_BYTES)
    {
      self->start = g_array_new (FALSE, FALSE, sizeof (KeptBlock));
      g_array_set_clear_func (self->start, kept_block_clear);
      pb_tool_result_foreach_start (pb_json_view_bytes (result), PB_DIGEST_BYTES, keep_block_cb,
                                    self->start);
    }
  return self;
}

void
pb_result_digest_free (PbResultDigest *self)
{
  g_clear_pointer (&self->start, g_array_unref);
  g_clear_pointer (&self->artifacts, g_ptr_array_unref);
  g_clear_pointer (&self->result, g_bytes_unref);
  g_free (self);
}

void
pb_result_digest_new_async (GBytes *answer,
                            gboolean is_read,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  GTaskThreadFunc digest = is_read ? digest_read : digest_call;

  g_task_set_source_tag (task, pb_result_digest_new_async);
  g_task_set_task_data (task, g_bytes_ref (answer), (GDestroyNotify) g_bytes_unref);
  if (g_bytes_get_size (answer) >= PB_JSON_LONG)
    g_task_run_in_thread (task, digest);
  else
    digest (task, NULL, answer, NULL);
}

PbResultDigest *
pb_result_digest_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
pb_result_digest_foreach (const PbResultDigest *self, PbBlockFunc func, gpointer user_data)
{
  if (self->start == NULL)
    {
      pb_tool_result_foreach_start (pb_json_view_bytes (self->result), PB_DIGEST_BYTES, func,
                                    user_data);
      return;
    }

  for (guint i = 0; i < self->start->len; i++)
    {
      const KeptBlock *kept = &g_array_index (self->start, KeptBlock, i);

      func (&kept->block, kept->words, user_data);
    }
}
