# What the Markdown view needs, which is also tested alone.
text_widget_sources = files('pb-copy-button.c', 'pb-plain-text.c', 'pb-sight.c')

widget_sources = text_widget_sources + files(
  'pb-artifact-button.c',
  'pb-artifact-save.c',
  'pb-chip.c',
  'pb-fitting-scroller.c',
  'pb-image-decoder.c',
  'pb-link-row.c',
  'pb-row-list.c',
  'pb-row-window.c',
  'pb-widgets.c',
)
