/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/inspect/pb-run-window.h"

#include <glib/gi18n.h>

#include "base/pb-invisible.h"
#include "base/pb-text.h"
#include "store/pb-activity.h"
#include "turn/pb-grants.h"
#include "ui/artifacts/pb-canvas-area.h"
#include "ui/calls/pb-tool-card.h"
#include "ui/inspect/pb-arguments-editor.h"
#include "ui/inspect/pb-tool-picker.h"
#include "ui/offers/pb-offer-actions.h"
#include "ui/text/pb-blocks-view.h"
#include "ui/widgets/pb-widgets.h"

#define DESCRIPTION_CHARS 2000

struct _PbRunWindow
{
  AdwWindow parent_instance;

  GtkWidget *column;
  AdwHeaderBar *header_bar;
  AdwWindowTitle *title;
  GtkActionable *traffic_button;
  GtkDropDown *picker;
  GtkLabel *description;
  PbArgumentsEditor *editor;
  GtkButton *run_button;
  GtkBox *results;

  PbCore *core; /* NULL once it is closed. */
  PbServer *server;
  PbChat *chat;  /* A temporary one, since the canvas shows what a chat holds. */
  guint n_cards; /* of its last message */
  GtkWidget *page_message;
  GCancellable *running;
};

G_DEFINE_FINAL_TYPE (PbRunWindow, pb_run_window, ADW_TYPE_WINDOW)

static void
add_cards (PbRunWindow *self, PbMessage *message)
{
  const PbMessageHeader *header = pb_message_get_header (message);

  if (self->core == NULL || message != pb_chat_get_last (self->chat))
    return;

  for (; self->n_cards < pb_message_get_n_parts (message); self->n_cards++)
    {
      PbPart *part = pb_message_get_part (message, self->n_cards);
      GtkWidget *card;

      if (!PB_IS_TOOL_CALL (part))
        continue;
      card =
          pb_tool_card_new (PB_TOOL_CALL (part), g_variant_new ("(su)", header->id, self->n_cards),
                            pb_core_get_hub (self->core));
      if (header->role != PB_ROLE_PAGE)
        pb_tool_card_expand (PB_TOOL_CARD (card));
      gtk_box_prepend (self->results, card);
    }
}

static void
message_added_cb (PbRunWindow *self)
{
  self->n_cards = 0;
  g_signal_connect_object (pb_chat_get_last (self->chat), "changed", G_CALLBACK (add_cards), self,
                           G_CONNECT_SWAPPED);
}

static void
update_button (PbRunWindow *self)
{
  gtk_button_set_label (self->run_button, self->running != NULL ? _ ("_Stop") : _ ("_Run"));
  pb_widget_set_class (self->run_button, "suggested-action", self->running == NULL);
}

/* A server's author changes the tool and restarts the server while this stays open. */
static void
update_definition (PbRunWindow *self)
{
  const char *tool = self->core != NULL ? pb_tool_picker_get_tool (self->picker) : NULL;
  PbOffer *offer = tool != NULL ? pb_server_find_tool (self->server, tool) : NULL;
  g_autofree char *description = offer != NULL ? pb_offer_dup_description (offer) : NULL;
  g_autofree char *revealed = pb_invisible_reveal (description != NULL ? description : "");

  if (offer == NULL)
    return;

  pb_label_show (self->description, revealed, DESCRIPTION_CHARS);
  pb_arguments_editor_set_schema (
      self->editor, pb_json_get_member (pb_offer_get_definition (offer), "inputSchema"));
}

static void
ended_cb (GObject *gate, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (PbRunWindow) self = user_data;

  pb_gate_run_finish (PB_GATE (gate), result);
  g_clear_object (&self->running);
  if (self->core != NULL)
    update_button (self);
}

static void
submit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PbRunWindow *self = PB_RUN_WINDOW (widget);
  g_autofree char *arguments =
      self->running == NULL ? pb_arguments_editor_dup_checked (self->editor) : NULL;
  const char *tool = pb_tool_picker_get_tool (self->picker);
  g_autoptr (PbToolCall) call = NULL;

  if (arguments == NULL || tool == NULL)
    return;

  call = pb_tool_call_new (&(PbCallRequest){ NULL, tool, arguments });
  pb_tool_call_set_target (call, pb_server_get_id (self->server), tool);
  pb_message_add_part (pb_chat_add_message (self->chat, PB_ROLE_ASSISTANT, tool), PB_PART (call));
  self->running = g_cancellable_new ();
  update_button (self);
  pb_gate_run_async (pb_core_get_gate (self->core), call, NULL, PB_APPROVAL_BY_HAND, self->running,
                     ended_cb, g_object_ref (self));
}

static void
toggle_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (PB_RUN_WINDOW (widget)->running != NULL)
    g_cancellable_cancel (PB_RUN_WINDOW (widget)->running);
  else
    submit_cb (widget, action, parameter);
}

/* There is no composer here, so what a page would put in one is only shown. */
static void
compose_cb (GtkWidget *widget, const char *action, GVariant *text)
{
  PbRunWindow *self = PB_RUN_WINDOW (widget);

  if (self->page_message != NULL)
    gtk_box_remove (self->results, self->page_message);
  self->page_message =
      pb_blocks_view_new_text (_ ("Message from the Page"), g_variant_get_string (text, NULL));
  gtk_box_prepend (self->results, self->page_message);
}

/* A call that runs keeps the window alive, so this cannot wait for dispose. */
static void
pb_run_window_unrealize (GtkWidget *widget)
{
  PbRunWindow *self = PB_RUN_WINDOW (widget);
  g_autoptr (PbCore) core = g_steal_pointer (&self->core);

  g_cancellable_cancel (self->running);
  if (core != NULL)
    {
      pb_grants_forget_chat (pb_core_get_settings (core), pb_chat_get_id (self->chat));
      pb_store_delete_async (pb_core_get_context (core)->store, pb_chat_get_id (self->chat),
                             PB_DELETION_ERASE, NULL, NULL);
    }

  GTK_WIDGET_CLASS (pb_run_window_parent_class)->unrealize (widget);
}

static void
pb_run_window_finalize (GObject *object)
{
  PbRunWindow *self = PB_RUN_WINDOW (object);

  g_object_unref (self->server);
  g_object_unref (self->chat);

  G_OBJECT_CLASS (pb_run_window_parent_class)->finalize (object);
}

static void
pb_run_window_class_init (PbRunWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = pb_run_window_finalize;
  widget_class->unrealize = pb_run_window_unrealize;

  g_type_ensure (PB_TYPE_ARGUMENTS_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/inspect/pb-run-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, column);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, header_bar);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, traffic_button);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, description);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, picker);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, editor);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, run_button);
  gtk_widget_class_bind_template_child (widget_class, PbRunWindow, results);
  gtk_widget_class_install_action (widget_class, "form.submit", NULL, submit_cb);
  gtk_widget_class_install_action (widget_class, "run.toggle", NULL, toggle_cb);
  gtk_widget_class_install_action (widget_class, "win.compose", "s", compose_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_CONTROL_MASK,
                                       "form.submit", NULL);
}

static void
pb_run_window_init (PbRunWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->chat = pb_chat_new_temporary ();
  pb_activity_exempt (self->chat);
  g_signal_connect_object (pb_chat_get_messages (self->chat), "items-changed",
                           G_CALLBACK (message_added_cb), self, G_CONNECT_SWAPPED);
  update_button (self);
}

GtkWindow *
pb_run_window_new (PbCore *core, PbServer *server)
{
  g_autofree char *server_name = pb_text_summarize (pb_server_get_id (server), PB_NAME_CHARS);
  PbRunWindow *self = g_object_new (PB_TYPE_RUN_WINDOW, "title", _ ("Run by Hand"), NULL);
  GtkWidget *canvas = pb_canvas_area_new (core, self->column, GTK_WIDGET (self->run_button));

  self->core = g_object_ref (core);
  self->server = g_object_ref (server);
  g_object_set (self->title, "title", _ ("Run by Hand"), "subtitle", server_name, NULL);
  gtk_actionable_set_action_target (self->traffic_button, "s", pb_server_get_id (server));
  gtk_actionable_set_action_name (self->traffic_button, "inspect.traffic");
  pb_offer_actions_add (GTK_WIDGET (self), core);

  adw_window_set_content (ADW_WINDOW (self), canvas);
  pb_canvas_area_set_chat (PB_CANVAS_AREA (canvas), self->chat);
  g_object_bind_property (canvas, "open", self->header_bar, "show-end-title-buttons",
                          G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (server, "changed", G_CALLBACK (update_definition), self,
                           G_CONNECT_SWAPPED);
  pb_tool_picker_bind (self->picker, server);
  g_signal_connect_object (self->picker, "notify::selected-item", G_CALLBACK (update_definition),
                           self, G_CONNECT_SWAPPED);
  update_definition (self);
  gtk_window_set_focus (GTK_WINDOW (self), gtk_widget_get_first_child (GTK_WIDGET (self->picker)));
  return GTK_WINDOW (self);
}

void
pb_run_window_choose (PbRunWindow *self, const char *tool)
{
  pb_tool_picker_set_tool (self->picker, tool);
  /* Never the Run button, which a key that is still down would press. */
  if (!pb_arguments_editor_focus (self->editor))
    gtk_widget_grab_focus (gtk_widget_get_first_child (GTK_WIDGET (self->picker)));
}
