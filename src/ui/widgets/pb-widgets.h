/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* Small things that many views share. All text here is plain, never markup. */

/* More than any real name has, and few enough to lay out at once. */
#define PB_NAME_CHARS 200

/* Shows the start of @text, or hides @label if there is none. */
void pb_label_show (GtkLabel *label, const char *text, gsize max_chars);
/* Gives @widget the accessible name @format, whose one %s stands for @name. */
void pb_widget_name_after (gpointer widget, const char *format, const char *name);
void pb_widget_set_class (gpointer widget, const char *css_class, gboolean present);
void pb_box_clear (GtkBox *box);

/* @subtitle is nullable. */
AdwActionRow *pb_plain_row_new (const char *title, const char *subtitle);
/* A toast that says @format, whose one %s stands for @name. */
AdwToast *pb_toast_new_about (const char *format, const char *name);
/* Shows @toast in the dialog that @widget is in, if it still is in one. */
void pb_toast_show (gpointer widget, AdwToast *toast);
/* Tells of something that must not be missed, if @widget is still in a window. */
void pb_widget_alert (gpointer widget, const char *heading, const char *body);

G_END_DECLS
