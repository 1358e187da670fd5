/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-sign-in-bar.h"

#include <glib/gi18n.h>

#include "mcp/oauth/pb-oauth-http.h"
#include "ui/compat/pb-alert.h"
#include "ui/compat/pb-launch.h"
#include "ui/widgets/pb-widgets.h"

#define TEXT_CHARS 500

struct _PbSignInBar
{
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkLabel *text;
  GtkWidget *buttons;
  GtkWidget *sign_in_button;
  GtkWidget *copy_button;
  GtkWidget *cancel_button;
  GtkWidget *sign_out_button;

  PbSignIn *sign_in;
  gboolean offers_sign_out;
  gboolean opens_browser; /* A server has a bar on its row and one on its page. */
  GtkBuilder *client_form;
};

G_DEFINE_FINAL_TYPE (PbSignInBar, pb_sign_in_bar, GTK_TYPE_BOX)

static void start (PbSignInBar *self, const char *client_id, const char *client_secret);

static char *
dup_text (PbSignInBar *self, PbSignInState state)
{
  PbOAuth *oauth = pb_sign_in_get_oauth (self->sign_in);
  g_autofree char *host = NULL;

  if (state == PB_SIGN_IN_WORKING)
    return g_strdup (_ ("Contacting the sign-in service…"));
  if (state == PB_SIGN_IN_WAITING)
    return g_strdup (_ ("Finish signing in with the browser."));
  if (state != PB_SIGN_IN_DONE)
    return g_strdup (state == PB_SIGN_IN_NEEDED ? pb_oauth_get_need (oauth) : NULL);
  if (pb_oauth_is_unsaved (oauth))
    return g_strdup (
        _ ("No keyring is available, so this sign-in lasts only until Plugboard quits."));

  host = pb_oauth_dup_host (pb_oauth_get_issuer (oauth));
  /* Translators: %s is a host name. */
  return self->offers_sign_out ? g_strdup_printf (_ ("Signed in through %s."), host) : NULL;
}

static void
update (PbSignInBar *self)
{
  PbSignInState state = pb_sign_in_get_state (self->sign_in);
  g_autofree char *text = dup_text (self, state);
  gboolean is_busy = state == PB_SIGN_IN_WORKING || state == PB_SIGN_IN_WAITING;
  gboolean had_focus = gtk_widget_get_focus_child (self->buttons) != NULL;

  pb_label_show (self->text, text, TEXT_CHARS);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  gtk_widget_set_visible (self->spinner, is_busy);
  gtk_widget_set_visible (self->buttons, state != PB_SIGN_IN_DONE || self->offers_sign_out);
  gtk_widget_set_visible (self->sign_in_button, state == PB_SIGN_IN_NEEDED);
  gtk_widget_set_visible (self->copy_button, state == PB_SIGN_IN_WAITING);
  gtk_widget_set_visible (self->cancel_button, is_busy);
  gtk_widget_set_visible (self->sign_out_button, state == PB_SIGN_IN_DONE);
  if (had_focus && (is_busy || state == PB_SIGN_IN_NEEDED))
    gtk_widget_grab_focus (is_busy ? self->cancel_button : self->sign_in_button);

  if (state == PB_SIGN_IN_WAITING && self->opens_browser &&
      gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    {
      self->opens_browser = FALSE;
      pb_launch_uri (GTK_WIDGET (self), pb_sign_in_get_link (self->sign_in));
    }
}

static void
client_chosen_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSignInBar) self = user_data;
  g_autoptr (GtkBuilder) form = g_steal_pointer (&self->client_form);

  if (pb_alert_choose_finish (result, NULL) == 1)
    start (self, gtk_editable_get_text (GTK_EDITABLE (gtk_builder_get_object (form, "id"))),
           gtk_editable_get_text (GTK_EDITABLE (gtk_builder_get_object (form, "secret"))));
}

static void
ask_for_client (PbSignInBar *self, const char *explanation)
{
  PbAlert alert = { _ ("Enter a Client ID"),
                    .buttons = { { _ ("_Cancel") }, { _ ("_Sign In"), PB_ALERT_SUGGESTED } } };

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL || self->client_form != NULL)
    return;

  self->client_form = gtk_builder_new_from_resource (PB_RESOURCE_PATH "/ui/servers/client-form.ui");
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (self->client_form, "explanation")),
                      explanation);
  alert.extra_child = GTK_WIDGET (gtk_builder_get_object (self->client_form, "form"));
  pb_alert_choose_async (GTK_WIDGET (self), &alert, NULL, client_chosen_cb, g_object_ref (self));
  gtk_widget_grab_focus (GTK_WIDGET (gtk_builder_get_object (self->client_form, "id")));
}

static void
signed_in_cb (GObject *sign_in, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSignInBar) self = user_data;
  g_autoptr (GError) error = NULL;

  self->opens_browser = FALSE;
  if (pb_sign_in_finish (PB_SIGN_IN (sign_in), result, &error))
    return;

  if (g_error_matches (error, PB_OAUTH_ERROR, PB_OAUTH_ERROR_NO_CLIENT_ID))
    ask_for_client (self, error->message);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    pb_widget_alert (self, _ ("Could Not Sign In"), error->message);
}

static void
start (PbSignInBar *self, const char *client_id, const char *client_secret)
{
  self->opens_browser = TRUE;
  pb_sign_in_start_async (self->sign_in, client_id, client_secret, signed_in_cb,
                          g_object_ref (self));
}

static void
sign_in_cb (PbSignInBar *self)
{
  start (self, NULL, NULL);
}

static void
signed_out_cb (GObject *sign_in, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbSignInBar) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!pb_sign_in_finish (PB_SIGN_IN (sign_in), result, &error) &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    pb_widget_alert (self, _ ("Not Fully Signed Out"), error->message);
}

static void
sign_out_cb (PbSignInBar *self)
{
  pb_sign_in_end_async (self->sign_in, signed_out_cb, g_object_ref (self));
}

static void
copy_cb (PbSignInBar *self)
{
  const char *link = pb_sign_in_get_link (self->sign_in);

  if (link == NULL)
    return;
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), link);
  pb_toast_show (self, adw_toast_new (_ ("Link copied")));
}

static void
cancel_cb (PbSignInBar *self)
{
  pb_sign_in_cancel (self->sign_in);
}

static void
pb_sign_in_bar_finalize (GObject *object)
{
  g_clear_object (&PB_SIGN_IN_BAR (object)->sign_in);

  G_OBJECT_CLASS (pb_sign_in_bar_parent_class)->finalize (object);
}

static void
pb_sign_in_bar_class_init (PbSignInBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_sign_in_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-sign-in-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, text);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, buttons);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, sign_in_button);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, copy_button);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, PbSignInBar, sign_out_button);
  gtk_widget_class_bind_template_callback (widget_class, sign_in_cb);
  gtk_widget_class_bind_template_callback (widget_class, sign_out_cb);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
  gtk_widget_class_bind_template_callback (widget_class, cancel_cb);
}

static void
pb_sign_in_bar_init (PbSignInBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_sign_in_bar_bind (PbSignInBar *self, PbServer *server, gboolean offers_sign_out)
{
  self->sign_in = g_object_ref (pb_server_get_sign_in (server));
  self->offers_sign_out = offers_sign_out;
  /* Translators: %s is a server's name. */
  pb_widget_name_after (self->sign_in_button, _ ("Sign In to %s"), pb_server_get_id (server));
  g_signal_connect_object (self->sign_in, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

const char *
pb_sign_in_bar_filter_error (PbServer *server)
{
  PbConnection *connection = pb_server_get_connection (server);
  PbOAuth *oauth = pb_sign_in_get_oauth (pb_server_get_sign_in (server));

  return pb_oauth_get_need (oauth) == NULL ? pb_connection_get_error (connection) : NULL;
}
