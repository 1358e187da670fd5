/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "turn/pb-switches.h"

G_BEGIN_DECLS

/* Estimates of the tokens that definitions take in a request. Models differ in their count.
 */

gint64 pb_tool_cost_estimate (const char *server_id, PbOffer *tool);
/* Of its tools for a model: those that are usable by @switches, or with NULL all. */
gint64 pb_tool_cost_estimate_server (PbServer *server, PbSwitches *switches);
/* The same without a wait. With many tools it is 0 until a thread has measured them, and @server
 * emits `changed`. */
gint64 pb_tool_cost_peek_server (PbServer *server, PbSwitches *switches);
/* Such as “about 1,200 tokens”. */
char *pb_tool_cost_format (gint64 tokens);

G_END_DECLS
