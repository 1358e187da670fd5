# This needs no GTK.
call_groups_source = files('pb-call-groups.c')

transcript_sources = call_groups_source + files(
  'pb-attachment-view.c',
  'pb-find-bar.c',
  'pb-group-button.c',
  'pb-message-row.c',
  'pb-transcript.c',
)
transcript_sources += gnome.compile_resources(
  'pb-transcript-resources',
  'transcript.gresource.xml',
  c_name: 'pb_transcript',
)
