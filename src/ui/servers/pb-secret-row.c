/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-secret-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/pb-widgets.h"

struct _PbSecretRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *state;
  GtkEditable *entry;
  GtkWidget *button;

  PbServer *server;
  PbSecrets *secrets;
  char *input_id;
};

G_DEFINE_FINAL_TYPE (PbSecretRow, pb_secret_row, GTK_TYPE_LIST_BOX_ROW)

static void
looked_up_cb (GObject *secrets, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSecretRow) self = user_data;
  g_autofree char *value = pb_secrets_lookup_finish (PB_SECRETS (secrets), result, NULL);

  gtk_label_set_text (self->state, value != NULL ? C_ ("secret", "Set") : C_ ("secret", "Missing"));
  pb_widget_set_class (self->state, "success", value != NULL);
  pb_widget_set_class (self->state, "error", value == NULL);
}

static void
update_state (PbSecretRow *self)
{
  pb_secrets_lookup_async (self->secrets,
                           PB_SERVER_SECRET (pb_server_get_id (self->server), self->input_id), NULL,
                           looked_up_cb, g_object_ref (self));
}

static void
stored_cb (GObject *secrets, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSecretRow) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_secrets_store_finish (PB_SECRETS (secrets), result, &error))
    pb_widget_alert (self, _ ("Secret Not Stored"), error->message);
}

static void
typed_cb (PbSecretRow *self)
{
  gtk_widget_set_sensitive (self->button, *gtk_editable_get_text (self->entry) != '\0');
}

static void
save_cb (PbSecretRow *self)
{
  if (!gtk_widget_get_sensitive (self->button))
    return;

  pb_secrets_store_async (self->secrets,
                          PB_SERVER_SECRET (pb_server_get_id (self->server), self->input_id),
                          gtk_editable_get_text (self->entry), stored_cb, g_object_ref (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_set_text (self->entry, "");
  pb_server_start (self->server);
}

static void
pb_secret_row_finalize (GObject *object)
{
  PbSecretRow *self = PB_SECRET_ROW (object);

  g_object_unref (self->server);
  g_object_unref (self->secrets);
  g_free (self->input_id);

  G_OBJECT_CLASS (pb_secret_row_parent_class)->finalize (object);
}

static void
pb_secret_row_class_init (PbSecretRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_secret_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-secret-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbSecretRow, title);
  gtk_widget_class_bind_template_child (widget_class, PbSecretRow, state);
  gtk_widget_class_bind_template_child (widget_class, PbSecretRow, entry);
  gtk_widget_class_bind_template_child (widget_class, PbSecretRow, button);
  gtk_widget_class_bind_template_callback (widget_class, typed_cb);
  gtk_widget_class_bind_template_callback (widget_class, save_cb);
}

static void
pb_secret_row_init (PbSecretRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_secret_row_new (PbServer *server, const PbServerInput *input, PbSecrets *secrets)
{
  PbSecretRow *self = g_object_new (PB_TYPE_SECRET_ROW, NULL);

  self->server = g_object_ref (server);
  self->secrets = g_object_ref (secrets);
  self->input_id = g_strdup (input->id);
  pb_label_show (self->title, input->description, PB_NAME_CHARS);
  pb_widget_name_after (self->entry, "%s", input->description);
  /* Translators: %s is a secret's name. */
  pb_widget_name_after (self->button, _ ("Save %s"), input->description);
  g_signal_connect_object (pb_server_get_connection (server), "changed", G_CALLBACK (update_state),
                           self, G_CONNECT_SWAPPED);
  update_state (self);
  return GTK_WIDGET (self);
}
