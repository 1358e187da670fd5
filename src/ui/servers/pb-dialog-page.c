/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/servers/pb-dialog-page.h"

#include "ui/widgets/pb-widgets.h"

#define PROBLEM_CHARS 600

typedef struct
{
  AdwHeaderBar *header_bar;
  AdwWindowTitle *title;
  GtkWidget *back_button;
  GtkWidget *banner;
  GtkLabel *problem;
  GtkWidget *file_button;
  AdwClamp *clamp;

  PbServerEditor *editor;
} PbDialogPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (PbDialogPage, pb_dialog_page, ADW_TYPE_BIN)

enum
{
  PROP_TITLE = 1,
  PROP_START,
  PROP_END,
  PROP_CONTENT,
  N_PROPS
};

static void
pb_dialog_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  PbDialogPagePrivate *priv = pb_dialog_page_get_instance_private (PB_DIALOG_PAGE (object));

  if (id == PROP_TITLE)
    adw_window_title_set_title (priv->title, g_value_get_string (value));
  else if (id == PROP_CONTENT)
    adw_clamp_set_child (priv->clamp, g_value_get_object (value));
  else if (id == PROP_END)
    adw_header_bar_pack_end (priv->header_bar, g_value_get_object (value));
  else
    {
      adw_header_bar_pack_start (priv->header_bar, g_value_get_object (value));
      gtk_widget_set_visible (priv->back_button, FALSE);
    }
}

static void
pb_dialog_page_finalize (GObject *object)
{
  g_object_unref (pb_dialog_page_get_editor (object));

  G_OBJECT_CLASS (pb_dialog_page_parent_class)->finalize (object);
}

static void
pb_dialog_page_class_init (PbDialogPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, "", flags),
    [PROP_START] = g_param_spec_object ("start", NULL, NULL, GTK_TYPE_WIDGET, flags),
    [PROP_END] = g_param_spec_object ("end", NULL, NULL, GTK_TYPE_WIDGET, flags),
    [PROP_CONTENT] = g_param_spec_object ("content", NULL, NULL, GTK_TYPE_WIDGET, flags),
  };

  G_OBJECT_CLASS (klass)->set_property = pb_dialog_page_set_property;
  G_OBJECT_CLASS (klass)->finalize = pb_dialog_page_finalize;
  for (guint id = PROP_TITLE; id < N_PROPS; id++)
    g_object_class_install_property (G_OBJECT_CLASS (klass), id, properties[id]);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/ui/servers/pb-dialog-page.ui");
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, header_bar);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, title);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, back_button);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, banner);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, problem);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, file_button);
  gtk_widget_class_bind_template_child_private (widget_class, PbDialogPage, clamp);
}

static void
pb_dialog_page_init (PbDialogPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pb_dialog_page_set_problem (gpointer page, const char *problem, gboolean offer_file)
{
  PbDialogPagePrivate *priv = pb_dialog_page_get_instance_private (PB_DIALOG_PAGE (page));

  pb_label_show (priv->problem, problem, PROBLEM_CHARS);
  gtk_widget_set_visible (priv->file_button, offer_file);
  gtk_widget_set_visible (priv->banner, problem != NULL);
}

gpointer
pb_dialog_page_new (GType type, PbServerEditor *editor)
{
  PbDialogPage *self = g_object_new (type, NULL);
  PbDialogPagePrivate *priv = pb_dialog_page_get_instance_private (self);

  priv->editor = g_object_ref (editor);
  return self;
}

PbServerEditor *
pb_dialog_page_get_editor (gpointer page)
{
  PbDialogPagePrivate *priv = pb_dialog_page_get_instance_private (PB_DIALOG_PAGE (page));

  return priv->editor;
}

PbHub *
pb_dialog_page_get_hub (gpointer page)
{
  return pb_server_editor_get_hub (pb_dialog_page_get_editor (page));
}

gboolean
pb_dialog_page_has_changes (gpointer page)
{
  PbDialogPageClass *klass = PB_DIALOG_PAGE_GET_CLASS (page);

  return klass->has_changes != NULL && klass->has_changes (page);
}

void
pb_dialog_page_report (gpointer page, const GError *error)
{
  pb_dialog_page_set_problem (page, error->message,
                              pb_hub_get_error (pb_dialog_page_get_hub (page)) != NULL);
}

void
pb_dialog_page_finish (gpointer page, AdwToast *toast)
{
  pb_toast_show (page, toast);
  /* The user may have moved on while it was saving. */
  if (gtk_widget_get_child_visible (page))
    gtk_widget_activate_action (page, "servers.home", NULL);
}
