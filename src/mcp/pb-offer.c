/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "mcp/pb-offer.h"

#include "base/pb-text.h"

struct _PbOffer
{
  GObject parent_instance;

  char *key;
  GBytes *definition;
  guint audiences; /* a bit for each PbAudience */
};

G_DEFINE_FINAL_TYPE (PbOffer, pb_offer, G_TYPE_OBJECT)

static guint
read_audiences (PbJson definition)
{
  PbJson meta = pb_json_get_member (definition, "_meta");
  PbJson visibility = pb_json_get_member (pb_json_get_member (meta, "ui"), "visibility");
  PbJsonIter iter = pb_json_iterate (visibility);
  guint audiences = 0;
  PbJson word;

  if (pb_json_get_kind (visibility) != PB_JSON_ARRAY)
    return G_MAXUINT;

  while (pb_json_iter_next (&iter, NULL, &word))
    if (pb_json_is_string (word, "app"))
      audiences |= 1U << PB_AUDIENCE_APP;
    else if (pb_json_is_string (word, "model"))
      audiences |= 1U << PB_AUDIENCE_MODEL;
  return audiences;
}

static void
pb_offer_finalize (GObject *object)
{
  PbOffer *self = PB_OFFER (object);

  g_free (self->key);
  g_bytes_unref (self->definition);

  G_OBJECT_CLASS (pb_offer_parent_class)->finalize (object);
}

static void
pb_offer_class_init (PbOfferClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_offer_finalize;
}

static void
pb_offer_init (PbOffer *self)
{
}

PbOffer *
pb_offer_new (PbOfferKind kind, PbJson definition)
{
  static const char *const key_members[PB_N_OFFER_KINDS] = { "name", "uri", "uriTemplate", "name" };
  g_autofree char *key = pb_json_dup_member (definition, key_members[kind]);
  PbOffer *self;

  if (pb_text_is_empty (key))
    return NULL;

  self = g_object_new (PB_TYPE_OFFER, NULL);
  self->key = g_steal_pointer (&key);
  self->definition = g_bytes_new (definition.text, definition.length);
  self->audiences = read_audiences (definition);
  return self;
}

const char *
pb_offer_get_key (PbOffer *self)
{
  return self->key;
}

PbJson
pb_offer_get_definition (PbOffer *self)
{
  return pb_json_view_bytes (self->definition);
}

char *
pb_offer_dup_title (PbOffer *self)
{
  PbJson definition = pb_offer_get_definition (self);
  PbJson candidates[] = {
    pb_json_get_member (definition, "title"),
    pb_json_get_member (pb_json_get_member (definition, "annotations"), "title"),
    pb_json_get_member (definition, "name"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    {
      g_autofree char *title = pb_json_dup_string (candidates[i]);

      if (!pb_text_is_blank (title))
        return g_steal_pointer (&title);
    }
  return g_strdup (self->key);
}

char *
pb_offer_dup_description (PbOffer *self)
{
  return pb_json_dup_member (pb_offer_get_definition (self), "description");
}

char *
pb_offer_dup_app_uri (PbOffer *self)
{
  PbJson meta = pb_json_get_member (pb_offer_get_definition (self), "_meta");
  g_autofree char *uri = pb_json_dup_member (pb_json_get_member (meta, "ui"), "resourceUri");

  if (uri == NULL)
    uri = pb_json_dup_member (meta, "ui/resourceUri");
  return uri != NULL && g_str_has_prefix (uri, "ui://") ? g_steal_pointer (&uri) : NULL;
}

gboolean
pb_offer_is_visible_to (PbOffer *self, PbAudience audience)
{
  return (self->audiences & (1U << audience)) != 0;
}
