/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/transcript/pb-find-bar.h"

#include <glib/gi18n.h>

#include "ui/text/pb-phrase.h"

#define STEP_MICROSECONDS 8000

struct _PbFindBar
{
  AdwBin parent_instance;

  GtkSearchBar *bar;
  GtkWidget *entry;
  GtkLabel *count_label;

  GListModel *messages;
  GSignalGroup *last_message;
  char *phrase;
  GArray *totals; /* guint, for each message counted so far: the matches up to its end */
  guint count_id;
  guint origin;
  guint current;
  gboolean is_new; /* The current match is yet to be chosen. */
};

G_DEFINE_FINAL_TYPE (PbFindBar, pb_find_bar, ADW_TYPE_BIN)

static guint changed_signal;

static guint
count_before (PbFindBar *self, guint position)
{
  position = MIN (position, self->totals->len);
  return position > 0 ? g_array_index (self->totals, guint, position - 1) : 0;
}

static void
announce (PbFindBar *self, gboolean moves)
{
  guint total = count_before (self, G_MAXUINT);
  /* Translators: The number of a match, and of all matches. */
  g_autofree char *count =
      g_strdup_printf (_ ("%u of %u"), total > 0 ? self->current + 1 : 0, total);

  gtk_label_set_text (self->count_label, *self->phrase != '\0' ? count : "");
  (total == 0 && *self->phrase != '\0' ? gtk_widget_add_css_class
                                       : gtk_widget_remove_css_class) (self->entry, "error");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "find.previous", total > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "find.next", total > 0);
  g_signal_emit (self, changed_signal, 0, moves);
}

static void
count_cb (gpointer user_data)
{
  PbFindBar *self = user_data;
  gint64 deadline = g_get_monotonic_time () + STEP_MICROSECONDS;
  guint total = count_before (self, G_MAXUINT);

  self->count_id = 0;
  while (*self->phrase != '\0' && self->totals->len < g_list_model_get_n_items (self->messages))
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (self->messages, self->totals->len);

      if (g_get_monotonic_time () > deadline)
        {
          self->count_id = g_idle_add_once (count_cb, self);
          return;
        }
      total += pb_phrase_count_in_message (self->phrase, message);
      g_array_append_val (self->totals, total);
      g_signal_group_set_target (self->last_message, message);
    }

  if (self->is_new)
    self->current = MAX (count_before (self, self->origin + 1), 1) - 1;
  self->current = MIN (self->current, MAX (total, 1) - 1);
  announce (self, self->is_new);
  self->is_new = FALSE;
}

static void
count_from (PbFindBar *self, guint position)
{
  g_array_set_size (self->totals, MIN (position, self->totals->len));
  if (self->count_id == 0)
    self->count_id = g_idle_add_once (count_cb, self);
}

static void
last_message_changed_cb (PbFindBar *self, PbMessage *message)
{
  if (self->totals->len > 0 && pb_message_get_state (message) != PB_MESSAGE_STREAMING)
    count_from (self, self->totals->len - 1);
}

static void
phrase_changed_cb (PbFindBar *self)
{
  g_free (self->phrase);
  self->phrase = pb_phrase_fold (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  self->is_new = TRUE;
  count_from (self, 0);
}

static void
step_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbFindBar *self = PB_FIND_BAR (widget);
  guint total = count_before (self, G_MAXUINT);

  if (total == 0 || self->is_new)
    return;

  self->current = (self->current + (g_str_equal (action, "find.next") ? 1 : total - 1)) % total;
  self->origin = pb_find_bar_get_position (self);
  announce (self, TRUE);
}

static void
previous_cb (GtkWidget *self)
{
  step_cb (self, "find.previous", NULL);
}

static void
next_cb (GtkWidget *self)
{
  step_cb (self, "find.next", NULL);
}

static void
close_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_search_bar_set_search_mode (PB_FIND_BAR (widget)->bar, FALSE);
}

static void
mode_changed_cb (PbFindBar *self)
{
  if (!gtk_search_bar_get_search_mode (self->bar))
    gtk_widget_activate_action (GTK_WIDGET (self), "chat.focus-composer", NULL);
}

static void
pb_find_bar_dispose (GObject *object)
{
  PbFindBar *self = PB_FIND_BAR (object);

  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_FIND_BAR);
  g_clear_handle_id (&self->count_id, g_source_remove);
  g_clear_object (&self->last_message);
  g_clear_object (&self->messages);
  g_clear_pointer (&self->totals, g_array_unref);
  g_clear_pointer (&self->phrase, g_free);

  G_OBJECT_CLASS (pb_find_bar_parent_class)->dispose (object);
}

static void
pb_find_bar_class_init (PbFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_find_bar_dispose;

  changed_signal = g_signal_new ("changed", PB_TYPE_FIND_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/transcript/pb-find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PbFindBar, bar);
  gtk_widget_class_bind_template_child (widget_class, PbFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, PbFindBar, count_label);
  gtk_widget_class_bind_template_callback (widget_class, phrase_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, mode_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, previous_cb);
  gtk_widget_class_bind_template_callback (widget_class, next_cb);

  gtk_widget_class_install_action (widget_class, "find.previous", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "find.next", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "find.close", NULL, close_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "find.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, "find.next",
                                       NULL);
}

static void
pb_find_bar_init (PbFindBar *self)
{
  self->phrase = g_strdup ("");
  self->totals = g_array_new (FALSE, FALSE, sizeof (guint));
  self->last_message = g_signal_group_new (PB_TYPE_MESSAGE);
  g_signal_group_connect_swapped (self->last_message, "changed",
                                  G_CALLBACK (last_message_changed_cb), self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->bar, GTK_EDITABLE (self->entry));
}

GtkWidget *
pb_find_bar_new (GListModel *messages)
{
  PbFindBar *self = g_object_new (PB_TYPE_FIND_BAR, NULL);

  self->messages = g_object_ref (messages);
  g_signal_connect_object (messages, "items-changed", G_CALLBACK (count_from), self,
                           G_CONNECT_SWAPPED);
  announce (self, FALSE);
  return GTK_WIDGET (self);
}

void
pb_find_bar_open (PbFindBar *self, guint position)
{
  self->origin = position;
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
}

guint
pb_find_bar_get_position (PbFindBar *self)
{
  for (guint i = 0; i < self->totals->len; i++)
    if (g_array_index (self->totals, guint, i) > self->current)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

PbMarks
pb_find_bar_get_marks (PbFindBar *self, gpointer message)
{
  guint position = pb_find_bar_get_position (self);
  g_autoptr (PbMessage) current = g_list_model_get_item (self->messages, position);

  return (PbMarks){ self->phrase, message == current
                                      ? (int) (self->current - count_before (self, position))
                                      : -1 };
}
