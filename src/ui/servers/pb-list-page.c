/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-list-page.h"

#include <glib/gi18n.h>

#include "ui/servers/pb-server-row.h"
#include "ui/widgets/pb-widgets.h"

struct _PbListPage
{
  PbDialogPage parent_instance;

  GtkWidget *loading;
  GtkWidget *invitation;
  GtkListBox *list;
  GtkLabel *checked;
};

G_DEFINE_FINAL_TYPE (PbListPage, pb_list_page, PB_TYPE_DIALOG_PAGE)

static GtkWidget *
create_row (gpointer server, gpointer user_data)
{
  return pb_server_row_new (server);
}

static char *
dup_last_checked (PbHub *hub)
{
  g_autoptr (GDateTime) then = g_date_time_new_from_unix_local (pb_hub_get_last_checked (hub));
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  gboolean today = g_date_time_get_day_of_year (then) == g_date_time_get_day_of_year (now);
  g_autofree char *time = g_date_time_format (then, today ? "%X" : "%x %X");

  if (pb_hub_is_loading (hub))
    return g_strdup (_ ("Checking…"));
  /* Translators: %s is a time of day, with the date unless it is today. */
  return g_strdup_printf (_ ("Last checked %s"), time);
}

static gboolean
has_own_servers (PbHub *hub)
{
  g_autoptr (PbServer) first = g_list_model_get_item (G_LIST_MODEL (hub), 0);

  return g_list_model_get_n_items (G_LIST_MODEL (hub)) > 1 ||
         (first != NULL && !pb_server_get_config (first)->is_bundled);
}

static void
update (PbListPage *self, PbHub *hub)
{
  gboolean empty = g_list_model_get_n_items (G_LIST_MODEL (hub)) == 0;
  gboolean loading = empty && pb_hub_is_loading (hub);
  const char *error = pb_hub_get_error (hub);
  g_autofree char *checked = dup_last_checked (hub);
  /* Translators: %s names the file and what is wrong with it. */
  g_autofree char *problem =
      error != NULL
          ? g_strdup_printf (_ ("%s\nThe servers stay as they were until that is mended."), error)
          : NULL;

  gtk_widget_set_visible (self->loading, loading);
  gtk_widget_set_visible (self->invitation, !loading && error == NULL && !has_own_servers (hub));
  gtk_widget_set_visible (GTK_WIDGET (self->list), !empty);
  gtk_label_set_text (self->checked, checked);
  pb_dialog_page_set_problem (self, problem, TRUE);
}

static void
pb_list_page_class_init (PbListPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-list-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbListPage, loading);
  gtk_widget_class_bind_template_child (widget_class, PbListPage, invitation);
  gtk_widget_class_bind_template_child (widget_class, PbListPage, list);
  gtk_widget_class_bind_template_child (widget_class, PbListPage, checked);
}

static void
pb_list_page_init (PbListPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_list_page_new (PbServerEditor *editor)
{
  PbListPage *self = pb_dialog_page_new (PB_TYPE_LIST_PAGE, editor);
  PbHub *hub = pb_server_editor_get_hub (editor);

  gtk_list_box_bind_model (self->list, G_LIST_MODEL (hub), create_row, NULL, NULL);
  g_signal_connect_object (hub, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, hub);
  return GTK_WIDGET (self);
}
