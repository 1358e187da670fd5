/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/pb-application.h"

#include <glib/gi18n.h>
#include <glib-unix.h>

#include "turn/pb-profiles.h"
#include "ui/compat/pb-about.h"
#include "ui/desktop/pb-background.h"
#include "ui/desktop/pb-shortcuts.h"
#include "ui/desktop/pb-window-state.h"
#include "ui/preferences/pb-preferences.h"
#include "ui/servers/pb-servers-dialog.h"
#include "ui/window/pb-window.h"

#define EXIT_USAGE 2

struct _PbApplication
{
  AdwApplication parent_instance;

  PbOptions options;
  PbCore *core;
  PbBackground *background;
  PbWindow *window;
  GtkWindow *dialog;
};

G_DEFINE_FINAL_TYPE (PbApplication, pb_application, ADW_TYPE_APPLICATION)

static void
create_window (PbApplication *self)
{
  self->window = pb_window_new (GTK_APPLICATION (self), self->core);
  pb_background_watch_window (self->background, self->window);
  /* A second instance must not open the chat that the first has open. */
  if ((g_application_get_flags (G_APPLICATION (self)) & G_APPLICATION_NON_UNIQUE) == 0)
    pb_window_state_keep (self->window, self->core);
}

static PbWindow *
present_window (PbApplication *self)
{
  if (self->window == NULL)
    create_window (self);
  gtk_window_present (GTK_WINDOW (self->window));
  return self->window;
}

static void
present_dialog (PbApplication *self, GType type, GtkWidget *(*create) (PbCore *core))
{
  PbWindow *window = present_window (self);

  /* A dialog with unsaved input may ask first, and stay. */
  if (self->dialog != NULL && G_OBJECT_TYPE (self->dialog) != type)
    gtk_window_close (self->dialog);

  if (self->dialog == NULL || !gtk_widget_get_visible (GTK_WIDGET (self->dialog)))
    {
      g_set_weak_pointer (&self->dialog, GTK_WINDOW (create (self->core)));
      g_object_set (self->dialog, "application", self, "transient-for", window, "modal", TRUE,
                    "destroy-with-parent", TRUE, NULL);
    }
  gtk_window_present (self->dialog);
}

static void
new_chat_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pb_window_new_chat (present_window (self), NULL);
}

static void
ask_cb (GSimpleAction *action, GVariant *text, gpointer self)
{
  pb_window_new_chat (present_window (self), g_variant_get_string (text, NULL));
}

static void
open_chat_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  pb_window_open_chat (present_window (self), g_variant_get_string (id, NULL), NULL);
}

static void
open_message_cb (GSimpleAction *action, GVariant *ids, gpointer self)
{
  const char *chat_id, *message_id;

  g_variant_get (ids, "(&s&s)", &chat_id, &message_id);
  pb_window_open_message (present_window (self), chat_id, message_id);
}

static void
search_cb (GSimpleAction *action, GVariant *text, gpointer self)
{
  pb_window_search (present_window (self), g_variant_get_string (text, NULL));
}

static void
stop_chat_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  pb_background_stop_chat (PB_APPLICATION (self)->background, g_variant_get_string (id, NULL));
}

static void
servers_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pb_hub_start (pb_core_get_hub (PB_APPLICATION (self)->core));
  present_dialog (self, PB_TYPE_SERVERS_DIALOG, pb_servers_dialog_new);
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  present_dialog (self, PB_TYPE_PREFERENCES, pb_preferences_new);
}

static void
add_service_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  preferences_cb (action, parameter, self);
  gtk_widget_activate_action (GTK_WIDGET (PB_APPLICATION (self)->dialog), "preferences.add", NULL);
}

static void
server_cb (GSimpleAction *action, GVariant *id, gpointer self)
{
  g_autoptr (GVariant) kept = g_variant_ref (id);

  servers_cb (action, NULL, self);
  gtk_widget_activate_action_variant (GTK_WIDGET (PB_APPLICATION (self)->dialog), "servers.show",
                                      kept);
}

static void
permissions_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  preferences_cb (action, parameter, self);
  gtk_widget_activate_action (GTK_WIDGET (PB_APPLICATION (self)->dialog), "preferences.permissions",
                              NULL);
}

static void
new_chat_from_cb (GSimpleAction *action, GVariant *profile, gpointer self)
{
  PbCore *core = PB_APPLICATION (self)->core;
  const char *name = g_variant_get_string (profile, NULL);

  if (pb_profiles_check (pb_core_get_settings (core), name, NULL))
    pb_window_new_chat_from (present_window (self), name, NULL);
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pb_shortcuts_show (GTK_WINDOW (present_window (self)));
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  pb_about_show (GTK_WINDOW (present_window (self)));
}

static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_quit (self);
}

static gboolean
terminated_cb (gpointer self)
{
  g_application_quit (self);
  return G_SOURCE_CONTINUE;
}

static void
add_actions (PbApplication *self)
{
  static const GActionEntry actions[] = {
    { "new-chat", new_chat_cb },
    { "new-chat-from", new_chat_from_cb, "s" },
    { "ask", ask_cb, "s" },
    { "open-chat", open_chat_cb, "s" },
    { "open-message", open_message_cb, "(ss)" },
    { "search", search_cb, "s" },
    { "stop-chat", stop_chat_cb, "s" },
    { "servers", servers_cb },
    { "server", server_cb, "s" },
    { "permissions", permissions_cb },
    { "preferences", preferences_cb },
    { "add-service", add_service_cb },
    { "shortcuts", shortcuts_cb },
    { "about", about_cb },
    { "quit", quit_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  pb_shortcuts_install (GTK_APPLICATION (self));
}

/* The options that shape a run, as a digest that can cross the bus. NULL if there are none. */
static char *
describe_run (const PbOptions *options)
{
  g_autofree char *servers =
      options->servers != NULL ? g_canonicalize_filename (options->servers, NULL) : g_strdup ("");
  const char *key = g_getenv ("PLUGBOARD_API_KEY");
  g_autoptr (GVariant) run = NULL;

  if (options->servers == NULL && options->service == NULL && options->api == NULL &&
      options->url == NULL && options->model == NULL && options->tool_calls == NULL &&
      !options->yes)
    return NULL;

  run = g_variant_ref_sink (g_variant_new ("(^ay^aymsmsmsmsmsb)", servers, key != NULL ? key : "",
                                           options->service, options->api, options->url,
                                           options->model, options->tool_calls, options->yes));
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, g_variant_get_data (run),
                                      g_variant_get_size (run));
}

static int
pb_application_handle_local_options (GApplication *application, GVariantDict *values)
{
  PbApplication *self = PB_APPLICATION (application);
  g_autofree char *run = describe_run (&self->options);
  g_autoptr (GError) error = NULL;

  if (self->options.version)
    {
      g_print ("plugboard %s\n", PB_VERSION);
      return EXIT_SUCCESS;
    }
  if (!pb_options_check (&self->options, &error) ||
      !pb_options_check_chat (&self->options, g_variant_dict_contains (values, "chat"), &error))
    {
      g_printerr ("plugboard: %s\n", error->message);
      return EXIT_USAGE;
    }
  if (g_variant_dict_contains (values, "chat") && g_variant_dict_contains (values, "new-chat"))
    {
      g_printerr ("plugboard: %s\n", _ ("Use either --chat or --new-chat, not both."));
      return EXIT_USAGE;
    }

  if (run != NULL)
    g_variant_dict_insert (values, "run", "s", run);
  if (self->options.profile != NULL)
    g_variant_dict_insert (values, "from-profile", "s", self->options.profile);

  self->core = pb_core_new (&self->options, TRUE, &error);
  if (self->core != NULL)
    return -1;

  g_printerr ("plugboard: %s\n", error->message);
  return EXIT_FAILURE;
}

static int
pb_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  PbApplication *self = PB_APPLICATION (application);
  GVariantDict *values = g_application_command_line_get_options_dict (command_line);
  g_autofree char *own_run = describe_run (&self->options);
  const char *wanted_run = NULL, *text = NULL, *id = NULL, *profile = NULL;

  if (g_variant_dict_lookup (values, "run", "&s", &wanted_run) &&
      g_strcmp0 (wanted_run, own_run) != 0)
    return PB_EXIT_OTHER_OPTIONS;

  g_variant_dict_lookup (values, "ask", "&s", &text);
  if (g_variant_dict_lookup (values, "chat", "&s", &id))
    pb_window_open_chat (present_window (self), id, text);
  else if (g_variant_dict_lookup (values, "from-profile", "&s", &profile))
    pb_window_new_chat_from (present_window (self), profile, text);
  else if (text != NULL || g_variant_dict_contains (values, "new-chat"))
    pb_window_new_chat (present_window (self), text);
  else
    present_window (self);
  return EXIT_SUCCESS;
}

static void
pb_application_activate (GApplication *application)
{
  present_window (PB_APPLICATION (application));
}

static void
read_icon_theme_in_thread (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, gtk_icon_theme_has_icon (theme, PB_APP_ID));
}

/* GtkApplication makes GTK forget the theme that it has read. Left alone, the first icon would
 * read it again on the main thread; this way it is read while the window is built. */
static void
read_icon_theme_ahead (void)
{
  g_autoptr (GTask) task =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);

  g_task_run_in_thread (task, read_icon_theme_in_thread);
}

static void
pb_application_startup (GApplication *application)
{
  PbApplication *self = PB_APPLICATION (application);

  G_APPLICATION_CLASS (pb_application_parent_class)->startup (application);

  read_icon_theme_ahead ();
  gtk_window_set_default_icon_name (PB_APP_ID);
  add_actions (self);
  self->background = pb_background_new (GTK_APPLICATION (self), self->core);
  g_unix_signal_add (SIGINT, terminated_cb, application);
  g_unix_signal_add (SIGTERM, terminated_cb, application);
}

static void
pb_application_shutdown (GApplication *application)
{
  PbApplication *self = PB_APPLICATION (application);

  g_clear_object (&self->background);
  if (self->window != NULL)
    gtk_window_destroy (GTK_WINDOW (self->window));

  G_APPLICATION_CLASS (pb_application_parent_class)->shutdown (application);
}

static void
pb_application_window_removed (GtkApplication *application, GtkWindow *window)
{
  PbApplication *self = PB_APPLICATION (application);

  if (window == GTK_WINDOW (self->window))
    self->window = NULL;

  GTK_APPLICATION_CLASS (pb_application_parent_class)->window_removed (application, window);
}

static void
pb_application_finalize (GObject *object)
{
  PbApplication *self = PB_APPLICATION (object);

  g_clear_weak_pointer (&self->dialog);
  g_clear_object (&self->core);
  pb_options_clear (&self->options);

  G_OBJECT_CLASS (pb_application_parent_class)->finalize (object);
}

static void
pb_application_class_init (PbApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_application_finalize;
  application_class->handle_local_options = pb_application_handle_local_options;
  application_class->command_line = pb_application_command_line;
  application_class->activate = pb_application_activate;
  application_class->startup = pb_application_startup;
  application_class->shutdown = pb_application_shutdown;
  GTK_APPLICATION_CLASS (klass)->window_removed = pb_application_window_removed;
}

static void
pb_application_init (PbApplication *self)
{
  static const GOptionEntry own_entries[] = {
    { "ask", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Open a new chat and send TEXT"), N_ ("TEXT") },
    { "new-chat", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open a new chat"), NULL },
    { "chat", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Open a chat"), N_ ("ID") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *shared_entries = pb_options_dup_entries (&self->options);

  g_application_set_option_context_summary (
      G_APPLICATION (self), _ ("Chat with language models that use your MCP servers."));
  g_application_add_main_option_entries (G_APPLICATION (self), own_entries);
  g_application_add_main_option_entries (G_APPLICATION (self), shared_entries);
}

int
pb_application_run (GApplicationFlags flags, int argc, char **argv)
{
  g_autoptr (PbApplication) self =
      g_object_new (PB_TYPE_APPLICATION, "application-id", PB_APP_ID, "flags",
                    flags | G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
  int status = g_application_run (G_APPLICATION (self), argc, argv);

  /* Servers can be slow to end. By now the bus name is free, so a new start need not wait. */
  if (self->core != NULL)
    pb_core_shut_down (self->core);
  return status;
}
