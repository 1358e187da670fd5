/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "base/pb-json.h"

G_BEGIN_DECLS

/* Each of a call's @arguments under its name, with strings as plain text and invisible characters
 * spelled out. */
GtkWidget *pb_arguments_view_new (PbJson arguments);

G_END_DECLS
