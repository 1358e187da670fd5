/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-markdown-view.h"

#include "ui/text/pb-code-view.h"
#include "ui/text/pb-markdown-tail.h"
#include "ui/text/pb-prose-indent.h"
#include "ui/text/pb-prose-view.h"
#include "ui/text/pb-table-view.h"
#include "ui/text/pb-text-slice.h"
#include "ui/widgets/pb-sight.h"

/* All of the text is parsed each time, since its end can change its start. A longer one is shown
 * less often in proportion, so that a second of streaming costs no more as the reply grows. */
#define MIN_UPDATE_MS 33
#define BYTES_PER_MS 1000
#define STEP_MICROSECONDS 10000
#define MAX_INDENT 4
#define DRAWN_RESERVE 200

struct _PbMarkdownView
{
  GtkBox parent_instance;

  PbTextPart *part;
  gboolean is_growing;
  gsize shown_length;
  guint update_id;

  /* While the widgets have not caught up with the text. */
  GPtrArray *blocks;
  guint n_shown;
  GtkWidget *last_shown;
  guint step_id;

  PbSight drawn;
};

G_DEFINE_FINAL_TYPE (PbMarkdownView, pb_markdown_view, GTK_TYPE_BOX)

static GType
get_widget_type (const PbTextBlock *block)
{
  const GType types[] = { PB_TYPE_TEXT_SLICE, PB_TYPE_CODE_VIEW, PB_TYPE_TABLE_VIEW,
                          GTK_TYPE_SEPARATOR };

  return types[block->kind];
}

static GtkWidget *
create_widget (const PbTextBlock *block)
{
  switch (block->kind)
    {
    case PB_TEXT_BLOCK_PROSE:
      return pb_prose_view_new ();
    case PB_TEXT_BLOCK_CODE:
      return pb_code_view_new (FALSE);
    case PB_TEXT_BLOCK_TABLE:
      return pb_table_view_new ();
    default:
      return gtk_separator_new (GTK_ORIENTATION_HORIZONTAL);
    }
}

/* Returns whether it is all shown. */
static gboolean
show_block (GtkWidget *widget, const PbTextBlock *block, gint64 deadline)
{
  gtk_widget_set_margin_start (widget, MIN (block->indent, MAX_INDENT) * PB_PROSE_INDENT_WIDTH);

  if (block->kind == PB_TEXT_BLOCK_PROSE)
    return pb_prose_view_set_runs (PB_PROSE_VIEW (pb_text_slice_get_view (PB_TEXT_SLICE (widget))),
                                   block->runs, deadline);

  if (block->kind == PB_TEXT_BLOCK_TABLE)
    pb_table_view_set (PB_TABLE_VIEW (widget), block);
  else if (block->kind == PB_TEXT_BLOCK_CODE)
    pb_code_view_set (PB_CODE_VIEW (widget), block->language, g_strchomp (block->code->str));
  return TRUE;
}

static void
remove_from (PbMarkdownView *self, GtkWidget *child)
{
  while (child != NULL)
    {
      GtkWidget *next = gtk_widget_get_next_sibling (child);

      gtk_box_remove (GTK_BOX (self), child);
      child = next;
    }
}

static GtkWidget *
get_next_child (PbMarkdownView *self)
{
  return self->last_shown != NULL ? gtk_widget_get_next_sibling (self->last_shown)
                                  : gtk_widget_get_first_child (GTK_WIDGET (self));
}

/* Returns whether the widgets have caught up. */
static gboolean
show_blocks (PbMarkdownView *self, gint64 deadline)
{
  for (; self->n_shown < self->blocks->len; self->n_shown++)
    {
      const PbTextBlock *block = self->blocks->pdata[self->n_shown];
      GtkWidget *child = get_next_child (self);

      if (child == NULL || G_OBJECT_TYPE (child) != get_widget_type (block))
        {
          if (self->n_shown > 0 && g_get_monotonic_time () > deadline)
            return FALSE;

          remove_from (self, child);
          gtk_box_append (GTK_BOX (self), child = create_widget (block));
        }
      if (!show_block (child, block, deadline))
        return FALSE;
      self->last_shown = child;
    }

  remove_from (self, get_next_child (self));
  g_clear_pointer (&self->blocks, g_ptr_array_unref);
  return TRUE;
}

static void
step (gpointer user_data)
{
  PbMarkdownView *self = user_data;

  self->step_id = show_blocks (self, g_get_monotonic_time () + STEP_MICROSECONDS)
                      ? 0
                      : g_idle_add_once (step, self);
}

static void
update (gpointer user_data)
{
  PbMarkdownView *self = user_data;
  const char *text = pb_text_part_get_text (self->part);
  g_autofree char *mended = self->is_growing ? pb_markdown_tail_mend (text) : NULL;

  g_clear_handle_id (&self->step_id, g_source_remove);
  g_clear_pointer (&self->blocks, g_ptr_array_unref);
  self->update_id = 0;
  self->shown_length = strlen (text);
  self->blocks = pb_markdown_parse (mended != NULL ? mended : text);
  self->n_shown = 0;
  self->last_shown = NULL;
  step (self);
}

static void
update_now (PbMarkdownView *self)
{
  g_clear_handle_id (&self->update_id, g_source_remove);
  update (self);
}

static void
laid_out_cb (GtkWidget *widget, PbSight sight)
{
  PbMarkdownView *self = PB_MARKDOWN_VIEW (widget);

  if (MAX (sight.top, 0) >= self->drawn.top &&
      MIN (sight.bottom, gtk_widget_get_height (widget)) <= self->drawn.bottom)
    return;

  self->drawn = (PbSight){ sight.top - DRAWN_RESERVE, sight.bottom + DRAWN_RESERVE };
  gtk_widget_queue_draw (widget);
}

static void
pb_markdown_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  pb_sight_snapshot_children (widget, snapshot, PB_MARKDOWN_VIEW (widget)->drawn);
}

static void
part_changed_cb (PbMarkdownView *self)
{
  if (self->update_id == 0)
    self->update_id =
        g_timeout_add_once (MIN_UPDATE_MS + self->shown_length / BYTES_PER_MS, update, self);
}

static void
pb_markdown_view_dispose (GObject *object)
{
  PbMarkdownView *self = PB_MARKDOWN_VIEW (object);

  g_clear_handle_id (&self->update_id, g_source_remove);
  g_clear_handle_id (&self->step_id, g_source_remove);
  g_clear_pointer (&self->blocks, g_ptr_array_unref);
  g_clear_object (&self->part);

  G_OBJECT_CLASS (pb_markdown_view_parent_class)->dispose (object);
}

static void
pb_markdown_view_class_init (PbMarkdownViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pb_markdown_view_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = pb_markdown_view_snapshot;
}

static void
pb_markdown_view_init (PbMarkdownView *self)
{
  pb_sight_watch (GTK_WIDGET (self), laid_out_cb);
}

GtkWidget *
pb_markdown_view_new (PbTextPart *part)
{
  PbMarkdownView *self = g_object_new (PB_TYPE_MARKDOWN_VIEW, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);

  self->part = g_object_ref (part);
  g_signal_connect_object (part, "changed", G_CALLBACK (part_changed_cb), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

void
pb_markdown_view_set_growing (PbMarkdownView *self, gboolean is_growing)
{
  if (self->is_growing == is_growing)
    return;

  self->is_growing = is_growing;
  update_now (self);
}

void
pb_markdown_view_mark (PbMarkdownView *self, PbMarks *marks)
{
  if (self->update_id != 0)
    update_now (self);
  g_clear_handle_id (&self->step_id, g_source_remove);
  if (self->blocks != NULL)
    show_blocks (self, G_MAXINT64);

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (PB_IS_TEXT_SLICE (child))
      pb_marks_apply_to_text (marks, pb_text_slice_get_view (PB_TEXT_SLICE (child)));
    else if (PB_IS_CODE_VIEW (child))
      pb_marks_apply_to_text (marks, pb_code_view_get_text_view (PB_CODE_VIEW (child)));
    else if (PB_IS_TABLE_VIEW (child))
      pb_table_view_mark (PB_TABLE_VIEW (child), marks);
}
