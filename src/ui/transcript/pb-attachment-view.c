/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/transcript/pb-attachment-view.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/text/pb-blocks-view.h"
#include "ui/widgets/pb-chip.h"

static GtkWidget *
create_content (PbAttachment *attachment)
{
  return pb_blocks_view_new (_ ("Attachment"), pb_attachment_get_content (attachment),
                             pb_attachment_get_server_id (attachment));
}

static gboolean
is_own_image (PbAttachment *attachment)
{
  PbJson blocks =
      pb_json_get_member (pb_json_view_bytes (pb_attachment_get_content (attachment)), "content");

  return pb_attachment_get_server_id (attachment) == NULL && pb_json_count (blocks) == 1 &&
         pb_json_is_string (pb_json_get_member (pb_json_get_first (blocks), "type"), "image");
}

static void
toggled_cb (GtkWidget *button, PbAttachment *attachment)
{
  GtkWidget *chip = gtk_widget_get_parent (button);
  GtkBox *box = GTK_BOX (gtk_widget_get_parent (chip));
  gboolean expanded = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (button));

  gtk_widget_activate_action (button, "transcript.hold-still", NULL);
  gtk_accessible_update_state (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_STATE_EXPANDED, expanded,
                               -1);
  if (expanded)
    gtk_box_append (box, create_content (attachment));
  else
    gtk_box_remove (box, gtk_widget_get_next_sibling (chip));
}

GtkWidget *
pb_attachment_view_new (PbAttachment *attachment, gboolean is_from_user)
{
  const char *title = pb_attachment_get_title (attachment);
  g_autofree char *name = g_strdup_printf (_ ("Attached: %s"), title);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                              "margin-start", is_from_user ? 36 : 0, NULL);
  GtkWidget *button, *chip;

  if (pb_text_is_blank (title))
    {
      gtk_box_append (box, create_content (attachment));
      return GTK_WIDGET (box);
    }

  button = gtk_toggle_button_new ();
  chip = pb_chip_new (GTK_BUTTON (button));
  pb_chip_set (GTK_BUTTON (button), "mail-attachment-symbolic", title, name);
  gtk_widget_set_halign (chip, is_from_user ? GTK_ALIGN_END : GTK_ALIGN_START);
  g_signal_connect_object (button, "toggled", G_CALLBACK (toggled_cb), attachment,
                           G_CONNECT_DEFAULT);
  gtk_box_append (box, chip);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), is_own_image (attachment));
  return GTK_WIDGET (box);
}
