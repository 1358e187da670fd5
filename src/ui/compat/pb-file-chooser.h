/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Asks for a local folder, over the window of @parent. */
void pb_folder_choose_async (GtkWidget *parent,
                             const char *title,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
/* The folder's path as servers see it, outside any sandbox, or NULL if none was chosen. */
char *pb_folder_choose_finish (GAsyncResult *result);

/* Asks for one file that exists. */
void pb_file_choose_one_async (GtkWidget *parent,
                               const char *title,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
/* NULL if none was chosen. */
GFile *pb_file_choose_one_finish (GAsyncResult *result);

/* Asks for any number of files. */
void pb_files_choose_async (GtkWidget *parent,
                            const char *title,
                            const char *accept_label,
                            GAsyncReadyCallback callback,
                            gpointer user_data);
/* GFile items, or NULL if none was chosen. */
GListModel *pb_files_choose_finish (GAsyncResult *result);

/* Asks where to save a file, and suggests @name. */
void pb_file_choose_new_async (GtkWidget *parent,
                               const char *title,
                               const char *name,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
/* NULL if none was chosen. */
GFile *pb_file_choose_new_finish (GAsyncResult *result);

G_END_DECLS
