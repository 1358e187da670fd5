/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-form-page.h"

#include <glib/gi18n.h>

#include "base/pb-limits.h"
#include "base/pb-text.h"
#include "servers/pb-server-form.h"
#include "ui/compat/pb-file-chooser.h"
#include "ui/servers/pb-pair-row.h"
#include "ui/widgets/pb-widgets.h"

#define ARGUMENTS_CHARS 4000

struct _PbFormPage
{
  PbDialogPage parent_instance;

  GtkButton *save_button;
  GtkToggleButton *remote;
  GtkEditable *name;
  GtkEditable *command;
  GtkEditable *url;
  GtkLabel *hint;
  GtkLabel *arguments;
  GtkListBox *env;
  GtkListBox *headers;
  GtkEditable *cwd;
  GtkSpinButton *timeout;

  PbServerConfig *old; /* nullable */
  PbServerForm *opened;
  char *saved_id;
  char *saved_fields;
};

G_DEFINE_FINAL_TYPE (PbFormPage, pb_form_page, PB_TYPE_DIALOG_PAGE)

static void
update_arguments (PbFormPage *self)
{
  const char *line = gtk_editable_get_text (self->command);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = pb_text_is_blank (line) ? NULL : pb_command_line_split (line, &error);
  g_autoptr (GString) shown = g_string_new (NULL);

  for (guint i = 0; words != NULL && words[i] != NULL; i++)
    if (i == 0)
      g_string_append (shown, words[i]);
    else
      g_string_append_printf (shown, "\n%2u  %s", i, words[i]);

  pb_label_show (self->arguments, shown->str, ARGUMENTS_CHARS);
  pb_label_show (self->hint,
                 error != NULL   ? error->message
                 : words != NULL ? _ ("The program and its arguments:")
                                 : _ ("Type the command as in a terminal, with its arguments."),
                 ARGUMENTS_CHARS);
  pb_widget_set_class (self->hint, "error", error != NULL);
  pb_widget_set_class (self->hint, "dim-label", error == NULL);
}

static void
add_pair_cb (PbFormPage *self, GtkWidget *button)
{
  GtkWidget *last = gtk_widget_get_parent (button);
  GtkWidget *row = pb_pair_row_new ("=");

  gtk_list_box_insert (GTK_LIST_BOX (gtk_widget_get_parent (last)), row,
                       gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (last)));
  gtk_widget_grab_focus (row);
}

static void
fill_pairs (GtkListBox *list, GStrv lines)
{
  for (int i = 0; lines[i] != NULL; i++)
    gtk_list_box_insert (list, pb_pair_row_new (lines[i]), i);
}

static GStrv
dup_pairs (PbFormPage *self, GtkListBox *list, GHashTable *secrets, GError **error)
{
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (PbSecretPair));
  GtkListBoxRow *row;

  for (int i = 0; PB_IS_PAIR_ROW (row = gtk_list_box_get_row_at_index (list, i)); i++)
    {
      PbSecretPair pair = pb_pair_row_get (PB_PAIR_ROW (row));

      g_array_append_val (pairs, pair);
    }
  return pb_secret_pairs_dup_lines (pairs, self->old, secrets, error);
}

static void
folder_chosen_cb (GObject *page, GAsyncResult *result, gpointer user_data)
{
  g_autofree char *folder = pb_folder_choose_finish (result);

  if (folder != NULL)
    gtk_editable_set_text (PB_FORM_PAGE (page)->cwd, folder);
}

static void
choose_folder_cb (PbFormPage *self)
{
  pb_folder_choose_async (GTK_WIDGET (self), _ ("Select Working Folder"), folder_chosen_cb, NULL);
}

static guint
get_timeout (PbFormPage *self)
{
  guint seconds;

  gtk_spin_button_update (self->timeout);
  seconds = gtk_spin_button_get_value_as_int (self->timeout);
  return seconds == PB_LIMIT_CALL_SILENCE_SECONDS && self->opened->timeout_seconds == 0 ? 0
                                                                                        : seconds;
}

/* What is hidden stays as it was, unless the server has changed its kind. */
static char *
dup_entry (PbFormPage *self, GHashTable *secrets, GError **error)
{
  gboolean remote = gtk_toggle_button_get_active (self->remote);
  g_auto (GStrv) pairs = dup_pairs (self, remote ? self->headers : self->env, secrets, error);
  PbServerForm form = remote == (self->opened->url != NULL) ? *self->opened : (PbServerForm){ 0 };

  if (pairs == NULL)
    return NULL;

  if (remote)
    {
      form.url = (char *) gtk_editable_get_text (self->url);
      form.headers = pairs;
    }
  else
    {
      form.command_line = (char *) gtk_editable_get_text (self->command);
      form.cwd = (char *) gtk_editable_get_text (self->cwd);
      form.env = pairs;
    }
  form.timeout_seconds = get_timeout (self);
  return pb_server_form_to_entry (&form, self->old != NULL ? self->old->entry : NULL, error);
}

static void
append_pairs (GString *fields, GtkListBox *list)
{
  GtkListBoxRow *row;

  for (int i = 0; PB_IS_PAIR_ROW (row = gtk_list_box_get_row_at_index (list, i)); i++)
    {
      PbSecretPair pair = pb_pair_row_get (PB_PAIR_ROW (row));

      if (*pair.name != '\0' || *pair.value != '\0')
        g_string_append_printf (fields, "%s\n%s\n%d\n", pair.name, pair.value, pair.is_secret);
    }
}

/* All that is typed, valid or not, as one text to compare. */
static char *
dup_fields (PbFormPage *self)
{
  GtkEditable *entries[] = { self->name, self->command, self->url, self->cwd,
                             GTK_EDITABLE (self->timeout) };
  GString *fields = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    g_string_append_printf (fields, "%s\n", gtk_editable_get_text (entries[i]));
  append_pairs (fields, self->env);
  append_pairs (fields, self->headers);
  return g_string_free (fields, FALSE);
}

static void
mark_saved (PbFormPage *self)
{
  g_free (self->saved_fields);
  self->saved_fields = dup_fields (self);
}

static void
leave (PbFormPage *self)
{
  if (self->old == NULL)
    /* Translators: %s is a server's name. */
    pb_dialog_page_finish (self, pb_toast_new_about (_ ("“%s” added"), self->saved_id));
  else if (!g_str_equal (self->old->id, self->saved_id))
    /* Translators: %s is a server's new name. */
    pb_dialog_page_finish (self, pb_toast_new_about (_ ("Renamed to “%s”"), self->saved_id));
  else if (gtk_widget_get_child_visible (GTK_WIDGET (self)))
    gtk_widget_activate_action (GTK_WIDGET (self), "servers.back", NULL);
}

static void
saved_cb (GObject *editor, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbFormPage) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *warning = NULL;

  if (!pb_server_editor_save_finish (PB_SERVER_EDITOR (editor), result, &warning, &error))
    {
      gtk_widget_action_set_enabled (GTK_WIDGET (self), "form.save", TRUE);
      pb_dialog_page_report (self, error);
      return;
    }

  if (warning != NULL)
    pb_widget_alert (self, _ ("Secret Not Stored"), warning);
  mark_saved (self);
  leave (self);
}

/* The file may have changed since the form was opened, in keys that the form does not show. */
static void
catch_up (PbFormPage *self)
{
  PbServer *server =
      self->old != NULL ? pb_hub_find (pb_dialog_page_get_hub (self), self->old->id) : NULL;
  g_autoptr (PbServerConfig) stale = self->old;

  /* A server that has left the list is added again. */
  self->old = server != NULL ? pb_server_config_ref (pb_server_get_config (server)) : NULL;
}

/* Spaces around a name are a slip, unless the file already has them. */
static char *
dup_id (PbFormPage *self)
{
  char *id = g_strdup (gtk_editable_get_text (self->name));

  return self->old != NULL && g_str_equal (id, self->old->id) ? id : g_strstrip (id);
}

static void
save_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbFormPage *self = PB_FORM_PAGE (widget);
  g_autoptr (GHashTable) secrets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GError) error = NULL;
  g_autofree char *entry = NULL;

  catch_up (self);
  entry = dup_entry (self, secrets, &error);
  if (entry == NULL)
    {
      pb_dialog_page_set_problem (self, error->message, FALSE);
      return;
    }

  g_free (self->saved_id);
  self->saved_id = dup_id (self);
  gtk_widget_action_set_enabled (widget, "form.save", FALSE);
  pb_server_editor_save_async (pb_dialog_page_get_editor (self), self->old, self->saved_id, entry,
                               secrets, saved_cb, g_object_ref (self));
}

static void
save (GtkWidget *page)
{
  gtk_widget_activate_action (page, "form.save", NULL);
}

static void
fill (PbFormPage *self, const PbServerForm *form)
{
  gtk_toggle_button_set_active (self->remote, form->url != NULL);
  gtk_editable_set_text (form->url != NULL ? self->url : self->command,
                         form->url != NULL ? form->url : form->command_line);
  gtk_editable_set_text (self->cwd, form->cwd != NULL ? form->cwd : "");
  gtk_spin_button_set_value (self->timeout, form->timeout_seconds > 0
                                                ? form->timeout_seconds
                                                : PB_LIMIT_CALL_SILENCE_SECONDS);
  fill_pairs (self->env, form->env);
  fill_pairs (self->headers, form->headers);
  update_arguments (self);
}

static gboolean
pb_form_page_has_changes (PbDialogPage *page)
{
  g_autofree char *fields = dup_fields (PB_FORM_PAGE (page));

  return !g_str_equal (fields, PB_FORM_PAGE (page)->saved_fields);
}

static gboolean
pb_form_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PB_FORM_PAGE (widget)->name));
}

static void
pb_form_page_finalize (GObject *object)
{
  PbFormPage *self = PB_FORM_PAGE (object);

  g_clear_pointer (&self->old, pb_server_config_unref);
  pb_server_form_free (self->opened);
  g_free (self->saved_id);
  g_free (self->saved_fields);

  G_OBJECT_CLASS (pb_form_page_parent_class)->finalize (object);
}

static void
pb_form_page_class_init (PbFormPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_form_page_finalize;
  PB_DIALOG_PAGE_CLASS (klass)->has_changes = pb_form_page_has_changes;
  widget_class->grab_focus = pb_form_page_grab_focus;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-form-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, save_button);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, remote);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, name);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, command);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, url);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, hint);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, arguments);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, env);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, headers);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, cwd);
  gtk_widget_class_bind_template_child (widget_class, PbFormPage, timeout);
  gtk_widget_class_bind_template_callback (widget_class, update_arguments);
  gtk_widget_class_bind_template_callback (widget_class, add_pair_cb);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder_cb);
  gtk_widget_class_bind_template_callback (widget_class, save);
  gtk_widget_class_install_action (widget_class, "form.save", NULL, save_cb);
}

static void
pb_form_page_init (PbFormPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_form_page_new (PbServerEditor *editor, PbServerConfig *config)
{
  PbFormPage *self = pb_dialog_page_new (PB_TYPE_FORM_PAGE, editor);

  self->opened = pb_server_form_new_from_entry (config != NULL ? config->entry : NULL);
  fill (self, self->opened);
  if (config != NULL)
    {
      self->old = pb_server_config_ref (config);
      g_object_set (self, "title", _ ("Edit Server"), NULL);
      gtk_button_set_label (self->save_button, _ ("_Save"));
      gtk_editable_set_text (self->name, config->id);
    }
  mark_saved (self);
  return GTK_WIDGET (self);
}
