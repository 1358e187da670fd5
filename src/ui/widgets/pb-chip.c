/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-chip.h"

#include "base/pb-text.h"

#define MAX_TITLE_CHARS 200
#define SHOWN_CHARS 28

GtkWidget *
pb_chip_new (GtkButton *button)
{
  GtkWidget *chip = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_button_set_has_frame (button, FALSE);
  gtk_box_append (GTK_BOX (chip), GTK_WIDGET (button));
  gtk_widget_add_css_class (chip, "chip");
  return chip;
}

void
pb_chip_set (GtkButton *button, const char *icon_name, const char *title, const char *name)
{
  g_autofree char *line = pb_text_summarize (title, MAX_TITLE_CHARS);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "margin-end", 4, NULL);

  gtk_box_append (box, icon_name == NULL ? g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, NULL)
                                         : g_object_new (GTK_TYPE_IMAGE, "icon-name", icon_name,
                                                         "accessible-role",
                                                         GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", line, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", SHOWN_CHARS, NULL));
  gtk_button_set_child (button, GTK_WIDGET (box));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}
