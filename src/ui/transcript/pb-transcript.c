/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/transcript/pb-transcript.h"

#include "ui/transcript/pb-find-bar.h"
#include "ui/transcript/pb-message-row.h"
#include "ui/widgets/pb-row-list.h"

#define MARK_MS 2500

struct _PbTranscript
{
  GtkBox parent_instance;

  GtkAdjustment *adjustment;
  PbRowList *rows;
  GtkWidget *end_button;
  PbFindBar *find_bar; /* made on first use */

  GListModel *messages;
  PbHub *hub;
  PbCallGroups *groups;
};

G_DEFINE_FINAL_TYPE (PbTranscript, pb_transcript, GTK_TYPE_BOX)

/* A failed reply can still be tried again after a page has made calls. */
static gboolean
is_last (PbTranscript *self, PbMessage *message)
{
  for (guint i = g_list_model_get_n_items (self->messages); i > 0; i--)
    {
      g_autoptr (PbMessage) later = g_list_model_get_item (self->messages, i - 1);

      if (later == message || pb_message_get_header (later)->role != PB_ROLE_PAGE)
        return later == message;
    }
  return FALSE;
}

static PbMarks
mark_row (PbTranscript *self, GtkWidget *row)
{
  PbMarks marks =
      pb_find_bar_get_marks (self->find_bar, pb_message_row_get_message (PB_MESSAGE_ROW (row)));

  pb_message_row_mark (PB_MESSAGE_ROW (row), &marks);
  return marks;
}

static void
matches_changed_cb (PbTranscript *self, gboolean moves)
{
  guint position = pb_find_bar_get_position (self->find_bar);

  if (moves && position != GTK_INVALID_LIST_POSITION)
    pb_row_list_go_to (self->rows, position);

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      PbMarks marks = mark_row (self, row);

      if (moves && marks.target != NULL)
        pb_row_list_reveal (self->rows, marks.target, marks.locate);
    }
}

static GtkWidget *
create_row (gpointer message, gpointer user_data)
{
  PbTranscript *self = user_data;
  GtkWidget *row = pb_message_row_new (message, self->hub, self->groups);

  if (is_last (self, message))
    pb_message_row_set_last (PB_MESSAGE_ROW (row), TRUE);
  if (self->find_bar != NULL && *pb_find_bar_get_marks (self->find_bar, message).phrase != '\0')
    mark_row (self, row);
  return row;
}

static void
messages_changed_cb (PbTranscript *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->rows)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    pb_message_row_set_last (PB_MESSAGE_ROW (row),
                             is_last (self, pb_message_row_get_message (PB_MESSAGE_ROW (row))));
}

/* What the user has just unfolded is read from its top. */
static void
hold_still_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_row_list_hold_still (PB_TRANSCRIPT (widget)->rows);
}

static void
follow_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_transcript_scroll_to_end (PB_TRANSCRIPT (widget));
}

static void
unmark_cb (gpointer data)
{
  g_autoptr (GtkWidget) row = data;

  gtk_widget_remove_css_class (row, "found");
}

static guint
find_message (PbTranscript *self, const char *id)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->messages); i++)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (self->messages, i);

      if (g_str_equal (pb_message_get_header (message)->id, id))
        return i;
    }
  return GTK_INVALID_LIST_POSITION;
}

static void
pb_transcript_dispose (GObject *object)
{
  PbTranscript *self = PB_TRANSCRIPT (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_TRANSCRIPT);
  g_clear_object (&self->messages);
  g_clear_object (&self->hub);
  g_clear_object (&self->groups);

  G_OBJECT_CLASS (pb_transcript_parent_class)->dispose (object);
}

static void
pb_transcript_class_init (PbTranscriptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_transcript_dispose;

  g_type_ensure (PB_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/transcript/pb-transcript.ui");
  gtk_widget_class_bind_template_child (widget_class, PbTranscript, adjustment);
  gtk_widget_class_bind_template_child (widget_class, PbTranscript, rows);
  gtk_widget_class_bind_template_child (widget_class, PbTranscript, end_button);

  gtk_widget_class_install_action (widget_class, "transcript.hold-still", NULL, hold_still_cb);
  gtk_widget_class_install_action (widget_class, "transcript.follow", NULL, follow_cb);
}

static void
pb_transcript_init (PbTranscript *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_bind_property (self->rows, "at-end", self->end_button, "visible",
                          G_BINDING_INVERT_BOOLEAN);
}

GtkWidget *
pb_transcript_new (PbChat *chat, PbHub *hub)
{
  PbTranscript *self = g_object_new (PB_TYPE_TRANSCRIPT, NULL);

  self->messages = g_object_ref (pb_chat_get_messages (chat));
  self->hub = g_object_ref (hub);
  self->groups = pb_call_groups_new (self->messages);
  pb_row_list_bind (self->rows, self->messages, create_row, self);
  g_signal_connect_object (self->messages, "items-changed", G_CALLBACK (messages_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
pb_transcript_scroll_to_end (PbTranscript *self)
{
  pb_row_list_follow_end (self->rows);
}

void
pb_transcript_reveal (PbTranscript *self, const char *message_id)
{
  guint position = find_message (self, message_id);
  GtkWidget *row;

  if (position == GTK_INVALID_LIST_POSITION)
    return;

  row = pb_row_list_go_to (self->rows, position);
  pb_row_list_reveal (self->rows, row, NULL);
  gtk_widget_add_css_class (row, "found");
  g_timeout_add_once (MARK_MS, unmark_cb, g_object_ref (row));
}

void
pb_transcript_find (PbTranscript *self)
{
  if (self->find_bar == NULL)
    {
      self->find_bar = PB_FIND_BAR (pb_find_bar_new (self->messages));
      gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->find_bar));
      g_signal_connect_object (self->find_bar, "changed", G_CALLBACK (matches_changed_cb), self,
                               G_CONNECT_SWAPPED);
    }
  pb_find_bar_open (self->find_bar, pb_row_list_get_position (self->rows));
}

void
pb_transcript_scroll_by_pages (PbTranscript *self, int pages)
{
  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) +
                                pages * gtk_adjustment_get_page_increment (self->adjustment));
}

void
pb_transcript_keep_in_sight (PbTranscript *self, PbToolCall *call)
{
  GtkWidget *row = call != NULL ? gtk_widget_get_last_child (GTK_WIDGET (self->rows)) : NULL;
  GtkWidget *card = NULL;

  for (; row != NULL && card == NULL; row = gtk_widget_get_prev_sibling (row))
    card = pb_message_row_find_card (PB_MESSAGE_ROW (row), call);
  pb_row_list_keep_in_sight (self->rows, card);
}
