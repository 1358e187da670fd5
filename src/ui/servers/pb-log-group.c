/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-log-group.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

#define INTERVAL_MS 250
/* Laying out text is slow, and slowest for one long line. */
#define MAX_SHOWN_BYTES 24000
#define MAX_LINE_BYTES 1000

struct _PbLogGroup
{
  AdwPreferencesGroup parent_instance;

  GtkTextView *view;
  GtkAdjustment *adjustment;

  PbServerLog *log;
  guint update_id;
  guint follow_id;
  gboolean scrolled_up;
};

G_DEFINE_FINAL_TYPE (PbLogGroup, pb_log_group, ADW_TYPE_PREFERENCES_GROUP)

static void
prepend_line (GString *shown, const char *start, const char *end)
{
  const char *cut =
      end - start > MAX_LINE_BYTES ? g_utf8_find_next_char (end - MAX_LINE_BYTES, NULL) : start;

  g_string_prepend_len (shown, cut, end - cut);
  if (cut != start)
    g_string_prepend (shown, "…");
}

static char *
dup_shown_text (PbLogGroup *self)
{
  g_autofree char *text = g_strchomp (pb_server_log_dup_text (self->log, G_MAXSIZE));
  GString *shown = g_string_new (NULL);

  for (const char *end = text + strlen (text); end > text && shown->len < MAX_SHOWN_BYTES;)
    {
      const char *feed = memrchr (text, '\n', end - text - 1);
      const char *start = feed != NULL ? feed + 1 : text;

      prepend_line (shown, start, end);
      end = start;
    }
  return g_string_free (shown, FALSE);
}

static double
get_end (PbLogGroup *self)
{
  return gtk_adjustment_get_upper (self->adjustment) -
         gtk_adjustment_get_page_size (self->adjustment);
}

static void
follow_cb (gpointer user_data)
{
  PbLogGroup *self = user_data;

  gtk_adjustment_set_value (self->adjustment, get_end (self));
  self->follow_id = 0;
}

/* While the view lays out its text, it overrides any position with one of its own. */
static void
queue_follow (PbLogGroup *self)
{
  if (self->log != NULL && !self->scrolled_up && self->follow_id == 0)
    self->follow_id = g_idle_add_once (follow_cb, self);
}

/* The lines that stay are not touched, or the view would jump to the top at each update. */
static void
roll_text (GtkTextBuffer *buffer, const char *text)
{
  g_autofree char *old = NULL;
  const char *kept;
  GtkTextIter start, end;

  g_object_get (buffer, "text", &old, NULL);
  for (kept = old; !g_str_has_prefix (text, kept); kept += *kept == '\n')
    kept += strcspn (kept, "\n");

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_offset (buffer, &end, g_utf8_pointer_to_offset (old, kept));
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text + strlen (kept), -1);
}

static gboolean
update_cb (gpointer user_data)
{
  PbLogGroup *self = user_data;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  g_autofree char *text = NULL;

  /* What the user is reading or copying stands still. */
  if (self->scrolled_up || (gtk_text_buffer_get_has_selection (buffer) &&
                            gtk_widget_has_focus (GTK_WIDGET (self->view))))
    return G_SOURCE_CONTINUE;

  text = dup_shown_text (self);
  roll_text (buffer, text);
  queue_follow (self);
  self->update_id = 0;
  return G_SOURCE_REMOVE;
}

static void
log_changed_cb (PbLogGroup *self)
{
  if (self->update_id == 0)
    self->update_id =
        g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, INTERVAL_MS, update_cb, self, NULL);
}

static void
scrolled_cb (PbLogGroup *self)
{
  if (self->follow_id == 0)
    self->scrolled_up = gtk_adjustment_get_value (self->adjustment) < get_end (self) - 1;
}

static void
copy_cb (PbLogGroup *self)
{
  g_autofree char *text = pb_server_log_dup_text (self->log, G_MAXSIZE);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
  pb_toast_show (self, adw_toast_new (_ ("Log copied")));
}

static void
pb_log_group_dispose (GObject *object)
{
  PbLogGroup *self = PB_LOG_GROUP (object);

  g_clear_handle_id (&self->update_id, g_source_remove);
  g_clear_handle_id (&self->follow_id, g_source_remove);
  g_clear_object (&self->log);

  G_OBJECT_CLASS (pb_log_group_parent_class)->dispose (object);
}

static void
pb_log_group_class_init (PbLogGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_log_group_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-log-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbLogGroup, view);
  gtk_widget_class_bind_template_child (widget_class, PbLogGroup, adjustment);
  gtk_widget_class_bind_template_callback (widget_class, scrolled_cb);
  gtk_widget_class_bind_template_callback (widget_class, queue_follow);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
}

static void
pb_log_group_init (PbLogGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_log_group_bind (PbLogGroup *self, PbServerLog *log)
{
  self->log = g_object_ref (log);
  gtk_text_buffer_set_enable_undo (gtk_text_view_get_buffer (self->view), FALSE);
  g_signal_connect_object (log, "changed", G_CALLBACK (log_changed_cb), self, G_CONNECT_SWAPPED);
  update_cb (self);
}
