/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json.h"
#include "chat/pb-chat.h"

G_BEGIN_DECLS

/* Gives @input to a parser, and aborts unless the outcome is what must hold for any input. */
typedef void (*CheckFunc) (GBytes *input);

typedef struct
{
  const char *name; /* also of its folder in seeds/ */
  CheckFunc check;
  guint rounds; /* of the seeded test */
} Parser;

/* Those of this program. Ends with one that has no name. */
extern const Parser parsers[];

void check_json (GBytes *input);
void check_lines (GBytes *input);
void check_events (GBytes *input);
void check_calls (GBytes *input);
void check_chat_completions (GBytes *input);
void check_messages (GBytes *input);
void check_responses (GBytes *input);
void check_ollama (GBytes *input);
void check_settings (GBytes *input);
void check_markdown (GBytes *input);
void check_import (GBytes *input);

/* For the checks. */

/* Never NULL, and with no NUL at its end, so that a read past it shows. */
const char *get_data (GBytes *bytes, gsize *length);
/* As a text is by the time that it is in a chat. */
char *dup_valid_text (GBytes *bytes);
/* The same input always gets the same numbers, so that a fault can be repeated. */
GRand *create_rand_for (GBytes *input);
/* The size of the next piece of a stream: all that is left if there is no @rand. */
gsize choose_piece (GRand *rand, gsize left);
/* Takes NULL too. */
void assert_utf8 (const char *text);
PbJson assert_json (GBytes *text);
/* Whatever is in @history, each API gets a request that is JSON. */
void assert_can_be_sent (GListModel *history);

G_END_DECLS
