/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/models/pb-model-button.h"

#include <glib/gi18n.h>

#include "ui/compat/pb-names.h"
#include "ui/models/pb-model-list.h"

struct _PbModelButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *title_label;
  GtkLabel *model_label;

  AdwBin *list_bin; /* in the popover, which is made on first use */
  PbModelChoice *choice;
};

G_DEFINE_FINAL_TYPE (PbModelButton, pb_model_button, ADW_TYPE_BIN)

static void
update (PbModelButton *self)
{
  g_autofree char *model = pb_model_choice_dup_model (self->choice);
  /* Translators: The name of the button that shows the chosen model. */
  g_autofree char *name = g_strdup_printf (_ ("Model: %s"), model);

  gtk_label_set_text (self->model_label, *model != '\0' ? model : _ ("No model"));
  pb_name_menu_button (self->button, *model != '\0' ? name : _ ("Choose a Model"));
}

static void
close_cb (PbModelButton *self)
{
  gtk_menu_button_popdown (self->button);
}

static void
done_cb (PbModelButton *self)
{
  close_cb (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chat", NULL);
}

/* Services are contacted only once the user asks to see their models. */
static void
opened_cb (PbModelButton *self)
{
  GtkWidget *list = pb_model_list_new (self->choice, NULL);

  g_signal_connect_swapped (list, "done", G_CALLBACK (done_cb), self);
  adw_bin_set_child (self->list_bin, list);
  gtk_widget_grab_focus (list);
}

static void
closed_cb (PbModelButton *self)
{
  if (self->list_bin != NULL)
    adw_bin_set_child (self->list_bin, NULL);
}

static void
create_popover_cb (GtkMenuButton *button, gpointer user_data)
{
  PbModelButton *self = user_data;
  g_autoptr (GtkBuilder) builder = NULL;
  GObject *popover;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  builder = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/models/model-popover.ui");
  popover = gtk_builder_get_object (builder, "popover");
  self->list_bin = ADW_BIN (gtk_builder_get_object (builder, "list_bin"));
  g_signal_connect_swapped (popover, "show", G_CALLBACK (opened_cb), self);
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (closed_cb), self);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "settings_button"), "clicked",
                            G_CALLBACK (close_cb), self);
  g_signal_connect_swapped (gtk_builder_get_object (builder, "manage_button"), "clicked",
                            G_CALLBACK (close_cb), self);
  gtk_menu_button_set_popover (button, GTK_WIDGET (popover));
}

static void
pb_model_button_dispose (GObject *object)
{
  PbModelButton *self = PB_MODEL_BUTTON (object);

  self->list_bin = NULL;
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_MODEL_BUTTON);
  g_clear_object (&self->choice);

  G_OBJECT_CLASS (pb_model_button_parent_class)->dispose (object);
}

static void
pb_model_button_class_init (PbModelButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_model_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/models/pb-model-button.ui");
  gtk_widget_class_bind_template_child (widget_class, PbModelButton, button);
  gtk_widget_class_bind_template_child (widget_class, PbModelButton, title_label);
  gtk_widget_class_bind_template_child (widget_class, PbModelButton, model_label);
}

static void
pb_model_button_init (PbModelButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, create_popover_cb, self, NULL);
}

GtkWidget *
pb_model_button_new (PbModelChoice *choice)
{
  PbModelButton *self = g_object_new (PB_TYPE_MODEL_BUTTON, NULL);

  self->choice = g_object_ref (choice);
  g_signal_connect_object (choice, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

void
pb_model_button_set_title (PbModelButton *self, const char *title)
{
  gtk_label_set_text (self->title_label, title);
}

void
pb_model_button_open (PbModelButton *self)
{
  gtk_menu_button_popup (self->button);
}
