/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-paste-page.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "servers/pb-server-preview.h"
#include "ui/servers/pb-candidate-list.h"
#include "ui/widgets/pb-widgets.h"

#define MISTAKE_CHARS 600

struct _PbPastePage
{
  PbDialogPage parent_instance;

  GtkWidget *view;
  GtkTextBuffer *buffer;
  GtkLabel *mistake;
  PbCandidateList *candidates;

  GCancellable *reading;
  gboolean has_text;
};

G_DEFINE_FINAL_TYPE (PbPastePage, pb_paste_page, PB_TYPE_DIALOG_PAGE)

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) configs = pb_server_preview_read_finish (result, &error);
  PbPastePage *self = user_data;
  const char *mistake = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (configs == NULL)
    mistake = error->message;
  else if (configs->len > 0)
    pb_candidate_list_add_group (self->candidates, _ ("What Would Be Added"),
                                 _ ("A local server can reach all files. Add only trusted ones."),
                                 configs, TRUE);
  else if (self->has_text)
    mistake = _ ("There is no server in this text. Look for a part with “command” or “url”.");
  pb_label_show (self->mistake, mistake, MISTAKE_CHARS);
}

static void
stop_reading (PbPastePage *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static void
changed_cb (PbPastePage *self)
{
  g_autofree char *text = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  stop_reading (self);
  pb_candidate_list_clear (self->candidates);
  pb_dialog_page_set_problem (self, NULL, FALSE);
  self->has_text = !pb_text_is_blank (text);
  self->reading = g_cancellable_new ();
  pb_server_preview_read_async (text, self->reading, read_cb, self);
}

static void
add_cb (PbPastePage *self)
{
  pb_candidate_list_submit (self->candidates);
}

static gboolean
pb_paste_page_has_changes (PbDialogPage *page)
{
  return PB_PASTE_PAGE (page)->has_text;
}

static gboolean
pb_paste_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (PB_PASTE_PAGE (widget)->view);
}

static void
pb_paste_page_dispose (GObject *object)
{
  stop_reading (PB_PASTE_PAGE (object));

  G_OBJECT_CLASS (pb_paste_page_parent_class)->dispose (object);
}

static void
pb_paste_page_class_init (PbPastePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_paste_page_dispose;
  PB_DIALOG_PAGE_CLASS (klass)->has_changes = pb_paste_page_has_changes;
  widget_class->grab_focus = pb_paste_page_grab_focus;

  g_type_ensure (PB_TYPE_CANDIDATE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-paste-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbPastePage, view);
  gtk_widget_class_bind_template_child (widget_class, PbPastePage, buffer);
  gtk_widget_class_bind_template_child (widget_class, PbPastePage, mistake);
  gtk_widget_class_bind_template_child (widget_class, PbPastePage, candidates);
  gtk_widget_class_bind_template_callback (widget_class, changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
}

static void
pb_paste_page_init (PbPastePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_paste_page_new (PbServerEditor *editor)
{
  return pb_dialog_page_new (PB_TYPE_PASTE_PAGE, editor);
}
