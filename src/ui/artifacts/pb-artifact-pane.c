/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/artifacts/pb-artifact-pane.h"

#include <glib/gi18n.h>

#include "ui/artifacts/pb-approval-bar.h"
#include "ui/artifacts/pb-artifact-view.h"
#include "ui/widgets/pb-artifact-save.h"

#define NORMAL_ZOOM_STEP 3

static const int zoom_steps[] = { 50, 67, 80, 100, 125, 150, 200, 300, 400 };

struct _PbArtifactPane
{
  AdwBin parent_instance;

  AdwHeaderBar *header;
  AdwWindowTitle *title;
  GtkWidget *close_button;
  GtkToggleButton *pin_button;
  GtkButton *fullscreen_button;
  AdwToastOverlay *toasts;
  AdwBin *content;
  AdwBin *approval;
  GtkWidget *navigation;
  GtkLabel *position_label;
  GtkLabel *zoom_label;
  GtkToggleButton *source_button;

  PbCore *core;
  gboolean covers_chat;
  gboolean is_fullscreen;
  /* These are NULL while nothing is shown. */
  PbArtifactList *artifacts;
  PbArtifact *artifact;
  PbArtifactView *view;
  guint zoom_step;
};

G_DEFINE_FINAL_TYPE (PbArtifactPane, pb_artifact_pane, ADW_TYPE_BIN)

/* Nullable. */
static PbArtifactPage *
get_page (PbArtifactPane *self)
{
  return self->view != NULL ? pb_artifact_view_get_page (self->view) : NULL;
}

/* The focus would go with @part, and the pane's keys with it. */
static void
take_focus_from (PbArtifactPane *self, gpointer part)
{
  if ((gtk_widget_get_state_flags (part) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0)
    gtk_widget_grab_focus (self->close_button);
}

static void
enable_action (PbArtifactPane *self, const char *action, gboolean enabled)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (!enabled && GTK_IS_ACTIONABLE (focus) &&
      g_strcmp0 (gtk_actionable_get_action_name (GTK_ACTIONABLE (focus)), action) == 0)
    gtk_widget_grab_focus (self->close_button);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), action, enabled);
}

static void
update_place (PbArtifactPane *self)
{
  int position = pb_artifact_list_find (self->artifacts, self->artifact);
  int length = pb_artifact_list_get_length (self->artifacts);
  /* Translators: The place of an artifact among those of its chat. */
  g_autofree char *place = g_strdup_printf (_ ("%d of %d"), position + 1, length);

  gtk_label_set_text (self->position_label, place);
  gtk_widget_set_visible (self->navigation, length > 1 && position >= 0);
  gtk_widget_set_visible (GTK_WIDGET (self->pin_button), position >= 0);
  enable_action (self, "canvas.previous", position > 0);
  enable_action (self, "canvas.next", position + 1 < length);
  gtk_toggle_button_set_active (self->pin_button,
                                pb_artifact_has_mark (self->artifact, PB_MARK_PINNED));
}

static void
artifacts_changed_cb (PbArtifactPane *self)
{
  update_place (self);
  pb_artifact_view_refresh (self->view);
}

static void
update_approval (PbArtifactPane *self)
{
  gboolean is_needed = self->covers_chat && self->artifacts != NULL;

  if (is_needed != (adw_bin_get_child (self->approval) != NULL))
    adw_bin_set_child (self->approval,
                       is_needed ? pb_approval_bar_new (pb_artifact_list_get_chat (self->artifacts),
                                                        pb_core_get_hub (self->core))
                                 : NULL);
}

static void
set_zoom_step (PbArtifactPane *self, guint step)
{
  /* Translators: A zoom level. */
  g_autofree char *percent = g_strdup_printf (_ ("%d%%"), zoom_steps[step]);

  self->zoom_step = step;
  gtk_label_set_text (self->zoom_label, percent);
  enable_action (self, "canvas.zoom-out", step > 0);
  enable_action (self, "canvas.zoom-in", step + 1 < G_N_ELEMENTS (zoom_steps));
  if (self->view != NULL)
    pb_artifact_view_set_zoom (self->view, zoom_steps[step]);
}

static void
zoom_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbArtifactPane *self = PB_ARTIFACT_PANE (widget);

  if (g_str_equal (action, "canvas.zoom-reset"))
    set_zoom_step (self, NORMAL_ZOOM_STEP);
  else
    set_zoom_step (self, self->zoom_step + (g_str_equal (action, "canvas.zoom-in") ? 1 : -1));
}

static void
step_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbArtifactPane *self = PB_ARTIFACT_PANE (widget);
  int step = g_str_equal (action, "canvas.next") ? 1 : -1;

  if (self->artifacts != NULL)
    gtk_widget_activate_action (
        widget, "win.show-artifact", "u",
        (guint) (pb_artifact_list_find (self->artifacts, self->artifact) + step));
}

static void
save_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbArtifactPane *self = PB_ARTIFACT_PANE (widget);
  g_autoptr (GBytes) content =
      self->view != NULL ? pb_artifact_view_dup_content (self->view) : NULL;

  if (get_page (self) != NULL && !pb_artifact_page_has_source (get_page (self)))
    pb_artifact_pane_add_toast (self, adw_toast_new (_ ("Load the app before saving it")));
  else if (content != NULL)
    pb_artifact_save (self->toasts, self->artifact, content);
}

static void
focus_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static void
pin_toggled_cb (PbArtifactPane *self)
{
  gboolean is_pinned = gtk_toggle_button_get_active (self->pin_button);

  if (self->artifact != NULL && is_pinned != pb_artifact_has_mark (self->artifact, PB_MARK_PINNED))
    pb_artifact_set_mark (self->artifact, PB_MARK_PINNED, is_pinned);
}

static void
source_toggled_cb (PbArtifactPane *self)
{
  take_focus_from (self, self->content);
  if (self->view != NULL)
    pb_artifact_view_show_source (self->view, gtk_toggle_button_get_active (self->source_button));
}

/* Only a page that is in use gets it, so none can keep the user from leaving. */
static void
fullscreen_requested_cb (PbArtifactPane *self, gboolean is_wanted)
{
  gboolean is_in_use = gtk_widget_get_focus_child (GTK_WIDGET (self->content)) != NULL;

  if (is_wanted != self->is_fullscreen && (is_in_use || !is_wanted))
    gtk_widget_activate_action (GTK_WIDGET (self), "canvas.fullscreen", NULL);
}

static void
drop_view (PbArtifactPane *self)
{
  PbArtifactPage *page = get_page (self);

  if (self->artifacts != NULL)
    g_signal_handlers_disconnect_by_data (self->artifacts, self);
  if (page != NULL)
    {
      g_signal_handlers_disconnect_by_data (page, self);
      pb_artifact_page_stop (page);
    }
  self->view = NULL;
  g_clear_object (&self->artifact);
  g_clear_object (&self->artifacts);
}

static gboolean
pb_artifact_pane_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (PB_ARTIFACT_PANE (widget)->close_button);
}

static void
pb_artifact_pane_dispose (GObject *object)
{
  PbArtifactPane *self = PB_ARTIFACT_PANE (object);

  drop_view (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_ARTIFACT_PANE);
  g_clear_object (&self->core);

  G_OBJECT_CLASS (pb_artifact_pane_parent_class)->dispose (object);
}

static void
pb_artifact_pane_class_init (PbArtifactPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_artifact_pane_dispose;
  widget_class->grab_focus = pb_artifact_pane_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/artifacts/pb-artifact-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, header);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, title);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, close_button);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, pin_button);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, fullscreen_button);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, toasts);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, content);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, approval);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, navigation);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, position_label);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, PbArtifactPane, source_button);
  gtk_widget_class_bind_template_callback (widget_class, pin_toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, source_toggled_cb);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  gtk_widget_class_install_action (widget_class, "canvas.focus", NULL, focus_cb);
  gtk_widget_class_install_action (widget_class, "canvas.previous", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "canvas.next", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "canvas.save", NULL, save_cb);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-in", NULL, zoom_cb);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-out", NULL, zoom_cb);
  gtk_widget_class_install_action (widget_class, "canvas.zoom-reset", NULL, zoom_cb);
}

static void
pb_artifact_pane_init (PbArtifactPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_artifact_pane_new (PbCore *core)
{
  PbArtifactPane *self = g_object_new (PB_TYPE_ARTIFACT_PANE, NULL);

  self->core = g_object_ref (core);
  return GTK_WIDGET (self);
}

void
pb_artifact_pane_show (PbArtifactPane *self, PbArtifactList *artifacts, PbArtifact *artifact)
{
  take_focus_from (self, self->content);
  drop_view (self);
  gtk_toggle_button_set_active (self->source_button, FALSE);

  self->artifacts = g_object_ref (artifacts);
  self->artifact = g_object_ref (artifact);
  self->view = PB_ARTIFACT_VIEW (
      pb_artifact_view_new (self->core, pb_artifact_list_get_chat (artifacts), artifact));
  adw_bin_set_child (self->content, GTK_WIDGET (self->view));
  g_signal_connect_swapped (artifacts, "changed", G_CALLBACK (artifacts_changed_cb), self);
  if (get_page (self) != NULL)
    g_signal_connect_swapped (get_page (self), "fullscreen-requested",
                              G_CALLBACK (fullscreen_requested_cb), self);

  adw_window_title_set_title (self->title, pb_artifact_get_title (artifact));
  adw_window_title_set_subtitle (self->title,
                                 pb_artifact_get_kind (artifact) != PB_ARTIFACT_BIBLIOGRAPHY
                                     ? pb_artifact_get_server_id (artifact)
                                     : "");
  take_focus_from (self, self->source_button);
  gtk_widget_set_sensitive (GTK_WIDGET (self->source_button),
                            pb_artifact_view_has_source (self->view));
  set_zoom_step (self, NORMAL_ZOOM_STEP);
  update_place (self);
  update_approval (self);
}

void
pb_artifact_pane_clear (PbArtifactPane *self)
{
  drop_view (self);
  adw_bin_set_child (self->content, NULL);
  update_approval (self);
}

void
pb_artifact_pane_set_layout (PbArtifactPane *self, gboolean covers_chat, gboolean is_fullscreen)
{
  const char *name = is_fullscreen ? _ ("Leave Full Screen") : _ ("Full Screen");

  self->covers_chat = covers_chat;
  self->is_fullscreen = is_fullscreen;
  if (get_page (self) != NULL)
    pb_artifact_page_set_fullscreen (get_page (self), is_fullscreen);
  update_approval (self);
  gtk_button_set_icon_name (GTK_BUTTON (self->close_button),
                            covers_chat ? "go-previous-symbolic" : "sidebar-show-right-symbolic");
  adw_header_bar_set_show_end_title_buttons (self->header, !is_fullscreen);
  gtk_button_set_icon_name (self->fullscreen_button,
                            is_fullscreen ? "view-restore-symbolic" : "view-fullscreen-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->fullscreen_button), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->fullscreen_button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
pb_artifact_pane_add_toast (PbArtifactPane *self, AdwToast *toast)
{
  adw_toast_overlay_add_toast (self->toasts, toast);
}
