/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-tool-cost.h"

#include <glib/gi18n.h>

#include "base/pb-json-writer.h"
#include "models/pb-schema.h"
#include "turn/pb-context-plan.h"

#define FRAME "{\"type\":\"function\",\"function\":}__"

/* Measuring more than this of definitions would hold up a frame. */
#define MAX_BYTES_AT_ONCE ((gsize) 128 * 1024)

#define BYTES_KEY "definition-bytes"
#define IS_MEASURING_KEY "is-measuring-tools"

/* A model gets neither icons nor an output schema, and gets references written out. */
static gsize
measure (PbOffer *tool)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  PbJson definition = pb_offer_get_definition (tool);
  g_autofree char *description = pb_json_dup_member (definition, "description");
  g_autoptr (JsonNode) schema = pb_schema_adapt (pb_json_get_member (definition, "inputSchema"));

  pb_json_writer_add_string (writer, "name", pb_offer_get_key (tool));
  pb_json_writer_add_string (writer, "description", description != NULL ? description : "");
  pb_json_writer_add_tree (writer, "parameters", schema);
  pb_json_writer_end (writer);
  return strlen (FRAME) + pb_json_writer_get_length (writer);
}

/* 0 until it is measured. */
static gsize
recall_bytes (PbOffer *tool)
{
  return GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (tool), BYTES_KEY));
}

static gsize
get_bytes (PbOffer *tool)
{
  gsize bytes = recall_bytes (tool);

  if (bytes == 0)
    {
      bytes = measure (tool);
      g_object_set_data (G_OBJECT (tool), BYTES_KEY, GSIZE_TO_POINTER (bytes));
    }
  return bytes;
}

static GPtrArray *
list_unmeasured (PbServer *server, gsize *size)
{
  GListModel *tools = pb_server_get_offers (server, PB_OFFER_TOOL);
  GPtrArray *unmeasured = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (tools); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);

      if (recall_bytes (tool) > 0 || !pb_offer_is_visible_to (tool, PB_AUDIENCE_MODEL))
        continue;
      *size += pb_offer_get_definition (tool).length;
      g_ptr_array_add (unmeasured, g_steal_pointer (&tool));
    }
  return unmeasured;
}

static void
measure_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *tools = data;

  for (guint i = 0; i < tools->len; i++)
    get_bytes (tools->pdata[i]);
  g_task_return_boolean (task, TRUE);
}

static void
measured_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbServer) server = user_data;

  g_object_set_data (G_OBJECT (server), IS_MEASURING_KEY, NULL);
  g_signal_emit_by_name (server, "changed");
}

gint64
pb_tool_cost_estimate (const char *server_id, PbOffer *tool)
{
  return pb_context_count_tokens (get_bytes (tool) + strlen (server_id));
}

gint64
pb_tool_cost_estimate_server (PbServer *server, PbSwitches *switches)
{
  GListModel *tools = pb_server_get_offers (server, PB_OFFER_TOOL);
  gint64 tokens = 0;

  if (switches != NULL && pb_switches_judge (switches, server, NULL) != PB_STANDING_USABLE)
    return 0;

  for (guint i = 0; i < g_list_model_get_n_items (tools); i++)
    {
      g_autoptr (PbOffer) tool = g_list_model_get_item (tools, i);

      if (pb_offer_is_visible_to (tool, PB_AUDIENCE_MODEL) &&
          (switches == NULL ||
           pb_switches_judge_tool (switches, server, tool) == PB_STANDING_USABLE))
        tokens += pb_tool_cost_estimate (pb_server_get_id (server), tool);
    }
  return tokens;
}

gint64
pb_tool_cost_peek_server (PbServer *server, PbSwitches *switches)
{
  g_autoptr (GPtrArray) unmeasured = NULL;
  g_autoptr (GTask) task = NULL;
  gsize size = 0;

  if (g_object_get_data (G_OBJECT (server), IS_MEASURING_KEY) != NULL)
    return 0;

  unmeasured = list_unmeasured (server, &size);
  if (size <= MAX_BYTES_AT_ONCE)
    return pb_tool_cost_estimate_server (server, switches);

  g_object_set_data (G_OBJECT (server), IS_MEASURING_KEY, server);
  task = g_task_new (NULL, NULL, measured_cb, g_object_ref (server));
  g_task_set_source_tag (task, pb_tool_cost_peek_server);
  g_task_set_task_data (task, g_steal_pointer (&unmeasured), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, measure_in_thread);
  return 0;
}

char *
pb_tool_cost_format (gint64 tokens)
{
  gint64 step = 1;
  guint rounded;

  /* More than two digits would claim a precision that it lacks. */
  while (tokens / step >= 100)
    step *= 10;
  rounded = (tokens + step / 2) / step * step;
  /* Translators: An estimate of what a tool's definition takes of a model's context. */
  return g_strdup_printf (ngettext ("about %'u token", "about %'u tokens", rounded), rounded);
}
