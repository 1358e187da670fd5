/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-servers-dialog.h"

#include <glib/gi18n.h>

#include "ui/compat/pb-alert.h"
#include "ui/compat/pb-launch.h"
#include "ui/inspect/pb-inspect-actions.h"
#include "ui/offers/pb-offer-actions.h"
#include "ui/servers/pb-add-page.h"
#include "ui/servers/pb-form-page.h"
#include "ui/servers/pb-import-page.h"
#include "ui/servers/pb-list-page.h"
#include "ui/servers/pb-paste-page.h"
#include "ui/servers/pb-server-page.h"
#include "ui/servers/pb-servers-ui-resources.h"
#include "ui/widgets/pb-widgets.h"

struct _PbServersDialog
{
  AdwWindow parent_instance;

  GtkStack *pages; /* From the list to the page in view, then those that are sliding out. */

  PbServerEditor *editor;
  guint tidy_id;
  GCancellable *asking; /* While it asks whether to discard changes. */
  gboolean asked_to_close;
};

G_DEFINE_FINAL_TYPE (PbServersDialog, pb_servers_dialog, ADW_TYPE_WINDOW)

static PbHub *
get_hub (gpointer dialog)
{
  return pb_server_editor_get_hub (PB_SERVERS_DIALOG (dialog)->editor);
}

static void
drop_left_pages (PbServersDialog *self)
{
  GtkWidget *page;

  while ((page = gtk_widget_get_next_sibling (gtk_stack_get_visible_child (self->pages))) != NULL)
    gtk_stack_remove (self->pages, page);
}

static void
go_home (PbServersDialog *self)
{
  gtk_stack_set_visible_child (self->pages, gtk_widget_get_first_child (GTK_WIDGET (self->pages)));
}

static void
tidy_cb (gpointer user_data)
{
  PbServersDialog *self = user_data;
  GtkWidget *page = gtk_stack_get_visible_child (self->pages);

  self->tidy_id = 0;
  if (PB_IS_SERVER_PAGE (page) && pb_server_page_is_stale (PB_SERVER_PAGE (page)))
    go_home (self);
  else if (!gtk_stack_get_transition_running (self->pages))
    drop_left_pages (self);
}

/* A page is left from inside its own handlers, so it has to last a little longer. */
static void
queue_tidy (PbServersDialog *self)
{
  if (self->tidy_id == 0)
    self->tidy_id = g_idle_add_once (tidy_cb, self);
}

static void
push (PbServersDialog *self, GtkWidget *page)
{
  GtkWidget *current = gtk_stack_get_visible_child (self->pages);

  /* A double click asks twice. */
  if (G_OBJECT_TYPE (current) == G_OBJECT_TYPE (page))
    {
      g_object_unref (g_object_ref_sink (page));
      return;
    }

  drop_left_pages (self);
  gtk_stack_add_child (self->pages, page);
  gtk_stack_set_visible_child (self->pages, page);
  gtk_widget_grab_focus (page);
}

static void
open_page_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbServersDialog *self = PB_SERVERS_DIALOG (widget);

  if (g_str_equal (action, "servers.add"))
    push (self, pb_add_page_new (self->editor));
  else if (g_str_equal (action, "servers.form"))
    push (self, pb_form_page_new (self->editor, NULL));
  else if (g_str_equal (action, "servers.paste"))
    push (self, pb_paste_page_new (self->editor));
  else
    push (self, pb_import_page_new (self->editor));
}

static void
open_server_cb (GtkWidget *widget, const char *action, GVariant *id)
{
  PbServersDialog *self = PB_SERVERS_DIALOG (widget);
  PbServer *server = pb_hub_find (get_hub (self), g_variant_get_string (id, NULL));

  if (server == NULL)
    return;
  if (g_str_equal (action, "servers.edit"))
    push (self, pb_form_page_new (self->editor, pb_server_get_config (server)));
  else
    push (self, pb_server_page_new (self->editor, server));
}

static void
go_back (PbServersDialog *self)
{
  GtkWidget *previous = gtk_widget_get_prev_sibling (gtk_stack_get_visible_child (self->pages));

  if (previous != NULL)
    gtk_stack_set_visible_child (self->pages, previous);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
discard_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  PbServersDialog *self = user_data;
  int choice = pb_alert_choose_finish (result, NULL);

  /* Cancelled: the dialog may be gone. */
  if (choice < 0)
    return;

  g_clear_object (&self->asking);
  if (choice > 0 && self->asked_to_close)
    gtk_window_destroy (GTK_WINDOW (self));
  else if (choice > 0)
    go_back (self);
}

static void
stop_asking (PbServersDialog *self)
{
  g_cancellable_cancel (self->asking);
  g_clear_object (&self->asking);
}

/* Returns FALSE if the page in view has nothing to lose. */
static gboolean
ask_to_discard (PbServersDialog *self, gboolean to_close)
{
  PbAlert alert = { _ ("Discard Changes?"), _ ("What was entered on this page has not been saved."),
                    .buttons = { { _ ("_Cancel") }, { _ ("_Discard"), PB_ALERT_DESTRUCTIVE } } };

  if (!pb_dialog_page_has_changes (gtk_stack_get_visible_child (self->pages)))
    return FALSE;

  self->asked_to_close = to_close;
  if (self->asking == NULL)
    {
      self->asking = g_cancellable_new ();
      pb_alert_choose_async (GTK_WIDGET (self), &alert, self->asking, discard_cb, self);
    }
  return TRUE;
}

static void
back_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (!ask_to_discard (PB_SERVERS_DIALOG (widget), FALSE))
    go_back (PB_SERVERS_DIALOG (widget));
}

static void
home_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  go_home (PB_SERVERS_DIALOG (widget));
}

static void
refresh_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_hub_refresh (get_hub (widget));
}

static void
created_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) pages = user_data;
  g_autoptr (GFile) file =
      g_file_new_for_path (pb_servers_file_get_path (PB_SERVERS_FILE (source)));
  g_autoptr (GError) error = NULL;

  if (!pb_servers_file_edit_finish (PB_SERVERS_FILE (source), result, &error))
    pb_widget_alert (pages, _ ("Could Not Create the File"), error->message);
  else if (gtk_widget_get_root (pages) != NULL)
    pb_launch_file (pages, file);
}

static void
open_file_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  pb_servers_file_edit_async (pb_hub_get_file (get_hub (widget)), NULL, 0, created_cb,
                              g_object_ref (PB_SERVERS_DIALOG (widget)->pages));
}

static gboolean
pb_servers_dialog_close_request (GtkWindow *window)
{
  return ask_to_discard (PB_SERVERS_DIALOG (window), TRUE) ||
         GTK_WINDOW_CLASS (pb_servers_dialog_parent_class)->close_request (window);
}

static void
pb_servers_dialog_dispose (GObject *object)
{
  PbServersDialog *self = PB_SERVERS_DIALOG (object);

  if (self->editor != NULL)
    {
      g_signal_handlers_disconnect_by_data (get_hub (self), self);
      g_signal_handlers_disconnect_by_data (self->pages, self);
    }
  stop_asking (self);
  g_clear_handle_id (&self->tidy_id, g_source_remove);
  g_clear_object (&self->editor);

  G_OBJECT_CLASS (pb_servers_dialog_parent_class)->dispose (object);
}

static void
load_style (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style, PB_RESOURCE_PATH "/ui/servers/servers.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
pb_servers_dialog_class_init (PbServersDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_servers_dialog_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = pb_servers_dialog_close_request;

  /* Naming the resource is also what makes the linker take it from the static library. */
  g_resources_register (pb_servers_ui_get_resource ());
  load_style ();
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-servers-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, PbServersDialog, pages);

  gtk_widget_class_install_action (widget_class, "servers.add", NULL, open_page_cb);
  gtk_widget_class_install_action (widget_class, "servers.form", NULL, open_page_cb);
  gtk_widget_class_install_action (widget_class, "servers.paste", NULL, open_page_cb);
  gtk_widget_class_install_action (widget_class, "servers.import", NULL, open_page_cb);
  gtk_widget_class_install_action (widget_class, "servers.show", "s", open_server_cb);
  gtk_widget_class_install_action (widget_class, "servers.edit", "s", open_server_cb);
  gtk_widget_class_install_action (widget_class, "servers.back", NULL, back_cb);
  gtk_widget_class_install_action (widget_class, "servers.home", NULL, home_cb);
  gtk_widget_class_install_action (widget_class, "servers.refresh", NULL, refresh_cb);
  gtk_widget_class_install_action (widget_class, "servers.open-file", NULL, open_file_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "servers.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F5, 0, "servers.refresh", NULL);
}

static void
pb_servers_dialog_init (PbServersDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_servers_dialog_new (PbCore *core)
{
  PbServersDialog *self = g_object_new (PB_TYPE_SERVERS_DIALOG, NULL);

  self->editor = pb_server_editor_new (pb_core_get_hub (core), pb_core_get_secrets (core),
                                       pb_core_get_settings (core));
  pb_inspect_actions_add (GTK_WINDOW (self), core);
  pb_offer_actions_add (GTK_WIDGET (self), core);
  gtk_stack_add_child (self->pages, pb_list_page_new (self->editor));
  g_signal_connect_swapped (self->pages, "notify", G_CALLBACK (queue_tidy), self);
  g_signal_connect_swapped (self->pages, "notify::visible-child", G_CALLBACK (stop_asking), self);
  g_signal_connect_swapped (get_hub (self), "items-changed", G_CALLBACK (queue_tidy), self);
  return GTK_WIDGET (self);
}
