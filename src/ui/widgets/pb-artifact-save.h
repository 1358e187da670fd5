/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "chat/pb-artifact.h"

G_BEGIN_DECLS

/* Asks where to put @content, suggests @name, and writes it. Failure is told in an alert. */
void pb_content_save (GtkWidget *parent, const char *title, const char *name, GBytes *content);
/* The same, and success is told in a toast. */
void pb_artifact_save (AdwToastOverlay *parent, PbArtifact *artifact, GBytes *content);

G_END_DECLS
