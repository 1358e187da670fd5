/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "base/pb-json-writer.h"

#include <glib-object.h>

G_BEGIN_DECLS

typedef enum
{
  PB_FIELD_TEXT,
  PB_FIELD_NUMBER,
  PB_FIELD_INTEGER,
  PB_FIELD_JSON, /* Whatever no other kind fits, typed as JSON. */
  PB_FIELD_BOOLEAN,
  PB_FIELD_ONE_OF,
  PB_FIELD_SEVERAL_OF,
} PbFieldKind;

#define PB_TYPE_FORM_FIELD (pb_form_field_get_type ())

/* One property of a form's schema, with its value, which starts as the default. It emits `changed`.
 */
G_DECLARE_FINAL_TYPE (PbFormField, pb_form_field, PB, FORM_FIELD, GObject)

PbFormField *pb_form_field_new (const char *name, PbJson schema, gboolean is_required);

const char *pb_form_field_get_title (PbFormField *self);
/* Nullable. */
const char *pb_form_field_get_description (PbFormField *self);
PbFieldKind pb_form_field_get_kind (PbFormField *self);
gboolean pb_form_field_is_required (PbFormField *self);
/* What a value looks like, such as “YYYY-MM-DD”, or NULL. */
char *pb_form_field_dup_hint (PbFormField *self);

/* A field without a value is left out of the answer. */
gboolean pb_form_field_has_value (PbFormField *self);
void pb_form_field_clear (PbFormField *self);

/* For the four kinds that are typed. Empty text is no value. */
const char *pb_form_field_get_text (PbFormField *self);
void pb_form_field_set_text (PbFormField *self, const char *text);

/* For a boolean. One that is required and was never set counts as false. */
gboolean pb_form_field_get_active (PbFormField *self);
void pb_form_field_set_active (PbFormField *self, gboolean active);

/* For the two kinds of choice. */
guint pb_form_field_get_n_options (PbFormField *self);
const char *pb_form_field_get_option_label (PbFormField *self, guint index);
gboolean pb_form_field_is_chosen (PbFormField *self, guint index);
void pb_form_field_set_chosen (PbFormField *self, guint index, gboolean is_chosen);

/* A sentence that tells the user what to change, or NULL if the field is valid. */
char *pb_form_field_dup_problem (PbFormField *self);
/* Adds the value of a valid field as a member of the open object. */
void pb_form_field_write (PbFormField *self, PbJsonWriter *writer);

G_END_DECLS
