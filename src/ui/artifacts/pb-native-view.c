/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-native-view.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/artifacts/pb-bibliography-view.h"
#include "ui/artifacts/pb-csv-view.h"
#include "ui/artifacts/pb-image-view.h"
#include "ui/text/pb-markdown-view.h"
#include "ui/text/pb-markdown.h"
#include "ui/widgets/pb-artifact-button.h"
#include "ui/widgets/pb-image-decoder.h"
#include "ui/widgets/pb-plain-text.h"

/* Markdown makes a widget of each block and cell, all at once. A larger document is shown as text.
 */
#define MAX_MARKDOWN_BYTES ((gsize) 128 * 1024)
#define MAX_MARKDOWN_WIDGETS 2000

typedef struct
{
  PbArtifact *artifact; /* NULL for a source, which comes as @text */
  PbArtifactKind kind;
  char *text;
  gboolean is_cut;
  PbCsv *csv;
  GdkTexture *texture;
  gsize size;
  GError *error;
} Load;

struct _PbNativeView
{
  GtkBox parent_instance;

  GCancellable *cancellable;
  PbImageView *image;
  int zoom;
};

G_DEFINE_FINAL_TYPE (PbNativeView, pb_native_view, GTK_TYPE_BOX)

static void
load_free (Load *load)
{
  g_clear_object (&load->artifact);
  g_free (load->text);
  g_clear_pointer (&load->csv, pb_csv_free);
  g_clear_object (&load->texture);
  g_clear_error (&load->error);
  g_free (load);
}

static void
load_binary (Load *load)
{
  g_autoptr (GBytes) content = pb_artifact_dup_content (load->artifact);

  load->size = g_bytes_get_size (content);
  if (load->kind == PB_ARTIFACT_IMAGE)
    load->texture = pb_image_decode (content, &load->error);
}

static gboolean
is_too_large_a_document (const char *text)
{
  g_autoptr (GPtrArray) blocks = NULL;
  guint n_widgets = 0;

  if (strlen (text) > MAX_MARKDOWN_BYTES)
    return TRUE;

  blocks = pb_markdown_parse (text);
  for (guint i = 0; i < blocks->len; i++)
    {
      const PbTextBlock *block = blocks->pdata[i];

      n_widgets += block->kind == PB_TEXT_BLOCK_TABLE ? block->cells->len : 1;
    }
  return n_widgets > MAX_MARKDOWN_WIDGETS;
}

static void
load_text (Load *load)
{
  g_autofree char *text = load->artifact != NULL ? pb_artifact_dup_text (load->artifact)
                                                 : g_steal_pointer (&load->text);

  if (load->kind == PB_ARTIFACT_MARKDOWN && is_too_large_a_document (text))
    load->kind = PB_ARTIFACT_TEXT;

  if (load->kind == PB_ARTIFACT_CSV)
    load->csv = pb_csv_parse (text);
  else if (load->kind == PB_ARTIFACT_MARKDOWN)
    load->text = g_steal_pointer (&text);
  else
    load->text = pb_plain_text_prepare (text, load->kind == PB_ARTIFACT_JSON, &load->is_cut);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Load *load = data;

  if (!g_cancellable_is_cancelled (cancellable))
    (load->kind == PB_ARTIFACT_IMAGE || load->kind == PB_ARTIFACT_FILE ? load_binary
                                                                       : load_text) (load);
  g_task_return_boolean (task, TRUE);
}

static void
add_content (PbNativeView *self, GtkWidget *content)
{
  gtk_widget_set_vexpand (content, TRUE);
  gtk_box_append (GTK_BOX (self), content);
}

static void
add_note (PbNativeView *self, const char *text)
{
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE,
                                                "justify", GTK_JUSTIFY_CENTER, "css-classes",
                                                (const char *[]){ "caption", "note", NULL }, NULL));
}

static void
show_file (PbNativeView *self, const Load *load)
{
  g_autofree char *size = g_format_size (load->size);
  g_autofree char *description =
      load->error != NULL
          ? g_markup_escape_text (load->error->message, -1)
          : g_markup_printf_escaped ("%s · %s", pb_artifact_get_mime_type (load->artifact), size);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("_Save File…"), "use-underline", TRUE, "halign",
                    GTK_ALIGN_CENTER, "action-name", "canvas.save", NULL);

  gtk_widget_add_css_class (button, "pill");
  gtk_widget_add_css_class (button, "suggested-action");
  add_content (self, g_object_new (ADW_TYPE_STATUS_PAGE, "icon-name",
                                   pb_artifact_get_icon_name (load->artifact), "title",
                                   load->error != NULL ? _ ("Image Not Shown")
                                                       : pb_artifact_get_title (load->artifact),
                                   "description", description, "child", button, NULL));
}

static void
show_image (PbNativeView *self, const Load *load)
{
  self->image = PB_IMAGE_VIEW (pb_image_view_new (load->texture));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->image), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  pb_artifact_get_title (load->artifact), -1);
  add_content (self, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->image, NULL));
  pb_native_view_set_zoom (self, self->zoom);
}

static void
show_table (PbNativeView *self, PbCsv *csv)
{
  guint n_rows = MAX (pb_csv_get_n_rows (csv), 1) - 1;
  gboolean is_cut = pb_csv_get_n_columns (csv) > PB_CSV_VIEW_MAX_COLUMNS;
  g_autofree char *note =
      is_cut ? g_strdup_printf (_ ("The first %d columns. Save the table to get all."),
                                PB_CSV_VIEW_MAX_COLUMNS)
             : g_strdup_printf (ngettext ("%'u row", "%'u rows", n_rows), n_rows);

  add_content (self, pb_csv_view_new (csv));
  add_note (self, note);
}

static void
show_markdown (PbNativeView *self, const char *text)
{
  g_autoptr (PbTextPart) part = pb_text_part_new (PB_TEXT_BODY, text);
  GtkWidget *document = pb_markdown_view_new (part);

  gtk_widget_add_css_class (document, "document");
  gtk_widget_set_valign (document, GTK_ALIGN_START);
  add_content (
      self, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                          g_object_new (ADW_TYPE_CLAMP, "maximum-size", 900, "tightening-threshold",
                                        700, "child", document, NULL),
                          NULL));
}

static void
show_loaded (PbNativeView *self, Load *load)
{
  if (load->texture != NULL)
    show_image (self, load);
  else if (load->csv != NULL)
    show_table (self, g_steal_pointer (&load->csv));
  else if (load->text == NULL)
    show_file (self, load);
  else if (load->kind == PB_ARTIFACT_MARKDOWN)
    show_markdown (self, load->text);
  else
    add_content (self,
                 pb_plain_text_view_new (load->text, load->artifact != NULL
                                                         ? pb_artifact_get_title (load->artifact)
                                                         : _ ("Source")));

  if (load->is_cut)
    add_note (self, _ ("The rest is too long to show. Save it to get all of it."));
}

/* The task may end its life on the worker, so it owns neither the view nor the load. */
static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Load *load = g_task_get_task_data (G_TASK (result));

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    show_loaded (user_data, load);
  load_free (load);
}

static GtkWidget *
create_and_load (const Load *load)
{
  PbNativeView *self = g_object_new (PB_TYPE_NATIVE_VIEW, NULL);
  g_autoptr (GTask) task = g_task_new (NULL, self->cancellable, loaded_cb, self);

  g_task_set_source_tag (task, create_and_load);
  g_task_set_task_data (task, g_memdup2 (load, sizeof *load), NULL);
  g_task_run_in_thread (task, load_in_thread);
  return GTK_WIDGET (self);
}

static void
pb_native_view_dispose (GObject *object)
{
  PbNativeView *self = PB_NATIVE_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);

  G_OBJECT_CLASS (pb_native_view_parent_class)->dispose (object);
}

static void
pb_native_view_class_init (PbNativeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pb_native_view_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "artifact");
}

static void
pb_native_view_init (PbNativeView *self)
{
  self->cancellable = g_cancellable_new ();
  self->zoom = 100;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

GtkWidget *
pb_native_view_new (PbArtifact *artifact)
{
  return create_and_load (&(Load){ g_object_ref (artifact), pb_artifact_get_kind (artifact) });
}

GtkWidget *
pb_native_view_new_bibliography (PbChat *chat)
{
  PbNativeView *self = g_object_new (PB_TYPE_NATIVE_VIEW, NULL);
  g_autoptr (GPtrArray) references = pb_bibliography_merge (pb_chat_get_messages (chat));
  g_autofree char *note = g_strdup_printf (
      ngettext ("%'u reference in this chat", "%'u references in this chat", references->len),
      references->len);

  add_content (self, pb_bibliography_view_new (references));
  add_note (self, note);
  return GTK_WIDGET (self);
}

GtkWidget *
pb_native_view_new_source (char *text, gboolean is_json)
{
  return create_and_load (&(Load){ NULL, is_json ? PB_ARTIFACT_JSON : PB_ARTIFACT_TEXT, text });
}

void
pb_native_view_set_zoom (PbNativeView *self, int percent)
{
  g_autofree char *css_class = g_strdup_printf ("zoom-%d", percent);

  self->zoom = percent;
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ css_class, NULL });
  if (self->image != NULL)
    pb_image_view_set_zoom (self->image, percent / 100.0);
}
