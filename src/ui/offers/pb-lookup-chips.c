/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/offers/pb-lookup-chips.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/offers/pb-lookup-dialog.h"
#include "ui/widgets/pb-chip.h"

#define MAX_PROBLEM_CHARS 300

struct _PbLookupChips
{
  GtkBox parent_instance;

  GtkLabel *problem;
  GtkBox *row; /* a chip for each lookup */

  GListStore *lookups;
};

G_DEFINE_FINAL_TYPE (PbLookupChips, pb_lookup_chips, GTK_TYPE_BOX)

static guint changed_signal;

static void
update_chip (GtkWidget *chip, PbLookup *lookup)
{
  g_autofree char *title = pb_lookup_dup_title (lookup);
  gboolean is_prompt = pb_lookup_is_prompt (lookup);
  g_autofree char *name =
      g_strdup_printf (is_prompt ? _ ("Prompt: %s") : _ ("Resource: %s"), title);
  g_autofree char *remove_name = g_strdup_printf (_ ("Remove %s"), title);

  pb_chip_set (GTK_BUTTON (gtk_widget_get_first_child (chip)),
               pb_lookup_is_fetching (lookup)         ? NULL
               : pb_lookup_get_error (lookup) != NULL ? "dialog-warning-symbolic"
               : is_prompt                            ? "format-justify-left-symbolic"
                                                      : "mail-attachment-symbolic",
               title, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_last_child (chip)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, remove_name, -1);
}

static char *
dup_problem (PbLookup *lookup)
{
  g_autofree char *title = pb_lookup_dup_title (lookup);
  /* Translators: The first %s is a resource or a prompt, the second the reason. */
  g_autofree char *problem =
      g_strdup_printf (_ ("“%s” cannot be sent. %s"), title, pb_lookup_get_error (lookup));

  return pb_text_summarize (problem, MAX_PROBLEM_CHARS);
}

static void
update (PbLookupChips *self)
{
  GtkWidget *chip = gtk_widget_get_first_child (GTK_WIDGET (self->row));
  g_autofree char *problem = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), chip != NULL);
  for (guint i = 0; chip != NULL; i++, chip = gtk_widget_get_next_sibling (chip))
    {
      g_autoptr (PbLookup) lookup = g_list_model_get_item (G_LIST_MODEL (self->lookups), i);

      update_chip (chip, lookup);
      if (problem == NULL && pb_lookup_get_error (lookup) != NULL)
        problem = dup_problem (lookup);
    }
  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  g_signal_emit (self, changed_signal, 0);
}

static void
open_cb (GtkWidget *button, PbLookup *lookup)
{
  pb_lookup_dialog_show (button, lookup, PB_LOOKUP_DIALOG_PREVIEW);
}

static void
remove_cb (GtkWidget *button, PbLookup *lookup)
{
  PbLookupChips *self = PB_LOOKUP_CHIPS (gtk_widget_get_ancestor (button, PB_TYPE_LOOKUP_CHIPS));
  guint position;

  gtk_widget_activate_action (button, "chat.focus-composer", NULL);
  gtk_box_remove (self->row, gtk_widget_get_parent (button));
  if (g_list_store_find (self->lookups, lookup, &position))
    g_list_store_remove (self->lookups, position);
  update (self);
}

static GtkWidget *
create_chip (PbLookup *lookup)
{
  GtkWidget *open = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", _ ("Preview"), NULL);
  GtkWidget *remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                    "has-frame", FALSE, "tooltip-text", _ ("Remove"), NULL);
  GtkWidget *chip = pb_chip_new (GTK_BUTTON (open));

  g_signal_connect_object (open, "clicked", G_CALLBACK (open_cb), lookup, G_CONNECT_DEFAULT);
  g_signal_connect_object (remove, "clicked", G_CALLBACK (remove_cb), lookup, G_CONNECT_DEFAULT);
  gtk_box_append (GTK_BOX (chip), remove);
  return chip;
}

static void
add_chip (PbLookupChips *self, PbLookup *lookup)
{
  gtk_box_append (self->row, create_chip (lookup));
  g_signal_handlers_disconnect_by_func (lookup, update, self);
  g_signal_connect_object (lookup, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
pb_lookup_chips_dispose (GObject *object)
{
  PbLookupChips *self = PB_LOOKUP_CHIPS (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_LOOKUP_CHIPS);
  g_clear_object (&self->lookups);

  G_OBJECT_CLASS (pb_lookup_chips_parent_class)->dispose (object);
}

static void
pb_lookup_chips_class_init (PbLookupChipsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_lookup_chips_dispose;

  changed_signal = g_signal_new ("changed", PB_TYPE_LOOKUP_CHIPS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/offers/pb-lookup-chips.ui");
  gtk_widget_class_bind_template_child (widget_class, PbLookupChips, problem);
  gtk_widget_class_bind_template_child (widget_class, PbLookupChips, row);
}

static void
pb_lookup_chips_init (PbLookupChips *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_lookup_chips_show (PbLookupChips *self, GListStore *lookups)
{
  GtkWidget *chip;

  while ((chip = gtk_widget_get_first_child (GTK_WIDGET (self->row))) != NULL)
    gtk_box_remove (self->row, chip);
  g_set_object (&self->lookups, lookups);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (lookups)); i++)
    {
      g_autoptr (PbLookup) lookup = g_list_model_get_item (G_LIST_MODEL (lookups), i);

      add_chip (self, lookup);
    }
  update (self);
}

void
pb_lookup_chips_add (PbLookupChips *self, PbLookup *lookup)
{
  g_list_store_append (self->lookups, lookup);
  add_chip (self, lookup);
  update (self);
}
