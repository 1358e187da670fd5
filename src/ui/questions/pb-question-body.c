/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/questions/pb-question-body.h"

#include <glib/gi18n.h>

#include "questions/pb-form-question.h"
#include "questions/pb-link-question.h"
#include "questions/pb-sampling-question.h"
#include "ui/questions/pb-field-view.h"
#include "ui/text/pb-code-view.h"

#define DIMMED_ALPHA (G_MAXUINT16 * 7 / 10)

static void
add_fields (GtkBox *box, PbForm *form)
{
  for (guint i = 0; i < pb_form_get_n_fields (form); i++)
    gtk_box_append (box, pb_field_view_new (pb_form_get_field (form, i)));
}

static void
add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize length)
{
  attribute->start_index = start;
  attribute->end_index = start + length;
  pango_attr_list_change (list, attribute);
}

static void
show_address (GtkLabel *label, PbLinkQuestion *link)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *url = pb_link_question_get_url (link);
  gsize offset;
  gsize length = strlen (pb_link_question_get_host (link, &offset));

  add_attribute (attributes, pango_attr_insert_hyphens_new (FALSE), 0, strlen (url));
  add_attribute (attributes, pango_attr_foreground_alpha_new (DIMMED_ALPHA), 0, strlen (url));
  add_attribute (attributes, pango_attr_foreground_alpha_new (G_MAXUINT16), offset, length);
  add_attribute (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD), offset, length);
  gtk_label_set_text (label, url);
  gtk_label_set_attributes (label, attributes);
}

static void
advise (GtkLabel *label, PbLinkQuestion *link)
{
  g_autofree char *advice = g_strdup_printf (
      pb_link_question_is_opened (link)
          /* Translators: %s is a web site, such as example.com. */
          ? _ ("Finish at %s in the browser, then continue here.")
          /* Translators: %s is a web site, such as example.com. */
          : _ ("The site %s opens in the browser. Plugboard does not see what is entered there."),
      pb_link_question_get_host (link, NULL));

  gtk_label_set_text (label, advice);
}

static void
add_link (GtkBox *box, PbLinkQuestion *link)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (PB_RESOURCE_PATH "/questions/link.ui");
  g_autofree char *warning = pb_link_question_dup_warning (link);
  GtkLabel *advice = GTK_LABEL (gtk_builder_get_object (builder, "advice"));

  show_address (GTK_LABEL (gtk_builder_get_object (builder, "address")), link);
  g_object_set (gtk_builder_get_object (builder, "warning"), "label", warning, "visible",
                warning != NULL, NULL);
  advise (advice, link);
  g_signal_connect_object (link, "changed", G_CALLBACK (advise), advice, G_CONNECT_SWAPPED);
  gtk_box_append (box, GTK_WIDGET (gtk_builder_get_object (builder, "link")));
}

static void
add_sampling (GtkBox *box, PbSamplingQuestion *sampling)
{
  const PbSamplingRequest *request = pb_sampling_question_get_request (sampling);
  g_autofree char *terms = pb_sampling_question_dup_terms (sampling);
  g_autofree char *tools = pb_sampling_question_dup_tools (sampling);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", terms, "xalign", 0.0f, "wrap", TRUE,
                                     "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  pb_question_body_add_text (box, _ ("System Prompt"), request->system_prompt);
  pb_question_body_add_text (box, _ ("Messages"), request->transcript->str);
  pb_question_body_add_text (box, _ ("Tools"), tools);
}

void
pb_question_body_fill (GtkBox *box, PbQuestion *question)
{
  if (PB_IS_FORM_QUESTION (question))
    add_fields (box, pb_form_question_get_form (PB_FORM_QUESTION (question)));
  else if (PB_IS_LINK_QUESTION (question))
    add_link (box, PB_LINK_QUESTION (question));
  else
    add_sampling (box, PB_SAMPLING_QUESTION (question));
}

GtkWidget *
pb_question_body_check (GtkBox *box)
{
  GtkWidget *first = NULL;

  for (GtkWidget *child = gtk_widget_get_last_child (GTK_WIDGET (box)); child != NULL;
       child = gtk_widget_get_prev_sibling (child))
    if (PB_IS_FIELD_VIEW (child) && !pb_field_view_check (PB_FIELD_VIEW (child)))
      first = child;
  return first;
}

void
pb_question_body_add_text (GtkBox *box, const char *title, const char *text)
{
  GtkWidget *view;

  if (text == NULL)
    return;

  view = pb_code_view_new (TRUE);
  pb_code_view_set (PB_CODE_VIEW (view), title, text);
  gtk_box_append (box, view);
}
