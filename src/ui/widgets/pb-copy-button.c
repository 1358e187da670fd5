/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-copy-button.h"

#define CHECKED_MS 1500

static void
uncheck_cb (gpointer data)
{
  g_autoptr (GtkButton) button = data;

  gtk_button_set_icon_name (button, "edit-copy-symbolic");
}

void
pb_copy_button_copy (GtkButton *button, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (button)), text);
  gtk_button_set_icon_name (button, "object-select-symbolic");
  g_timeout_add_once (CHECKED_MS, uncheck_cb, g_object_ref (button));
}
