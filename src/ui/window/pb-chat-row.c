/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/pb-chat-row.h"

#include <glib/gi18n.h>

struct _PbChatRow
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkBox *line;

  /* Made when needed, since a list makes 200 rows at once. */
  GtkWidget *heading;
  GtkWidget *mark;

  PbCore *core;
  PbChat *chat;
};

G_DEFINE_FINAL_TYPE (PbChatRow, pb_chat_row, GTK_TYPE_BOX)

static GtkWidget *
create_mark (gboolean waits)
{
  const char *meaning = waits ? _ ("Waiting for You") : _ ("Running");
  GtkWidget *mark = waits ? gtk_image_new_from_icon_name ("dialog-question-symbolic")
                          : g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, NULL);

  gtk_widget_set_tooltip_text (mark, meaning);
  gtk_accessible_update_property (GTK_ACCESSIBLE (mark), GTK_ACCESSIBLE_PROPERTY_LABEL, meaning,
                                  -1);
  if (waits)
    gtk_widget_add_css_class (mark, "accent");
  return mark;
}

static GtkWidget *
create_heading (void)
{
  const char *classes[] = { "caption-heading", "dim-label", NULL };

  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                       "max-width-chars", 1, "css-classes", classes, NULL);
}

static void
update (PbChatRow *self)
{
  PbTurn *turn = pb_core_get_turn (self->core, self->chat);
  gboolean waits = turn != NULL && pb_turn_status_needs_user (pb_turn_get_status (turn));
  gboolean runs = !waits && (turn != NULL || pb_chat_has_flag (self->chat, PB_CHAT_RUNS_ELSEWHERE));

  gtk_label_set_text (self->title, pb_chat_get_title (self->chat));
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, pb_chat_get_title (self->chat),
                                  -1);
  if (self->mark != NULL && (GTK_IS_SPINNER (self->mark) ? !runs : !waits))
    gtk_box_remove (self->line, g_steal_pointer (&self->mark));
  if (self->mark == NULL && (runs || waits))
    {
      self->mark = create_mark (waits);
      gtk_box_append (self->line, self->mark);
    }
}

static void
turn_changed_cb (PbChatRow *self, PbChat *chat)
{
  if (chat == self->chat)
    update (self);
}

static void
pb_chat_row_dispose (GObject *object)
{
  PbChatRow *self = PB_CHAT_ROW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_CHAT_ROW);
  g_clear_object (&self->chat);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_chat_row_parent_class)->dispose (object);
}

static void
pb_chat_row_class_init (PbChatRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_chat_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/window/pb-chat-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbChatRow, title);
  gtk_widget_class_bind_template_child (widget_class, PbChatRow, line);
}

static void
pb_chat_row_init (PbChatRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_chat_row_new (PbCore *core)
{
  PbChatRow *self = g_object_new (PB_TYPE_CHAT_ROW, NULL);

  self->core = g_object_ref (core);
  g_signal_connect_object (core, "turn-changed", G_CALLBACK (turn_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
pb_chat_row_set_chat (PbChatRow *self, PbChat *chat)
{
  if (self->chat != NULL)
    g_signal_handlers_disconnect_by_data (self->chat, self);
  g_set_object (&self->chat, chat);
  if (chat == NULL)
    return;

  g_signal_connect_object (chat, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
pb_chat_row_set_heading (PbChatRow *self, const char *heading)
{
  if (heading == NULL && self->heading != NULL)
    gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->heading));
  if (heading == NULL)
    return;

  if (self->heading == NULL)
    {
      self->heading = create_heading ();
      gtk_box_prepend (GTK_BOX (self), self->heading);
    }
  gtk_label_set_text (GTK_LABEL (self->heading), heading);
}

PbChat *
pb_chat_row_get_chat (PbChatRow *self)
{
  return self->chat;
}
