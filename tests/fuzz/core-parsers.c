/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "parsers.h"

const Parser parsers[] = {
  { "json", check_json, 1500 },
  { "lines", check_lines, 1000 },
  { "events", check_events, 1000 },
  { "calls", check_calls, 500 },
  { "chat-completions", check_chat_completions, 200 },
  { "messages", check_messages, 200 },
  { "responses", check_responses, 200 },
  { "ollama", check_ollama, 200 },
  { "settings", check_settings, 400 },
  { "markdown", check_markdown, 1000 },
  { "import", check_import, 60 },
  { NULL },
};
