/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-review-group.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "ui/widgets/pb-widgets.h"

/* The others move up as these are accepted. */
#define MAX_CARDS 20
/* Of one tool. What cannot be shown whole cannot be accepted here. */
#define MAX_DIFFERENCES 100
#define MAX_BYTES 30000

struct _PbReviewGroup
{
  AdwPreferencesGroup parent_instance;

  GtkBox *cards;
  GtkWidget *all_button;

  PbReview *review;
  GPtrArray *shown;
};

G_DEFINE_FINAL_TYPE (PbReviewGroup, pb_review_group, ADW_TYPE_PREFERENCES_GROUP)

static GtkLabel *
append_label (GtkWidget *box, const char *text, const char *css_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 30, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
  return GTK_LABEL (label);
}

/* Makes bold the words of @text, which starts at @offset, from its first difference to its last. */
static PangoAttrList *
create_emphasis (const char *text, const char *other, gsize offset)
{
  PangoAttrList *attributes = pango_attr_list_new ();
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);
  gsize start = 0, end = strlen (text), other_end = strlen (other);

  while (start < end && text[start] == other[start])
    start++;
  for (; end > start && other_end > start && text[end - 1] == other[other_end - 1]; other_end--)
    end--;
  if (start < end)
    {
      while (start > 0 && !g_ascii_isspace (text[start]) && !g_ascii_isspace (text[start - 1]))
        start--;
      end += strcspn (text + end, " \t\n");
    }

  bold->start_index = offset + start;
  bold->end_index = offset + end;
  pango_attr_list_insert (attributes, bold);
  return attributes;
}

static void
append_side (GtkWidget *card,
             const char *sign,
             const char *text,
             const char *other,
             const char *css_class)
{
  g_autofree char *line = g_strconcat (sign, text, NULL);
  g_autoptr (PangoAttrList) emphasis =
      text != NULL && other != NULL ? create_emphasis (text, other, strlen (sign)) : NULL;

  if (text != NULL)
    gtk_label_set_attributes (append_label (card, line, css_class), emphasis);
}

static gboolean
is_too_large (GPtrArray *differences)
{
  gsize size = 0;

  for (guint i = 0; i < differences->len; i++)
    {
      const PbDifference *each = differences->pdata[i];

      size += strlen (each->path) + (each->before != NULL ? strlen (each->before) : 0) +
              (each->after != NULL ? strlen (each->after) : 0);
    }
  return differences->len > MAX_DIFFERENCES || size > MAX_BYTES;
}

/* Returns whether it can be accepted. */
static gboolean
append_card (PbReviewGroup *self, guint position)
{
  const PbToolChange *change = self->shown->pdata[position];
  g_autoptr (GPtrArray) differences = pb_tool_change_list_differences (change);
  g_autofree char *name = pb_invisible_reveal (change->tool);
  GtkWidget *card =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                    "css-classes", (const char *[]){ "card", "tool-change", NULL }, NULL);
  GtkWidget *button;

  gtk_box_append (self->cards, card);
  pb_label_show (append_label (card, NULL, "heading"), name, PB_NAME_CHARS);
  if (is_too_large (differences))
    {
      append_label (
          card,
          _ ("This change is too large to show here. “plugboard-cli review” shows and accepts it."),
          "dim-label");
      return FALSE;
    }

  if (change->before == NULL)
    append_label (card, _ ("What was remembered of this tool cannot be read."), "dim-label");
  for (guint i = 0; i < differences->len; i++)
    {
      const PbDifference *each = differences->pdata[i];

      append_label (card, each->path, "path");
      append_side (card, "− ", each->before, each->after, "before");
      append_side (card, "+ ", each->after, each->before, "after");
    }

  button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Accept"), "halign", GTK_ALIGN_END,
                         "action-target", g_variant_new_uint32 (position), "action-name",
                         "review.accept", NULL);
  /* Translators: %s is a tool's name. */
  pb_widget_name_after (button, _ ("Accept the Change of %s"), name);
  gtk_box_append (GTK_BOX (card), button);
  return TRUE;
}

static void
update (PbReviewGroup *self)
{
  GPtrArray *changes = pb_review_get_changes (self->review);
  gboolean shows_all = changes->len <= MAX_CARDS;
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (changes == self->shown)
    return;

  if (had_focus)
    gtk_root_set_focus (root, NULL);
  g_clear_pointer (&self->shown, g_ptr_array_unref);
  self->shown = g_ptr_array_ref (changes);
  pb_box_clear (self->cards);
  for (guint i = 0; i < MIN (changes->len, MAX_CARDS); i++)
    shows_all &= append_card (self, i);
  gtk_widget_set_visible (self->all_button, shows_all && changes->len > 1);
  gtk_widget_set_visible (GTK_WIDGET (self), changes->len > 0);
  /* Not to the next Accept, which a second press of the key would take unread. */
  if (had_focus)
    gtk_widget_child_focus (GTK_WIDGET (gtk_widget_get_native (GTK_WIDGET (self))),
                            GTK_DIR_TAB_FORWARD);
}

static void
accept_cb (GtkWidget *widget, const char *action, GVariant *position)
{
  PbReviewGroup *self = PB_REVIEW_GROUP (widget);

  if (g_variant_get_uint32 (position) < self->shown->len)
    pb_review_accept (self->review, self->shown->pdata[g_variant_get_uint32 (position)]);
}

static void
accept_all_cb (PbReviewGroup *self)
{
  for (guint i = 0; i < self->shown->len; i++)
    pb_review_accept (self->review, self->shown->pdata[i]);
}

static void
pb_review_group_finalize (GObject *object)
{
  PbReviewGroup *self = PB_REVIEW_GROUP (object);

  g_clear_object (&self->review);
  g_clear_pointer (&self->shown, g_ptr_array_unref);

  G_OBJECT_CLASS (pb_review_group_parent_class)->finalize (object);
}

static void
pb_review_group_class_init (PbReviewGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_review_group_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-review-group.ui");
  gtk_widget_class_bind_template_child (widget_class, PbReviewGroup, cards);
  gtk_widget_class_bind_template_child (widget_class, PbReviewGroup, all_button);
  gtk_widget_class_bind_template_callback (widget_class, accept_all_cb);
  gtk_widget_class_install_action (widget_class, "review.accept", "u", accept_cb);
}

static void
pb_review_group_init (PbReviewGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_review_group_bind (PbReviewGroup *self, PbServer *server)
{
  self->review = g_object_ref (pb_server_get_review (server));
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

char *
pb_review_group_dup_notice (PbServer *server)
{
  guint count = pb_review_get_changes (pb_server_get_review (server))->len;

  return count > 0
             ? g_strdup_printf (
                   ngettext ("%u tool has changed, and is withheld until it is reviewed",
                             "%u tools have changed, and are withheld until they are reviewed",
                             count),
                   count)
             : NULL;
}
