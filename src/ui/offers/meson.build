offers_sources = files(
  'pb-argument-form.c',
  'pb-lookup-chips.c',
  'pb-lookup-dialog.c',
  'pb-mentions.c',
  'pb-offer-actions.c',
  'pb-suggestions.c',
)
