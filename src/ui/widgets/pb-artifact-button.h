/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "chat/pb-artifact.h"

G_BEGIN_DECLS

const char *pb_artifact_get_icon_name (PbArtifact *artifact);
/* A flat button with the icon and title of @artifact, and @name for a screen reader. */
GtkWidget *pb_artifact_button_new (PbArtifact *artifact, const char *name);
/* The buttons that open the artifacts of @call, which is at @position in its message. */
GtkWidget *pb_artifact_button_new_list (PbToolCall *call, const char *message_id, guint position);

G_END_DECLS
