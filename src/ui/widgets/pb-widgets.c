/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-widgets.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/compat/pb-alert.h"

#define SUBTITLE_CHARS 2000
#define TOAST_NAME_CHARS 40

static char *
dup_filled (const char *format, const char *name, gsize max_chars)
{
  g_autofree char *short_name = pb_text_summarize (name, max_chars);
  GString *text = g_string_new (format);

  g_string_replace (text, "%s", short_name, 1);
  return g_string_free (text, FALSE);
}

void
pb_label_show (GtkLabel *label, const char *text, gsize max_chars)
{
  g_autofree char *shown = pb_text_shorten (text != NULL ? text : "", max_chars);

  /* Setting the same text again would drop the selection. */
  if (!g_str_equal (shown, gtk_label_get_text (label)))
    gtk_label_set_text (label, shown);
  gtk_widget_set_visible (GTK_WIDGET (label), !pb_text_is_blank (shown));
}

void
pb_widget_name_after (gpointer widget, const char *format, const char *name)
{
  g_autofree char *label = dup_filled (format, name, PB_NAME_CHARS);

  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

void
pb_widget_set_class (gpointer widget, const char *css_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

void
pb_box_clear (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

AdwActionRow *
pb_plain_row_new (const char *title, const char *subtitle)
{
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  g_autofree char *short_title = pb_text_summarize (title, PB_NAME_CHARS);
  g_autofree char *short_subtitle =
      pb_text_shorten (subtitle != NULL ? subtitle : "", SUBTITLE_CHARS);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), short_title);
  adw_action_row_set_subtitle (row, short_subtitle);
  return row;
}

AdwToast *
pb_toast_new_about (const char *format, const char *name)
{
  g_autofree char *text = dup_filled (format, name, TOAST_NAME_CHARS);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  return adw_toast_new (markup);
}

void
pb_toast_show (gpointer widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  if (overlay != NULL)
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
  else
    g_object_unref (toast);
}

void
pb_widget_alert (gpointer widget, const char *heading, const char *body)
{
  PbAlert alert = { heading, body, .buttons = { { _ ("_Close") } } };

  if (gtk_widget_get_root (widget) != NULL)
    pb_alert_choose_async (widget, &alert, NULL, NULL, NULL);
}
