/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Puts @text on the clipboard, and has @button show a check mark for a moment. */
void pb_copy_button_copy (GtkButton *button, const char *text);

G_END_DECLS
