/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "chat/pb-chat.h"
#include "servers/pb-server.h"

G_BEGIN_DECLS

/* What one chat has switched off, beyond what is blocked for all chats. It is a part of the chat's
 * settings. Everywhere, no @tool stands for the whole server. */
typedef struct _PbSwitches PbSwitches;

/* Without a @chat, nothing is off. */
PbSwitches *pb_switches_read (PbChat *chat);
void pb_switches_free (PbSwitches *self);

/* Looks at that one switch alone. */
gboolean pb_switches_is_off (PbSwitches *self, const char *server_id, const char *tool);
gboolean pb_switches_has_any_off (PbSwitches *self);
void pb_switches_set_off (PbSwitches *self, const char *server_id, const char *tool, gboolean off);
/* The chat is not saved by this. */
void pb_switches_write (PbSwitches *self, PbChat *chat, GSettings *settings);

typedef enum
{
  PB_STANDING_USABLE,
  PB_STANDING_SERVER_BLOCKED,
  PB_STANDING_SERVER_OFF_IN_CHAT,
  PB_STANDING_BLOCKED,
  PB_STANDING_OFF_IN_CHAT,
  PB_STANDING_CHANGED, /* Its definition awaits the user's review. */
  PB_STANDING_PENDING, /* Its definition is being compared just now. */
} PbStanding;

/* The first thing that keeps @tool from use. The catalog and the gate both go by it. */
PbStanding pb_switches_judge (PbSwitches *self, PbServer *server, PbOffer *tool);
/* The same without the switches of @server, for a caller that has judged it once for all its tools.
 */
PbStanding pb_switches_judge_tool (PbSwitches *self, PbServer *server, PbOffer *tool);
guint pb_switches_count_usable (PbSwitches *self, PbServer *server);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbSwitches, pb_switches_free)

G_END_DECLS
