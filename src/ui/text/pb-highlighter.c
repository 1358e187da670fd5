/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/text/pb-highlighter.h"

#include <adwaita.h>
#include <gmodule.h>
#include <gtksourceview/gtksource.h>

static const char *const nicknames[][2] = {
  { "bash", "sh" },           { "c#", "c-sharp" },
  { "csharp", "c-sharp" },    { "console", "sh" },
  { "golang", "go" },         { "javascript", "js" },
  { "jsonc", "json" },        { "make", "makefile" },
  { "objective-c", "objc" },  { "py", "python3" },
  { "python", "python3" },    { "shell", "sh" },
  { "svg", "xml" },           { "zsh", "sh" },
  { "dockerfile", "docker" }, { "tsx", "typescript-jsx" },
};

static GtkSourceLanguage *
find_language (const char *name)
{
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default ();
  g_autofree char *id = g_ascii_strdown (name, -1);
  g_autofree char *file_name = g_strconcat ("code.", id, NULL);
  GtkSourceLanguage *language;

  for (gsize i = 0; i < G_N_ELEMENTS (nicknames); i++)
    if (g_str_equal (id, nicknames[i][0]))
      return gtk_source_language_manager_get_language (manager, nicknames[i][1]);

  language = gtk_source_language_manager_get_language (manager, id);
  if (language == NULL)
    return gtk_source_language_manager_guess_language (manager, file_name, NULL);
  return gtk_source_language_get_hidden (language) ? NULL : language;
}

static void
update_scheme (GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (buffer, gtk_source_style_scheme_manager_get_scheme (
                                                  gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

static GtkWidget *
create_view (void)
{
  static gboolean is_initialized;
  g_autoptr (GtkSourceBuffer) buffer = NULL;

  if (!is_initialized)
    gtk_source_init ();
  is_initialized = TRUE;

  buffer = g_object_new (GTK_SOURCE_TYPE_BUFFER, "highlight-matching-brackets", FALSE, NULL);
  update_scheme (buffer);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  return g_object_new (GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "tab-width", 4, NULL);
}

static void
set_language (GtkTextView *view, const char *name)
{
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (view)),
                                  find_language (name));
}

G_MODULE_EXPORT const PbHighlighter pb_highlighter = { create_view, set_language };
