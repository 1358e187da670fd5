parser_checks = static_library(
  'parser-checks',
  'check-framing.c',
  'check-import.c',
  'check-json.c',
  'check-markdown.c',
  'check-replies.c',
  'check-settings.c',
  'mutate.c',
  'parsers.c',
  markdown_source,
  dependencies: [models_dep, servers_dep, store_dep, sqlite_dep, md4c_dep],
)
parser_checks_dep = declare_dependency(
  link_with: parser_checks,
  dependencies: [models_dep, servers_dep, store_dep],
)

seeds_arg = '-DSEEDS_DIR="@0@"'.format(meson.current_source_dir() / 'seeds')

test(
  'parsers',
  executable(
    'test-parsers',
    'test-parsers.c',
    'core-parsers.c',
    c_args: seeds_arg,
    dependencies: parser_checks_dep,
  ),
  env: unit_env,
  protocol: 'tap',
  suite: 'core',
  timeout: 120,
)

# The widgets look for these beside their program, as the app does in the build folder.
beside_widgets = custom_target(
  input: [compiled_schema, highlighter_module, tex],
  output: ['gschemas.compiled', 'libplugboard-highlighter.so', 'plugboard-tex'],
  command: ['cp', '--remove-destination', '@INPUT@', '@OUTDIR@'],
)
rendering_dep = declare_dependency(
  sources: [
    'check-rendering.c',
    text_resources,
    beside_widgets,
  ],
  dependencies: [parser_checks_dep, compat_dep, text_dep],
)
widget_objects = app.extract_objects(markdown_view_sources, text_widget_sources)

test(
  'rendering',
  find_program('env'),
  args: [
    'xvfb-run',
    '--auto-servernum',
    executable(
      'test-rendering',
      'test-parsers.c',
      c_args: seeds_arg,
      objects: widget_objects,
      dependencies: rendering_dep,
    ),
  ],
  env: display_env,
  is_parallel: false,
  protocol: 'tap',
  suite: 'ui',
  timeout: 240,
)

# Only clang can link these, so build-aux/fuzz asks for them by name.
executable(
  'rendering-fuzzer',
  'fuzzer.c',
  link_args: '-fsanitize=fuzzer',
  objects: widget_objects,
  dependencies: rendering_dep,
  build_by_default: false,
)
executable(
  'fuzzer',
  'fuzzer.c',
  'core-parsers.c',
  link_args: '-fsanitize=fuzzer',
  dependencies: parser_checks_dep,
  build_by_default: false,
)
