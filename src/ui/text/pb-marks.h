/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/widgets/pb-row-list.h"

G_BEGIN_DECLS

/* Goes through the widgets of a message in reading order, and has each mark its matches. */
typedef struct
{
  const char *phrase; /* folded; empty to take the marks away */
  int n_before; /* matches still to come before the current one; negative if that is not ahead */

  /* Set by the widget that has the current match. */
  GtkWidget *target;
  PbLocateFunc locate;
} PbMarks;

/* Passes @count matches of @target. Returns which of them is the current one, or -1. */
int pb_marks_pass (PbMarks *self, guint count, GtkWidget *target, PbLocateFunc locate);
void pb_marks_apply_to_text (PbMarks *self, GtkTextView *view);
/* For a formula that has just been typeset: its picture takes over a mark on its source. */
void pb_marks_follow_formula (const GtkTextIter *start, const GtkTextIter *end);
void pb_marks_apply_to_label (PbMarks *self, GtkLabel *label);
/* Takes @attribute, for the bytes from @start up to @end. */
void
pb_marks_add_attribute (PangoAttrList *list, PangoAttribute *attribute, gsize start, gsize end);
/* Marks the matches in @text, of which the one at @current (or none, for -1) stands out. */
void
pb_marks_add_attributes (PangoAttrList *list, const char *phrase, const char *text, int current);

G_END_DECLS
