/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/calls/pb-arguments-view.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-json-writer.h"
#include "base/pb-text.h"
#include "ui/text/pb-code-view.h"

/* Beyond these, a view that is made for long text takes over. */
#define MAX_ARGUMENTS 12
#define MAX_LABEL_BYTES 400
#define MAX_NAME_CHARS 200

static char *
dup_readable (PbJson value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *json = NULL;

  pb_json_append_string (value, text);
  if (!pb_text_is_blank (text->str))
    return pb_invisible_reveal_buffer (text);

  json = pb_json_format (value);
  return pb_invisible_reveal (json);
}

static GtkWidget *
create_label (const char *text, const char *const *css_classes)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", css_classes, NULL);
}

static GtkWidget *
create_argument (const char *name, PbJson value)
{
  g_autofree char *title = pb_text_summarize (name, MAX_NAME_CHARS);
  g_autofree char *text = dup_readable (value);
  GtkWidget *view;

  if (strlen (text) > MAX_LABEL_BYTES || strchr (text, '\n') != NULL)
    {
      view = pb_code_view_new (TRUE);
      pb_code_view_set (PB_CODE_VIEW (view), title, text);
      return view;
    }

  view = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_add_css_class (view, "argument");
  gtk_box_append (GTK_BOX (view),
                  create_label (title, (const char *const[]){ "caption", "dim-label", NULL }));
  gtk_box_append (GTK_BOX (view), create_label (text, (const char *const[]){ "monospace", NULL }));
  return view;
}

GtkWidget *
pb_arguments_view_new (PbJson arguments)
{
  PbJsonIter iter = pb_json_iterate (arguments);
  PbJson key, value;
  GtkWidget *box;

  if (pb_json_count (arguments) == 0)
    return create_label (_ ("No arguments"),
                         (const char *const[]){ "argument", "dim-label", NULL });
  if (pb_json_count (arguments) > MAX_ARGUMENTS)
    return create_argument (_ ("Arguments"), arguments);

  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  while (pb_json_iter_next (&iter, &key, &value))
    {
      g_autofree char *name = dup_readable (key);

      gtk_box_append (GTK_BOX (box), create_argument (name, value));
    }
  return box;
}
