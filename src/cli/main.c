/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>
#include <glib-unix.h>
#include <stdio.h>

#include "base/pb-locale.h"
#include "cli/pb-cli.h"

typedef struct
{
  const char *name;
  const char *arguments;
  const char *summary;
  guint min_arguments;
  guint max_arguments;
  int (*run) (PbCli *cli);
} Command;

static const Command commands[] = {
  { "ask", N_ ("[--chat ID] TEXT"),
    N_ ("Run one turn and save it; - reads TEXT from standard input"), 1, G_MAXUINT, pb_cli_ask },
  { "chats", NULL, N_ ("List the chats, newest first"), 0, 0, pb_cli_chats },
  { "search", N_ ("TEXT"), N_ ("Search the text of all chats, best first"), 1, G_MAXUINT,
    pb_cli_search },
  { "delete", N_ ("ID"), N_ ("Delete a chat for good"), 1, 1, pb_cli_delete },
  { "export", N_ ("ID"), N_ ("Print a chat as Markdown, or with --json all of it"), 1, 1,
    pb_cli_export },
  { "import", N_ ("FILE"), N_ ("Read chats that Plugboard, ChatGPT or Claude exported"), 1, 1,
    pb_cli_import },
  { "models", NULL, N_ ("List the models of each service, and the local ones"), 0, 0,
    pb_cli_models },
  { "download", N_ ("[MODEL]"), N_ ("Download a model that runs on this computer"), 0, 1,
    pb_cli_download },
  { "check", N_ ("[FILE]"), N_ ("Read a server list without starting anything"), 0, 1,
    pb_cli_check },
  { "servers", NULL, N_ ("Connect to each server and report on it"), 0, 0, pb_cli_servers },
  { "block", N_ ("SERVER [TOOL]"), N_ ("Take a server, or one of its tools, away from the model"),
    1, 2, pb_cli_block },
  { "unblock", N_ ("SERVER [TOOL]"), N_ ("Give a server, or one of its tools, back to the model"),
    1, 2, pb_cli_unblock },
  { "review", N_ ("SERVER [--accept]"), N_ ("Show how a server’s tools have changed"), 1, 1,
    pb_cli_review },
  { "grants", NULL, N_ ("List what may run without asking"), 0, 0, pb_cli_grants },
  { "revoke", N_ ("SERVER [TOOL]"), N_ ("Take back what was granted"), 1, 2, pb_cli_revoke },
  { "profiles", N_ ("[save|remove NAME]"), N_ ("List or change the profiles for new chats"), 0, 2,
    pb_cli_profiles },
  { "roots", N_ ("SERVER [add|remove FOLDER]"),
    N_ ("List or change the folders that a server works in"), 1, 3, pb_cli_roots },
  { "sandbox", N_ ("SERVER [CHANGE]"),
    N_ ("Show or change a sandbox: on|off, network on|off, read|write|remove FOLDER"), 1, 3,
    pb_cli_sandbox },
  { "sign-in", N_ ("SERVER"), N_ ("Sign in to a server with the browser"), 1, 1, pb_cli_sign_in },
  { "sign-out", N_ ("SERVER"), N_ ("Forget and revoke the sign-in to a server"), 1, 1,
    pb_cli_sign_out },
  { "tools", NULL, N_ ("List the tools that a model may use now"), 0, 0, pb_cli_tools },
  { "call", N_ ("SERVER TOOL [JSON]"), N_ ("Run a tool by hand; - reads JSON from standard input"),
    2, 3, pb_cli_call },
  { "activity", NULL, N_ ("List every call and what let it run, newest first"), 0, 0,
    pb_cli_activity },
  { "read", N_ ("SERVER URI"), N_ ("Read a resource"), 2, 2, pb_cli_read },
  { "resources", N_ ("[SERVER]"), N_ ("List resources and their templates"), 0, 1,
    pb_cli_resources },
  { "prompts", N_ ("[SERVER]"), N_ ("List prompts"), 0, 1, pb_cli_prompts },
  { "prompt", N_ ("SERVER NAME [JSON]"), N_ ("Print the messages of a prompt"), 2, 3,
    pb_cli_prompt },
};

static char *
dup_usage (const Command *command)
{
  return g_strjoin (" ", command->name, command->arguments != NULL ? _ (command->arguments) : NULL,
                    NULL);
}

static char *
dup_summary (void)
{
  GString *summary = g_string_new (_ ("Chat with language models that use your MCP servers."));
  int width = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *usage = dup_usage (&commands[i]);

      width = MAX (width, (int) strlen (usage));
    }

  g_string_append_printf (summary, "\n\n%s", _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *usage = dup_usage (&commands[i]);

      g_string_append_printf (summary, "\n  %-*s  %s", width, usage, _ (commands[i].summary));
    }
  return g_string_free (summary, FALSE);
}

static gboolean
parse_options (GStrv *argv, PbOptions *options, PbCli *cli, GError **error)
{
  const GOptionEntry own_entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print one JSON value"), NULL },
    { "chat", 0, 0, G_OPTION_ARG_STRING, &cli->chat,
      N_ ("The chat for ask, tools, block, unblock or profiles"), N_ ("ID") },
    { "accept", 0, 0, G_OPTION_ARG_NONE, &cli->accept, N_ ("With review: accept the changes"),
      NULL },
    { "attach", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->attach,
      N_ ("With ask: send this image, PDF or text file too; can be repeated"), N_ ("FILE") },
    /* As file names, so that they are passed on as bytes in any locale. */
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->arguments, NULL,
      N_ ("COMMAND [ARGUMENT…]") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree GOptionEntry *shared_entries = pb_options_dup_entries (options);
  g_autofree char *summary = dup_summary ();

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context,
                                    _ ("PLUGBOARD_API_KEY overrides the model’s key.\nExit status: "
                                       "0 on success, 1 on failure, 2 on wrong usage."));
  g_option_context_add_main_entries (context, own_entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, shared_entries, GETTEXT_PACKAGE);
  return g_option_context_parse_strv (context, argv, error) && pb_options_check (options, error) &&
         pb_options_check_chat (options, cli->chat != NULL, error);
}

static gboolean
takes_options (const Command *command, const PbCli *cli)
{
  static const char *const about_a_chat[] = {
    "ask", "tools", "block", "unblock", "profiles", NULL
  };

  return (cli->chat == NULL || g_strv_contains (about_a_chat, command->name)) &&
         (cli->attach == NULL || command->run == pb_cli_ask) &&
         (!cli->accept || command->run == pb_cli_review);
}

static const Command *
find_command (const PbCli *cli, GError **error)
{
  guint n_words = cli->arguments != NULL ? g_strv_length (cli->arguments) : 0;

  for (gsize i = 0; n_words > 0 && i < G_N_ELEMENTS (commands); i++)
    {
      const Command *command = &commands[i];
      g_autofree char *usage = dup_usage (command);

      if (!g_str_equal (cli->arguments[0], command->name))
        continue;
      if (n_words - 1 >= command->min_arguments && n_words - 1 <= command->max_arguments &&
          takes_options (command, cli))
        return command;

      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("Usage: plugboard-cli %s"),
                   usage);
      return NULL;
    }

  if (n_words == 0)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("A command is missing"));
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("There is no command “%s”"),
                 cli->arguments[0]);
  return NULL;
}

static gboolean
interrupt_cb (gpointer interrupted)
{
  g_cancellable_cancel (interrupted);
  return G_SOURCE_CONTINUE;
}

static void
set_aside_cb (PbStore *store, const char *message, gpointer user_data)
{
  pb_cli_say ("plugboard-cli: %s\n", message);
}

static int
run (const Command *command, const PbOptions *options, PbCli cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GCancellable) interrupted = g_cancellable_new ();
  g_autoptr (PbCore) core = pb_core_new (options, isatty (STDIN_FILENO), &error);
  int status;

  if (core == NULL)
    return pb_cli_fail (error->message);

  cli.core = core;
  cli.profile = options->profile;
  cli.names_model = options->model != NULL || options->service != NULL || options->url != NULL;
  cli.interrupted = interrupted;
  cli.arguments++;

  g_unix_signal_add (SIGINT, interrupt_cb, interrupted);
  g_unix_signal_add (SIGTERM, interrupt_cb, interrupted);

  g_signal_connect (pb_core_get_context (core)->store, "set-aside", G_CALLBACK (set_aside_cb),
                    NULL);
  cli.asker = pb_cli_asker_new (pb_core_get_inbox (core));
  status = command->run (&cli);
  if (command->run != pb_cli_sign_in && command->run != pb_cli_sign_out)
    pb_cli_suggest_sign_in (&cli);
  pb_cli_asker_free (cli.asker);
  if (fflush (stdout) != 0 || ferror (stdout))
    status = pb_cli_fail (_ ("Not all of the output could be written. Check where it is sent."));
  pb_core_shut_down (core);
  return status;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (PbOptions) options = { 0 };
  g_autoptr (GError) error = NULL;
  const Command *command = NULL;
  PbCli cli = { 0 };
  int status = PB_EXIT_USAGE;

  pb_locale_init ();
  if (parse_options (&arguments, &options, &cli, &error) && !options.version)
    command = find_command (&cli, &error);

  if (command != NULL)
    status = run (command, &options, cli);
  else if (error != NULL)
    pb_cli_say ("plugboard-cli: %s\n%s\n", error->message, _ ("See “plugboard-cli --help”."));
  else
    {
      pb_cli_print ("plugboard-cli %s\n", PB_VERSION);
      status = EXIT_SUCCESS;
    }

  g_strfreev (cli.arguments);
  g_free (cli.chat);
  g_strfreev (cli.attach);
  return status;
}
