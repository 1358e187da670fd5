/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-intake.h"

#include "base/pb-json-outline.h"

struct _PbIntake
{
  GObject *owner;
  GQueue waiting; /* Entry: a thread is at work on the first */
  gboolean is_passing_on;
};

typedef struct
{
  GBytes *text;
  PbIntakeFunc func;
  gpointer user_data;
} Entry;

static void outline_first (PbIntake *self);

static gboolean
is_long (GBytes *text)
{
  return text != NULL && g_bytes_get_size (text) >= PB_JSON_LONG;
}

static void
pass_on_first (PbIntake *self)
{
  g_autofree Entry *entry = g_queue_pop_head (&self->waiting);
  g_autoptr (GBytes) text = entry->text;

  self->is_passing_on = TRUE;
  entry->func (text, entry->user_data);
  self->is_passing_on = FALSE;
}

static void
outline_in_thread (GTask *task, gpointer owner, gpointer text, GCancellable *cancellable)
{
  g_task_return_pointer (task, pb_json_outline (text), (GDestroyNotify) g_bytes_unref);
}

static void
outlined_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbIntake *self = user_data;
  g_autoptr (GObject) owner = self->owner;
  Entry *first = g_queue_peek_head (&self->waiting);

  g_bytes_unref (first->text);
  first->text = g_task_propagate_pointer (G_TASK (result), NULL);
  do
    pass_on_first (self);
  while ((first = g_queue_peek_head (&self->waiting)) != NULL && !is_long (first->text));

  if (first != NULL)
    outline_first (self);
}

static void
outline_first (PbIntake *self)
{
  const Entry *first = g_queue_peek_head (&self->waiting);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, outlined_cb, self);

  /* As the task's source, the owner could be finalized on the thread. */
  g_object_ref (self->owner);
  g_task_set_source_tag (task, outline_first);
  g_task_set_task_data (task, first->text, NULL);
  g_task_run_in_thread (task, outline_in_thread);
}

PbIntake *
pb_intake_new (gpointer owner)
{
  PbIntake *self = g_new0 (PbIntake, 1);

  self->owner = owner;
  return self;
}

void
pb_intake_free (PbIntake *self)
{
  g_free (self);
}

void
pb_intake_add (PbIntake *self, GBytes *text, PbIntakeFunc func, gpointer user_data)
{
  Entry *entry;

  if (self->is_passing_on || (g_queue_is_empty (&self->waiting) && !is_long (text)))
    {
      func (text, user_data);
      return;
    }

  entry = g_new (Entry, 1);
  *entry = (Entry){ text != NULL ? g_bytes_ref (text) : NULL, func, user_data };
  g_queue_push_tail (&self->waiting, entry);
  if (self->waiting.length == 1)
    outline_first (self);
}
