/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-search-words.h"

const char *const pb_search_synonyms[] = {
  "create add make new start open write post insert generate setup",
  "delete remove erase drop forget discard destroy clear wipe",
  "update edit change modify set patch alter replace rename adjust",
  "get read show view fetch retrieve display see print load inspect detail info",
  "list show all enumerate browse",
  "search find look locate lookup query discover filter",
  "run execute trigger launch start invoke evaluate",
  "stop end cancel abort halt terminate kill finish",
  "close shut quit exit",
  "pause suspend",
  "resume restore unpause recover",
  "retry rerun restart repeat",
  "revert rollback undo reset",
  "send post tell notify message",
  "reply answer respond comment",
  "save write store",
  "move rename relocate transfer",
  "copy duplicate clone fork",
  "upload attach",
  "download export",
  "deploy publish release",
  "check validate verify test audit",
  "wait sleep pause",
  "select choose pick switch",
  "click tap press",
  "type enter input fill",
  "navigate go visit open",
  "link associate relation relationship connect",
  "remember memory recall memorize know knowledge",
  "directory folder dir",
  "file document doc",
  "image picture photo screenshot",
  "video clip movie",
  "audio sound music",
  "web internet online website site",
  "page tab website site",
  "url link address",
  "news headline article",
  "email mail",
  "message chat",
  "event meeting appointment calendar",
  "task todo",
  "issue bug ticket",
  "comment note discussion",
  "user person people member account colleague",
  "team organization org workspace",
  "company business",
  "customer contact client",
  "property field attribute column",
  "record object row entry item",
  "database db sql postgres",
  "repository repo project",
  "pr pull",
  "ci pipeline build",
  "config configuration setting preference",
  "error fail failure broken problem",
  "cost price",
  "place location spot venue",
  "route direction drive walk",
  "size big large",
  "latest recent last newest",
  "current active",
  "javascript js script",
  "dialog popup alert",
  "key token credential",
  "multiple several many batch bulk",
  "log output",
  "distance far",
  "elevation altitude height high",
  "workflow automation",
  "schema structure table",
  "weather forecast temperature",
  "time clock date",
  "payment charge bill invoice",
  "calculate compute math",
  "spreadsheet sheet",
  "status state health",
  "history past previous",
  NULL,
};

static const char fillers[] =
    " a about am an and any are as at be been by can could did do does for from had has have how i "
    "if in into is it its may me my of on onto or our out please s should so some someone "
    "something than that the their them these they this those to us was we were what when where "
    "which who why will with would you your ";

/* As in “getUser”, but not in “PRs” or “iPhone”. */
static gboolean
is_hump (const char *word, const char *at)
{
  return at - word >= 2 && g_ascii_islower (at[-2]) && g_ascii_islower (at[-1]) &&
         g_ascii_isupper (at[0]) && g_ascii_islower (at[1]);
}

static const char *
find_word_end (const char *at)
{
  while (g_unichar_isalnum (g_utf8_get_char (at)) || g_unichar_ismark (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

static void
append_word (GString *out, const char *start, const char *end)
{
  g_string_append_c (g_string_append_len (out, start, end - start), ' ');
}

void
pb_search_words_append (GString *out, const char *text)
{
  while (text != NULL && *text != '\0')
    {
      const char *end = find_word_end (text);
      const char *part = text;

      if (end == text)
        {
          text = g_utf8_next_char (text);
          continue;
        }

      append_word (out, text, end);
      for (const char *at = text; at < end; at++)
        if (is_hump (text, at))
          {
            append_word (out, part, at);
            part = at;
          }
      if (part != text)
        append_word (out, part, end);
      text = end;
    }
}

GStrv
pb_search_words_split (const char *text, guint max_words)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  GPtrArray *words = g_ptr_array_new ();
  char *rest = NULL;

  pb_search_words_append (spaced, text);
  for (char *at = strtok_r (spaced->str, " ", &rest); at != NULL && words->len < max_words;
       at = strtok_r (NULL, " ", &rest))
    {
      g_autofree char *word =
          g_str_is_ascii (at) ? g_ascii_strdown (at, -1) : g_utf8_strdown (at, -1);
      g_autofree char *padded = g_strconcat (" ", word, " ", NULL);

      if (strstr (fillers, padded) == NULL &&
          !g_ptr_array_find_with_equal_func (words, word, g_str_equal, NULL))
        g_ptr_array_add (words, g_steal_pointer (&word));
    }
  g_ptr_array_add (words, NULL);
  return (GStrv) g_ptr_array_free (words, FALSE);
}
