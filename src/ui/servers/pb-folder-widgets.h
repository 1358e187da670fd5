/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A button that activates @action with @path. */
GtkWidget *pb_remove_folder_button_new (const char *action, const char *path);
/* Whether @path can be stored. If not, it says so. */
gboolean pb_widget_accepts_folder (gpointer widget, const char *path);

G_END_DECLS
