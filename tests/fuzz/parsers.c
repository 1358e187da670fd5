/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "parsers.h"

#include "models/pb-wire-format.h"

const char *
get_data (GBytes *bytes, gsize *length)
{
  const char *data = g_bytes_get_data (bytes, length);

  return data != NULL ? data : "";
}

char *
dup_valid_text (GBytes *bytes)
{
  gsize length;
  const char *data = get_data (bytes, &length);

  return g_utf8_make_valid (data, (gssize) length);
}

GRand *
create_rand_for (GBytes *input)
{
  return g_rand_new_with_seed (g_bytes_hash (input));
}

gsize
choose_piece (GRand *rand, gsize left)
{
  gsize size =
      rand == NULL ? left : (gsize) g_rand_int_range (rand, 1, g_rand_boolean (rand) ? 3 : 40);

  return MIN (size, left);
}

void
assert_utf8 (const char *text)
{
  if (text != NULL && !g_utf8_validate (text, -1, NULL))
    g_error ("This is not UTF-8: %s", g_strescape (text, NULL));
}

PbJson
assert_json (GBytes *text)
{
  g_autoptr (GError) error = NULL;
  gsize length;
  const char *data = get_data (text, &length);
  PbJson json;

  if (!pb_json_parse (data, (gssize) length, &json, &error))
    g_error ("This is not JSON (%s): %.*s", error->message, (int) length, data);
  return json;
}

void
assert_can_be_sent (GListModel *history)
{
  static const PbApi apis[] = { PB_API_CHAT_COMPLETIONS, PB_API_MESSAGES, PB_API_RESPONSES,
                                PB_API_OLLAMA };
  const PbModelRequest request = { .model = "m", .history = history };
  const PbModelInfo info = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (apis); i++)
    {
      g_autoptr (PbEndpoint) endpoint =
          pb_endpoint_new (&(PbServiceAccess){ apis[i], "http://127.0.0.1/v1" }, NULL);
      g_autoptr (PbLessons) lessons = pb_lessons_new ();
      g_autoptr (PbDraft) draft = pb_draft_new (&request, endpoint, &info, lessons);
      g_autoptr (GBytes) body = pb_wire_format_write (draft);
      g_autoptr (GError) error = NULL;
      gsize length;
      const char *data = get_data (body, &length);

      /* A value at the limit of nesting passes it once it is inside a request. */
      if (!pb_json_parse (data, (gssize) length, NULL, &error) &&
          error->code != PB_JSON_ERROR_TOO_DEEP)
        assert_json (body);
    }
}
