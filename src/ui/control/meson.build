control_sources = files(
  'pb-chat-server-row.c',
  'pb-grants-page.c',
  'pb-profile-list.c',
  'pb-tools-button.c',
)
control_sources += gnome.compile_resources(
  'pb-control-resources',
  'control.gresource.xml',
  c_name: 'pb_control',
)
