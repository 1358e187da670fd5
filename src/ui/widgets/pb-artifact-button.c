/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/widgets/pb-artifact-button.h"

#include <glib/gi18n.h>

#define MAX_LISTED 8

static const char *const icon_names[] = {
  [PB_ARTIFACT_HTML] = "view-paged-symbolic",
  [PB_ARTIFACT_APP] = "application-x-executable-symbolic",
  [PB_ARTIFACT_TEMPLATE] = "view-paged-symbolic",
  [PB_ARTIFACT_GRAPH] = "network-workgroup-symbolic",
  [PB_ARTIFACT_IMAGE] = "image-x-generic-symbolic",
  [PB_ARTIFACT_MARKDOWN] = "x-office-document-symbolic",
  [PB_ARTIFACT_JSON] = "text-x-generic-symbolic",
  [PB_ARTIFACT_CSV] = "x-office-spreadsheet-symbolic",
  [PB_ARTIFACT_BIBLIOGRAPHY] = "accessories-dictionary-symbolic",
  [PB_ARTIFACT_TEXT] = "text-x-generic-symbolic",
  [PB_ARTIFACT_FILE] = "mail-attachment-symbolic",
};

/* The last button of a long list stands for the rest, through which the canvas can step. */
static GtkWidget *
create_listed (PbToolCall *call, guint index)
{
  g_autoptr (PbArtifact) artifact = pb_artifact_new (call, index);
  guint n_left = pb_tool_call_get_n_artifacts (call) - index;
  g_autofree char *name = g_strdup_printf (_ ("Open %s"), pb_artifact_get_title (artifact));
  g_autofree char *more = g_strdup_printf (ngettext ("%u More", "%u More", n_left), n_left);

  if (index == 0 && n_left == 1 && pb_artifact_is_page (artifact))
    return gtk_button_new_with_label (_ ("Open in Canvas"));
  if (index == MAX_LISTED - 1 && n_left > 1)
    return gtk_button_new_with_label (more);
  return pb_artifact_button_new (artifact, name);
}

const char *
pb_artifact_get_icon_name (PbArtifact *artifact)
{
  if (g_str_has_prefix (pb_artifact_get_mime_type (artifact), "audio/"))
    return "audio-x-generic-symbolic";
  return icon_names[pb_artifact_get_kind (artifact)];
}

GtkWidget *
pb_artifact_button_new (PbArtifact *artifact, const char *name)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);

  gtk_box_append (box,
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", pb_artifact_get_icon_name (artifact),
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", pb_artifact_get_title (artifact),
                                     "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return button;
}

GtkWidget *
pb_artifact_button_new_list (PbToolCall *call, const char *message_id, guint position)
{
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (guint i = 0; i < MIN (pb_tool_call_get_n_artifacts (call), MAX_LISTED); i++)
    {
      GtkWidget *button = create_listed (call, i);

      gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(suu)", message_id, position, i);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-canvas");
      gtk_box_append (GTK_BOX (list), button);
    }
  gtk_widget_add_css_class (list, "artifact-list");
  return list;
}
