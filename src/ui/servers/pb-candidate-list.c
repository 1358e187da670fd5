/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-candidate-list.h"

#include <glib/gi18n.h>

#include "ui/servers/pb-candidate-row.h"
#include "ui/widgets/pb-widgets.h"

#define MAX_ROWS 100

struct _PbCandidateList
{
  GtkBox parent_instance;

  GPtrArray *rows;
  GHashTable *reserved;
  guint n_saving;
};

G_DEFINE_FINAL_TYPE (PbCandidateList, pb_candidate_list, GTK_TYPE_BOX)

static GParamSpec *can_add_property;

static gpointer
get_page (PbCandidateList *self)
{
  return gtk_widget_get_ancestor (GTK_WIDGET (self), PB_TYPE_DIALOG_PAGE);
}

static void
announce_choice (PbCandidateList *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), can_add_property);
}

static AdwPreferencesGroup *
append_group (PbCandidateList *self, const char *title, const char *description)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *description_markup =
      g_markup_escape_text (description != NULL ? description : "", -1);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title_markup, NULL);

  adw_preferences_group_set_description (group, description_markup);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (group));
  return group;
}

static void
tell_of_rest (AdwPreferencesGroup *group, guint count)
{
  g_autofree char *title =
      g_strdup_printf (ngettext ("Only the first %u of %u server are shown",
                                 "Only the first %u of %u servers are shown", count),
                       MAX_ROWS, count);

  adw_preferences_group_add (group, GTK_WIDGET (pb_plain_row_new (
                                        title, _ ("To add the others, copy them into the file"))));
}

static void
added_cb (GObject *file, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbCandidateList) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strdup_printf (
      ngettext ("%u server added", "%u servers added", self->n_saving), self->n_saving);

  if (get_page (self) == NULL)
    return;

  if (pb_servers_file_edit_finish (PB_SERVERS_FILE (file), result, &error))
    {
      pb_dialog_page_finish (get_page (self), pb_toast_new_about ("%s", text));
      return;
    }

  pb_dialog_page_report (get_page (self), error);
  self->n_saving = 0;
  announce_choice (self);
}

static void
pb_candidate_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PbCandidateList *self = PB_CANDIDATE_LIST (object);
  gboolean any = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    any |= pb_candidate_row_is_chosen (self->rows->pdata[i]);
  g_value_set_boolean (value, any && self->n_saving == 0);
}

static void
pb_candidate_list_finalize (GObject *object)
{
  PbCandidateList *self = PB_CANDIDATE_LIST (object);

  g_ptr_array_unref (self->rows);
  g_hash_table_unref (self->reserved);

  G_OBJECT_CLASS (pb_candidate_list_parent_class)->finalize (object);
}

static void
pb_candidate_list_class_init (PbCandidateListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = pb_candidate_list_get_property;
  object_class->finalize = pb_candidate_list_finalize;

  can_add_property = g_param_spec_boolean ("can-add", NULL, NULL, FALSE,
                                           G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, can_add_property);
}

static void
pb_candidate_list_init (PbCandidateList *self)
{
  self->rows = g_ptr_array_new ();
  self->reserved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
pb_candidate_list_clear (PbCandidateList *self)
{
  g_ptr_array_set_size (self->rows, 0);
  g_hash_table_remove_all (self->reserved);
  pb_box_clear (GTK_BOX (self));
  announce_choice (self);
}

void
pb_candidate_list_add_group (PbCandidateList *self,
                             const char *title,
                             const char *description,
                             GPtrArray *configs,
                             gboolean chosen)
{
  AdwPreferencesGroup *group = append_group (self, title, description);
  PbHub *hub = pb_dialog_page_get_hub (get_page (self));

  /* First, because nobody scrolls past so many rows. */
  if (configs->len > MAX_ROWS)
    tell_of_rest (group, configs->len);
  for (guint i = 0; i < MIN (configs->len, MAX_ROWS); i++)
    {
      GtkWidget *row = pb_candidate_row_new (configs->pdata[i], hub, self->reserved, chosen);

      g_signal_connect_object (row, "toggled", G_CALLBACK (announce_choice), self,
                               G_CONNECT_SWAPPED);
      adw_preferences_group_add (group, row);
      g_ptr_array_add (self->rows, row);
    }
  announce_choice (self);
}

void
pb_candidate_list_submit (PbCandidateList *self)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (PbServersEdit));
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->rows->len; i++)
    if (pb_candidate_row_is_chosen (self->rows->pdata[i]))
      {
        PbServersEdit edit = { PB_SERVERS_EDIT_SET, pb_candidate_row_dup_id (self->rows->pdata[i]),
                               pb_candidate_row_dup_entry (self->rows->pdata[i]) };

        g_ptr_array_add (strings, (char *) edit.id);
        g_ptr_array_add (strings, (char *) edit.entry);
        g_array_append_val (edits, edit);
      }

  self->n_saving = edits->len;
  announce_choice (self);
  pb_servers_file_edit_async (pb_hub_get_file (pb_dialog_page_get_hub (get_page (self))),
                              (gconstpointer) edits->data, edits->len, added_cb,
                              g_object_ref (self));
}
