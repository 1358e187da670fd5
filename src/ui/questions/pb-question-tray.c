/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/questions/pb-question-tray.h"

#include "ui/questions/pb-question-view.h"
#include "ui/widgets/pb-fitting-scroller.h"

#define MAX_WIDTH 760
#define MAX_HEIGHT 360

static void
update (AdwBin *slot, PbInbox *inbox)
{
  PbQuestion *question = pb_inbox_find_shown (inbox, NULL);
  GtkWidget *tray = gtk_widget_get_ancestor (GTK_WIDGET (slot), PB_TYPE_FITTING_SCROLLER);

  pb_question_view_show_in (slot, question);
  if (tray != NULL)
    gtk_widget_set_visible (tray, question != NULL);
}

GtkWidget *
pb_question_tray_new (PbInbox *inbox)
{
  AdwBin *slot = ADW_BIN (adw_bin_new ());
  GtkWidget *tray = pb_fitting_scroller_new (
      g_object_new (ADW_TYPE_CLAMP, "child", slot, "maximum-size", MAX_WIDTH, NULL), MAX_HEIGHT);

  gtk_widget_add_css_class (tray, "question-tray");
  g_signal_connect_object (inbox, "changed", G_CALLBACK (update), slot, G_CONNECT_SWAPPED);
  update (slot, inbox);
  return tray;
}
