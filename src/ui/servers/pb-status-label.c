/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-status-label.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

struct _PbStatusLabel
{
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkLabel *word;
};

G_DEFINE_FINAL_TYPE (PbStatusLabel, pb_status_label, GTK_TYPE_BOX)

static void
pb_status_label_class_init (PbStatusLabelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-status-label.ui");
  gtk_widget_class_bind_template_child (widget_class, PbStatusLabel, spinner);
  gtk_widget_class_bind_template_child (widget_class, PbStatusLabel, word);
}

static void
pb_status_label_init (PbStatusLabel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_status_label_update (PbStatusLabel *self, PbServer *server)
{
  static const char *const words[] = {
    [PB_SERVER_UNAVAILABLE] = N_ ("Not available"),
    [PB_SERVER_INACTIVE] = N_ ("Inactive"),
    [PB_SERVER_ACTIVE] = N_ ("Active"),
  };
  PbServerStatus status = pb_server_get_status (server);
  gboolean connecting = pb_server_is_connecting (server);
  gboolean failed =
      status == PB_SERVER_UNAVAILABLE && !connecting && !pb_server_get_config (server)->disabled;

  gtk_label_set_text (self->word, connecting ? _ ("Connecting…") : _ (words[status]));
  gtk_widget_set_visible (self->spinner, connecting);
  pb_widget_set_class (self, "success", status == PB_SERVER_ACTIVE);
  pb_widget_set_class (self, "error", failed);
  pb_widget_set_class (self, "dim-label", status != PB_SERVER_ACTIVE && !failed);
}
