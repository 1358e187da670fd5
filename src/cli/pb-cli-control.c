/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include <glib/gi18n.h>

#include "base/pb-settings.h"
#include "base/pb-text.h"
#include "cli/pb-cli.h"
#include "turn/pb-grants.h"
#include "turn/pb-profiles.h"
#include "turn/pb-resource-tool.h"
#include "turn/pb-switches.h"

static int
fail_to_save (void)
{
  return pb_cli_fail (_ ("The setting could not be saved. Run this in a desktop session, or "
                         "under dbus-run-session."));
}

/* GSettings reports no failure, and without dconf it quietly keeps values in memory. */
static gboolean
sync_settings (GSettings *settings)
{
  g_autoptr (GSettingsBackend) backend = NULL;

  g_settings_sync ();
  g_object_get (settings, "backend", &backend, NULL);
  return !g_str_equal (G_OBJECT_TYPE_NAME (backend), "GMemorySettingsBackend") ||
         g_getenv ("GSETTINGS_BACKEND") != NULL;
}

static int
switch_everywhere (PbCli *cli, const char *id, const char *tool, gboolean blocked)
{
  GSettings *settings = pb_core_get_settings (cli->core);
  const char *key = tool != NULL ? PB_KEY_BLOCKED_TOOLS : PB_KEY_BLOCKED_SERVERS;
  g_autoptr (GVariant) member = g_variant_ref_sink (tool != NULL ? g_variant_new ("(ss)", id, tool)
                                                                 : g_variant_new_string (id));

  pb_settings_set_member (settings, key, member, blocked);
  return sync_settings (settings) && pb_settings_has_member (settings, key, member) == blocked
             ? EXIT_SUCCESS
             : fail_to_save ();
}

static int
switch_in_chat (PbCli *cli, const char *id, const char *tool, gboolean blocked)
{
  PbStore *store = pb_core_get_context (cli->core)->store;
  g_autoptr (PbChat) chat = pb_cli_open_chat (cli);
  g_autoptr (PbSwitches) switches = pb_switches_read (chat);

  if (chat == NULL)
    return EXIT_FAILURE;

  pb_switches_set_off (switches, id, tool, blocked);
  pb_switches_write (switches, chat, pb_core_get_settings (cli->core));
  pb_store_save_settings (store, chat);
  while (pb_store_is_saving (store))
    g_main_context_iteration (NULL, TRUE);
  return pb_store_has_unsaved (store)
             ? pb_cli_fail (
                   _ ("The chat could not be saved. Check that there is room on the disk."))
             : EXIT_SUCCESS;
}

static int
set_blocked (PbCli *cli, gboolean blocked)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new_object ();
  g_autofree char *id = g_utf8_make_valid (cli->arguments[0], -1);
  g_autofree char *tool =
      cli->arguments[1] != NULL ? g_utf8_make_valid (cli->arguments[1], -1) : NULL;

  if (tool != NULL && *tool == '\0')
    {
      pb_cli_fail (_ ("The tool’s name is empty. Leave it out to mean the whole server."));
      return PB_EXIT_USAGE;
    }
  if (cli->profile != NULL)
    {
      pb_cli_fail (_ ("A profile takes its switches from a chat. Use --chat, and then save the "
                      "profile again."));
      return PB_EXIT_USAGE;
    }
  if ((cli->chat != NULL ? switch_in_chat : switch_everywhere) (cli, id, tool, blocked) !=
      EXIT_SUCCESS)
    return EXIT_FAILURE;

  if (blocked && pb_cli_load_servers (cli, FALSE) &&
      pb_hub_find (pb_core_get_hub (cli->core), id) == NULL)
    {
      pb_cli_say (_ ("No server is named “%s” at present. The block is kept for when one is."), id);
      pb_cli_say ("\n");
    }

  pb_json_writer_add_string (writer, "id", id);
  if (tool != NULL)
    pb_json_writer_add_string (writer, "tool", tool);
  pb_json_writer_add_boolean (writer, "blocked", blocked);
  if (cli->json)
    pb_cli_print_writer (writer);
  return EXIT_SUCCESS;
}

static const char *
get_subject (const PbGrantRecord *grant)
{
  return g_str_equal (grant->subject, PB_GRANT_READING) ? PB_RESOURCE_TOOL : grant->subject;
}

static void
print_grants (PbCli *cli, GPtrArray *grants)
{
  static const char *const kinds[PB_N_GRANT_KINDS] = { "rule", "always", "chat", "origin" };
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();

  pb_json_writer_begin_array (writer, NULL);
  for (guint i = 0; i < grants->len; i++)
    {
      const PbGrantRecord *grant = grants->pdata[i];
      gboolean holds = pb_grant_record_is_for (
          grant, pb_hub_find (pb_core_get_hub (cli->core), grant->server_id));
      g_autofree char *title = pb_grant_record_dup_title (grant);

      pb_json_writer_begin_object (writer, NULL);
      pb_json_writer_add_string (writer, "server", grant->server_id);
      pb_json_writer_add_string (writer, "kind", kinds[grant->kind]);
      pb_json_writer_add_string (writer, "subject", get_subject (grant));
      pb_json_writer_add_string (writer, "chat", grant->chat_id);
      pb_json_writer_add_boolean (writer, "holds", holds);
      pb_json_writer_end (writer);
      if (!cli->json)
        pb_cli_print ("%s  %s  %s\n", grant->server_id, title,
                      holds ? pb_grant_record_get_scope (grant)
                            : _ ("Suspended: given to another command or address"));
    }
  if (cli->json)
    pb_cli_print_writer (writer);
}

static void
print_profiles (PbCli *cli)
{
  GSettings *settings = pb_core_get_settings (cli->core);
  g_auto (GStrv) names = pb_profiles_list (settings);
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();

  pb_json_writer_begin_array (writer, NULL);
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *model = pb_profiles_dup_model (settings, *name);

      pb_json_writer_begin_object (writer, NULL);
      pb_json_writer_add_string (writer, "name", *name);
      pb_json_writer_add_string (writer, "model", model);
      pb_json_writer_end (writer);
      if (!cli->json)
        pb_cli_print ("%s  %s\n", *name, model != NULL ? model : "");
    }
  if (cli->json)
    pb_cli_print_writer (writer);
}

static void
save_profile (PbCli *cli, const char *name, PbChat *chat)
{
  PbModelChoice *choice = pb_core_get_model (cli->core);
  g_autofree char *model = pb_model_choice_dup_model (choice);
  g_autoptr (GError) error = NULL;
  const char *cause;

  pb_profiles_save (pb_core_get_settings (cli->core), name, chat, choice);
  if (!cli->names_model || pb_model_choice_check (choice, &error))
    return;

  if (pb_model_choice_get_service (choice) == NULL && !pb_model_choice_is_local (choice))
    cause = _ ("No service is set up. Save it again with --service or --url.");
  else if (pb_text_is_blank (model))
    cause = _ ("No model is chosen. Save it again with --model.");
  else
    cause = error->message;
  /* Translators: The second %s is a sentence that says why. */
  pb_cli_say (_ ("The profile “%s” is saved without a model. %s"), name, cause);
  pb_cli_say ("\n");
}

static int
change_profile (PbCli *cli, const char *verb, const char *name)
{
  GSettings *settings = pb_core_get_settings (cli->core);
  g_autoptr (GError) error = NULL;
  g_autoptr (PbChat) chat = NULL;

  if (pb_text_is_blank (name) || !g_utf8_validate (name, -1, NULL) ||
      !(g_str_equal (verb, "save") || g_str_equal (verb, "remove")))
    {
      /* Translators: Keep “save” and “remove” as they are. */
      pb_cli_fail (_ ("Give “save” or “remove”, and then the profile’s name."));
      return PB_EXIT_USAGE;
    }

  if (g_str_equal (verb, "remove"))
    pb_profiles_remove (settings, name, &error);
  else if ((chat = pb_cli_open_chat (cli)) != NULL)
    save_profile (cli, name, chat);
  else
    return EXIT_FAILURE;
  return error != NULL              ? pb_cli_fail (error->message)
         : sync_settings (settings) ? EXIT_SUCCESS
                                    : fail_to_save ();
}

PbChat *
pb_cli_open_chat (PbCli *cli)
{
  PbChatList *chats = pb_core_get_chats (cli->core);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  PbChat *chat;

  if (cli->chat == NULL)
    {
      chat = pb_chat_new ();
      if (cli->profile != NULL)
        pb_profiles_set_up_chat (pb_core_get_settings (cli->core), cli->profile, chat);
      pb_core_attend_to (cli->core, chat);
      return chat;
    }

  pb_chat_list_open_async (chats, cli->chat, NULL, pb_cli_keep_result, &result);
  chat = pb_chat_list_open_finish (chats, pb_cli_wait (&result), &error);
  if (chat == NULL)
    pb_cli_fail (error->message);
  else
    pb_core_attend_to (cli->core, chat);
  return chat;
}

int
pb_cli_block (PbCli *cli)
{
  return set_blocked (cli, TRUE);
}

int
pb_cli_unblock (PbCli *cli)
{
  return set_blocked (cli, FALSE);
}

int
pb_cli_grants (PbCli *cli)
{
  g_autoptr (GPtrArray) grants = pb_grants_list (pb_core_get_settings (cli->core));

  if (!pb_cli_load_servers (cli, FALSE))
    return EXIT_FAILURE;

  print_grants (cli, grants);
  return EXIT_SUCCESS;
}

int
pb_cli_revoke (PbCli *cli)
{
  GSettings *settings = pb_core_get_settings (cli->core);
  g_autoptr (GPtrArray) grants = pb_grants_list (settings);

  for (guint i = grants->len; i > 0; i--)
    {
      const PbGrantRecord *grant = grants->pdata[i - 1];

      if (g_str_equal (grant->server_id, cli->arguments[0]) &&
          (cli->arguments[1] == NULL || g_str_equal (get_subject (grant), cli->arguments[1])))
        pb_grant_record_revoke (grant, settings);
      else
        g_ptr_array_remove_index (grants, i - 1);
    }
  if (grants->len == 0)
    return pb_cli_fail (_ ("There is no such grant. “plugboard-cli grants” lists the grants."));
  if (!sync_settings (settings))
    return fail_to_save ();

  if (cli->json && pb_cli_load_servers (cli, FALSE))
    print_grants (cli, grants);
  return EXIT_SUCCESS;
}

int
pb_cli_profiles (PbCli *cli)
{
  int status = cli->arguments[0] != NULL
                   ? change_profile (cli, cli->arguments[0], cli->arguments[1])
                   : EXIT_SUCCESS;

  if (status == EXIT_SUCCESS)
    print_profiles (cli);
  return status;
}
