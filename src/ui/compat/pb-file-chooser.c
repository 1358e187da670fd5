/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/compat/pb-file-chooser.h"

#include <glib/gi18n.h>
#include <sys/xattr.h>

typedef struct
{
  GtkFileChooserAction action;
  const char *title;
  const char *accept_label;
  const char *name;     /* nullable */
  gboolean is_for_many; /* The task then gives a GListModel in place of a GFile. */
} Question;

#if GTK_CHECK_VERSION(4, 10, 0)

static void
chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  GtkFileChooserAction action = GPOINTER_TO_INT (g_task_get_task_data (task));
  GFile *file;

  if (action == GTK_FILE_CHOOSER_ACTION_SAVE)
    file = gtk_file_dialog_save_finish (dialog, result, NULL);
  else if (action == GTK_FILE_CHOOSER_ACTION_OPEN)
    file = gtk_file_dialog_open_finish (dialog, result, NULL);
  else
    file = gtk_file_dialog_select_folder_finish (dialog, result, NULL);
  g_task_return_pointer (task, file, g_object_unref);
}

static void
many_chosen_cb (GObject *dialog, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  g_task_return_pointer (
      task, gtk_file_dialog_open_multiple_finish (GTK_FILE_DIALOG (dialog), result, NULL),
      g_object_unref);
}

/* Takes @task. */
static void
ask (GtkWindow *window, const Question *question, GTask *task)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  gtk_file_dialog_set_title (dialog, question->title);
  gtk_file_dialog_set_accept_label (dialog, question->accept_label);
  gtk_file_dialog_set_initial_name (dialog, question->name);
  g_task_set_task_data (task, GINT_TO_POINTER (question->action), NULL);

  if (question->is_for_many)
    gtk_file_dialog_open_multiple (dialog, window, NULL, many_chosen_cb, task);
  else if (question->action == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_dialog_save (dialog, window, NULL, chosen_cb, task);
  else if (question->action == GTK_FILE_CHOOSER_ACTION_OPEN)
    gtk_file_dialog_open (dialog, window, NULL, chosen_cb, task);
  else
    gtk_file_dialog_select_folder (dialog, window, NULL, chosen_cb, task);
}

#else

static void
response_cb (GtkFileChooser *chooser, int response, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  gpointer chosen = NULL;

  if (response == GTK_RESPONSE_ACCEPT && gtk_file_chooser_get_select_multiple (chooser))
    chosen = gtk_file_chooser_get_files (chooser);
  else if (response == GTK_RESPONSE_ACCEPT)
    chosen = gtk_file_chooser_get_file (chooser);
  g_task_return_pointer (task, chosen, g_object_unref);
}

/* Takes @task. */
static void
ask (GtkWindow *window, const Question *question, GTask *task)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      question->title, window, question->action, question->accept_label, NULL);

  if (question->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), question->name);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), question->is_for_many);
  g_task_set_task_data (task, chooser, g_object_unref);
  g_signal_connect (chooser, "response", G_CALLBACK (response_cb), task);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

static void
choose_async (GtkWidget *parent,
              const Question *question,
              GAsyncReadyCallback callback,
              gpointer user_data)
{
  GTask *task = g_task_new (parent, NULL, callback, user_data);

  g_task_set_source_tag (task, choose_async);
  ask (GTK_WINDOW (gtk_widget_get_root (parent)), question, task);
}

/* The portal gives a sandbox an alias of the folder. That works on the host too, but a server's
 * tools and the user know the folder by its own path. */
static char *
dup_host_path (GFile *folder)
{
  g_autofree char *documents = g_build_filename (g_get_user_runtime_dir (), "doc", NULL);
  const char *path = g_file_peek_path (folder);
  char host_path[PATH_MAX] = "";

  if (path != NULL &&
      (g_str_has_prefix (path, documents) || g_str_has_prefix (path, "/run/flatpak/doc")) &&
      getxattr (path, "user.document-portal.host-path", host_path, sizeof host_path - 1) > 0)
    return g_strdup (host_path);
  return g_strdup (path);
}

void
pb_folder_choose_async (GtkWidget *parent,
                        const char *title,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  choose_async (parent, &(Question){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, title, _ ("_Select") },
                callback, user_data);
}

char *
pb_folder_choose_finish (GAsyncResult *result)
{
  g_autoptr (GFile) folder = g_task_propagate_pointer (G_TASK (result), NULL);

  return folder != NULL ? dup_host_path (folder) : NULL;
}

void
pb_file_choose_new_async (GtkWidget *parent,
                          const char *title,
                          const char *name,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  choose_async (parent, &(Question){ GTK_FILE_CHOOSER_ACTION_SAVE, title, _ ("_Save"), name },
                callback, user_data);
}

void
pb_file_choose_one_async (GtkWidget *parent,
                          const char *title,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  choose_async (parent, &(Question){ GTK_FILE_CHOOSER_ACTION_OPEN, title, _ ("_Open") }, callback,
                user_data);
}

GFile *
pb_file_choose_one_finish (GAsyncResult *result)
{
  return pb_file_choose_new_finish (result);
}

GFile *
pb_file_choose_new_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
pb_files_choose_async (GtkWidget *parent,
                       const char *title,
                       const char *accept_label,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  choose_async (
      parent, &(Question){ GTK_FILE_CHOOSER_ACTION_OPEN, title, accept_label, .is_for_many = TRUE },
      callback, user_data);
}

GListModel *
pb_files_choose_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
