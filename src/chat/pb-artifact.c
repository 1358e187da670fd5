/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-artifact.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "chat/pb-artifact-index.h"
#include "chat/pb-message.h"

/* Leaves room for an extension in 255 bytes. */
#define MAX_FILE_NAME_CHARS 60

struct _PbArtifact
{
  GObject parent_instance;

  PbToolCall *call;
  guint index;
  const PbArtifactSource *source;
};

G_DEFINE_FINAL_TYPE (PbArtifact, pb_artifact, G_TYPE_OBJECT)

static gboolean
is_app_pin (PbArtifact *self, PbArtifactMark mark)
{
  return mark == PB_MARK_PINNED && self->source->kind == PB_ARTIFACT_APP;
}

static void
collect_from_call (GPtrArray *artifacts, PbToolCall *call, gboolean *has_bibliography)
{
  for (guint i = 0; i < pb_tool_call_get_n_artifacts (call); i++)
    {
      if (has_bibliography != NULL &&
          pb_tool_call_get_artifact_source (call, i)->kind == PB_ARTIFACT_BIBLIOGRAPHY)
        {
          if (*has_bibliography)
            continue;
          *has_bibliography = TRUE;
        }
      g_ptr_array_add (artifacts, pb_artifact_new (call, i));
    }
}

/* With no @has_bibliography, all bibliographies are taken. */
static GPtrArray *
collect (GListModel *messages, gboolean *has_bibliography)
{
  GPtrArray *artifacts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) positions = pb_artifact_index_list (messages);

  for (guint i = 0; i < positions->len; i++)
    {
      g_autoptr (PbMessage) message =
          g_list_model_get_item (messages, g_array_index (positions, guint, i));

      for (guint j = 0; j < pb_message_get_n_parts (message); j++)
        {
          gpointer part = pb_message_get_part (message, j);

          if (PB_IS_TOOL_CALL (part))
            collect_from_call (artifacts, part, has_bibliography);
        }
    }
  return artifacts;
}

static void
pb_artifact_finalize (GObject *object)
{
  g_object_unref (PB_ARTIFACT (object)->call);

  G_OBJECT_CLASS (pb_artifact_parent_class)->finalize (object);
}

static void
pb_artifact_class_init (PbArtifactClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_artifact_finalize;
}

static void
pb_artifact_init (PbArtifact *self)
{
}

PbArtifact *
pb_artifact_new (PbToolCall *call, guint index)
{
  PbArtifact *self;

  g_return_val_if_fail (index < pb_tool_call_get_n_artifacts (call), NULL);

  self = g_object_new (PB_TYPE_ARTIFACT, NULL);
  self->call = g_object_ref (call);
  self->index = index;
  self->source = pb_tool_call_get_artifact_source (call, index);
  return self;
}

PbArtifact *
pb_artifact_look_up (GListModel *messages, const char *message_id, guint position, guint index)
{
  for (guint i = g_list_model_get_n_items (messages); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i - 1);
      gpointer part = position < pb_message_get_n_parts (message)
                          ? pb_message_get_part (message, position)
                          : NULL;

      if (PB_IS_TOOL_CALL (part) && index < pb_tool_call_get_n_artifacts (part) &&
          g_str_equal (pb_message_get_header (message)->id, message_id))
        return pb_artifact_new (part, index);
    }
  return NULL;
}

PbArtifact *
pb_artifact_choose_to_show (PbToolCall *call)
{
  g_autoptr (PbArtifact) chosen = NULL;

  for (guint i = 0; i < pb_tool_call_get_n_artifacts (call); i++)
    {
      g_autoptr (PbArtifact) artifact = pb_artifact_new (call, i);
      PbArtifactKind kind = artifact->source->kind;

      if (pb_artifact_is_page (artifact))
        return g_steal_pointer (&artifact);
      if (chosen == NULL && kind != PB_ARTIFACT_JSON && kind != PB_ARTIFACT_TEXT &&
          kind != PB_ARTIFACT_FILE)
        chosen = g_steal_pointer (&artifact);
    }
  return g_steal_pointer (&chosen);
}

gboolean
pb_artifact_equal (PbArtifact *self, PbArtifact *other)
{
  return self == other || (self != NULL && other != NULL && self->source == other->source);
}

PbToolCall *
pb_artifact_get_call (PbArtifact *self)
{
  return self->call;
}

const char *
pb_artifact_get_server_id (PbArtifact *self)
{
  const char *id = pb_tool_call_get_server_id (self->call);

  return id != NULL ? id : "";
}

PbArtifactKind
pb_artifact_get_kind (PbArtifact *self)
{
  return self->source->kind;
}

gboolean
pb_artifact_is_page (PbArtifact *self)
{
  return self->source->kind <= PB_ARTIFACT_TEMPLATE;
}

const char *
pb_artifact_get_title (PbArtifact *self)
{
  const char *tool = pb_tool_call_get_tool (self->call);

  if (self->source->kind == PB_ARTIFACT_BIBLIOGRAPHY)
    return _ ("Bibliography");
  if (self->source->title != NULL)
    return self->source->title;
  if (self->source->kind == PB_ARTIFACT_GRAPH)
    return _ ("Knowledge Graph");
  if (self->source->kind == PB_ARTIFACT_IMAGE)
    return _ ("Image");
  return *tool != '\0' ? tool : _ ("Canvas");
}

const char *
pb_artifact_get_mime_type (PbArtifact *self)
{
  return self->source->type;
}

static char *
dup_file_name (const char *whole_title, const char *extension)
{
  g_autofree char *title = pb_text_summarize (whole_title, MAX_FILE_NAME_CHARS);
  const char *name = g_strdelimit (title + strspn (title, "./\\~ "), "/\\", '-');
  const char *dot = strrchr (name, '.');
  gboolean has_extension =
      dot != NULL && g_ascii_isalpha (dot[1]) && strlen (dot) <= strlen (".jpeg");

  return g_strconcat (*name != '\0' ? name : "artifact", has_extension ? "" : extension, NULL);
}

char *
pb_artifact_dup_file_name (PbArtifact *self)
{
  return dup_file_name (pb_artifact_get_title (self), self->source->extension);
}

char *
pb_artifact_make_file_name (const char *title, const char *mime_type)
{
  PbArtifactSource *source =
      pb_artifact_source_new (mime_type, NULL, g_bytes_new_static ("\"\"", 2), TRUE);
  char *name = dup_file_name (title, source->extension);

  pb_artifact_source_free (source);
  return name;
}

GBytes *
pb_artifact_dup_content (PbArtifact *self)
{
  return pb_artifact_source_decode (self->source);
}

char *
pb_artifact_dup_text (PbArtifact *self)
{
  g_autoptr (GBytes) content = pb_artifact_dup_content (self);
  gsize size;
  const char *text = g_bytes_get_data (content, &size);

  return size > 0 ? g_utf8_make_valid (text, size) : g_strdup ("");
}

gboolean
pb_artifact_has_mark (PbArtifact *self, PbArtifactMark mark)
{
  return pb_tool_call_has_mark (self->call, self->index, mark) ||
         (is_app_pin (self, mark) && pb_tool_call_get_model_context (self->call) != NULL);
}

void
pb_artifact_set_mark (PbArtifact *self, PbArtifactMark mark, gboolean is_set)
{
  if (!is_set && is_app_pin (self, mark))
    pb_tool_call_set_model_context (self->call, NULL);
  pb_tool_call_set_mark (self->call, self->index, mark, is_set);
}

GPtrArray *
pb_artifact_collect (GListModel *messages)
{
  gboolean has_bibliography = FALSE;

  return collect (messages, &has_bibliography);
}

GPtrArray *
pb_artifact_collect_all (GListModel *messages)
{
  return collect (messages, NULL);
}
