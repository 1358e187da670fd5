/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "models/pb-model-request.h"

#include "chat/pb-artifact-index.h"

/* The first message that is sent: the one after the summary, or else the last question. */
static guint
find_first_sent (const PbModelRequest *self)
{
  for (guint i = g_list_model_get_n_items (self->history); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (self->history, i - 1);

      if (pb_message_get_header (message)->role == PB_ROLE_USER)
        return MIN (i - 1, self->n_summarized);
    }
  return 0;
}

static void
copy_history (const PbModelRequest *self, PbModelRequest *copy, PbMessage *reply)
{
  GListStore *history = g_list_store_new (PB_TYPE_MESSAGE);
  g_autoptr (GArray) with_artifacts = pb_artifact_index_list (self->history);
  guint first = find_first_sent (self);

  copy->history = G_LIST_MODEL (history);
  copy->n_summarized -= first;
  for (guint i = 0; i < with_artifacts->len && g_array_index (with_artifacts, guint, i) < first;
       i++)
    {
      g_autoptr (PbMessage) message =
          g_list_model_get_item (self->history, g_array_index (with_artifacts, guint, i));

      g_list_store_append (history, message);
      copy->n_summarized++;
    }

  for (guint i = first; i < g_list_model_get_n_items (self->history); i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (self->history, i);

      if (message == reply)
        break;
      g_list_store_append (history, message);
    }
}

PbModelRequest *
pb_model_request_copy (const PbModelRequest *self, PbMessage *reply)
{
  PbModelRequest *copy = g_memdup2 (self, sizeof *self);
  PbToolSpec *tools = g_new (PbToolSpec, self->n_tools);

  for (guint i = 0; i < self->n_tools; i++)
    tools[i] = (PbToolSpec){ g_strdup (self->tools[i].name),
                             { pb_json_dup_text (self->tools[i].definition),
                               self->tools[i].definition.length } };

  copy->model = g_strdup (self->model);
  copy_history (self, copy, reply);
  copy->tools = tools;
  copy->instructions = g_strdup (self->instructions);
  copy->stop = (const char *const *) g_strdupv ((GStrv) self->stop);
  copy->cache_key = g_strdup (self->cache_key);
  copy->summary = g_strdup (self->summary);
  return copy;
}

void
pb_model_request_free (PbModelRequest *self)
{
  for (guint i = 0; i < self->n_tools; i++)
    {
      g_free ((char *) self->tools[i].name);
      g_free ((char *) self->tools[i].definition.text);
    }
  g_free ((char *) self->model);
  g_object_unref (self->history);
  g_free ((PbToolSpec *) self->tools);
  g_free ((char *) self->instructions);
  g_strfreev ((GStrv) self->stop);
  g_free ((char *) self->cache_key);
  g_free ((char *) self->summary);
  g_free (self);
}
