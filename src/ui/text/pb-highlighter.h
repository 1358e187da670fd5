/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* The module that holds GtkSourceView, so that it is loaded only when code is first shown. */

#define PB_HIGHLIGHTER_FILE "libplugboard-highlighter.so"
#define PB_HIGHLIGHTER_SYMBOL "pb_highlighter"

typedef struct
{
  GtkWidget *(*create_view) (void);
  /* @name is as a fence gives it: a language, one of its nicknames, or a file extension. */
  void (*set_language) (GtkTextView *view, const char *name);
} PbHighlighter;

G_END_DECLS
