/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-message.h"

G_BEGIN_DECLS

/* One huge result would otherwise make every later request of its chat too long. */
#define PB_MAX_RESULT_BYTES ((gsize) 256 * 1024)

typedef struct
{
  const char *name;
  PbJson definition; /* in MCP's form */
} PbToolSpec;

typedef enum
{
  PB_EFFORT_DEFAULT,
  PB_EFFORT_NONE,
  PB_EFFORT_LOW,
  PB_EFFORT_MEDIUM,
  PB_EFFORT_HIGH,
} PbEffort;

/* All zero leaves everything to the service. What a service refuses is left out. */
typedef struct
{
  gboolean has_temperature;
  double temperature;
  gboolean has_top_p;
  double top_p;
  gint64 max_tokens; /* of the reply, or 0 */
  PbEffort effort;   /* of reasoning */
} PbSampling;

/* Says why there is a pause, as a sentence, or with NULL that it is over. */
typedef void (*PbPauseFunc) (const char *reason, gpointer user_data);

/* The wire name for a call that a model wrote as text. No @tool stands for reading a resource. */
typedef char *(*PbCallNameFunc) (const char *server_id, const char *tool, gpointer user_data);

/* Borrowed only until pb_provider_reply_async() returns, but for the callbacks' data. */
typedef struct
{
  const char *model;
  GListModel *history; /* PbMessage items; replies with nothing in them are passed over */
  const PbToolSpec *tools;
  guint n_tools;
  /* A limit that the service names then ends the request, where it would else cut the list. */
  gboolean can_do_with_fewer_tools;

  const char *instructions; /* nullable: the system prompt */
  PbSampling sampling;
  const char *const *stop; /* nullable; not every service heeds it */
  gint64 context_size;     /* in tokens, or 0 */
  const char *cache_key;   /* nullable: the same for all requests of a chat */

  gsize result_limit; /* the bytes of text that each result is cut to; 0 means the most */
  /* Nullable: it stands in for the first @n_summarized messages, but for the last question. */
  const char *summary;
  guint n_summarized;

  PbPauseFunc pause_func; /* nullable */
  gpointer pause_data;

  /* Nullable. With it, calls and results are text in the tags of pb-call-tags.h, both ways. */
  PbCallNameFunc name_func;
  gpointer name_data;
} PbModelRequest;

/* A copy that owns all that it points to, with the history up to but without @reply. Of the
 * summarized messages it has only those that can hold a pin. */
PbModelRequest *pb_model_request_copy (const PbModelRequest *self, PbMessage *reply);
/* Only for a copy. */
void pb_model_request_free (PbModelRequest *self);

G_END_DECLS
