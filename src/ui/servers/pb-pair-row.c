/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-pair-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

struct _PbPairRow
{
  GtkListBoxRow parent_instance;

  GtkEditable *name;
  GtkEntry *value;
  GtkCheckButton *secret;
  GtkWidget *remove_button;

  char *input_id;
};

G_DEFINE_FINAL_TYPE (PbPairRow, pb_pair_row, GTK_TYPE_LIST_BOX_ROW)

static void
update_names (PbPairRow *self)
{
  PbSecretPair pair = pb_pair_row_get (self);

  gtk_entry_set_placeholder_text (
      self->value, pair.is_secret && pair.input_id != NULL ? _ ("Unchanged") : _ ("Value"));
  /* Translators: %s is the name of a variable or a header. */
  pb_widget_name_after (self->value, *pair.name != '\0' ? _ ("Value of %s") : _ ("Value"),
                        pair.name);
  /* Translators: %s is the name of a variable or a header. */
  pb_widget_name_after (self->remove_button, *pair.name != '\0' ? _ ("Remove %s") : _ ("Remove"),
                        pair.name);
}

static void
remove_cb (PbPairRow *self)
{
  GtkWidget *row = GTK_WIDGET (self);

  gtk_widget_child_focus (gtk_widget_get_next_sibling (row), GTK_DIR_TAB_FORWARD);
  gtk_list_box_remove (GTK_LIST_BOX (gtk_widget_get_parent (row)), row);
}

static gboolean
pb_pair_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PB_PAIR_ROW (widget)->name));
}

static void
pb_pair_row_finalize (GObject *object)
{
  g_free (PB_PAIR_ROW (object)->input_id);

  G_OBJECT_CLASS (pb_pair_row_parent_class)->finalize (object);
}

static void
pb_pair_row_class_init (PbPairRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_pair_row_finalize;
  widget_class->grab_focus = pb_pair_row_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-pair-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbPairRow, name);
  gtk_widget_class_bind_template_child (widget_class, PbPairRow, value);
  gtk_widget_class_bind_template_child (widget_class, PbPairRow, secret);
  gtk_widget_class_bind_template_child (widget_class, PbPairRow, remove_button);
  gtk_widget_class_bind_template_callback (widget_class, update_names);
  gtk_widget_class_bind_template_callback (widget_class, remove_cb);
}

static void
pb_pair_row_init (PbPairRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_pair_row_new (const char *line)
{
  PbPairRow *self = g_object_new (PB_TYPE_PAIR_ROW, NULL);
  g_auto (GStrv) parts = g_strsplit (line, "=", 2);

  self->input_id = pb_secret_dup_input_id (parts[1]);
  gtk_editable_set_text (self->name, parts[0]);
  gtk_editable_set_text (GTK_EDITABLE (self->value), self->input_id != NULL ? "" : parts[1]);
  gtk_check_button_set_active (self->secret, self->input_id != NULL);
  update_names (self);
  return GTK_WIDGET (self);
}

PbSecretPair
pb_pair_row_get (PbPairRow *self)
{
  return (PbSecretPair){ gtk_editable_get_text (self->name),
                         gtk_editable_get_text (GTK_EDITABLE (self->value)),
                         gtk_check_button_get_active (self->secret), self->input_id };
}
