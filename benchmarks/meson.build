executable('bare-window', 'bare-window.c', include_directories: includes, dependencies: adwaita_dep)
shared_module('frame-probe', 'frame-probe.c', include_directories: includes, dependencies: gtk_dep)
executable(
  'bare-page',
  'bare-page.c',
  include_directories: includes,
  dependencies: [gio_unix_dep, webkit_dep],
)
executable('echo-client', 'echo-client.c', dependencies: servers_dep)
