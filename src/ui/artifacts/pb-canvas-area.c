/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-canvas-area.h"

#include <glib/gi18n.h>

#include "ui/artifacts/pb-artifact-pane.h"
#include "ui/artifacts/pb-preview.h"
#include "ui/artifacts/pb-resizable-split.h"

#define MIN_CANVAS_WIDTH 350

struct _PbCanvasArea
{
  AdwBin parent_instance;

  PbResizableSplit *split;
  GtkWidget *chat_view;
  AdwBin *side;
  PbArtifactPane *pane; /* made on first use */
  AdwToast *draft_toast;

  PbCore *core;
  PbArtifactList *artifacts;
  PbArtifact *shown;
  gboolean is_fullscreen;
};

G_DEFINE_FINAL_TYPE (PbCanvasArea, pb_canvas_area, ADW_TYPE_BIN)

enum
{
  PROP_OPEN = 1,
  PROP_FULLSCREEN,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static gboolean
has_focus_in_canvas (PbCanvasArea *self)
{
  return gtk_widget_get_focus_child (GTK_WIDGET (self->side)) != NULL;
}

static void
update_pane_layout (PbCanvasArea *self)
{
  gboolean covered = pb_resizable_split_get_covered (self->split);

  if (self->pane != NULL)
    pb_artifact_pane_set_layout (self->pane, covered, self->is_fullscreen);
  if (covered && !has_focus_in_canvas (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->pane));
}

static void
update_layout (PbCanvasArea *self)
{
  pb_resizable_split_show_side (self->split, self->shown != NULL, self->is_fullscreen);
  update_pane_layout (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_OPEN]);
}

static void
set_fullscreen (PbCanvasArea *self, gboolean is_fullscreen)
{
  if (self->is_fullscreen == is_fullscreen || (is_fullscreen && self->shown == NULL))
    return;

  self->is_fullscreen = is_fullscreen;
  (is_fullscreen ? gtk_window_fullscreen
                 : gtk_window_unfullscreen) (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  update_layout (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FULLSCREEN]);
}

/* @shown may be NULL. */
static void
mark_shown (PbCanvasArea *self, PbArtifact *shown)
{
  for (guint i = 0; i < pb_artifact_list_get_length (self->artifacts); i++)
    {
      PbArtifact *artifact = pb_artifact_list_get (self->artifacts, i);

      pb_artifact_set_mark (artifact, PB_MARK_SHOWN, pb_artifact_equal (artifact, shown));
    }
}

static void
show_artifact (PbCanvasArea *self, PbArtifact *artifact)
{
  if (artifact == NULL || pb_artifact_equal (artifact, self->shown))
    return;

  if (self->pane == NULL)
    {
      self->pane = PB_ARTIFACT_PANE (pb_artifact_pane_new (self->core));
      adw_bin_set_child (self->side, GTK_WIDGET (self->pane));
    }
  g_set_object (&self->shown, artifact);
  mark_shown (self, artifact);
  pb_artifact_pane_show (self->pane, self->artifacts, artifact);
  update_layout (self);
}

static void
show_position (PbCanvasArea *self, guint position)
{
  show_artifact (self, pb_artifact_list_get (self->artifacts, position));
}

static void
hide_canvas (PbCanvasArea *self)
{
  gboolean had_focus = has_focus_in_canvas (self);

  if (self->shown == NULL)
    return;

  set_fullscreen (self, FALSE);
  g_clear_object (&self->shown);
  update_layout (self);
  if (had_focus)
    gtk_widget_grab_focus (self->chat_view);
  pb_artifact_pane_clear (self->pane);
}

static void
close_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbCanvasArea *self = PB_CANVAS_AREA (widget);

  hide_canvas (self);
  mark_shown (self, NULL);
  gtk_widget_grab_focus (self->chat_view);
}

static void
escape_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbCanvasArea *self = PB_CANVAS_AREA (widget);

  if (!self->is_fullscreen)
    {
      close_cb (widget, action, parameter);
      return;
    }

  gtk_widget_grab_focus (GTK_WIDGET (self->pane));
  set_fullscreen (self, FALSE);
}

static void
fullscreen_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_fullscreen (PB_CANVAS_AREA (widget), !PB_CANVAS_AREA (widget)->is_fullscreen);
}

static void
switch_focus_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbCanvasArea *self = PB_CANVAS_AREA (widget);
  gboolean to_chat = self->shown == NULL ||
                     (has_focus_in_canvas (self) && !pb_resizable_split_get_covered (self->split));

  gtk_widget_grab_focus (to_chat ? self->chat_view : GTK_WIDGET (self->pane));
}

static void
open_position (PbCanvasArea *self, guint position)
{
  show_position (self, position);
  if (self->shown != NULL && !has_focus_in_canvas (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->pane));
}

static void
show_artifact_cb (GtkWidget *widget, const char *action, GVariant *position)
{
  open_position (PB_CANVAS_AREA (widget), g_variant_get_uint32 (position));
}

static void
open_canvas_cb (GtkWidget *widget, const char *action, GVariant *place)
{
  PbCanvasArea *self = PB_CANVAS_AREA (widget);
  g_autoptr (PbArtifact) artifact = NULL;
  const char *message_id;
  guint position, index;

  g_variant_get (place, "(&suu)", &message_id, &position, &index);
  artifact =
      pb_artifact_look_up (pb_chat_get_messages (pb_artifact_list_get_chat (self->artifacts)),
                           message_id, position, index);
  open_position (self, pb_artifact_list_find (self->artifacts, artifact));
}

static void
preview_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (PbArtifact) artifact = NULL;
  const char *type, *text;

  g_variant_get (parameter, "(&s&s)", &type, &text);
  artifact = pb_preview_new (type, text);
  show_artifact (PB_CANVAS_AREA (widget), artifact);
}

/* Only a page may hide the chat or take the place of another page. */
static void
arrived_cb (PbCanvasArea *self, PbToolCall *call)
{
  g_autoptr (PbArtifact) artifact = pb_artifact_choose_to_show (call);
  gboolean is_free = pb_resizable_split_has_room (self->split) && !self->is_fullscreen &&
                     (self->shown == NULL || !pb_artifact_is_page (self->shown));

  if (artifact != NULL && (is_free || pb_artifact_is_page (artifact)))
    show_position (self, pb_artifact_list_find (self->artifacts, artifact));
}

static void
call_changed_cb (PbCanvasArea *self, PbToolCall *call)
{
  pb_store_save_canvas_async (pb_chat_list_get_store (pb_core_get_chats (self->core)),
                              pb_artifact_list_get_chat (self->artifacts), call, NULL, NULL);
}

static void
artifacts_changed_cb (PbCanvasArea *self)
{
  if (!pb_preview_is_one (self->shown) && pb_artifact_list_find (self->artifacts, self->shown) < 0)
    hide_canvas (self);
}

/* It waits for the first frame, and so for a width. */
static gboolean
reopen_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  PbCanvasArea *self = PB_CANVAS_AREA (widget);

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;

  for (guint i = 0; self->shown == NULL && i < pb_artifact_list_get_length (self->artifacts); i++)
    if (pb_artifact_has_mark (pb_artifact_list_get (self->artifacts, i), PB_MARK_SHOWN) &&
        pb_resizable_split_has_room (self->split))
      show_position (self, i);
  return G_SOURCE_REMOVE;
}

static void
window_fullscreened_cb (PbCanvasArea *self, GParamSpec *pspec, GtkWindow *window)
{
  if (!gtk_window_is_fullscreen (window))
    set_fullscreen (self, FALSE);
}

static void
pb_canvas_area_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (pb_canvas_area_parent_class)->root (widget);

  g_signal_connect_object (gtk_widget_get_root (widget), "notify::fullscreened",
                           G_CALLBACK (window_fullscreened_cb), widget, G_CONNECT_SWAPPED);
}

static void
pb_canvas_area_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PbCanvasArea *self = PB_CANVAS_AREA (object);

  g_value_set_boolean (value, id == PROP_OPEN ? self->shown != NULL : self->is_fullscreen);
}

static void
drop_artifacts (PbCanvasArea *self)
{
  if (self->artifacts != NULL)
    g_signal_handlers_disconnect_by_data (self->artifacts, self);
  g_clear_object (&self->artifacts);
}

static void
pb_canvas_area_dispose (GObject *object)
{
  PbCanvasArea *self = PB_CANVAS_AREA (object);

  drop_artifacts (self);
  g_clear_weak_pointer (&self->draft_toast);
  g_clear_object (&self->shown);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_canvas_area_parent_class)->dispose (object);
}

static void
pb_canvas_area_class_init (PbCanvasAreaClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = pb_canvas_area_get_property;
  object_class->dispose = pb_canvas_area_dispose;
  widget_class->root = pb_canvas_area_root;

  properties[PROP_OPEN] = g_param_spec_boolean ("open", NULL, NULL, FALSE, flags);
  properties[PROP_FULLSCREEN] = g_param_spec_boolean ("fullscreen", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_install_action (widget_class, "win.open-canvas", "(suu)", open_canvas_cb);
  gtk_widget_class_install_action (widget_class, "win.show-artifact", "u", show_artifact_cb);
  gtk_widget_class_install_action (widget_class, "win.preview", "(ss)", preview_cb);
  gtk_widget_class_install_action (widget_class, "canvas.close", NULL, close_cb);
  gtk_widget_class_install_action (widget_class, "canvas.escape", NULL, escape_cb);
  gtk_widget_class_install_action (widget_class, "canvas.fullscreen", NULL, fullscreen_cb);
  gtk_widget_class_install_action (widget_class, "canvas.switch-focus", NULL, switch_focus_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F6, 0, "canvas.switch-focus", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F11, 0, "canvas.fullscreen", NULL);
}

static void
pb_canvas_area_init (PbCanvasArea *self)
{
}

GtkWidget *
pb_canvas_area_new (PbCore *core, GtkWidget *column, GtkWidget *chat_view)
{
  PbCanvasArea *self = g_object_new (PB_TYPE_CANVAS_AREA, NULL);

  self->core = g_object_ref (core);
  self->chat_view = chat_view;
  self->side = g_object_new (ADW_TYPE_BIN, "width-request", MIN_CANVAS_WIDTH, NULL);
  self->split = PB_RESIZABLE_SPLIT (
      pb_resizable_split_new (column, GTK_WIDGET (self->side), _ ("Resize Canvas")));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->split));
  g_settings_bind (pb_core_get_settings (core), "canvas-share", self->split, "share",
                   G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_swapped (self->split, "notify::covered", G_CALLBACK (update_pane_layout), self);
  return GTK_WIDGET (self);
}

void
pb_canvas_area_set_chat (PbCanvasArea *self, PbChat *chat)
{
  hide_canvas (self);
  drop_artifacts (self);
  self->artifacts = pb_artifact_list_new (chat);
  g_signal_connect_swapped (self->artifacts, "call-changed", G_CALLBACK (call_changed_cb), self);
  g_signal_connect_swapped (self->artifacts, "changed", G_CALLBACK (artifacts_changed_cb), self);
  g_signal_connect_swapped (self->artifacts, "arrived", G_CALLBACK (arrived_cb), self);
  if (pb_artifact_list_get_length (self->artifacts) > 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reopen_cb, NULL, NULL);
}

void
pb_canvas_area_tell_of_draft (PbCanvasArea *self)
{
  if (!pb_resizable_split_get_covered (self->split) || self->draft_toast != NULL)
    return;

  g_set_weak_pointer (&self->draft_toast,
                      g_object_new (ADW_TYPE_TOAST, "title", _ ("Added to the message"),
                                    "button-label", _ ("_Show"), "action-name", "canvas.close",
                                    NULL));
  pb_artifact_pane_add_toast (self->pane, self->draft_toast);
}
