/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A rounded box around @button, to which more buttons can be appended. */
GtkWidget *pb_chip_new (GtkButton *button);
/* With no @icon_name it has a spinner. @name is the accessible one. */
void pb_chip_set (GtkButton *button, const char *icon_name, const char *title, const char *name);

G_END_DECLS
