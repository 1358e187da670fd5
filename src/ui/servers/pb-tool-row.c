/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-tool-row.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-text.h"
#include "turn/pb-admission.h"
#include "turn/pb-tool-cost.h"
#include "ui/widgets/pb-widgets.h"

#define DESCRIPTION_CHARS 400

struct _PbToolRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkBox *side;
  GtkLabel *mark;
  GtkActionable *run_button;
  GtkSwitch *toggle;

  PbServer *server;
  PbOffer *tool;
  PbChat *chat;
  GSettings *settings;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (PbToolRow, pb_tool_row, GTK_TYPE_LIST_BOX_ROW)

static char *
dup_summary (const char *text, gsize max_chars)
{
  g_autofree char *revealed = pb_invisible_reveal (text);

  return pb_text_summarize (revealed, max_chars);
}

static void
show_mark (PbToolRow *self, const char *word, const char *css_class)
{
  pb_label_show (self->mark, word, PB_NAME_CHARS);
  gtk_widget_set_css_classes (GTK_WIDGET (self->mark),
                              (const char *[]){ "caption", css_class, NULL });
}

static void
update (PbToolRow *self)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (self->chat);
  const char *name = pb_offer_get_key (self->tool);
  gboolean is_blocked = pb_server_get_tool_blocked (self->server, name);
  gboolean is_overruled = is_blocked && self->chat != NULL;

  self->is_updating = TRUE;
  gtk_switch_set_active (self->toggle,
                         !is_blocked &&
                             !pb_switches_is_off (switches, pb_server_get_id (self->server), name));
  self->is_updating = FALSE;
  gtk_widget_set_sensitive (GTK_WIDGET (self->toggle), !is_overruled);

  if (is_overruled)
    show_mark (self, _ ("Off in all chats"), "dim-label");
  else if (pb_review_get_verdict (pb_server_get_review (self->server), self->tool) ==
           PB_VERDICT_CHANGED)
    show_mark (self, _ ("Changed"), "warning");
  else if (pb_tool_is_marked_destructive (self->tool))
    show_mark (self, _ ("Destructive"), "error");
  else
    show_mark (self, pb_tool_is_marked_read_only (self->tool) ? _ ("Read-only") : NULL,
               "dim-label");
}

static void
toggled_cb (PbToolRow *self)
{
  g_autoptr (PbSwitches) switches = pb_switches_read (self->chat);
  const char *name = pb_offer_get_key (self->tool);
  gboolean is_off = !gtk_switch_get_active (self->toggle);

  if (self->is_updating)
    return;
  if (self->chat == NULL)
    {
      pb_server_set_tool_blocked (self->server, name, is_off);
      return;
    }

  pb_switches_set_off (switches, pb_server_get_id (self->server), name, is_off);
  pb_switches_write (switches, self->chat, self->settings);
}

static void
row_activated_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GtkWidget *toggle = GTK_WIDGET (PB_TOOL_ROW (widget)->toggle);

  if (gtk_widget_is_sensitive (toggle))
    gtk_widget_mnemonic_activate (toggle, FALSE);
}

static void
show_text (PbToolRow *self, GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
  if (self->chat != NULL)
    g_object_set (label, "wrap", FALSE, "lines", -1, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

static void
describe (PbToolRow *self)
{
  const char *key = pb_offer_get_key (self->tool);
  g_autofree char *description = pb_offer_dup_description (self->tool);
  g_autofree char *title = pb_offer_dup_title (self->tool);
  g_autofree char *name = dup_summary (key, PB_NAME_CHARS);
  g_autofree char *about = dup_summary (description != NULL        ? description
                                        : g_str_equal (title, key) ? ""
                                                                   : title,
                                        DESCRIPTION_CHARS);
  g_autofree char *cost =
      pb_tool_cost_format (pb_tool_cost_estimate (pb_server_get_id (self->server), self->tool));
  g_autofree char *both = g_strjoin (" · ", cost, *about != '\0' ? about : NULL, NULL);

  show_text (self, self->title, name);
  show_text (self, self->subtitle,
             pb_offer_is_visible_to (self->tool, PB_AUDIENCE_MODEL) ? both : about);
  if (!gtk_widget_get_visible (GTK_WIDGET (self->subtitle)))
    gtk_label_set_yalign (self->title, 0.5F);
  /* Translators: %s is a tool's name. */
  pb_widget_name_after (self->toggle, _ ("Use the Tool %s"), name);
  /* Translators: %s is a tool's name. */
  pb_widget_name_after (self->run_button, _ ("Run %s by Hand"), name);
}

static void
pb_tool_row_finalize (GObject *object)
{
  PbToolRow *self = PB_TOOL_ROW (object);

  g_object_unref (self->server);
  g_object_unref (self->tool);
  g_clear_object (&self->chat);
  g_clear_object (&self->settings);

  G_OBJECT_CLASS (pb_tool_row_parent_class)->finalize (object);
}

static void
pb_tool_row_class_init (PbToolRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_tool_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-tool-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, title);
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, side);
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, mark);
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, run_button);
  gtk_widget_class_bind_template_child (widget_class, PbToolRow, toggle);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);

  gtk_widget_class_install_action (widget_class, "row.toggle", NULL, row_activated_cb);
}

static void
pb_tool_row_init (PbToolRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pb_tool_row_new (PbServer *server, PbOffer *tool, PbChat *chat, GSettings *settings)
{
  PbToolRow *self = g_object_new (PB_TYPE_TOOL_ROW, NULL);

  self->server = g_object_ref (server);
  self->tool = g_object_ref (tool);
  g_set_object (&self->chat, chat);
  g_set_object (&self->settings, settings);
  g_signal_connect_object (server, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  if (chat != NULL)
    g_signal_connect_object (chat, "settings-changed", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
  gtk_widget_set_visible (GTK_WIDGET (self->run_button), chat == NULL);
  /* With the mark beside both controls, a narrow window would leave no room for the text. */
  if (chat == NULL)
    g_object_set (self->side, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 0, "margin-top",
                  6, "margin-bottom", 6, NULL);
  gtk_actionable_set_action_target (self->run_button, "(ss)", pb_server_get_id (server),
                                    pb_offer_get_key (tool));
  gtk_actionable_set_action_name (self->run_button, "inspect.run-tool");
  describe (self);
  update (self);
  return GTK_WIDGET (self);
}
