theme_dir = get_option('datadir') / 'icons' / 'hicolor'

install_data('hicolor/scalable/apps' / app_id + '.svg', install_dir: theme_dir / 'scalable/apps')
install_data(
  'hicolor/symbolic/apps' / app_id + '-symbolic.svg',
  install_dir: theme_dir / 'symbolic/apps',
)

# The cache is a speed-up, and its tool is in a package of its own on some systems.
icon_cache_tool = find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false)
gnome.post_install(gtk_update_icon_cache: icon_cache_tool.found())

# Icons are drawn ahead at their usual sizes, since loading librsvg would cost the app 6 MiB.
# In a symbolic PNG, black stands for the colour of the text.
rsvg_convert = find_program('rsvg-convert')
usual_sizes = {
  'hicolor/scalable/apps' / app_id + '.svg': ['48', '96'],
  'actions/code-symbolic.svg': ['16', '32'],
  'actions/plug-symbolic.svg': ['16', '32'],
  'actions/spinner-symbolic.svg': ['16', '32'],
}
drawn_icons = []
foreach drawing, sizes : usual_sizes
  foreach size : sizes
    drawn_icons += custom_target(
      input: drawing,
      output: '@0@-@1@.png'.format(fs.stem(drawing), size),
      command: [rsvg_convert, '--width', size, '--height', size, '--output', '@OUTPUT@', '@INPUT@'],
    )
  endforeach
endforeach

app_icon_resources = gnome.compile_resources(
  'pb-app-icon-resources',
  'icons.gresource.xml',
  c_name: 'pb_app_icon',
  dependencies: drawn_icons,
)
