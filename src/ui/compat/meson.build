# Each file here is the one user of something that a newer GTK or libadwaita deprecates.
compat_dep = declare_dependency(
  link_with: static_library(
    'compat',
    'pb-about.c',
    'pb-alert.c',
    'pb-file-chooser.c',
    'pb-launch.c',
    'pb-names.c',
    'pb-shortcuts-window.c',
    'pb-split-view.c',
    include_directories: includes,
    dependencies: [adwaita_dep, servers_dep],
  ),
  include_directories: includes,
  dependencies: [adwaita_dep, servers_dep],
)
