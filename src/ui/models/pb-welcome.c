/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/models/pb-welcome.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "services/pb-service-finder.h"
#include "ui/models/pb-local-group.h"
#include "ui/widgets/pb-link-row.h"

struct _PbWelcome
{
  GtkBox parent_instance;

  GtkListBox *service_list;
  AdwBin *local_bin;

  PbCore *core;
  GPtrArray *probed;
  guint probe_id;
};

G_DEFINE_FINAL_TYPE (PbWelcome, pb_welcome, GTK_TYPE_BOX)

static void
use_cb (PbWelcome *self, GObject *button)
{
  g_autoptr (PbService) service = g_object_ref (g_object_get_data (button, "service"));
  g_autofree char *model = g_strdup (g_object_get_data (button, "model"));

  pb_model_choice_set (pb_core_get_model (self->core), service, model);
}

static void
offer (PbWelcome *self, PbService *service)
{
  const PbModelInfo *model = pb_service_finder_pick_model (service);
  const char *name = pb_service_get_config (service)->name;
  g_autofree char *subtitle = model != NULL ? pb_text_summarize (model->title, 100) : NULL;
  g_autofree char *label = g_strdup_printf (_ ("Use %s"), name);
  GtkWidget *row, *button;

  if (model == NULL)
    return;

  row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Use"), "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (button, "suggested-action");
  g_object_set (row, "title", name, "subtitle", subtitle, "activatable-widget", button, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  g_object_set_data_full (G_OBJECT (button), "service", g_object_ref (service), g_object_unref);
  g_object_set_data_full (G_OBJECT (button), "model", g_strdup (model->id), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (use_cb), self);

  g_signal_handlers_disconnect_by_data (service, self);
  g_ptr_array_remove (self->probed, service);
  gtk_list_box_prepend (self->service_list, row);
}

static void
probe_cb (gpointer user_data)
{
  PbWelcome *self = user_data;

  self->probe_id = 0;
  self->probed =
      pb_service_finder_probe (pb_core_get_settings (self->core), pb_core_get_secrets (self->core));
  for (guint i = 0; i < self->probed->len; i++)
    g_signal_connect_object (self->probed->pdata[i], "changed", G_CALLBACK (offer), self,
                             G_CONNECT_SWAPPED);
}

/* The user may have gone to start a service. */
static void
window_active_cb (PbWelcome *self, GParamSpec *pspec, GtkWindow *window)
{
  if (self->probed != NULL && gtk_window_is_active (window))
    g_ptr_array_foreach (self->probed, (GFunc) pb_service_list_models, NULL);
}

static void
pb_welcome_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pb_welcome_parent_class)->root (widget);

  g_signal_connect_object (gtk_widget_get_root (widget), "notify::is-active",
                           G_CALLBACK (window_active_cb), widget, G_CONNECT_SWAPPED);
}

static void
pb_welcome_map (GtkWidget *widget)
{
  PbWelcome *self = PB_WELCOME (widget);

  GTK_WIDGET_CLASS (pb_welcome_parent_class)->map (widget);

  if (self->probed == NULL && self->probe_id == 0)
    self->probe_id = g_idle_add_once (probe_cb, self);
}

static void
pb_welcome_dispose (GObject *object)
{
  PbWelcome *self = PB_WELCOME (object);

  g_clear_handle_id (&self->probe_id, g_source_remove);
  g_clear_pointer (&self->probed, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_WELCOME);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_welcome_parent_class)->dispose (object);
}

static void
pb_welcome_class_init (PbWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_welcome_dispose;
  widget_class->root = pb_welcome_root;
  widget_class->map = pb_welcome_map;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/models/pb-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, service_list);
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, local_bin);
}

static void
pb_welcome_init (PbWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_append (self->service_list,
                       pb_link_row_new (_ ("Connect a Service"),
                                        _ ("Anthropic, OpenAI, Gemini and others"),
                                        "app.add-service", NULL));
}

GtkWidget *
pb_welcome_new (PbCore *core)
{
  PbWelcome *self = g_object_new (PB_TYPE_WELCOME, NULL);

  self->core = g_object_ref (core);
  adw_bin_set_child (self->local_bin,
                     pb_local_group_new (pb_core_get_model (core), _ ("Download a Model")));
  return GTK_WIDGET (self);
}
