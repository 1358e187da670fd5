icon_fixtures_dep = declare_dependency(
  link_with: static_library('icon-fixtures', 'fixtures.c', dependencies: icons_dep),
  dependencies: icons_dep,
)

foreach name : ['icon-resolver', 'supplied-icons']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: icon_fixtures_dep),
    env: unit_env + {
      'ASAN_OPTIONS': 'fast_unwind_on_malloc=0',
      'LSAN_OPTIONS': 'suppressions="@0@"'.format(meson.current_source_dir() / 'known-leaks'),
    },
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach

server_icon_test = executable(
  'test-server-icon',
  'test-server-icon.c',
  dependencies: icon_fixtures_dep,
)

foreach scale : ['1', '2']
  test(
    'server-icon-at-scale-' + scale,
    find_program('env'),
    args: ['xvfb-run', '--auto-servernum', server_icon_test],
    env: display_env + {'GDK_SCALE': scale},
    is_parallel: false,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach
