/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-preview.h"

#include <glib/gi18n.h>

#include "base/pb-json-writer.h"

#define NO_SERVER ""

PbArtifact *
pb_preview_new (const char *mime_type, const char *text)
{
  g_autoptr (PbToolCall) call = pb_tool_call_new (&(PbCallRequest){ NULL, "", "{}" });
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  g_autoptr (GBytes) result = NULL;

  pb_json_writer_begin_object (writer, "structuredContent");
  pb_json_writer_begin_array (writer, "artifacts");
  pb_json_writer_begin_object (writer, NULL);
  pb_json_writer_add_string (writer, "type", mime_type);
  pb_json_writer_add_string (writer, "title", _ ("Preview"));
  pb_json_writer_add_string (writer, "content", text);
  result = pb_json_writer_finish_bytes (writer);

  pb_tool_call_set_target (call, NO_SERVER, "");
  pb_tool_call_finish (call, PB_CALL_COMPLETE, result, NULL, -1);
  return pb_tool_call_get_n_artifacts (call) > 0 ? pb_artifact_new (call, 0) : NULL;
}

gboolean
pb_preview_is_one (PbArtifact *artifact)
{
  return artifact != NULL && g_strcmp0 (pb_artifact_get_server_id (artifact), NO_SERVER) == 0;
}
