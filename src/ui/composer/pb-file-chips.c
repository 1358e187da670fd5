/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/composer/pb-file-chips.h"

#include <glib/gi18n.h>

#include "ui/text/pb-blocks-view.h"
#include "ui/widgets/pb-chip.h"
#include "ui/widgets/pb-image-decoder.h"

/* Any model takes this much, so its service need not be asked. */
#define SHORT_TEXT_BYTES 8192
#define MAX_THUMBNAIL_BYTES 16384
#define THUMBNAIL_SIZE 24
#define MAX_NOTES 3
#define PREVIEW_WIDTH 320
#define PREVIEW_HEIGHT 360

struct _PbFileChips
{
  GtkBox parent_instance;

  GtkLabel *problem;
  GtkWidget *misfit;
  GtkLabel *misfit_label;
  GtkLabel *note;
  GtkWidget *scroller;
  GtkBox *row;

  PbUnsent *unsent;
  PbModelChoice *choice;
  GCancellable *asking; /* NULL until the model is asked about */
  PbModelInfo *model;
};

G_DEFINE_FINAL_TYPE (PbFileChips, pb_file_chips, GTK_TYPE_BOX)

static void check_fit (PbFileChips *self);

static void
model_found_cb (GObject *choice, GAsyncResult *result, gpointer user_data)
{
  PbModelInfo *model = pb_abilities_find_finish (result);

  if (model == NULL)
    return;

  PB_FILE_CHIPS (user_data)->model = model;
  check_fit (user_data);
}

static void
check_fit (PbFileChips *self)
{
  gboolean has_files = pb_unsent_get_files (self->unsent)->len > 0;
  g_autofree char *misfit = NULL;

  if (self->asking == NULL &&
      (has_files || strlen (pb_unsent_get_text (self->unsent)) > SHORT_TEXT_BYTES))
    {
      self->asking = g_cancellable_new ();
      pb_abilities_find_async (self->choice, self->asking, model_found_cb, self);
    }

  if (self->model != NULL)
    misfit = pb_abilities_check_images (self->model, self->unsent);
  if (self->model != NULL && misfit == NULL)
    misfit = pb_abilities_check_length (self->model, self->unsent);
  if (misfit != NULL)
    gtk_label_set_text (self->misfit_label, misfit);
  gtk_widget_set_visible (self->misfit, misfit != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), has_files || misfit != NULL);
}

static void
forget_model (PbFileChips *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
  g_clear_pointer (&self->model, pb_model_info_free);
}

static void
choice_changed_cb (PbFileChips *self)
{
  forget_model (self);
  if (self->unsent != NULL)
    check_fit (self);
}

/* Not at once: a popover still needs its parent after it has said that it is closed. */
static void
drop_preview_cb (gpointer data)
{
  g_autoptr (GtkWidget) popover = data;

  gtk_widget_unparent (popover);
}

static void
preview_closed_cb (GtkWidget *popover)
{
  g_idle_add_once (drop_preview_cb, g_object_ref (popover));
}

static void
preview_cb (GtkWidget *button, PbPickedFile *file)
{
  PbAttachment *attachment = pb_picked_file_get_attachment (file);
  GtkWidget *content = pb_blocks_view_new (pb_picked_file_get_name (file),
                                           pb_attachment_get_content (attachment), NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "width-request", PREVIEW_WIDTH,
                                      "height-request", PREVIEW_HEIGHT, "child", content, NULL);
  GtkWidget *popover =
      g_object_new (GTK_TYPE_POPOVER, "position", GTK_POS_TOP, "child", scroller, NULL);

  /* Or else the chip would stretch for what is in the popover. */
  gtk_widget_set_hexpand (popover, FALSE);
  gtk_widget_set_vexpand (popover, FALSE);
  gtk_widget_set_parent (popover, gtk_widget_get_parent (button));
  g_signal_connect (popover, "closed", G_CALLBACK (preview_closed_cb), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
remove_cb (GtkWidget *button, PbPickedFile *file)
{
  PbFileChips *self = PB_FILE_CHIPS (gtk_widget_get_ancestor (button, PB_TYPE_FILE_CHIPS));

  gtk_widget_activate_action (button, "chat.focus-composer", NULL);
  pb_unsent_remove_file (self->unsent, file);
}

static void
show_thumbnail (GtkImage *icon, PbAttachment *attachment)
{
  PbJson json =
      pb_json_get_member (pb_json_view_bytes (pb_attachment_get_content (attachment)), "thumbnail");
  g_autofree char *base64 = json.length <= MAX_THUMBNAIL_BYTES ? pb_json_dup_string (json) : NULL;
  gsize size = 0;
  guchar *data = base64 != NULL ? g_base64_decode (base64, &size) : NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
  g_autoptr (GdkTexture) texture = pb_image_decode (bytes, NULL);

  if (texture == NULL)
    return;

  gtk_image_set_from_paintable (icon, GDK_PAINTABLE (texture));
  gtk_image_set_pixel_size (icon, THUMBNAIL_SIZE);
  gtk_widget_set_overflow (GTK_WIDGET (icon), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (icon), "thumbnail");
}

static const char *
get_icon_name (PbPickedFile *file)
{
  if (pb_picked_file_is_reading (file))
    return NULL;
  if (pb_picked_file_get_error (file) != NULL)
    return "dialog-warning-symbolic";
  return pb_picked_file_has_images (file) ? "image-x-generic-symbolic" : "text-x-generic-symbolic";
}

static GtkWidget *
create_chip (PbPickedFile *file)
{
  const char *title = pb_picked_file_get_name (file);
  PbAttachment *attachment = pb_picked_file_get_attachment (file);
  g_autofree char *name = g_strdup_printf (_ ("File: %s"), title);
  g_autofree char *remove_name = g_strdup_printf (_ ("Remove %s"), title);
  GtkButton *open = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", _ ("Preview"), "sensitive",
                                  attachment != NULL, NULL);
  GtkWidget *remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                    "has-frame", FALSE, "tooltip-text", _ ("Remove"), NULL);
  GtkWidget *chip = pb_chip_new (open);

  pb_chip_set (open, get_icon_name (file), title, name);
  if (pb_picked_file_has_images (file))
    show_thumbnail (GTK_IMAGE (gtk_widget_get_first_child (gtk_button_get_child (open))),
                    attachment);
  gtk_accessible_update_property (GTK_ACCESSIBLE (remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  remove_name, -1);
  g_signal_connect_object (open, "clicked", G_CALLBACK (preview_cb), file, G_CONNECT_DEFAULT);
  g_signal_connect_object (remove, "clicked", G_CALLBACK (remove_cb), file, G_CONNECT_DEFAULT);
  gtk_box_append (GTK_BOX (chip), remove);
  return chip;
}

static void
update (PbFileChips *self)
{
  GPtrArray *files = pb_unsent_get_files (self->unsent);
  g_autoptr (GString) notes = g_string_new (NULL);
  const char *problem = NULL;
  guint n_notes = 0;
  GtkWidget *chip;

  while ((chip = gtk_widget_get_first_child (GTK_WIDGET (self->row))) != NULL)
    gtk_box_remove (self->row, chip);

  for (guint i = 0; i < files->len; i++)
    {
      const char *note = pb_picked_file_get_note (files->pdata[i]);

      gtk_box_append (self->row, create_chip (files->pdata[i]));
      if (problem == NULL)
        problem = pb_picked_file_get_error (files->pdata[i]);
      if (note != NULL && n_notes++ < MAX_NOTES)
        g_string_append_printf (notes, "%s%s", notes->len > 0 ? "\n" : "", note);
    }

  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  gtk_label_set_text (self->note, notes->str);
  gtk_widget_set_visible (GTK_WIDGET (self->note), notes->len > 0);
  gtk_widget_set_visible (self->scroller, files->len > 0);
  check_fit (self);
}

static void
pb_file_chips_dispose (GObject *object)
{
  PbFileChips *self = PB_FILE_CHIPS (object);

  forget_model (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_FILE_CHIPS);
  g_clear_object (&self->unsent);
  g_clear_object (&self->choice);

  G_OBJECT_CLASS (pb_file_chips_parent_class)->dispose (object);
}

static void
pb_file_chips_class_init (PbFileChipsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_file_chips_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/composer/pb-file-chips.ui");
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, problem);
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, misfit);
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, misfit_label);
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, note);
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, scroller);
  gtk_widget_class_bind_template_child (widget_class, PbFileChips, row);
}

static void
pb_file_chips_init (PbFileChips *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_file_chips_set_model (PbFileChips *self, PbModelChoice *choice)
{
  self->choice = g_object_ref (choice);
  g_signal_connect_object (choice, "changed", G_CALLBACK (choice_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
pb_file_chips_show (PbFileChips *self, PbUnsent *unsent)
{
  if (self->unsent == unsent)
    return;

  if (self->unsent != NULL)
    g_signal_handlers_disconnect_by_data (self->unsent, self);
  g_set_object (&self->unsent, unsent);
  g_signal_connect_object (unsent, "files-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (unsent, "text-changed", G_CALLBACK (check_fit), self, G_CONNECT_SWAPPED);
  update (self);
}
