/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-grant-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

typedef struct
{
  PbGrantRecord grant;
  GSettings *settings;
} Revocation;

static void
revocation_free (gpointer data, GClosure *closure)
{
  Revocation *revocation = data;

  g_variant_unref (revocation->grant.stored);
  g_object_unref (revocation->settings);
  g_free (revocation);
}

static void
revoke_cb (GtkWidget *button, Revocation *revocation)
{
  pb_grant_record_revoke (&revocation->grant, revocation->settings);
}

GtkWidget *
pb_grant_row_new (const PbGrantRecord *grant, GSettings *settings, const char *scope)
{
  g_autofree char *title = pb_grant_record_dup_title (grant);
  AdwActionRow *row =
      pb_plain_row_new (title, scope != NULL ? scope : pb_grant_record_get_scope (grant));
  GtkWidget *button = gtk_button_new_with_label (_ ("Revoke"));
  Revocation revocation = { *grant, g_object_ref (settings) };

  g_variant_ref (grant->stored);
  /* Translators: %s is a tool's name. */
  pb_widget_name_after (button, _ ("Revoke %s"), title);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  g_signal_connect_data (button, "clicked", G_CALLBACK (revoke_cb),
                         g_memdup2 (&revocation, sizeof revocation), revocation_free,
                         G_CONNECT_DEFAULT);
  gtk_widget_set_focusable (GTK_WIDGET (row), FALSE);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}
