/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "chat/pb-text-part.h"
#include "ui/text/pb-marks.h"

G_BEGIN_DECLS

#define PB_TYPE_MARKDOWN_VIEW (pb_markdown_view_get_type ())

/* Shows a text part as Markdown, and follows it as it grows. */
G_DECLARE_FINAL_TYPE (PbMarkdownView, pb_markdown_view, PB, MARKDOWN_VIEW, GtkBox)

GtkWidget *pb_markdown_view_new (PbTextPart *part);
/* While more is to come, an unfinished end is shown as what it will be. */
void pb_markdown_view_set_growing (PbMarkdownView *self, gboolean is_growing);
void pb_markdown_view_mark (PbMarkdownView *self, PbMarks *marks);

G_END_DECLS
