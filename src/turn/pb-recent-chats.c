/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "turn/pb-recent-chats.h"

#define HOLDS_KEY "pb-holds"

struct _PbRecentChats
{
  PbStore *store;
  GPtrArray *chats; /* the latest first */
};

static int
count_holds (PbChat *chat)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (chat), HOLDS_KEY));
}

static void
unload (PbChat *chat)
{
  g_autoptr (GPtrArray) nothing = g_ptr_array_new ();

  pb_chat_set_path (chat, nothing);
  pb_chat_mark_outdated (chat, pb_chat_get_updated (chat));
}

static void
trim (PbRecentChats *self)
{
  /* What could not be saved cannot be read again. */
  if (pb_store_has_unsaved (self->store))
    return;

  for (guint i = self->chats->len; i > PB_RECENT_CHATS_KEPT; i--)
    if (count_holds (self->chats->pdata[i - 1]) == 0)
      {
        g_autoptr (PbChat) chat = g_ptr_array_steal_index (self->chats, i - 1);

        if (pb_chat_get_last (chat) != NULL)
          unload (chat);
      }
}

PbRecentChats *
pb_recent_chats_new (PbStore *store)
{
  PbRecentChats *self = g_new (PbRecentChats, 1);

  *self = (PbRecentChats){ g_object_ref (store), g_ptr_array_new_with_free_func (g_object_unref) };
  return self;
}

void
pb_recent_chats_free (PbRecentChats *self)
{
  g_ptr_array_unref (self->chats);
  g_object_unref (self->store);
  g_free (self);
}

void
pb_recent_chats_add (PbRecentChats *self, PbChat *chat)
{
  /* The list keeps it whole for as long as it exists. */
  if (pb_chat_id_is_temporary (pb_chat_get_id (chat)))
    return;

  g_object_ref (chat);
  g_ptr_array_remove (self->chats, chat);
  g_ptr_array_insert (self->chats, 0, chat);
  trim (self);
}

void
pb_recent_chats_hold (PbChat *chat)
{
  g_object_set_data (G_OBJECT (chat), HOLDS_KEY, GINT_TO_POINTER (count_holds (chat) + 1));
}

void
pb_recent_chats_release (PbChat *chat)
{
  g_object_set_data (G_OBJECT (chat), HOLDS_KEY, GINT_TO_POINTER (count_holds (chat) - 1));
}
