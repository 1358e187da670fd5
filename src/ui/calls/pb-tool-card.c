/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/calls/pb-tool-card.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-text.h"
#include "chat/pb-consent.h"
#include "chat/pb-pieces.h"
#include "turn/pb-admission.h"
#include "ui/calls/pb-approval-view.h"
#include "ui/icons/pb-server-icon.h"
#include "ui/questions/pb-question-view.h"
#include "ui/text/pb-blocks-view.h"
#include "ui/widgets/pb-artifact-button.h"
#include "ui/widgets/pb-widgets.h"

#define MAX_NOTE_CHARS 300

struct _PbToolCard
{
  GtkBox parent_instance;

  GtkToggleButton *header;
  PbServerIcon *icon;
  GtkLabel *tool_label;
  GtkLabel *server_label;
  GtkLabel *status_label;
  GtkLabel *duration_label;
  GtkImage *arrow;
  GtkSpinner *spinner;
  GtkProgressBar *progress;
  GtkLabel *note_label;
  GtkBox *details;
  AdwBin *approval;
  AdwBin *question;
  AdwBin *artifacts;

  PbToolCall *call;
  GVariant *place;
  PbHub *hub;
  guint n_artifacts;
  GtkWidget *result;
};

G_DEFINE_FINAL_TYPE (PbToolCard, pb_tool_card, GTK_TYPE_BOX)

static const struct
{
  const char *word;
  const char *css_class;
} looks[] = {
  [PB_CALL_PENDING] = { N_ ("Waiting"), "dim-label" },
  [PB_CALL_ASKING] = { N_ ("Needs approval"), "accent" },
  [PB_CALL_RUNNING] = { N_ ("Executing"), "accent" },
  [PB_CALL_COMPLETE] = { N_ ("Complete"), "success" },
  [PB_CALL_FAILED] = { N_ ("Failed"), "error" },
  [PB_CALL_REFUSED] = { N_ ("Refused"), "warning" },
  [PB_CALL_STOPPED] = { N_ ("Stopped"), "dim-label" },
};

static void
set_optional_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), !pb_text_is_empty (text));
}

/* Nullable. */
static char *
format_duration (gint64 milliseconds)
{
  if (milliseconds < 0)
    return NULL;
  if (milliseconds < 1000)
    return g_strdup_printf (_ ("%d ms"), (int) milliseconds);
  return g_strdup_printf (_ ("%.1f s"), (double) milliseconds / 1000);
}

static GtkWidget *
add_detail (PbToolCard *self, const char *title, const char *text)
{
  GtkWidget *view = pb_blocks_view_new_text (title, text);

  gtk_box_append (self->details, view);
  return view;
}

/* Nullable. */
static PbOffer *
find_tool (PbToolCard *self)
{
  const char *id = pb_tool_call_get_server_id (self->call);
  PbServer *server = id != NULL ? pb_hub_find (self->hub, id) : NULL;

  return server != NULL ? pb_server_find_tool (server, pb_tool_call_get_tool (self->call)) : NULL;
}

/* While the user is asked, the arguments are on view anyway, and what the tool does is of use. */
static void
add_request (PbToolCard *self)
{
  g_autofree char *description =
      find_tool (self) != NULL ? pb_offer_dup_description (find_tool (self)) : NULL;
  g_autofree char *revealed = pb_invisible_reveal (description);
  const char *edited = pb_tool_call_get_edited_arguments (self->call);

  if (pb_tool_call_get_status (self->call) == PB_CALL_ASKING)
    {
      add_detail (self, _ ("Description"),
                  revealed != NULL ? revealed : _ ("The server gives none."));
      return;
    }

  add_detail (self, _ ("Arguments"), pb_tool_call_get_request (self->call)->arguments);
  if (edited != NULL)
    add_detail (self, _ ("Edited Arguments"), edited);
}

static void
add_result (PbToolCard *self)
{
  const char *title =
      pb_tool_call_get_status (self->call) == PB_CALL_COMPLETE ? _ ("Result") : _ ("Error");
  GBytes *result = pb_tool_call_get_result (self->call);
  g_autofree char *remark = pb_tool_call_dup_fault (self->call);
  const char *consent = pb_consent_describe (pb_tool_call_get_consent (self->call));

  if (result != NULL)
    {
      self->result = pb_blocks_view_new (title, result, pb_tool_call_get_server_id (self->call));
      gtk_box_append (self->details, self->result);
    }
  if (remark != NULL)
    self->result = add_detail (self, result != NULL ? _ ("Error") : title, remark);
  if (consent != NULL)
    gtk_box_append (self->details,
                    g_object_new (GTK_TYPE_LABEL, "label", consent, "xalign", 1.0, "wrap", TRUE,
                                  "css-classes", (const char *[]){ "caption", "dim-label", NULL },
                                  NULL));
}

static char *
dup_outcome (PbToolCard *self)
{
  g_autoptr (GPtrArray) pieces = pb_pieces_for_call (self->call);
  g_autoptr (GString) outcome = pb_pieces_join (pieces);

  return g_utf8_make_valid (outcome->str, outcome->len);
}

/* Details are made on first use, since most cards are never expanded. */
static void
update_details (PbToolCard *self)
{
  gboolean expanded = gtk_toggle_button_get_active (self->header);
  PbCallStatus status = pb_tool_call_get_status (self->call);
  g_autofree char *outcome = NULL;
  g_autofree char *note = NULL;
  const char *progress_message = NULL;

  if (pb_tool_call_is_finished (self->call) && !expanded &&
      (status != PB_CALL_COMPLETE || pb_tool_call_has_too_large_page (self->call)))
    outcome = dup_outcome (self);
  if (expanded && gtk_widget_get_first_child (GTK_WIDGET (self->details)) == NULL)
    add_request (self);
  if (expanded && self->result == NULL && pb_tool_call_is_finished (self->call))
    add_result (self);

  if (status == PB_CALL_RUNNING)
    pb_tool_call_get_progress (self->call, &progress_message);
  if (progress_message != NULL || outcome != NULL)
    note =
        pb_text_summarize (progress_message != NULL ? progress_message : outcome, MAX_NOTE_CHARS);
  set_optional_text (self->note_label, note);

  gtk_widget_set_visible (GTK_WIDGET (self->details), expanded);
  gtk_image_set_from_icon_name (self->arrow, expanded ? "pan-up-symbolic" : "pan-down-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->header), GTK_ACCESSIBLE_STATE_EXPANDED,
                               expanded, -1);
}

static void
update_identity (PbToolCard *self)
{
  const char *id = pb_tool_call_get_server_id (self->call);
  g_autofree char *tool = pb_invisible_reveal (pb_tool_call_get_tool (self->call));
  const char *server_name = id != NULL ? id : _ ("No such tool");
  PbServer *server = id != NULL ? pb_hub_find (self->hub, id) : NULL;
  const PbServerInfo *info = server != NULL ? pb_server_get_info (server) : NULL;
  /* Translators: Read out for a tool call: the tool, its server, and a status such as “Complete”.
   */
  g_autofree char *summary = g_strdup_printf (_ ("%s, %s, %s"), tool, server_name,
                                              gtk_label_get_text (self->status_label));

  gtk_label_set_text (self->tool_label, tool);
  gtk_label_set_text (self->server_label, server_name);
  pb_server_icon_set (self->icon, id, tool, info != NULL ? info->icons : NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->header), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  summary, -1);
}

static void
update_status (PbToolCard *self)
{
  PbCallStatus status = pb_tool_call_get_status (self->call);
  g_autofree char *duration = format_duration (pb_tool_call_get_duration_ms (self->call));
  const char *message;
  double fraction = pb_tool_call_get_progress (self->call, &message);
  gboolean is_working = status == PB_CALL_RUNNING && !pb_question_holds_up (self->call);

  gtk_label_set_text (self->status_label, status == PB_CALL_RUNNING && !is_working
                                              ? _ ("Needs an answer")
                                              : _ (looks[status].word));
  gtk_widget_set_css_classes (GTK_WIDGET (self->status_label),
                              (const char *[]){ "caption-heading", looks[status].css_class, NULL });
  set_optional_text (self->duration_label, duration);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), is_working);
  gtk_spinner_set_spinning (self->spinner, is_working);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), status == PB_CALL_RUNNING && fraction >= 0);
  gtk_progress_bar_set_fraction (self->progress, MAX (fraction, 0));
}

static void
update_artifacts (PbToolCard *self)
{
  const char *message_id;
  guint position;

  if (self->n_artifacts == pb_tool_call_get_n_artifacts (self->call))
    return;

  self->n_artifacts = pb_tool_call_get_n_artifacts (self->call);
  g_variant_get (self->place, "(&su)", &message_id, &position);
  adw_bin_set_child (self->artifacts,
                     pb_artifact_button_new_list (self->call, message_id, position));
}

static void
update_approval (PbToolCard *self)
{
  gboolean is_asking = pb_tool_call_get_status (self->call) == PB_CALL_ASKING;
  gboolean warns = is_asking && pb_tool_is_marked_destructive (find_tool (self));

  if (is_asking == (adw_bin_get_child (self->approval) != NULL))
    return;

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->approval)) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "chat.focus-composer", NULL);
  adw_bin_set_child (self->approval, is_asking ? pb_approval_view_new (self->call, warns) : NULL);
  pb_widget_set_class (self, "destructive", warns);
  gtk_toggle_button_set_active (self->header, FALSE);
  pb_box_clear (self->details);
}

static void
update (PbToolCard *self)
{
  update_approval (self);
  update_status (self);
  update_identity (self);
  update_details (self);
  update_artifacts (self);
  pb_question_view_show_in (self->question, pb_tool_call_get_question (self->call));
}

static void
header_clicked_cb (GtkWidget *card)
{
  gtk_widget_activate_action (card, "transcript.hold-still", NULL);
}

static void
pb_tool_card_dispose (GObject *object)
{
  PbToolCard *self = PB_TOOL_CARD (object);

  if (self->approval != NULL)
    adw_bin_set_child (self->approval, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PB_TYPE_TOOL_CARD);
  g_clear_object (&self->call);
  g_clear_pointer (&self->place, g_variant_unref);
  g_clear_object (&self->hub);

  G_OBJECT_CLASS (pb_tool_card_parent_class)->dispose (object);
}

static void
pb_tool_card_class_init (PbToolCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pb_tool_card_dispose;

  g_type_ensure (PB_TYPE_SERVER_ICON);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/calls/pb-tool-card.ui");
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, header);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, icon);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, tool_label);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, server_label);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, status_label);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, duration_label);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, arrow);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, spinner);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, progress);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, note_label);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, details);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, approval);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, question);
  gtk_widget_class_bind_template_child (widget_class, PbToolCard, artifacts);
  gtk_widget_class_bind_template_callback (widget_class, update_details);
  gtk_widget_class_bind_template_callback (widget_class, header_clicked_cb);
}

static void
pb_tool_card_init (PbToolCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_tool_card_new (PbToolCall *call, GVariant *place, PbHub *hub)
{
  PbToolCard *self = g_object_new (PB_TYPE_TOOL_CARD, NULL);

  self->call = g_object_ref (call);
  self->hub = g_object_ref (hub);
  self->place = g_variant_ref_sink (place);
  g_signal_connect_object (call, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

void
pb_tool_card_expand (PbToolCard *self)
{
  gtk_toggle_button_set_active (self->header, TRUE);
}
