/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/usage/pb-request-dialog.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-mask.h"
#include "models/pb-sent-request.h"
#include "servers/pb-server-secrets.h"
#include "turn/pb-rounds.h"
#include "ui/widgets/pb-copy-button.h"
#include "ui/widgets/pb-plain-text.h"

struct _PbRequestDialog
{
  AdwWindow parent_instance;

  GtkButton *copy_button;
  GtkDropDown *chooser;
  GtkLabel *usage_label;
  AdwBin *body_bin;
  GtkWidget *gone_page;
  GtkWidget *cut_label;

  GPtrArray *rounds;
  PbHub *hub;
  char *body; /* nullable */
};

G_DEFINE_FINAL_TYPE (PbRequestDialog, pb_request_dialog, ADW_TYPE_WINDOW)

static char *
describe_input (guint total, guint cached)
{
  if (cached == 0)
    return g_strdup_printf (ngettext ("Input: %'u token", "Input: %'u tokens", total), total);
  return g_strdup_printf (
      ngettext ("Input: %'u token, %'u from a cache", "Input: %'u tokens, %'u from a cache", total),
      total, cached);
}

static char *
describe_output (guint total, guint reasoning)
{
  if (reasoning == 0)
    return g_strdup_printf (ngettext ("Output: %'u token", "Output: %'u tokens", total), total);
  return g_strdup_printf (ngettext ("Output: %'u token, %'u for reasoning",
                                    "Output: %'u tokens, %'u for reasoning", total),
                          total, reasoning);
}

static void
show_usage (PbRequestDialog *self, PbUsage usage)
{
  g_autofree char *input = describe_input (usage.input, usage.cached);
  g_autofree char *output = describe_output (usage.output, usage.reasoning);
  g_autofree char *both = g_strjoin ("\n", input, output, NULL);

  gtk_label_set_text (self->usage_label,
                      usage.input + usage.output > 0 ? both : _ ("The service reported no usage."));
}

/* @body is nullable. */
static void
show_body (PbRequestDialog *self, GBytes *body)
{
  gboolean is_cut = FALSE;

  g_clear_pointer (&self->body, g_free);
  if (body != NULL)
    {
      g_autofree char *sent = g_strndup (g_bytes_get_data (body, NULL), g_bytes_get_size (body));
      g_autofree char *formatted = NULL;
      g_autofree char *shown = NULL;

      pb_server_secrets_mask (self->hub, sent);
      self->body = pb_mask_likely_secrets (sent);
      formatted = pb_plain_text_prepare (self->body, TRUE, &is_cut);
      shown = pb_invisible_reveal (formatted);
      adw_bin_set_child (self->body_bin, pb_plain_text_view_new (shown, _ ("Request")));
      gtk_widget_set_direction (gtk_widget_get_first_child (adw_bin_get_child (self->body_bin)),
                                GTK_TEXT_DIR_LTR);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->body_bin), body != NULL);
  gtk_widget_set_visible (self->gone_page, body == NULL);
  gtk_widget_set_visible (self->cut_label, is_cut);
  gtk_widget_set_sensitive (GTK_WIDGET (self->copy_button), body != NULL);
}

static void
show_round (PbRequestDialog *self)
{
  PbMessage *round = self->rounds->pdata[gtk_drop_down_get_selected (self->chooser)];

  show_usage (self, pb_rounds_get_usage (round));
  show_body (self, pb_sent_request_get (round));
}

static void
copy_cb (PbRequestDialog *self)
{
  pb_copy_button_copy (self->copy_button, self->body);
}

static void
pb_request_dialog_dispose (GObject *object)
{
  PbRequestDialog *self = PB_REQUEST_DIALOG (object);

  if (self->rounds != NULL)
    g_signal_handlers_disconnect_by_data (self->chooser, self);
  g_clear_pointer (&self->rounds, g_ptr_array_unref);
  g_clear_object (&self->hub);
  g_clear_pointer (&self->body, g_free);

  G_OBJECT_CLASS (pb_request_dialog_parent_class)->dispose (object);
}

static void
pb_request_dialog_class_init (PbRequestDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_request_dialog_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/usage/pb-request-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, copy_button);
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, chooser);
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, usage_label);
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, body_bin);
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, gone_page);
  gtk_widget_class_bind_template_child (widget_class, PbRequestDialog, cut_label);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
pb_request_dialog_init (PbRequestDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* GTK 4.8 gives the focus to a button inside that has no name. */
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_first_child (GTK_WIDGET (self->chooser))),
      GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Requests of the Reply"), -1);
}

void
pb_request_dialog_show (GtkWindow *parent, GPtrArray *rounds, PbHub *hub)
{
  PbRequestDialog *self = g_object_new (PB_TYPE_REQUEST_DIALOG, "transient-for", parent, NULL);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < rounds->len; i++)
    gtk_string_list_take (names, g_strdup_printf (_ ("Request %u of %u"), i + 1, rounds->len));

  self->rounds = g_ptr_array_ref (rounds);
  self->hub = g_object_ref (hub);
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->chooser, rounds->len - 1);
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), rounds->len > 1);
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (show_round), self);
  show_round (self);
  gtk_window_present (GTK_WINDOW (self));
}
