/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/transcript/pb-message-row.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "ui/branches/pb-message-actions.h"
#include "ui/calls/pb-tool-card.h"
#include "ui/text/pb-markdown-view.h"
#include "ui/text/pb-prose-view.h"
#include "ui/text/pb-text-slice.h"
#include "ui/transcript/pb-attachment-view.h"
#include "ui/transcript/pb-group-button.h"
#include "ui/widgets/pb-copy-button.h"

/* A label fits its bubble to the text, but takes quadratic time to measure it. */
#define MAX_LABEL_BYTES 2000

/* What shows one part. Each exists only while it is needed. */
typedef struct
{
  GtkWidget *group_button;
  GtkWidget *view;
} Slot;

struct _PbMessageRow
{
  GtkBox parent_instance;

  GtkBox *content;
  GtkBox *footer;
  GtkButton *copy_button;

  PbMessage *message;
  PbHub *hub;
  PbCallGroups *groups;
  GArray *slots;
  GtkWidget *heading; /* nullable */
  GtkWidget *ending;  /* Says that the reply has failed or was stopped. */
  GtkWidget *remedies;
  gboolean is_last;
};

G_DEFINE_FINAL_TYPE (PbMessageRow, pb_message_row, GTK_TYPE_BOX)

static gboolean
is_from_page (PbMessageRow *self)
{
  return pb_message_get_header (self->message)->role == PB_ROLE_PAGE;
}

static GtkWidget *
create_label (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0f, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
create_question (PbTextPart *part)
{
  const char *text = pb_text_part_get_text (part);
  GtkWidget *bubble;

  if (strlen (text) <= MAX_LABEL_BYTES)
    {
      bubble = create_label (text, "question");
      gtk_widget_set_halign (bubble, GTK_ALIGN_END);
    }
  else
    {
      bubble = g_object_new (ADW_TYPE_BIN, "child",
                             pb_prose_view_new_plain (_ ("Sent Message"), text), NULL);
      gtk_widget_add_css_class (bubble, "question");
    }
  gtk_widget_set_margin_start (bubble, 36);
  return bubble;
}

static void
reasoning_expanded_cb (GtkExpander *expander, GParamSpec *pspec, PbTextPart *part)
{
  if (gtk_expander_get_child (expander) == NULL)
    gtk_expander_set_child (expander, pb_markdown_view_new (part));
}

static GtkWidget *
create_reasoning (PbTextPart *part)
{
  GtkWidget *expander = gtk_expander_new (_ ("Reasoning"));

  gtk_widget_add_css_class (expander, "reasoning");
  g_signal_connect_object (expander, "notify::expanded", G_CALLBACK (reasoning_expanded_cb), part,
                           G_CONNECT_DEFAULT);
  return expander;
}

static GtkWidget *
create_part (PbMessageRow *self, guint position)
{
  const PbMessageHeader *header = pb_message_get_header (self->message);
  gpointer part = pb_message_get_part (self->message, position);

  if (PB_IS_TOOL_CALL (part))
    return pb_tool_card_new (part, g_variant_new ("(su)", header->id, position), self->hub);
  if (PB_IS_ATTACHMENT (part))
    return pb_attachment_view_new (part, header->role == PB_ROLE_USER);
  if (header->role == PB_ROLE_USER)
    return create_question (part);
  if (pb_text_part_get_kind (part) == PB_TEXT_NOTICE)
    return create_label (pb_text_part_get_text (part), "dim-label");
  return pb_text_part_get_kind (part) == PB_TEXT_REASONING ? create_reasoning (part)
                                                           : pb_markdown_view_new (part);
}

static void
add_failure (PbMessageRow *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (PB_RESOURCE_PATH "/transcript/failure.ui");

  self->ending = GTK_WIDGET (gtk_builder_get_object (builder, "failure"));
  self->remedies = GTK_WIDGET (gtk_builder_get_object (builder, "remedies"));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "reason")),
                      pb_message_get_error (self->message));
  gtk_box_append (self->content, self->ending);
}

static gboolean
is_body (gpointer part)
{
  return PB_IS_TEXT_PART (part) && pb_text_part_get_kind (part) == PB_TEXT_BODY &&
         !pb_text_is_blank (pb_text_part_get_text (part));
}

static gboolean
is_empty (gpointer part)
{
  return PB_IS_TEXT_PART (part) && pb_text_is_blank (pb_text_part_get_text (part));
}

/* Folded calls take no room, so a page can hold hundreds of their rows. */
static void
drop_view (PbMessageRow *self, Slot *slot)
{
  /* One of its own buttons may be the cause. */
  g_idle_add_once (g_object_unref, g_object_ref (slot->view));
  gtk_box_remove (self->content, g_steal_pointer (&slot->view));
}

/* Returns whether any of them shows. */
static gboolean
update_parts (PbMessageRow *self)
{
  GtkWidget *previous = self->heading;
  gboolean shows_any = FALSE;

  g_array_set_size (self->slots, pb_message_get_n_parts (self->message));
  for (guint i = 0; i < self->slots->len; i++)
    {
      Slot *slot = &g_array_index (self->slots, Slot, i);
      PbPart *part = pb_message_get_part (self->message, i);
      gboolean begins_group = pb_call_groups_get_begun (self->groups, part) != NULL;
      gboolean shows = !pb_call_groups_is_folded (self->groups, part) && !is_empty (part);

      if (begins_group && slot->group_button == NULL)
        gtk_box_insert_child_after (
            self->content, slot->group_button = pb_group_button_new (self->groups, part), previous);
      previous = slot->group_button != NULL ? slot->group_button : previous;
      if (shows && slot->view == NULL)
        gtk_box_insert_child_after (self->content, slot->view = create_part (self, i), previous);
      else if (!shows && slot->view != NULL)
        drop_view (self, slot);
      previous = slot->view != NULL ? slot->view : previous;
      if (PB_IS_MARKDOWN_VIEW (slot->view))
        pb_markdown_view_set_growing (PB_MARKDOWN_VIEW (slot->view),
                                      i + 1 == self->slots->len &&
                                          pb_message_get_state (self->message) ==
                                              PB_MESSAGE_STREAMING);
      shows_any |= shows || begins_group;
    }
  return shows_any;
}

/* Words that only lead to calls get no buttons of their own. */
static void
update_footer (PbMessageRow *self)
{
  gboolean has_body = FALSE, has_calls = FALSE;

  for (guint i = 0; i < pb_message_get_n_parts (self->message); i++)
    {
      has_body |= is_body (pb_message_get_part (self->message, i));
      has_calls |= PB_IS_TOOL_CALL (pb_message_get_part (self->message, i));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->copy_button),
                          has_body && !has_calls &&
                              pb_message_get_state (self->message) != PB_MESSAGE_STREAMING);
}

static void
update (PbMessageRow *self)
{
  PbMessageState state = pb_message_get_state (self->message);
  gboolean shows_parts = update_parts (self);

  if (self->ending == NULL && state == PB_MESSAGE_FAILED)
    add_failure (self);
  else if (self->ending == NULL && state == PB_MESSAGE_STOPPED)
    {
      self->ending = create_label (_ ("The reply was stopped."), "dim-label");
      gtk_box_append (self->content, self->ending);
    }

  if (self->remedies != NULL)
    gtk_widget_set_visible (self->remedies, self->is_last);
  update_footer (self);
  gtk_widget_set_visible (GTK_WIDGET (self), shows_parts || self->ending != NULL);
}

/* PbMessageActions says why a row's buttons have no `action-name`. */
static void
copy_clicked_cb (GtkWidget *button)
{
  gtk_widget_activate_action (button, "message.copy", NULL);
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbMessageRow *self = PB_MESSAGE_ROW (widget);
  g_autofree char *body = pb_message_dup_body (self->message);

  pb_copy_button_copy (self->copy_button, body);
}

static void
pb_message_row_dispose (GObject *object)
{
  PbMessageRow *self = PB_MESSAGE_ROW (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_MESSAGE_ROW);
  g_clear_pointer (&self->slots, g_array_unref);
  g_clear_object (&self->groups);
  g_clear_object (&self->message);
  g_clear_object (&self->hub);

  G_OBJECT_CLASS (pb_message_row_parent_class)->dispose (object);
}

static void
pb_message_row_class_init (PbMessageRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_message_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/transcript/pb-message-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbMessageRow, content);
  gtk_widget_class_bind_template_child (widget_class, PbMessageRow, footer);
  gtk_widget_class_bind_template_child (widget_class, PbMessageRow, copy_button);
  gtk_widget_class_bind_template_callback (widget_class, copy_clicked_cb);
  gtk_widget_class_install_action (widget_class, "message.copy", NULL, copy_cb);
}

static void
pb_message_row_init (PbMessageRow *self)
{
  self->slots = g_array_new (FALSE, TRUE, sizeof (Slot));
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_message_row_new (PbMessage *message, PbHub *hub, PbCallGroups *groups)
{
  PbMessageRow *self = g_object_new (PB_TYPE_MESSAGE_ROW, NULL);

  self->message = g_object_ref (message);
  self->hub = g_object_ref (hub);
  self->groups = g_object_ref (groups);
  gtk_box_append (self->footer, pb_message_actions_new (message));
  if (pb_message_get_header (message)->role == PB_ROLE_USER)
    gtk_widget_set_halign (GTK_WIDGET (self->footer), GTK_ALIGN_END);
  else if (is_from_page (self))
    gtk_box_append (self->content,
                    self->heading = create_label (_ ("Called from the canvas"), "dim-label"));
  g_signal_connect_object (message, "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (groups, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

PbMessage *
pb_message_row_get_message (PbMessageRow *self)
{
  return self->message;
}

void
pb_message_row_set_last (PbMessageRow *self, gboolean is_last)
{
  self->is_last = is_last;
  (is_last ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), "last");
  update (self);
}

void
pb_message_row_mark (PbMessageRow *self, PbMarks *marks)
{
  for (guint i = 0; i < self->slots->len; i++)
    {
      GtkWidget *view = g_array_index (self->slots, Slot, i).view;

      if (view == NULL || !is_body (pb_message_get_part (self->message, i)))
        continue;
      if (PB_IS_MARKDOWN_VIEW (view))
        pb_markdown_view_mark (PB_MARKDOWN_VIEW (view), marks);
      else if (GTK_IS_LABEL (view))
        pb_marks_apply_to_label (marks, GTK_LABEL (view));
      else
        pb_marks_apply_to_text (
            marks, pb_text_slice_get_view (PB_TEXT_SLICE (adw_bin_get_child (ADW_BIN (view)))));
    }
}

GtkWidget *
pb_message_row_find_card (PbMessageRow *self, PbToolCall *call)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (pb_message_get_part (self->message, i) == PB_PART (call))
      return g_array_index (self->slots, Slot, i).view;
  return NULL;
}
