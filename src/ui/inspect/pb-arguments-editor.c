/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/inspect/pb-arguments-editor.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "questions/pb-form.h"
#include "ui/questions/pb-field-view.h"
#include "ui/widgets/pb-widgets.h"

#define PROBLEM_CHARS 400

struct _PbArgumentsEditor
{
  GtkBox parent_instance;

  GtkToggleButton *as_json;
  GtkWidget *none;
  GtkBox *fields;
  GtkWidget *json_card;
  GtkTextView *json;
  GtkLabel *problem;

  char *schema;
  PbForm *form;    /* NULL if the schema gives none. */
  char *from_form; /* What the JSON was last filled with. */
};

G_DEFINE_FINAL_TYPE (PbArgumentsEditor, pb_arguments_editor, GTK_TYPE_BOX)

static char *
dup_form_values (PbArgumentsEditor *self)
{
  g_autoptr (PbJsonWriter) writer = pb_json_writer_new ();

  if (self->form == NULL)
    return g_strdup ("{}");
  pb_form_write (self->form, writer, NULL);
  return pb_json_writer_finish (writer);
}

static void
toggled_cb (PbArgumentsEditor *self)
{
  gboolean is_json = gtk_toggle_button_get_active (self->as_json);
  gboolean has_fields = gtk_widget_get_first_child (GTK_WIDGET (self->fields)) != NULL;
  g_autofree char *values = dup_form_values (self);
  g_autofree char *formatted = pb_json_format (pb_json_try_parse (values, -1));

  /* Typed JSON lasts until the form says something new. */
  if (is_json && pb_text_set (&self->from_form, formatted))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->json), formatted, -1);
  gtk_widget_set_visible (self->json_card, is_json);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), !is_json && has_fields);
  gtk_widget_set_visible (self->none, !is_json && !has_fields);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), FALSE);
}

static char *
dup_checked_form (PbArgumentsEditor *self)
{
  GtkWidget *first_invalid = NULL;

  for (GtkWidget *view = gtk_widget_get_last_child (GTK_WIDGET (self->fields)); view != NULL;
       view = gtk_widget_get_prev_sibling (view))
    if (!pb_field_view_check (PB_FIELD_VIEW (view)))
      first_invalid = view;

  if (first_invalid == NULL)
    return dup_form_values (self);
  gtk_widget_grab_focus (first_invalid);
  return NULL;
}

static char *
dup_checked_json (PbArgumentsEditor *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  PbJson json = PB_JSON_NONE;

  g_object_get (gtk_text_view_get_buffer (self->json), "text", &text, NULL);
  if (pb_json_parse (text, -1, &json, &error) && pb_json_get_kind (json) == PB_JSON_OBJECT)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->problem), FALSE);
      return g_steal_pointer (&text);
    }

  pb_label_show (
      self->problem,
      error != NULL
          ? error->message
          : _ ("The arguments are not a JSON object. Write them as { \"name\": \"value\" }."),
      PROBLEM_CHARS);
  gtk_widget_grab_focus (GTK_WIDGET (self->json));
  return NULL;
}

static void
pb_arguments_editor_finalize (GObject *object)
{
  PbArgumentsEditor *self = PB_ARGUMENTS_EDITOR (object);

  g_clear_object (&self->form);
  g_free (self->schema);
  g_free (self->from_form);

  G_OBJECT_CLASS (pb_arguments_editor_parent_class)->finalize (object);
}

static void
pb_arguments_editor_class_init (PbArgumentsEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_arguments_editor_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/inspect/pb-arguments-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, as_json);
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, none);
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, fields);
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, json_card);
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, json);
  gtk_widget_class_bind_template_child (widget_class, PbArgumentsEditor, problem);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
}

static void
pb_arguments_editor_init (PbArgumentsEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_arguments_editor_set_schema (PbArgumentsEditor *self, PbJson schema)
{
  g_autofree char *text = pb_json_dup_text (schema);

  if (!pb_text_set (&self->schema, text != NULL ? text : ""))
    return;

  pb_box_clear (self->fields);
  g_clear_object (&self->form);
  self->form = pb_form_new (schema, NULL);
  for (guint i = 0; self->form != NULL && i < pb_form_get_n_fields (self->form); i++)
    gtk_box_append (self->fields, pb_field_view_new (pb_form_get_field (self->form, i)));

  gtk_widget_set_visible (GTK_WIDGET (self->as_json), self->form != NULL);
  if (self->form == NULL)
    gtk_toggle_button_set_active (self->as_json, TRUE);
  else if (!gtk_toggle_button_get_active (self->as_json))
    toggled_cb (self);
}

char *
pb_arguments_editor_dup_checked (PbArgumentsEditor *self)
{
  return gtk_toggle_button_get_active (self->as_json) ? dup_checked_json (self)
                                                      : dup_checked_form (self);
}

gboolean
pb_arguments_editor_focus (PbArgumentsEditor *self)
{
  GtkWidget *first = gtk_toggle_button_get_active (self->as_json)
                         ? GTK_WIDGET (self->json)
                         : gtk_widget_get_first_child (GTK_WIDGET (self->fields));

  return first != NULL && gtk_widget_grab_focus (first);
}
