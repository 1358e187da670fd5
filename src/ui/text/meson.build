# These two lists need no GTK.
markdown_source = files(
  'pb-entity.c',
  'pb-markdown-source.c',
  'pb-markdown-tail.c',
  'pb-markdown.c',
  'pb-run.c',
)
phrase_sources = markdown_source + files('pb-phrase.c')

markdown_view_sources = phrase_sources + files(
  'pb-cell-view.c',
  'pb-code-view.c',
  'pb-formula.c',
  'pb-markdown-view.c',
  'pb-marks.c',
  'pb-prose-indent.c',
  'pb-prose-tags.c',
  'pb-prose-view.c',
  'pb-table-view.c',
  'pb-text-slice.c',
  'pb-typesetter.c',
)

text_resources = gnome.compile_resources(
  'pb-text-resources',
  'text.gresource.xml',
  c_name: 'pb_text',
)
text_sources = [markdown_view_sources, files('pb-blocks-view.c'), text_resources]
text_dep = declare_dependency(dependencies: [md4c_dep, gmodule_dep, cc.find_library('m')])

highlighter_sources = files('pb-highlighter.c')
highlighter_deps = [gmodule_dep, adwaita_dep, dependency('gtksourceview-5', version: '>= 5.6')]
