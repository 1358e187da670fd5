/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/calls/pb-approval-view.h"

#include "base/pb-invisible.h"
#include "base/pb-json-writer.h"
#include "base/pb-text.h"
#include "ui/calls/pb-arguments-view.h"

struct _PbApprovalView
{
  GtkBox parent_instance;

  GtkWidget *warning;
  AdwBin *arguments;
  GtkWidget *editor_frame;
  GtkWidget *editor;
  GtkTextBuffer *buffer;
  GtkLabel *problem;
  GtkToggleButton *edit_button;
  GtkToggleButton *reason_button;
  GtkWidget *reason;
  GtkWidget *once_button;

  PbToolCall *call;
  char *shown_arguments;
};

G_DEFINE_FINAL_TYPE (PbApprovalView, pb_approval_view, GTK_TYPE_BOX)

static const char *const allowing[] = { [PB_DECISION_ALLOW_ONCE] = "approval.allow-once",
                                        [PB_DECISION_ALLOW_IN_CHAT] = "approval.allow-in-chat",
                                        [PB_DECISION_ALLOW_ALWAYS] = "approval.allow-always" };

static void
show_problem (PbApprovalView *self, const GError *error)
{
  gtk_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  for (gsize i = PB_DECISION_ALLOW_ONCE; i < G_N_ELEMENTS (allowing); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), allowing[i], error == NULL);
}

static void
update_arguments (PbApprovalView *self)
{
  if (!gtk_toggle_button_get_active (self->edit_button) &&
      pb_text_set (&self->shown_arguments, pb_tool_call_get_arguments (self->call)))
    adw_bin_set_child (self->arguments,
                       pb_arguments_view_new (pb_tool_call_parse_arguments (self->call, NULL)));
}

static void
apply_edit (PbApprovalView *self)
{
  g_autofree char *text = NULL;
  g_autoptr (GError) error = NULL;

  g_object_get (self->buffer, "text", &text, NULL);
  pb_tool_call_edit_arguments (self->call, text, &error);
  show_problem (self, error);
}

static void
text_changed_cb (PbApprovalView *self)
{
  if (gtk_widget_get_visible (self->editor_frame))
    apply_edit (self);
}

static void
edit_toggled_cb (PbApprovalView *self)
{
  gboolean is_editing = gtk_toggle_button_get_active (self->edit_button);
  g_autofree char *formatted = pb_json_format (pb_tool_call_parse_arguments (self->call, NULL));
  g_autofree char *escaped = pb_invisible_escape_json (formatted);

  if (is_editing)
    gtk_text_buffer_set_text (self->buffer, escaped, -1);
  gtk_widget_set_visible (self->editor_frame, is_editing);
  gtk_widget_set_visible (GTK_WIDGET (self->arguments), !is_editing);
  if (is_editing)
    gtk_widget_grab_focus (self->editor);
  show_problem (self, NULL);
  update_arguments (self);
}

static void
reason_toggled_cb (PbApprovalView *self)
{
  gtk_widget_set_visible (self->reason, gtk_toggle_button_get_active (self->reason_button));
  if (gtk_widget_get_visible (self->reason))
    gtk_widget_grab_focus (self->reason);
}

/* The view is about to go. The focus must not pass to the buttons of the next call. */
static void
give_up_focus (PbApprovalView *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "chat.focus-composer", NULL);
}

static void
deny (PbApprovalView *self)
{
  g_autoptr (PbToolCall) call = g_object_ref (self->call);

  give_up_focus (self);
  pb_tool_call_deny (call, gtk_widget_get_visible (self->reason)
                               ? gtk_editable_get_text (GTK_EDITABLE (self->reason))
                               : NULL);
}

static void
deny_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  deny (PB_APPROVAL_VIEW (widget));
}

static void
allow_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (PbToolCall) call = g_object_ref (PB_APPROVAL_VIEW (widget)->call);

  give_up_focus (PB_APPROVAL_VIEW (widget));
  for (gsize i = PB_DECISION_ALLOW_ONCE; i < G_N_ELEMENTS (allowing); i++)
    if (g_str_equal (action, allowing[i]))
      pb_tool_call_decide (call, i);
}

static void
collect_views (GtkWidget *widget, GPtrArray *views)
{
  if (PB_IS_APPROVAL_VIEW (widget))
    g_ptr_array_add (views, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child))
      collect_views (child, views);
}

static gboolean
holds_text (GtkWidget *widget)
{
  return GTK_IS_TEXT_VIEW (widget) && gtk_text_view_get_editable (GTK_TEXT_VIEW (widget)) &&
         gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget))) > 0;
}

/* Alt+A is one slip away from a letter, so it only leads to a button, and not out of a message.
 * GTK would go through the cards in no useful order. */
static gboolean
mnemonic_activate_cb (GtkWidget *button)
{
  GtkRoot *root = gtk_widget_get_root (button);
  GtkWidget *focus = gtk_root_get_focus (root);
  gpointer view = focus != NULL ? gtk_widget_get_ancestor (focus, PB_TYPE_APPROVAL_VIEW) : NULL;
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  guint next = 0;

  collect_views (GTK_WIDGET (root), views);
  if (g_ptr_array_find (views, view, &next) && focus == PB_APPROVAL_VIEW (view)->once_button)
    next = (next + 1) % views->len;

  if (views->len == 0 || (view == NULL && holds_text (focus)))
    gtk_widget_error_bell (button);
  else
    gtk_widget_grab_focus (PB_APPROVAL_VIEW (views->pdata[next])->once_button);
  return GDK_EVENT_STOP;
}

/* Who types on a button has lost the composer, and would press the button with the next space. */
static gboolean
key_pressed_cb (PbApprovalView *self,
                guint key,
                guint code,
                GdkModifierType modifiers,
                GtkEventControllerKey *controller)
{
  GtkWidget *focus;

  if (!g_unichar_isgraph (gdk_keyval_to_unicode (key)) ||
      (modifiers & gtk_accelerator_get_default_mod_mask () & ~GDK_SHIFT_MASK) != 0)
    return GDK_EVENT_PROPAGATE;

  give_up_focus (self);
  focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  return GTK_IS_TEXT_VIEW (focus) && gtk_event_controller_key_forward (controller, focus);
}

/* The second half of a double click would land on the next call, which has moved to this place. */
static void
pressed_cb (GtkGesture *gesture)
{
  static guint32 last_time;
  guint32 time = gtk_event_controller_get_current_event_time (GTK_EVENT_CONTROLLER (gesture));
  int double_click_ms;

  g_object_get (gtk_settings_get_default (), "gtk-double-click-time", &double_click_ms, NULL);
  gtk_gesture_set_state (gesture, time - last_time < (guint32) double_click_ms
                                      ? GTK_EVENT_SEQUENCE_CLAIMED
                                      : GTK_EVENT_SEQUENCE_DENIED);
  last_time = time;
}

static void
pb_approval_view_dispose (GObject *object)
{
  PbApprovalView *self = PB_APPROVAL_VIEW (object);

  if (self->arguments != NULL)
    adw_bin_set_child (self->arguments, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_APPROVAL_VIEW);
  g_clear_object (&self->call);
  g_clear_pointer (&self->shown_arguments, g_free);

  G_OBJECT_CLASS (pb_approval_view_parent_class)->dispose (object);
}

static void
pb_approval_view_class_init (PbApprovalViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_approval_view_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/calls/pb-approval-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, warning);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, arguments);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, editor_frame);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, editor);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, buffer);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, problem);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, edit_button);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, reason_button);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, reason);
  gtk_widget_class_bind_template_child (widget_class, PbApprovalView, once_button);
  gtk_widget_class_bind_template_callback (widget_class, text_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, edit_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, reason_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, deny);
  gtk_widget_class_bind_template_callback (widget_class, mnemonic_activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, pressed_cb);

  gtk_widget_class_install_action (widget_class, "approval.deny", NULL, deny_cb);
  for (gsize i = PB_DECISION_ALLOW_ONCE; i < G_N_ELEMENTS (allowing); i++)
    gtk_widget_class_install_action (widget_class, allowing[i], NULL, allow_cb);
}

static void
pb_approval_view_init (PbApprovalView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_approval_view_new (PbToolCall *call, gboolean is_destructive)
{
  PbApprovalView *self = g_object_new (PB_TYPE_APPROVAL_VIEW, NULL);

  self->call = g_object_ref (call);
  gtk_widget_set_visible (self->warning, is_destructive);
  gtk_widget_add_css_class (self->once_button,
                            is_destructive ? "destructive-action" : "suggested-action");
  g_signal_connect_object (call, "changed", G_CALLBACK (update_arguments), self, G_CONNECT_SWAPPED);
  update_arguments (self);
  return GTK_WIDGET (self);
}
