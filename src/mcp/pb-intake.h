/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Keeps what comes from a server in order, while a thread checks and outlines a long message. */
typedef struct _PbIntake PbIntake;

/* @text is the one that was added, outlined if it is long. */
typedef void (*PbIntakeFunc) (GBytes *text, gpointer user_data);

/* @owner holds the intake, and is kept alive while anything waits in it. */
PbIntake *pb_intake_new (gpointer owner);
void pb_intake_free (PbIntake *self);
/* Calls @func once @text (nullable) and all before it are through, which mostly is at once. What
 * such a function adds is part of its own turn. */
void pb_intake_add (PbIntake *self, GBytes *text, PbIntakeFunc func, gpointer user_data);

G_END_DECLS
