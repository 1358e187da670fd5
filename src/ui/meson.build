subdir('compat')
subdir('control')
subdir('desktop')
subdir('icons')
subdir('canvas')
subdir('inspect')
subdir('offers')
subdir('servers')
subdir('text')
subdir('transcript')
subdir('widgets')

app_sources = offers_sources + transcript_sources + files(
  'main.c',
  'pb-application.c',
  'artifacts/pb-approval-bar.c',
  'artifacts/pb-artifact-pane.c',
  'artifacts/pb-artifact-view.c',
  'artifacts/pb-bibliography-view.c',
  'artifacts/pb-canvas-area.c',
  'artifacts/pb-csv-view.c',
  'artifacts/pb-image-view.c',
  'artifacts/pb-native-view.c',
  'artifacts/pb-preview.c',
  'artifacts/pb-resizable-split.c',
  'branches/pb-branch-control.c',
  'branches/pb-message-actions.c',
  'calls/pb-approval-view.c',
  'calls/pb-arguments-view.c',
  'calls/pb-tool-card.c',
  'composer/pb-composer.c',
  'composer/pb-context-meter.c',
  'composer/pb-file-chips.c',
  'composer/pb-file-intake.c',
  'composer/pb-pin-chips.c',
  'composer/pb-queue-view.c',
  'composer/pb-turn-status-bar.c',
  'models/pb-chat-settings-dialog.c',
  'models/pb-chat-settings-form.c',
  'models/pb-local-group.c',
  'models/pb-local-model-row.c',
  'models/pb-model-button.c',
  'models/pb-model-list.c',
  'models/pb-welcome.c',
  'preferences/pb-preferences-home.c',
  'preferences/pb-preferences.c',
  'preferences/pb-preset-page.c',
  'preferences/pb-service-form.c',
  'questions/pb-field-view.c',
  'questions/pb-question-body.c',
  'questions/pb-question-tray.c',
  'questions/pb-question-view.c',
  'search/pb-search-pane.c',
  'search/pb-search-row.c',
  'usage/pb-request-dialog.c',
  'usage/pb-usage-button.c',
  'window/pb-chat-actions.c',
  'window/pb-chat-banner.c',
  'window/pb-chat-menu.c',
  'window/pb-chat-opener.c',
  'window/pb-chat-removal.c',
  'window/pb-chat-row.c',
  'window/pb-chat-transfer.c',
  'window/pb-chat-view.c',
  'window/pb-server-status.c',
  'window/pb-server-summary.c',
  'window/pb-sidebar.c',
  'window/pb-start-page.c',
  'window/pb-window.c',
)

app_sources += control_sources + text_sources + widget_sources
app_sources += desktop_sources + inspect_sources
app_sources += gnome.compile_resources('pb-ui-resources', 'ui.gresource.xml', c_name: 'pb_ui')
app_sources += app_icon_resources
app_deps = [core_dep, compat_dep, icons_dep, canvas_pane_dep, servers_ui_dep, text_dep]
