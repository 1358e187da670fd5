/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "store/pb-row-words.h"

const char *const pb_row_roles[] = { "user", "assistant", "page", NULL };
const char *const pb_row_states[] = { "complete", "streaming", "stopped", "failed", NULL };
const char *const pb_row_text_kinds[] = { "text", "reasoning", "notice", NULL };
const char *const pb_row_statuses[] = { "pending", "asking",  "running", "complete",
                                        "failed",  "refused", "stopped", NULL };
