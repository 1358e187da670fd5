/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-blocks-view.h"

#include <glib/gi18n.h>

#include "base/pb-json-outline.h"
#include "base/pb-text.h"
#include "chat/pb-artifact.h"
#include "chat/pb-result-sections.h"
#include "ui/text/pb-code-view.h"
#include "ui/widgets/pb-artifact-save.h"
#include "ui/widgets/pb-image-decoder.h"

#define MAX_LABEL_CHARS 200
#define MAX_PICTURE_WIDTH 480
#define MAX_PICTURE_HEIGHT 300

typedef struct
{
  char *title;
  GBytes *result;
  char *server_id;
} Source;

typedef struct
{
  char *name;
  GBytes *content;
} File;

static void
source_free (gpointer data)
{
  Source *source = data;

  g_free (source->title);
  g_bytes_unref (source->result);
  g_free (source->server_id);
  g_free (source);
}

static void
file_free (gpointer data, GClosure *closure)
{
  File *file = data;

  g_free (file->name);
  g_bytes_unref (file->content);
  g_free (file);
}

static void
save_cb (GtkWidget *button, const File *file)
{
  pb_content_save (button, _ ("Save File"), file->name, file->content);
}

static GtkWidget *
create_label (const char *text, const char *css_class)
{
  g_autofree char *line = pb_text_summarize (text, MAX_LABEL_CHARS);

  return g_object_new (GTK_TYPE_LABEL, "label", line, "xalign", 0.0f, "ellipsize",
                       PANGO_ELLIPSIZE_MIDDLE, "css-classes", (const char *[]){ css_class, NULL },
                       NULL);
}

/* @format is the accessible name, in which %s stands for @title. */
static GtkWidget *
create_button (const char *icon_name, const char *tooltip, const char *format, const char *title)
{
  g_autoptr (GString) name = g_string_new (format);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon_name, "has-frame", FALSE,
                                    "valign", GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);

  g_string_replace (name, "%s", title, 1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name->str,
                                  -1);
  return button;
}

static GtkBox *
create_row (const char *icon_name, const char *title, const char *subtitle, GtkWidget *button)
{
  GtkBox *frame = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkBox *labels = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                 TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *detail = create_label (subtitle, "caption");

  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (labels, create_label (title, NULL));
  gtk_box_append (labels, detail);
  gtk_box_append (row, g_object_new (GTK_TYPE_IMAGE, "icon-name", icon_name, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (row, GTK_WIDGET (labels));
  gtk_box_append (row, button);
  gtk_box_append (frame, GTK_WIDGET (row));
  gtk_widget_add_css_class (GTK_WIDGET (frame), "block");
  return frame;
}

static GtkWidget *
create_link (const PbBlock *block, const char *server_id)
{
  g_autofree char *title = pb_block_dup_title (block);
  g_autofree char *uri = pb_json_dup_string (block->uri);
  g_autofree char *description = pb_json_dup_string (block->description);
  GtkWidget *button = create_button ("go-next-symbolic", _ ("Open"), _ ("Open %s"), title);
  GtkBox *frame = create_row ("insert-link-symbolic", title, uri, button);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(sss)",
                                    server_id != NULL ? server_id : "", uri, title);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "offers.open-link");
  if (!pb_text_is_blank (description))
    {
      GtkWidget *label = create_label (description, "caption");

      g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "margin-start", 12, "margin-end", 12, "margin-bottom", 6,
                    NULL);
      gtk_box_append (frame, label);
    }
  return GTK_WIDGET (frame);
}

static void
decode_in_thread (GTask *task, gpointer source, gpointer bytes, GCancellable *cancellable)
{
  g_task_return_pointer (task, pb_image_decode (bytes, NULL), g_object_unref);
}

/* An image that cannot be decoded can still be saved. */
static void
decoded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkBox) frame = user_data;
  g_autoptr (GdkTexture) texture = g_task_propagate_pointer (G_TASK (result), NULL);
  GtkWidget *picture;
  double scale;

  if (texture == NULL || gtk_widget_get_parent (GTK_WIDGET (frame)) == NULL)
    return;

  scale = MIN (1, MIN ((double) MAX_PICTURE_WIDTH / gdk_texture_get_width (texture),
                       (double) MAX_PICTURE_HEIGHT / gdk_texture_get_height (texture)));
  picture = g_object_new (GTK_TYPE_PICTURE, "paintable", texture, "alternative-text", _ ("Image"),
                          "height-request", (int) (gdk_texture_get_height (texture) * scale), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (picture), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Image"), -1);
  gtk_box_append (frame, g_object_new (ADW_TYPE_CLAMP, "child", picture, "maximum-size",
                                       (int) (gdk_texture_get_width (texture) * scale),
                                       "tightening-threshold", MAX_PICTURE_WIDTH, NULL));
}

static GtkWidget *
create_file (const PbBlock *block, GBytes *content)
{
  g_autofree char *type = pb_json_dup_string (block->mime_type);
  g_autofree char *own_title = pb_block_dup_title (block);
  g_autofree char *base_name = own_title != NULL ? g_path_get_basename (own_title) : NULL;
  gboolean is_image =
      block->kind == PB_BLOCK_IMAGE || (type != NULL && g_str_has_prefix (type, "image/"));
  gboolean is_audio =
      block->kind == PB_BLOCK_AUDIO || (type != NULL && g_str_has_prefix (type, "audio/"));
  const char *title = base_name != NULL ? base_name
                      : is_image        ? _ ("Image")
                      : is_audio        ? _ ("Audio")
                                        : _ ("File");
  g_autofree char *size = g_format_size (g_bytes_get_size (content));
  g_autofree char *subtitle = g_strjoin (" · ", size, type, NULL);
  GtkWidget *button = create_button ("document-save-symbolic", _ ("Save…"), _ ("Save %s"), title);
  GtkBox *frame = create_row (is_image   ? "image-x-generic-symbolic"
                              : is_audio ? "audio-x-generic-symbolic"
                                         : "mail-attachment-symbolic",
                              title, subtitle, button);
  File *file = g_new (File, 1);

  *file = (File){ pb_artifact_make_file_name (title, type), g_bytes_ref (content) };
  g_signal_connect_data (button, "clicked", G_CALLBACK (save_cb), file, file_free,
                         G_CONNECT_DEFAULT);
  if (is_image)
    {
      g_autoptr (GTask) task = g_task_new (NULL, NULL, decoded_cb, g_object_ref (frame));

      g_task_set_task_data (task, g_bytes_ref (content), (GDestroyNotify) g_bytes_unref);
      g_task_run_in_thread (task, decode_in_thread);
    }
  return GTK_WIDGET (frame);
}

static GtkWidget *
create_text (const char *title, const char *text)
{
  GtkWidget *view = pb_code_view_new (TRUE);
  g_autofree char *line = pb_text_summarize (title, MAX_LABEL_CHARS);

  pb_code_view_set (PB_CODE_VIEW (view), line, text);
  return view;
}

static void
show_sections (GtkBox *box, const Source *source, GPtrArray *sections)
{
  for (guint i = 0; i < sections->len; i++)
    {
      const PbResultSection *section = sections->pdata[i];

      if (section->text != NULL)
        gtk_box_append (box, create_text (section->title != NULL ? section->title : source->title,
                                          section->text));
      else if (section->file != NULL)
        gtk_box_append (box, create_file (&section->block, section->file));
      else
        gtk_box_append (box, create_link (&section->block, source->server_id));
    }
}

static void
read_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, pb_result_sections_read (((Source *) data)->result),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
read_cb (GObject *unused, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkBox) box = user_data;
  g_autoptr (GPtrArray) sections = g_task_propagate_pointer (G_TASK (result), NULL);

  if (gtk_widget_get_parent (GTK_WIDGET (box)) != NULL)
    show_sections (box, g_task_get_task_data (G_TASK (result)), sections);
}

GtkWidget *
pb_blocks_view_new (const char *title, GBytes *result, const char *server_id)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  Source *source = g_new (Source, 1);
  g_autoptr (GPtrArray) sections = NULL;
  g_autoptr (GTask) task = NULL;

  *source = (Source){ g_strdup (title), g_bytes_ref (result), g_strdup (server_id) };
  if (g_bytes_get_size (result) < PB_JSON_LONG)
    {
      sections = pb_result_sections_read (result);
      show_sections (box, source, sections);
      source_free (source);
      return GTK_WIDGET (box);
    }

  task = g_task_new (NULL, NULL, read_cb, g_object_ref (box));
  g_task_set_source_tag (task, pb_blocks_view_new);
  g_task_set_task_data (task, source, source_free);
  g_task_run_in_thread (task, read_in_thread);
  return GTK_WIDGET (box);
}

GtkWidget *
pb_blocks_view_new_text (const char *title, const char *text)
{
  g_autofree char *indented = pb_result_sections_indent (text);

  return create_text (title, indented != NULL ? indented : text);
}
