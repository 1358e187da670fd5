/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/preferences/pb-preset-page.h"

#include "services/pb-service-presets.h"
#include "ui/widgets/pb-link-row.h"

struct _PbPresetPage
{
  GtkBox parent_instance;

  AdwPreferencesGroup *hosted;
  AdwPreferencesGroup *own;
};

G_DEFINE_FINAL_TYPE (PbPresetPage, pb_preset_page, GTK_TYPE_BOX)

static void
pb_preset_page_class_init (PbPresetPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PB_RESOURCE_PATH "/preferences/pb-preset-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PbPresetPage, hosted);
  gtk_widget_class_bind_template_child (widget_class, PbPresetPage, own);
}

static void
pb_preset_page_init (PbPresetPage *self)
{
  gsize count;
  const PbServicePreset *presets = pb_service_presets_get (&count);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const PbServicePreset *preset = presets; preset < presets + count; preset++)
    adw_preferences_group_add (preset->key_page != NULL ? self->hosted : self->own,
                               pb_link_row_new (preset->name, "", "preferences.preset",
                                                g_variant_new_string (preset->id)));
}
