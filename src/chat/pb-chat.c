/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "chat/pb-chat.h"

#include "base/pb-text.h"

#define MAX_TITLE_CHARS 60
#define TEMPORARY_PREFIX "temporary-"

struct _PbChat
{
  GObject parent_instance;

  char *id;
  char *title;
  guint flags;
  char *settings;
  gint64 updated;
  gboolean loaded;
  /* These two are made on first use, since most chats are only ever listed. */
  GListStore *path;
  GHashTable *left_branches;   /* the id of the first message → PbMessage items */
  GStrvBuilder *next_siblings; /* after a step back */
};

G_DEFINE_FINAL_TYPE (PbChat, pb_chat, G_TYPE_OBJECT)

enum
{
  PROP_TITLE = 1,
  PROP_FLAGS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint settings_changed_signal;

static GListStore *
get_path (PbChat *self)
{
  if (self->path == NULL)
    self->path = g_list_store_new (PB_TYPE_MESSAGE);
  return self->path;
}

static guint
get_length (PbChat *self)
{
  return self->path != NULL ? g_list_model_get_n_items (G_LIST_MODEL (self->path)) : 0;
}

static PbMessage *
create_next (PbChat *self, PbRole role, const char *model)
{
  g_autofree char *random = g_uuid_string_random ();
  g_autofree char *id =
      g_strconcat (pb_chat_id_is_temporary (self->id) ? TEMPORARY_PREFIX : "", random, NULL);
  g_autoptr (GStrvBuilder) builder = g_steal_pointer (&self->next_siblings);
  g_auto (GStrv) siblings = NULL;
  PbMessage *last = pb_chat_get_last (self);
  PbMessage *message;

  self->updated = MAX (self->updated + 1, g_get_real_time ());
  message = pb_message_new (&(PbMessageHeader){
      id, last != NULL ? pb_message_get_header (last)->id : NULL, role, model, self->updated });
  if (builder != NULL)
    {
      g_strv_builder_add (builder, id);
      siblings = g_strv_builder_end (builder);
      pb_message_set_siblings (message, (const char *const *) siblings);
    }
  return message;
}

/* Keeps the end of the path for a way back, which a chat that is not stored has no other of. Lends
 * its first message. */
static PbMessage *
keep_branch (PbChat *self, guint position)
{
  GPtrArray *branch = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = position; i < get_length (self); i++)
    {
      PbMessage *message = g_list_model_get_item (G_LIST_MODEL (get_path (self)), i);
      g_autoptr (GPtrArray) calls = pb_message_list_calls (message);

      /* Nobody could approve a page's call there. */
      for (guint call = 0; call < calls->len; call++)
        pb_tool_call_decide (calls->pdata[call], PB_DECISION_DENY);
      g_ptr_array_add (branch, message);
    }
  if (self->left_branches == NULL)
    self->left_branches =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_hash_table_replace (self->left_branches,
                        (gpointer) pb_message_get_header (branch->pdata[0])->id, branch);
  return branch->pdata[0];
}

static void
pb_chat_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_FLAGS)
    g_value_set_uint (value, PB_CHAT (object)->flags);
  else
    g_value_set_string (value, PB_CHAT (object)->title);
}

static void
pb_chat_finalize (GObject *object)
{
  PbChat *self = PB_CHAT (object);

  g_free (self->id);
  g_free (self->title);
  g_free (self->settings);
  g_clear_object (&self->path);
  g_clear_pointer (&self->left_branches, g_hash_table_unref);
  g_clear_pointer (&self->next_siblings, g_strv_builder_unref);

  G_OBJECT_CLASS (pb_chat_parent_class)->finalize (object);
}

static void
pb_chat_class_init (PbChatClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pb_chat_get_property;
  object_class->finalize = pb_chat_finalize;

  properties[PROP_TITLE] = g_param_spec_string (
      "title", NULL, NULL, "", G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  properties[PROP_FLAGS] = g_param_spec_uint ("flags", NULL, NULL, 0, G_MAXUINT, 0,
                                              G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  settings_changed_signal = g_signal_new ("settings-changed", PB_TYPE_CHAT, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_chat_init (PbChat *self)
{
}

PbChat *
pb_chat_new (void)
{
  g_autofree char *id = g_uuid_string_random ();
  PbChat *self = pb_chat_new_unloaded (id, "", 0);

  self->loaded = TRUE;
  return self;
}

PbChat *
pb_chat_new_temporary (void)
{
  PbChat *self = pb_chat_new ();
  g_autofree char *random = self->id;

  self->id = g_strconcat (TEMPORARY_PREFIX, random, NULL);
  return self;
}

gboolean
pb_chat_id_is_temporary (const char *id)
{
  return id != NULL && g_str_has_prefix (id, TEMPORARY_PREFIX);
}

PbChat *
pb_chat_new_unloaded (const char *id, const char *title, gint64 updated)
{
  PbChat *self = g_object_new (PB_TYPE_CHAT, NULL);

  self->id = g_strdup (id);
  self->title = g_strdup (title);
  self->updated = updated;
  return self;
}

const char *
pb_chat_get_id (PbChat *self)
{
  return self->id;
}

const char *
pb_chat_get_title (PbChat *self)
{
  return self->title;
}

void
pb_chat_set_title (PbChat *self, const char *title)
{
  if (!pb_text_set (&self->title, title))
    return;

  pb_chat_set_flag (self, PB_CHAT_UNNAMED, FALSE);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TITLE]);
}

gboolean
pb_chat_has_flag (PbChat *self, PbChatFlag flag)
{
  return (self->flags & flag) != 0;
}

void
pb_chat_set_flag (PbChat *self, PbChatFlag flag, gboolean is_set)
{
  if (pb_chat_has_flag (self, flag) == !!is_set)
    return;

  self->flags ^= flag;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FLAGS]);
}

gint64
pb_chat_get_updated (PbChat *self)
{
  return self->updated;
}

void
pb_chat_mark_outdated (PbChat *self, gint64 updated)
{
  self->updated = updated;
  self->loaded = FALSE;
  g_clear_pointer (&self->left_branches, g_hash_table_unref);
}

void
pb_chat_mark_current (PbChat *self)
{
  self->loaded = TRUE;
}

const char *
pb_chat_get_settings (PbChat *self)
{
  return self->settings;
}

void
pb_chat_set_settings (PbChat *self, const char *json)
{
  if (pb_text_set (&self->settings, json))
    g_signal_emit (self, settings_changed_signal, 0);
}

gboolean
pb_chat_is_loaded (PbChat *self)
{
  return self->loaded;
}

void
pb_chat_set_path (PbChat *self, GPtrArray *messages)
{
  self->loaded = TRUE;
  g_list_store_splice (get_path (self), 0, get_length (self), messages->pdata, messages->len);
}

GListModel *
pb_chat_get_messages (PbChat *self)
{
  return G_LIST_MODEL (get_path (self));
}

PbMessage *
pb_chat_get_last (PbChat *self)
{
  g_autoptr (PbMessage) last =
      get_length (self) > 0
          ? g_list_model_get_item (G_LIST_MODEL (get_path (self)), get_length (self) - 1)
          : NULL;

  return last;
}

PbMessage *
pb_chat_add_message (PbChat *self, PbRole role, const char *topic)
{
  g_autoptr (PbMessage) message = create_next (self, role, NULL);

  if (*self->title == '\0')
    {
      g_autofree char *title = pb_text_summarize (topic, MAX_TITLE_CHARS);

      pb_chat_set_title (self, title);
      pb_chat_set_flag (self, PB_CHAT_UNNAMED, TRUE);
    }

  g_list_store_append (get_path (self), message);
  return message;
}

PbMessage *
pb_chat_add_question (PbChat *self, const char *text)
{
  PbMessage *message = pb_chat_add_message (self, PB_ROLE_USER, text);

  pb_message_add_text (message, PB_TEXT_BODY, text);
  return message;
}

PbMessage *
pb_chat_begin_reply (PbChat *self, const char *model)
{
  g_autoptr (PbMessage) message = create_next (self, PB_ROLE_ASSISTANT, model);

  pb_message_set_state (message, PB_MESSAGE_STREAMING, NULL);
  g_list_store_append (get_path (self), message);
  return message;
}

PbMessage *
pb_chat_ensure_page_message (PbChat *self)
{
  PbMessage *last = pb_chat_get_last (self);
  g_autoptr (PbMessage) message = NULL;

  if (last != NULL && pb_message_get_header (last)->role == PB_ROLE_PAGE)
    return last;

  message = create_next (self, PB_ROLE_PAGE, NULL);
  g_list_store_append (get_path (self), message);
  return message;
}

void
pb_chat_step_back (PbChat *self)
{
  pb_chat_step_back_to (self, get_length (self) - 1);
}

void
pb_chat_step_back_to (PbChat *self, guint position)
{
  PbMessage *first;

  g_return_if_fail (position < get_length (self));

  first = keep_branch (self, position);
  g_clear_pointer (&self->next_siblings, g_strv_builder_unref);
  self->next_siblings = g_strv_builder_new ();
  if (pb_message_get_siblings (first) != NULL)
    g_strv_builder_addv (self->next_siblings, (const char **) pb_message_get_siblings (first));
  else
    g_strv_builder_add (self->next_siblings, pb_message_get_header (first)->id);
  g_list_store_splice (get_path (self), position, get_length (self) - position, NULL, 0);
}

PbMessage *
pb_chat_get_last_but_for_pages (PbChat *self)
{
  GListModel *messages = pb_chat_get_messages (self);

  for (guint i = g_list_model_get_n_items (messages); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (messages, i - 1);

      if (pb_message_get_header (message)->role != PB_ROLE_PAGE)
        return message;
    }
  return NULL;
}

gboolean
pb_chat_find_message (PbChat *self, const char *id, guint *position)
{
  for (guint i = get_length (self); i > 0; i--)
    {
      g_autoptr (PbMessage) message = g_list_model_get_item (G_LIST_MODEL (get_path (self)), i - 1);

      if (g_strcmp0 (pb_message_get_header (message)->id, id) != 0)
        continue;
      if (position != NULL)
        *position = i - 1;
      return TRUE;
    }
  return FALSE;
}

GPtrArray *
pb_chat_get_left_branch (PbChat *self, const char *first_id)
{
  return self->left_branches != NULL ? g_hash_table_lookup (self->left_branches, first_id) : NULL;
}

gboolean
pb_chat_follow_branch (PbChat *self, GPtrArray *branch)
{
  g_autoptr (GPtrArray) keep = g_ptr_array_ref (branch);
  const PbMessageHeader *header = pb_message_get_header (branch->pdata[0]);
  guint position = 0;

  if (header->parent_id != NULL && !pb_chat_find_message (self, header->parent_id, &position))
    return FALSE;

  position += header->parent_id != NULL;
  if (position < get_length (self))
    {
      const char *const *siblings = pb_message_get_siblings (keep_branch (self, position));

      /* A branch that was left does not know of those that were begun since. */
      if (pb_chat_get_left_branch (self, header->id) == branch)
        pb_message_set_siblings (branch->pdata[0], siblings);
    }
  if (self->left_branches != NULL)
    g_hash_table_remove (self->left_branches, header->id);
  g_list_store_splice (get_path (self), position, get_length (self) - position, branch->pdata,
                       branch->len);
  return TRUE;
}
