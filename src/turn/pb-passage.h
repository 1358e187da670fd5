/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "turn/pb-gate.h"

G_BEGIN_DECLS

/* One call's way through the gate: waiting for approval, dispatch and outcome. */
typedef struct
{
  PbHub *hub;
  GSettings *settings;
  PbToolCall *call;
  PbChat *chat; /* nullable */
  PbApproval approval;
  gboolean is_from_page;
} PbPassage;

/* @task returns when the call has its outcome. Its source is the gate, which keeps the hub and the
 * settings alive, and on which `call-noted` is emitted. */
void pb_passage_start (GTask *task, const PbPassage *passage);

/* What every request through the gate to @server starts from. */
PbRequestOptions pb_passage_get_options (PbServer *server);

G_END_DECLS
