/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/offers/pb-mentions.h"

#include <glib/gi18n.h>

#include "ui/icons/pb-server-icon.h"
#include "ui/offers/pb-lookup-dialog.h"
#include "ui/offers/pb-suggestions.h"

#define MAX_SUGGESTIONS 30
#define MAX_QUERY_CHARS 200

typedef struct
{
  PbServer *server;
  PbOfferKind kind;
  PbOffer *offer;
} Match;

struct _PbMentions
{
  GObject parent_instance;

  PbCore *core;
  GtkWidget *composer;
  GtkTextView *text_view;
  PbSuggestions *suggestions; /* made on first use */
  GArray *matches;
  guint n_found;
  gboolean is_dismissed; /* until the word is left */
  guint refresh_id;
};

G_DEFINE_FINAL_TYPE (PbMentions, pb_mentions, G_TYPE_OBJECT)

static guint picked_signal;

static void
match_clear (gpointer data)
{
  Match *match = data;

  g_object_unref (match->server);
  g_object_unref (match->offer);
}

static gboolean
is_space (gunichar c, gpointer user_data)
{
  return g_unichar_isspace (c);
}

/* Finds the word before the cursor, if it starts with one of the two signs. */
static gboolean
find_word (PbMentions *self, GtkTextIter *start, GtkTextIter *end)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->text_view);
  GtkTextIter limit;

  gtk_text_buffer_get_iter_at_mark (buffer, end, gtk_text_buffer_get_insert (buffer));
  *start = limit = *end;
  gtk_text_iter_backward_chars (&limit, MAX_QUERY_CHARS);
  if (gtk_text_iter_backward_find_char (start, is_space, NULL, &limit))
    gtk_text_iter_forward_char (start);
  else if (!gtk_text_iter_is_start (start))
    return FALSE;

  return !gtk_text_iter_equal (start, end) &&
         (gtk_text_iter_get_char (start) == '@' ||
          (gtk_text_iter_get_char (start) == '/' && gtk_text_iter_is_start (start)));
}

static gboolean
is_match (PbServer *server, PbOffer *offer, const char *folded_query)
{
  g_autofree char *title = pb_offer_dup_title (offer);
  g_autofree char *words =
      g_strjoin (" ", title, pb_offer_get_key (offer), pb_server_get_id (server), NULL);
  g_autofree char *folded = g_utf8_casefold (words, -1);

  return strstr (folded, folded_query) != NULL &&
         !g_str_has_prefix (pb_offer_get_key (offer), "ui://");
}

static void
add_match (PbMentions *self, PbServer *server, PbOfferKind kind, PbOffer *offer)
{
  g_autofree char *title = pb_offer_dup_title (offer);
  g_autofree char *description = kind == PB_OFFER_PROMPT ? pb_offer_dup_description (offer) : NULL;
  g_autofree char *subtitle =
      g_strjoin (" · ", pb_server_get_id (server),
                 description != NULL ? description : pb_offer_get_key (offer), NULL);
  GtkWidget *icon = g_object_new (PB_TYPE_SERVER_ICON, "valign", GTK_ALIGN_CENTER, NULL);
  Match match = { g_object_ref (server), kind, g_object_ref (offer) };

  g_array_append_val (self->matches, match);
  pb_server_icon_set (PB_SERVER_ICON (icon), pb_server_get_id (server), NULL,
                      pb_server_get_info (server)->icons);
  pb_suggestions_add (self->suggestions, icon, title, subtitle);
}

static void
search (PbMentions *self, PbOfferKind kind, const char *folded_query)
{
  GListModel *servers = G_LIST_MODEL (pb_core_get_hub (self->core));

  for (guint i = 0; i < g_list_model_get_n_items (servers); i++)
    {
      g_autoptr (PbServer) server = g_list_model_get_item (servers, i);
      GListModel *offers = pb_server_get_offers (server, kind);
      guint count =
          pb_server_get_status (server) == PB_SERVER_ACTIVE ? g_list_model_get_n_items (offers) : 0;

      for (guint k = 0; k < count && self->n_found <= MAX_SUGGESTIONS; k++)
        {
          g_autoptr (PbOffer) offer = g_list_model_get_item (offers, k);

          if (is_match (server, offer, folded_query) && ++self->n_found <= MAX_SUGGESTIONS)
            add_match (self, server, kind, offer);
        }
    }
}

/* Nullable. A word that matches nothing may be a name or a path, and gets no comment. */
static const char *
get_note (PbMentions *self, const char *word)
{
  if (self->n_found > MAX_SUGGESTIONS)
    return _ ("Keep typing to find more");
  if (self->n_found > 0 || word[1] != '\0')
    return NULL;
  return *word == '@' ? _ ("No active server offers resources")
                      : _ ("No active server offers prompts");
}

static void
announce_pick (PbMentions *self, PbLookup *lookup)
{
  g_signal_emit (self, picked_signal, 0, lookup);
}

static void
chosen_cb (PbMentions *self, guint position)
{
  const Match *match = &g_array_index (self->matches, Match, position);
  g_autoptr (PbLookup) lookup =
      pb_lookup_new (pb_core_get_gate (self->core), match->server, match->kind, match->offer);
  GtkTextIter start, end;

  if (find_word (self, &start, &end))
    gtk_text_buffer_delete_interactive (gtk_text_view_get_buffer (self->text_view), &start, &end,
                                        TRUE);

  if (pb_lookup_get_arguments (lookup)->len > 0)
    g_signal_connect_object (pb_lookup_dialog_show (self->composer, lookup, PB_LOOKUP_DIALOG_PICK),
                             "picked", G_CALLBACK (announce_pick), self, G_CONNECT_SWAPPED);
  else
    {
      pb_lookup_fetch (lookup);
      announce_pick (self, lookup);
    }
}

static void
create_suggestions (PbMentions *self)
{
  self->suggestions = pb_suggestions_new (self->composer, GTK_POS_TOP);
  g_signal_connect_object (self->suggestions, "chosen", G_CALLBACK (chosen_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
refresh (PbMentions *self)
{
  GtkTextIter start, end;
  gboolean has_word = find_word (self, &start, &end);
  g_autofree char *word = has_word ? gtk_text_iter_get_text (&start, &end) : NULL;
  g_autofree char *query = has_word ? g_utf8_casefold (word + 1, -1) : NULL;

  g_clear_handle_id (&self->refresh_id, g_source_remove);
  if (self->suggestions == NULL && !has_word)
    return;

  if (self->suggestions == NULL)
    create_suggestions (self);
  pb_suggestions_clear (self->suggestions);
  g_array_set_size (self->matches, 0);
  self->n_found = 0;
  self->is_dismissed &= has_word;
  if (!has_word || self->is_dismissed || !gtk_widget_has_focus (GTK_WIDGET (self->text_view)))
    {
      gtk_popover_popdown (GTK_POPOVER (self->suggestions));
      return;
    }

  search (self, *word == '@' ? PB_OFFER_RESOURCE : PB_OFFER_PROMPT, query);
  if (*word == '@')
    search (self, PB_OFFER_TEMPLATE, query);
  pb_suggestions_select_first (self->suggestions);
  pb_suggestions_show (self->suggestions, self->composer, get_note (self, word));
}

static void
refresh_cb (gpointer user_data)
{
  PbMentions *self = user_data;

  self->refresh_id = 0;
  refresh (self);
}

static void
queue_refresh (PbMentions *self)
{
  if (self->refresh_id == 0)
    self->refresh_id = g_idle_add_once (refresh_cb, self);
}

static gboolean
key_pressed_cb (PbMentions *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean is_taken;

  /* Quick typing can get ahead of the list. */
  if (self->refresh_id != 0 && gdk_keyval_to_unicode (key) <= ' ')
    refresh (self);

  is_taken =
      self->suggestions != NULL && pb_suggestions_handle_key (self->suggestions, key, modifiers);
  self->is_dismissed |= is_taken && key == GDK_KEY_Escape;
  return is_taken;
}

static void
pb_mentions_finalize (GObject *object)
{
  PbMentions *self = PB_MENTIONS (object);

  g_clear_handle_id (&self->refresh_id, g_source_remove);
  if (self->suggestions != NULL)
    gtk_widget_unparent (GTK_WIDGET (self->suggestions));
  g_array_unref (self->matches);
  g_object_unref (self->core);

  G_OBJECT_CLASS (pb_mentions_parent_class)->finalize (object);
}

static void
pb_mentions_class_init (PbMentionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_mentions_finalize;

  picked_signal = g_signal_new ("picked", PB_TYPE_MENTIONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, PB_TYPE_LOOKUP);
}

static void
pb_mentions_init (PbMentions *self)
{
  self->matches = g_array_new (FALSE, FALSE, sizeof (Match));
  g_array_set_clear_func (self->matches, match_clear);
}

PbMentions *
pb_mentions_new (PbCore *core, GtkWidget *composer, GtkTextView *text_view)
{
  PbMentions *self = g_object_new (PB_TYPE_MENTIONS, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->core = g_object_ref (core);
  self->composer = composer;
  self->text_view = text_view;

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (composer, keys);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_text_view_get_buffer (text_view), "notify::cursor-position",
                           G_CALLBACK (queue_refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (text_view, "notify::has-focus", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_core_get_hub (core), "changed", G_CALLBACK (queue_refresh), self,
                           G_CONNECT_SWAPPED);
  return self;
}
