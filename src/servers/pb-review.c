/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "servers/pb-review.h"

#include "servers/pb-definition-file.h"

struct _PbReview
{
  GObject parent_instance;

  char *path;
  gboolean is_bundled;
  GPtrArray *tools;
  GPtrArray *accepted; /* not yet handed to a comparison */
  GPtrArray *no_changes;
  PbComparison *last;
  gboolean is_busy;
  gboolean is_outdated;
  GFileMonitor *monitor;
};

G_DEFINE_FINAL_TYPE (PbReview, pb_review, G_TYPE_OBJECT)

static guint changed_signal;

static void compare (PbReview *self);

static GPtrArray *
create_change_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) pb_tool_change_unref);
}

/* Changes can also be accepted by another of Plugboard's programs. */
static void
follow_file (PbReview *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  if (pb_review_get_changes (self)->len == 0)
    g_clear_object (&self->monitor);
  else if (self->monitor == NULL &&
           (self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL)) != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (compare), self,
                             G_CONNECT_SWAPPED);
}

static void
compare_in_thread (GTask *task, gpointer source, gpointer comparison, GCancellable *cancellable)
{
  pb_definition_file_compare (comparison);
  g_task_return_boolean (task, TRUE);
}

static void
compared_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbReview) self = user_data;

  g_clear_pointer (&self->last, pb_comparison_free);
  self->last = g_task_get_task_data (G_TASK (result));
  self->is_busy = FALSE;
  follow_file (self);
  if (self->is_outdated)
    compare (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
compare (PbReview *self)
{
  g_autoptr (GTask) task = NULL;
  PbComparison *comparison;

  self->is_outdated = self->is_busy;
  if (self->is_busy || (self->tools == NULL && self->accepted->len == 0))
    return;

  comparison = g_new0 (PbComparison, 1);
  comparison->path = g_strdup (self->path);
  comparison->tools = self->tools != NULL ? g_ptr_array_ref (self->tools) : g_ptr_array_new ();
  comparison->accepted = self->accepted;
  comparison->unsaved = self->last != NULL ? g_strdup (self->last->unsaved) : NULL;
  self->accepted = create_change_list ();
  self->is_busy = TRUE;

  task = g_task_new (NULL, NULL, compared_cb, g_object_ref (self));
  g_task_set_source_tag (task, compare);
  g_task_set_task_data (task, comparison, NULL);
  g_task_run_in_thread (task, compare_in_thread);
}

/* A finding also holds for the same definition in a later listing. */
static const PbFinding *
find (PbReview *self, PbOffer *tool)
{
  const PbFinding *finding =
      self->last != NULL ? g_hash_table_lookup (self->last->findings, pb_offer_get_key (tool))
                         : NULL;
  PbJson now, then;

  if (finding == NULL || finding->tool == tool)
    return finding;

  now = pb_offer_get_definition (tool);
  then = pb_offer_get_definition (finding->tool);
  return now.length == then.length && memcmp (now.text, then.text, now.length) == 0 ? finding
                                                                                    : NULL;
}

static void
pb_review_finalize (GObject *object)
{
  PbReview *self = PB_REVIEW (object);

  g_free (self->path);
  g_clear_pointer (&self->tools, g_ptr_array_unref);
  g_ptr_array_unref (self->accepted);
  g_ptr_array_unref (self->no_changes);
  g_clear_pointer (&self->last, pb_comparison_free);
  g_clear_object (&self->monitor);

  G_OBJECT_CLASS (pb_review_parent_class)->finalize (object);
}

static void
pb_review_class_init (PbReviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_review_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_REVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
pb_review_init (PbReview *self)
{
  self->accepted = create_change_list ();
  self->no_changes = create_change_list ();
}

PbReview *
pb_review_new (void)
{
  return g_object_new (PB_TYPE_REVIEW, NULL);
}

void
pb_review_set_tools (PbReview *self, const PbServerConfig *config, GPtrArray *tools)
{
  if (self->path == NULL)
    self->path = pb_definition_file_dup_path (config->id);

  /* The bundled server changes only with Plugboard itself. */
  self->is_bundled = config->is_bundled;
  g_clear_pointer (&self->tools, g_ptr_array_unref);
  self->tools = tools != NULL && !self->is_bundled ? g_ptr_array_ref (tools) : NULL;
  compare (self);
}

gboolean
pb_review_is_busy (PbReview *self)
{
  return self->is_busy;
}

PbVerdict
pb_review_get_verdict (PbReview *self, PbOffer *tool)
{
  const PbFinding *finding = find (self, tool);

  if (self->is_bundled)
    return PB_VERDICT_KNOWN;
  return finding == NULL        ? PB_VERDICT_PENDING
         : finding->has_changed ? PB_VERDICT_CHANGED
                                : PB_VERDICT_KNOWN;
}

gint64
pb_review_get_added (PbReview *self, PbOffer *tool)
{
  const PbFinding *finding = find (self, tool);

  return self->is_bundled ? 0 : finding != NULL ? finding->added : G_MAXINT64;
}

GPtrArray *
pb_review_get_changes (PbReview *self)
{
  return self->tools != NULL && self->last != NULL ? self->last->changes : self->no_changes;
}

void
pb_review_accept (PbReview *self, PbToolChange *change)
{
  g_ptr_array_add (self->accepted, pb_tool_change_ref (change));
  compare (self);
}

const GError *
pb_review_get_error (PbReview *self)
{
  return self->last != NULL ? self->last->error : NULL;
}
