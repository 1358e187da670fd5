/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-folder-widgets.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

GtkWidget *
pb_remove_folder_button_new (const char *action, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "valign",
                                    GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove Folder"), NULL);

  /* Translators: %s is a folder's name. */
  pb_widget_name_after (button, _ ("Remove the folder %s"), name);
  gtk_widget_add_css_class (button, "flat");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}

gboolean
pb_widget_accepts_folder (gpointer widget, const char *path)
{
  if (g_utf8_validate (path, -1, NULL))
    return TRUE;

  pb_widget_alert (widget, _ ("Cannot Add Folder"),
                   _ ("The folder’s name is not valid UTF-8. Rename it first."));
  return FALSE;
}
