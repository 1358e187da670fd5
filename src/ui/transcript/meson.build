# These two lists need no GTK.
markdown_source = files(
  'pb-entity.c',
  'pb-markdown-source.c',
  'pb-markdown-tail.c',
  'pb-markdown.c',
  'pb-run.c',
)
reading_sources = markdown_source + files('pb-call-groups.c', 'pb-phrase.c')

markdown_view_sources = files(
  'pb-cell-view.c',
  'pb-code-view.c',
  'pb-copy-button.c',
  'pb-formula.c',
  'pb-markdown-view.c',
  'pb-marks.c',
  'pb-prose-indent.c',
  'pb-prose-tags.c',
  'pb-prose-view.c',
  'pb-sight.c',
  'pb-table-view.c',
  'pb-text-slice.c',
  'pb-typesetter.c',
)

transcript_sources = reading_sources + markdown_view_sources + files(
  'pb-attachment-view.c',
  'pb-blocks-view.c',
  'pb-find-bar.c',
  'pb-group-button.c',
  'pb-message-row.c',
  'pb-preview.c',
  'pb-row-list.c',
  'pb-row-window.c',
  'pb-tool-card.c',
  'pb-transcript.c',
)
transcript_resources = gnome.compile_resources(
  'pb-transcript-resources',
  'transcript.gresource.xml',
  c_name: 'pb_transcript',
)
transcript_sources += transcript_resources
transcript_dep = declare_dependency(dependencies: [md4c_dep, gmodule_dep, cc.find_library('m')])

highlighter_sources = files('pb-highlighter.c')
highlighter_deps = [gmodule_dep, adwaita_dep, dependency('gtksourceview-5', version: '>= 5.6')]
