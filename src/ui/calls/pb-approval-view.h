/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "chat/pb-tool-call.h"

G_BEGIN_DECLS

#define PB_TYPE_APPROVAL_VIEW (pb_approval_view_get_type ())

/* Asks the user about one call. It never takes the focus by itself. */
G_DECLARE_FINAL_TYPE (PbApprovalView, pb_approval_view, PB, APPROVAL_VIEW, GtkBox)

GtkWidget *pb_approval_view_new (PbToolCall *call, gboolean is_destructive);

G_END_DECLS
