canvas_test_programs = [
  executable('pane-host', 'pane-host.c', dependencies: canvas_pane_dep),
  executable(
    'bare-view',
    'bare-view.c',
    canvas_guard_sources,
    include_directories: includes,
    dependencies: webkit_dep,
  ),
  # WebKit's processes load it too, and they have no sanitizer.
  shared_module('name-trap', 'name-trap.c', override_options: ['b_sanitize=none']),
]

test(
  'canvas',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-m', 'pytest', '-q', meson.current_source_dir(), '--build-dir', meson.project_build_root()],
  depends: [canvas_test_programs, canvas_module, compiled_schema, ui_demo],
  is_parallel: false,
  suite: 'canvas',
  timeout: 600,
)
