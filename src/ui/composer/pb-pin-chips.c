/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/composer/pb-pin-chips.h"

#include <glib/gi18n.h>

#include "chat/pb-artifact-list.h"
#include "ui/widgets/pb-artifact-button.h"

#define MAX_TITLE_CHARS 20

struct _PbPinChips
{
  AdwBin parent_instance;

  PbArtifactList *artifacts;
  GPtrArray *shown; /* PbArtifact items */
};

G_DEFINE_FINAL_TYPE (PbPinChips, pb_pin_chips, ADW_TYPE_BIN)

static void
open_cb (GtkWidget *button, PbArtifact *artifact)
{
  PbPinChips *self = PB_PIN_CHIPS (gtk_widget_get_ancestor (button, PB_TYPE_PIN_CHIPS));

  gtk_widget_activate_action (button, "win.show-artifact", "u",
                              (guint) pb_artifact_list_find (self->artifacts, artifact));
}

static void
unpin_cb (GtkWidget *button, PbArtifact *artifact)
{
  gtk_widget_activate_action (button, "chat.focus-composer", NULL);
  pb_artifact_set_mark (artifact, PB_MARK_PINNED, FALSE);
}

static GtkWidget *
create_chip (PbArtifact *artifact)
{
  g_autofree char *name = g_strdup_printf (_ ("Pinned: %s"), pb_artifact_get_title (artifact));
  g_autofree char *unpin_name = g_strdup_printf (_ ("Unpin %s"), pb_artifact_get_title (artifact));
  GtkWidget *chip = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *open = pb_artifact_button_new (artifact, name);
  GtkWidget *label = gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (open)));
  GtkWidget *unpin = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                   "has-frame", FALSE, "tooltip-text", _ ("Unpin"), NULL);

  gtk_label_set_max_width_chars (GTK_LABEL (label), MAX_TITLE_CHARS);
  gtk_widget_set_tooltip_text (open, _ ("Sent to the Model With Each Message"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (unpin), GTK_ACCESSIBLE_PROPERTY_LABEL, unpin_name,
                                  -1);
  g_signal_connect_object (open, "clicked", G_CALLBACK (open_cb), artifact, G_CONNECT_DEFAULT);
  g_signal_connect_object (unpin, "clicked", G_CALLBACK (unpin_cb), artifact, G_CONNECT_DEFAULT);
  gtk_box_append (GTK_BOX (chip), open);
  gtk_box_append (GTK_BOX (chip), unpin);
  gtk_widget_add_css_class (chip, "chip");
  return chip;
}

static GtkWidget *
create_row (GPtrArray *pinned)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  for (guint i = 0; i < pinned->len; i++)
    gtk_box_append (GTK_BOX (row), create_chip (pinned->pdata[i]));
  gtk_widget_add_css_class (row, "chips");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, "child",
                       g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "hscroll-policy",
                                     GTK_SCROLL_NATURAL, "child", row, NULL),
                       NULL);
}

static gboolean
are_same (GPtrArray *some, GPtrArray *others)
{
  for (guint i = 0; i < MIN (some->len, others->len); i++)
    if (!pb_artifact_equal (some->pdata[i], others->pdata[i]))
      return FALSE;
  return some->len == others->len;
}

static void
update (PbPinChips *self)
{
  g_autoptr (GPtrArray) pinned = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < pb_artifact_list_get_length (self->artifacts); i++)
    if (pb_artifact_has_mark (pb_artifact_list_get (self->artifacts, i), PB_MARK_PINNED))
      g_ptr_array_add (pinned, g_object_ref (pb_artifact_list_get (self->artifacts, i)));
  if (are_same (pinned, self->shown))
    return;

  adw_bin_set_child (ADW_BIN (self), pinned->len > 0 ? create_row (pinned) : NULL);
  g_ptr_array_unref (self->shown);
  self->shown = g_steal_pointer (&pinned);
}

static void
pb_pin_chips_dispose (GObject *object)
{
  PbPinChips *self = PB_PIN_CHIPS (object);

  g_clear_object (&self->artifacts);
  g_clear_pointer (&self->shown, g_ptr_array_unref);

  G_OBJECT_CLASS (pb_pin_chips_parent_class)->dispose (object);
}

static void
pb_pin_chips_class_init (PbPinChipsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pb_pin_chips_dispose;
}

static void
pb_pin_chips_init (PbPinChips *self)
{
  self->shown = g_ptr_array_new ();
}

void
pb_pin_chips_set_chat (PbPinChips *self, PbChat *chat)
{
  g_clear_object (&self->artifacts);
  self->artifacts = pb_artifact_list_new (chat);
  g_signal_connect_object (self->artifacts, "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
