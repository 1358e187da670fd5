/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "questions/pb-form-field.h"

#include <glib/gi18n.h>

#include "base/pb-text.h"
#include "questions/pb-typed-value.h"

typedef struct
{
  PbJson value;
  char *label;
  gboolean is_chosen;
} Option;

struct _PbFormField
{
  GObject parent_instance;

  GBytes *schema;
  char *name;
  char *title;
  char *description;
  PbFieldKind kind;
  gboolean is_required;

  char *text; /* A boolean has its JSON here. */
  GArray *options;
};

G_DEFINE_FINAL_TYPE (PbFormField, pb_form_field, G_TYPE_OBJECT)

static guint changed_signal;

static PbJson
get_keyword (PbFormField *self, const char *name)
{
  return pb_json_get_member (pb_json_view_bytes (self->schema), name);
}

static Option *
get_option (PbFormField *self, guint index)
{
  return &g_array_index (self->options, Option, index);
}

static void
clear_option (gpointer option)
{
  g_free (((Option *) option)->label);
}

static char *
dup_as_text (PbJson value)
{
  return pb_json_get_kind (value) == PB_JSON_STRING ? pb_json_dup_string (value)
                                                    : pb_json_dup_text (value);
}

static void
add_option (PbFormField *self, PbJson value, PbJson title)
{
  Option option = { value };

  if (!pb_json_is_set (value))
    return;

  option.label = dup_as_text (pb_json_get_kind (title) == PB_JSON_STRING ? title : value);
  g_array_append_val (self->options, option);
}

static void
read_options (PbFormField *self, PbJson schema)
{
  PbJson one_of = pb_json_get_member (schema, "oneOf");
  PbJsonIter values = pb_json_iterate (pb_json_get_member (schema, "enum"));
  PbJsonIter names = pb_json_iterate (pb_json_get_member (schema, "enumNames"));
  PbJsonIter titled =
      pb_json_iterate (pb_json_is_set (one_of) ? one_of : pb_json_get_member (schema, "anyOf"));
  PbJson value, name;

  while (pb_json_iter_next (&values, NULL, &value))
    add_option (self, value, pb_json_iter_next (&names, NULL, &name) ? name : PB_JSON_NONE);
  if (self->options->len > 0)
    return;

  while (pb_json_iter_next (&titled, NULL, &value))
    add_option (self, pb_json_get_member (value, "const"), pb_json_get_member (value, "title"));
}

/* Optional values are often written as a type or null. */
static PbJson
find_type (PbJson schema)
{
  PbJson type = pb_json_get_member (schema, "type");
  gboolean is_union = !pb_json_is_set (type);
  PbJsonIter iter = pb_json_iterate (is_union ? pb_json_get_member (schema, "anyOf") : type);
  PbJson member;

  while (pb_json_iter_next (&iter, NULL, &member))
    {
      type = is_union ? pb_json_get_member (member, "type") : member;
      if (!pb_json_is_string (type, "null"))
        break;
    }
  return type;
}

static PbFieldKind
read_kind (PbFormField *self)
{
  PbJson schema = pb_json_view_bytes (self->schema);
  PbJson type = find_type (schema);
  gboolean is_array = pb_json_is_string (type, "array");

  read_options (self, is_array ? get_keyword (self, "items") : schema);
  if (self->options->len > 0)
    return is_array ? PB_FIELD_SEVERAL_OF : PB_FIELD_ONE_OF;

  return pb_json_is_string (type, "string")    ? PB_FIELD_TEXT
         : pb_json_is_string (type, "number")  ? PB_FIELD_NUMBER
         : pb_json_is_string (type, "integer") ? PB_FIELD_INTEGER
         : pb_json_is_string (type, "boolean") ? PB_FIELD_BOOLEAN
                                               : PB_FIELD_JSON;
}

static void
choose_value (PbFormField *self, PbJson value)
{
  g_autofree char *wanted = dup_as_text (value);

  for (guint i = 0; i < self->options->len; i++)
    {
      g_autofree char *offered = dup_as_text (get_option (self, i)->value);

      if (g_str_equal (wanted, offered))
        {
          get_option (self, i)->is_chosen = TRUE;
          return;
        }
    }
}

static void
read_default (PbFormField *self)
{
  PbJson value = get_keyword (self, "default");
  PbJsonIter values = pb_json_iterate (value);

  if (!pb_json_is_set (value))
    return;

  if (self->kind == PB_FIELD_ONE_OF)
    choose_value (self, value);
  else if (self->kind == PB_FIELD_SEVERAL_OF)
    for (guint i = 0; i < self->options->len && pb_json_iter_next (&values, NULL, &value); i++)
      choose_value (self, value);
  else
    self->text = self->kind == PB_FIELD_JSON ? pb_json_dup_text (value) : dup_as_text (value);
}

static guint
count_chosen (PbFormField *self)
{
  guint count = 0;

  for (guint i = 0; i < self->options->len; i++)
    count += get_option (self, i)->is_chosen;
  return count;
}

static char *
dup_count_problem (PbFormField *self)
{
  int least = CLAMP (pb_json_get_int (get_keyword (self, "minItems"), 0), 0, G_MAXINT);
  int most = CLAMP (pb_json_get_int (get_keyword (self, "maxItems"), G_MAXINT), 0, G_MAXINT);
  int count = count_chosen (self);

  if (count < least)
    return g_strdup_printf (
        ngettext ("Choose at least %d option.", "Choose at least %d options.", least), least);
  if (count > most)
    return g_strdup_printf (
        ngettext ("Choose at most %d option.", "Choose at most %d options.", most), most);
  return NULL;
}

static void
pb_form_field_finalize (GObject *object)
{
  PbFormField *self = PB_FORM_FIELD (object);

  g_array_unref (self->options);
  g_bytes_unref (self->schema);
  g_free (self->name);
  g_free (self->title);
  g_free (self->description);
  g_free (self->text);

  G_OBJECT_CLASS (pb_form_field_parent_class)->finalize (object);
}

static void
pb_form_field_class_init (PbFormFieldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pb_form_field_finalize;

  changed_signal = g_signal_new ("changed", PB_TYPE_FORM_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
pb_form_field_init (PbFormField *self)
{
  self->options = g_array_new (FALSE, FALSE, sizeof (Option));
  g_array_set_clear_func (self->options, clear_option);
}

PbFormField *
pb_form_field_new (const char *name, PbJson schema, gboolean is_required)
{
  PbFormField *self = g_object_new (PB_TYPE_FORM_FIELD, NULL);

  self->schema = g_bytes_new (schema.text, schema.length);
  self->name = g_strdup (name);
  self->title = pb_json_dup_member (schema, "title");
  self->description = pb_json_dup_member (schema, "description");
  self->is_required = is_required;
  self->kind = read_kind (self);
  read_default (self);
  return self;
}

const char *
pb_form_field_get_title (PbFormField *self)
{
  return pb_text_is_blank (self->title) ? self->name : self->title;
}

const char *
pb_form_field_get_description (PbFormField *self)
{
  return pb_text_is_blank (self->description) ? NULL : self->description;
}

PbFieldKind
pb_form_field_get_kind (PbFormField *self)
{
  return self->kind;
}

gboolean
pb_form_field_is_required (PbFormField *self)
{
  return self->is_required;
}

char *
pb_form_field_dup_hint (PbFormField *self)
{
  return pb_typed_value_dup_hint (self->kind, pb_json_view_bytes (self->schema));
}

gboolean
pb_form_field_has_value (PbFormField *self)
{
  return count_chosen (self) > 0 ||
         !(self->kind == PB_FIELD_TEXT ? pb_text_is_empty : pb_text_is_blank) (self->text);
}

void
pb_form_field_clear (PbFormField *self)
{
  for (guint i = 0; i < self->options->len; i++)
    get_option (self, i)->is_chosen = FALSE;
  g_clear_pointer (&self->text, g_free);
  g_signal_emit (self, changed_signal, 0);
}

const char *
pb_form_field_get_text (PbFormField *self)
{
  return self->text != NULL ? self->text : "";
}

void
pb_form_field_set_text (PbFormField *self, const char *text)
{
  if (pb_text_set (&self->text, text))
    g_signal_emit (self, changed_signal, 0);
}

gboolean
pb_form_field_get_active (PbFormField *self)
{
  return g_strcmp0 (self->text, "true") == 0;
}

void
pb_form_field_set_active (PbFormField *self, gboolean active)
{
  pb_form_field_set_text (self, active ? "true" : "false");
}

guint
pb_form_field_get_n_options (PbFormField *self)
{
  return self->options->len;
}

const char *
pb_form_field_get_option_label (PbFormField *self, guint index)
{
  return get_option (self, index)->label;
}

gboolean
pb_form_field_is_chosen (PbFormField *self, guint index)
{
  return get_option (self, index)->is_chosen;
}

void
pb_form_field_set_chosen (PbFormField *self, guint index, gboolean is_chosen)
{
  for (guint i = 0; is_chosen && self->kind == PB_FIELD_ONE_OF && i < self->options->len; i++)
    get_option (self, i)->is_chosen = FALSE;
  get_option (self, index)->is_chosen = is_chosen != FALSE;
  g_signal_emit (self, changed_signal, 0);
}

char *
pb_form_field_dup_problem (PbFormField *self)
{
  gboolean has_value = pb_form_field_has_value (self);
  char *problem = NULL;

  if (self->kind == PB_FIELD_BOOLEAN || (!has_value && !self->is_required))
    return NULL;
  if (self->kind == PB_FIELD_SEVERAL_OF)
    return dup_count_problem (self);
  if (self->kind == PB_FIELD_ONE_OF)
    return has_value ? NULL : g_strdup (_ ("Choose an option."));
  if (!has_value)
    return g_strdup (_ ("This field is required."));

  g_free (
      pb_typed_value_read (self->kind, pb_json_view_bytes (self->schema), self->text, &problem));
  return problem;
}

void
pb_form_field_write (PbFormField *self, PbJsonWriter *writer)
{
  gboolean is_array = self->kind == PB_FIELD_SEVERAL_OF;
  g_autofree char *value = NULL;

  if (!pb_form_field_has_value (self) && !self->is_required)
    return;

  if (self->kind == PB_FIELD_BOOLEAN)
    pb_json_writer_add_boolean (writer, self->name, pb_form_field_get_active (self));
  else if (self->options->len == 0)
    value = pb_typed_value_read (self->kind, pb_json_view_bytes (self->schema),
                                 pb_form_field_get_text (self), NULL);
  pb_json_writer_add_json (writer, self->name, pb_json_try_parse (value, -1));

  if (is_array)
    pb_json_writer_begin_array (writer, self->name);
  for (guint i = 0; i < self->options->len; i++)
    if (get_option (self, i)->is_chosen)
      pb_json_writer_add_json (writer, is_array ? NULL : self->name, get_option (self, i)->value);
  if (is_array)
    pb_json_writer_end (writer);
}
