/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/offers/pb-lookup-dialog.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "chat/pb-prompt.h"
#include "ui/offers/pb-argument-form.h"
#include "ui/text/pb-blocks-view.h"

#define MAX_TITLE_CHARS 200
#define MAX_TEXT_CHARS 1000
#define PREVIEW_WIDTH 600
#define PREVIEW_HEIGHT 560

struct _PbLookupDialog
{
  AdwWindow parent_instance;

  AdwHeaderBar *header_bar;
  AdwWindowTitle *title;
  GtkWidget *cancel_button;
  GtkButton *pick_button;
  GtkLabel *description;
  PbArgumentForm *form;
  GtkWidget *preview_button;
  GtkLabel *problem;
  GtkWidget *spinner;
  AdwBin *preview;

  PbLookup *lookup;
  PbLookupDialogMode mode;
  GBytes *shown;
};

typedef struct
{
  GtkBox *box;
  const char *server_id;
} PromptView;

G_DEFINE_FINAL_TYPE (PbLookupDialog, pb_lookup_dialog, ADW_TYPE_WINDOW)

static guint picked_signal;

static void
show_text (GtkLabel *label, const char *text)
{
  g_autofree char *start = pb_text_shorten (text != NULL ? text : "", MAX_TEXT_CHARS);

  gtk_label_set_text (label, start);
  gtk_widget_set_visible (GTK_WIDGET (label), !pb_text_is_blank (start));
}

static void
add_message_cb (PbRole role, GBytes *content, gpointer user_data)
{
  const PromptView *view = user_data;

  gtk_box_append (view->box,
                  pb_blocks_view_new (role == PB_ROLE_USER ? _ ("User") : _ ("Assistant"), content,
                                      view->server_id));
}

static GtkWidget *
create_preview (PbLookup *lookup)
{
  GBytes *content = pb_lookup_get_content (lookup);
  PromptView view = { .server_id = pb_lookup_get_server_id (lookup) };

  if (!pb_lookup_is_prompt (lookup))
    return pb_blocks_view_new (_ ("Resource"), content, view.server_id);

  view.box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  pb_prompt_foreach (pb_json_view_bytes (content), add_message_cb, &view);
  return GTK_WIDGET (view.box);
}

/* An update that changes nothing keeps the selection, and what was unfolded. */
static void
update_preview (PbLookupDialog *self, GBytes *content)
{
  if (content != NULL && self->shown != NULL && g_bytes_equal (content, self->shown))
    return;

  g_clear_pointer (&self->shown, g_bytes_unref);
  self->shown = content != NULL ? g_bytes_ref (content) : NULL;
  adw_bin_set_child (self->preview, content != NULL ? create_preview (self->lookup) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->preview), content != NULL);
}

static void
update (PbLookupDialog *self)
{
  GBytes *content = pb_lookup_get_content (self->lookup);
  gboolean has_arguments = pb_lookup_get_arguments (self->lookup)->len > 0;
  const char *error = pb_lookup_get_error (self->lookup);

  if (self->mode == PB_LOOKUP_DIALOG_PICK && content != NULL)
    {
      g_signal_emit (self, picked_signal, 0, self->lookup);
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }

  show_text (self->problem, error);
  gtk_widget_set_visible (self->spinner, pb_lookup_is_fetching (self->lookup));
  gtk_widget_set_visible (self->preview_button, self->mode == PB_LOOKUP_DIALOG_PREVIEW &&
                                                    (has_arguments || error != NULL));
  update_preview (self, content);
}

static void
submit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbLookupDialog *self = PB_LOOKUP_DIALOG (widget);
  const PbArgument *missing = pb_argument_form_check (self->form);
  /* Translators: %s is the name of a field in a form. */
  g_autofree char *problem =
      missing != NULL ? g_strdup_printf (_ ("“%s” needs a value."), missing->title) : NULL;

  if (missing != NULL)
    show_text (self->problem, problem);
  else
    pb_lookup_fetch (self->lookup);
}

static void
pb_lookup_dialog_dispose (GObject *object)
{
  PbLookupDialog *self = PB_LOOKUP_DIALOG (object);

  g_clear_object (&self->lookup);
  g_clear_pointer (&self->shown, g_bytes_unref);

  G_OBJECT_CLASS (pb_lookup_dialog_parent_class)->dispose (object);
}

static void
pb_lookup_dialog_class_init (PbLookupDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_lookup_dialog_dispose;

  picked_signal = g_signal_new ("picked", PB_TYPE_LOOKUP_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, PB_TYPE_LOOKUP);

  g_type_ensure (PB_TYPE_ARGUMENT_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/offers/pb-lookup-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, header_bar);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, title);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, pick_button);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, description);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, form);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, preview_button);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, PbLookupDialog, preview);

  gtk_widget_class_install_action (widget_class, "lookup.submit", NULL, submit_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
pb_lookup_dialog_init (PbLookupDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
set_mode (PbLookupDialog *self, PbLookupDialogMode mode)
{
  gboolean is_preview = mode == PB_LOOKUP_DIALOG_PREVIEW;

  self->mode = mode;
  gtk_button_set_label (self->pick_button,
                        pb_lookup_is_prompt (self->lookup) ? _ ("_Insert") : _ ("_Attach"));
  gtk_widget_set_visible (GTK_WIDGET (self->pick_button), !is_preview);
  gtk_widget_set_visible (self->cancel_button, !is_preview);
  adw_header_bar_set_show_start_title_buttons (self->header_bar, is_preview);
  adw_header_bar_set_show_end_title_buttons (self->header_bar, is_preview);
}

/* No larger than the window below, which may be as narrow as a phone. */
static void
place_over (PbLookupDialog *self, GtkWidget *window)
{
  gboolean is_preview = self->mode == PB_LOOKUP_DIALOG_PREVIEW;

  gtk_window_set_transient_for (GTK_WINDOW (self), GTK_WINDOW (window));
  /* A form alone takes the height that it needs, which grows with a problem. */
  gtk_window_set_resizable (GTK_WINDOW (self), is_preview);
  gtk_window_set_default_size (
      GTK_WINDOW (self),
      MIN (is_preview ? PREVIEW_WIDTH : PREVIEW_WIDTH * 3 / 4, gtk_widget_get_width (window)),
      is_preview ? MIN (PREVIEW_HEIGHT, gtk_widget_get_height (window)) : -1);
}

GtkWidget *
pb_lookup_dialog_show (GtkWidget *parent, PbLookup *lookup, PbLookupDialogMode mode)
{
  PbLookupDialog *self = g_object_new (PB_TYPE_LOOKUP_DIALOG, NULL);
  g_autofree char *whole_title = pb_offer_dup_title (pb_lookup_get_offer (lookup));
  g_autofree char *title = pb_text_summarize (whole_title, MAX_TITLE_CHARS);
  g_autofree char *description = pb_offer_dup_description (pb_lookup_get_offer (lookup));

  self->lookup = g_object_ref (lookup);
  set_mode (self, mode);
  place_over (self, GTK_WIDGET (gtk_widget_get_root (parent)));
  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, pb_lookup_get_server_id (lookup));
  show_text (self->description, description);
  pb_argument_form_bind (self->form, lookup);

  if (pb_lookup_get_arguments (lookup)->len == 0 && pb_lookup_get_content (lookup) == NULL)
    pb_lookup_fetch (lookup);
  g_signal_connect_object (lookup, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->form));
  return GTK_WIDGET (self);
}
