/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/composer/pb-context-meter.h"

#include <glib/gi18n.h>

#include "turn/pb-context-plan.h"

struct _PbContextMeter
{
  GtkBox parent_instance;

  GSignalGroup *messages;

  GtkMenuButton *button;
  GtkProgressBar *bar;
  GtkLabel *figure;

  /* In the popover, which is made on first use. */
  GtkLabel *details;
  GtkWidget *summary_box;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (PbContextMeter, pb_context_meter, GTK_TYPE_BOX)

static char *
describe (guint used, guint size)
{
  if (size == 0)
    return g_strdup_printf (ngettext ("%'u token", "%'u tokens", used), used);
  return g_strdup_printf (ngettext ("%'u of %'u token", "%'u of %'u tokens", size), used, size);
}

static void
update (PbContextMeter *self)
{
  g_autoptr (GListModel) messages = g_signal_group_dup_target (self->messages);
  PbContextUse use = messages != NULL ? pb_context_find_use (messages) : (PbContextUse){ 0 };
  double share = use.size > 0 ? MIN ((double) use.used / (double) use.size, 1) : 0;
  g_autofree char *details = describe (use.used, use.size);
  /* Translators: A percentage. */
  g_autofree char *percentage = g_strdup_printf (_ ("%.0f%%"), 100 * share);
  /* Translators: %s is such as "900 of 8,192 tokens". */
  g_autofree char *name = g_strdup_printf (_ ("Context Used: %s"), details);

  gtk_widget_set_visible (GTK_WIDGET (self), use.used > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->bar), use.size > 0);
  gtk_progress_bar_set_fraction (self->bar, share);
  gtk_label_set_text (self->figure, use.size > 0 ? percentage : details);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->button), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  if (self->details == NULL)
    return;

  gtk_label_set_text (self->details, details);
  gtk_widget_set_visible (self->summary_box, use.summary != NULL);
  gtk_label_set_text (self->summary, use.summary != NULL ? use.summary : "");
}

static void
create_popover_cb (GtkMenuButton *button, gpointer user_data)
{
  PbContextMeter *self = user_data;
  g_autoptr (GtkBuilder) builder = NULL;

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  builder = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/composer/context-popover.ui");
  self->details = GTK_LABEL (gtk_builder_get_object (builder, "details"));
  self->summary_box = GTK_WIDGET (gtk_builder_get_object (builder, "summary_box"));
  self->summary = GTK_LABEL (gtk_builder_get_object (builder, "summary"));
  gtk_menu_button_set_popover (button, GTK_WIDGET (gtk_builder_get_object (builder, "popover")));
  update (self);
}

static void
pb_context_meter_dispose (GObject *object)
{
  g_clear_object (&PB_CONTEXT_METER (object)->messages);
  gtk_widget_dispose_template (GTK_WIDGET (object), PB_TYPE_CONTEXT_METER);

  G_OBJECT_CLASS (pb_context_meter_parent_class)->dispose (object);
}

static void
pb_context_meter_class_init (PbContextMeterClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_context_meter_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/composer/pb-context-meter.ui");
  gtk_widget_class_bind_template_child (widget_class, PbContextMeter, button);
  gtk_widget_class_bind_template_child (widget_class, PbContextMeter, bar);
  gtk_widget_class_bind_template_child (widget_class, PbContextMeter, figure);
}

static void
pb_context_meter_init (PbContextMeter *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->button, create_popover_cb, self, NULL);

  /* Another branch has its own use and summary. */
  self->messages = g_signal_group_new (G_TYPE_LIST_MODEL);
  g_signal_group_connect_swapped (self->messages, "items-changed", G_CALLBACK (update), self);
}

void
pb_context_meter_show (PbContextMeter *self, PbChat *chat)
{
  g_signal_group_set_target (self->messages, chat != NULL ? pb_chat_get_messages (chat) : NULL);
  update (self);
}
