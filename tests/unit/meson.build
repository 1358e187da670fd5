unit_env = {
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GIO_USE_PROXY_RESOLVER': 'dummy',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': programs_dir,
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

# For tests under xvfb-run, of which two at once may pick the same display. Leaks are not looked for:
# fontconfig and GLib's table of quarks leak, and the latter cannot be told from our own.
display_env = unit_env + {
  'ADW_DISABLE_PORTAL': '1',
  'ASAN_OPTIONS': 'detect_leaks=0:malloc_context_size=2:quarantine_size_mb=64',
  'GDK_BACKEND': 'x11',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'test',
}

fixtures_dep = declare_dependency(
  link_with: static_library(
    'fixtures',
    'fixtures.c',
    'hub-fixture.c',
    'mock-service.c',
    dependencies: core_dep,
  ),
  dependencies: core_dep,
)

core_tests = {
  'activity': core_dep,
  'artifact': fixtures_dep,
  'app-resource': fixtures_dep,
  'builtin-page': declare_dependency(sources: builtin_page_sources, dependencies: base_dep),
  'call-scanner': core_dep,
  'control': fixtures_dep,
  'csv': base_dep,
  'form': questions_dep,
  'gate': fixtures_dep,
  'history': fixtures_dep,
  'hub': fixtures_dep,
  'icon-mapper': servers_dep,
  'json': base_dep,
  'line-splitter': base_dep,
  'long-message': fixtures_dep,
  'lookup': fixtures_dep,
  'markdown': declare_dependency(sources: markdown_source, dependencies: [base_dep, md4c_dep]),
  'mask': base_dep,
  'model-request': fixtures_dep,
  'model-stream': fixtures_dep,
  'oauth': fixtures_dep,
  'page-host': fixtures_dep,
  'provider': fixtures_dep,
  'reading': declare_dependency(
    sources: phrase_sources + call_groups_source,
    dependencies: [chat_dep, md4c_dep],
  ),
  'schema': fixtures_dep,
  'search': [fixtures_dep, sqlite_dep],
  'server-entry': fixtures_dep,
  'server-form': fixtures_dep,
  'server-import': fixtures_dep,
  'server-list': fixtures_dep,
  'server-list-edit': fixtures_dep,
  'server-log': servers_dep,
  'server-presets': fixtures_dep,
  'socket-fence': declare_dependency(sources: '../../src/guard/pb-socket-fence.c', dependencies: base_dep),
  'sse-parser': base_dep,
  'store': [fixtures_dep, sqlite_dep],
  'tool-result': fixtures_dep,
  'traffic': servers_dep,
  'turn': fixtures_dep,
  'uri-template': base_dep,
  'wire-name': core_dep,
  'writing': fixtures_dep,
}

foreach name, dependency : core_tests
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: dependency),
    depends: [compiled_schema, guard, ui_demo],
    env: unit_env,
    protocol: 'tap',
    suite: 'core',
    timeout: 120,
  )
endforeach
