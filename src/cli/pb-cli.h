/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json-writer.h"
#include "cli/pb-cli-asker.h"
#include "turn/pb-core.h"

G_BEGIN_DECLS

#define PB_EXIT_USAGE 2

typedef struct
{
  PbCore *core;
  gboolean json;
  gboolean accept;
  char *chat;
  const char *profile;
  gboolean names_model; /* An option names the model or its service. */
  GStrv attach;
  GStrv arguments; /* What follows the command. */
  GCancellable *interrupted;
  PbCliAsker *asker;
} PbCli;

/* The commands. Each returns the exit status. */
int pb_cli_activity (PbCli *cli);
int pb_cli_ask (PbCli *cli);
int pb_cli_block (PbCli *cli);
int pb_cli_call (PbCli *cli);
int pb_cli_chats (PbCli *cli);
int pb_cli_check (PbCli *cli);
int pb_cli_delete (PbCli *cli);
int pb_cli_export (PbCli *cli);
int pb_cli_import (PbCli *cli);
int pb_cli_prompt (PbCli *cli);
int pb_cli_prompts (PbCli *cli);
int pb_cli_download (PbCli *cli);
int pb_cli_models (PbCli *cli);
int pb_cli_grants (PbCli *cli);
int pb_cli_profiles (PbCli *cli);
int pb_cli_read (PbCli *cli);
int pb_cli_resources (PbCli *cli);
int pb_cli_review (PbCli *cli);
int pb_cli_revoke (PbCli *cli);
int pb_cli_roots (PbCli *cli);
int pb_cli_sandbox (PbCli *cli);
int pb_cli_search (PbCli *cli);
int pb_cli_servers (PbCli *cli);
int pb_cli_sign_in (PbCli *cli);
int pb_cli_sign_out (PbCli *cli);
int pb_cli_tools (PbCli *cli);
int pb_cli_unblock (PbCli *cli);

/* To standard output and standard error. A terminal gets no control characters from a server. */
void pb_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void pb_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void pb_cli_print_lines (const GString *text);
void pb_cli_print_json (PbJson json);
void pb_cli_print_writer (PbJsonWriter *writer);
/* Reports @message, and returns the status for a failure. */
int pb_cli_fail (const char *message);

/* Pass this as the callback, with the address of a NULL result, then call pb_cli_wait(). */
void pb_cli_keep_result (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *pb_cli_wait (GAsyncResult **slot);
/* Runs the main context once. Returns FALSE, at once, after an interrupt. */
gboolean pb_cli_iterate (PbCli *cli);
/* Reads the server list, and reports it if that fails. With @start, the servers begin to connect.
 */
gboolean pb_cli_load_servers (PbCli *cli, gboolean start);
/* Starts the one server that is needed. The gate says why if that does not make it usable. */
gboolean pb_cli_connect_to (PbCli *cli, const char *id);
void pb_cli_report_failed_servers (PbCli *cli);
void pb_cli_report_changed_tools (PbServer *server);
/* The chat of --chat, or else a new one. NULL after a failure, which is reported. */
PbChat *pb_cli_open_chat (PbCli *cli);
/* The question about a call, and what the user has typed. After an edit the call still asks. */
void pb_cli_ask_approval (PbCli *cli, PbToolCall *call);
void pb_cli_answer_approval (PbToolCall *call, const char *line);
/* Names the command for each server that waits for a sign-in. */
void pb_cli_suggest_sign_in (PbCli *cli);
/* Reads the files of --attach into @unsent. If they cannot be sent, it says why. */
gboolean pb_cli_attach_files (PbCli *cli, PbUnsent *unsent);
/* All of standard input, or nothing after an interrupt. */
char *pb_cli_read_input (PbCli *cli);

G_END_DECLS
