<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plugboard_app/Plugboard">
    <file>style.css</file>
    <file>calls/calls.css</file>
    <file preprocess="xml-stripblanks">artifacts/pb-artifact-pane.ui</file>
    <file preprocess="xml-stripblanks">branches/pb-message-actions.ui</file>
    <file preprocess="xml-stripblanks">composer/context-popover.ui</file>
    <file preprocess="xml-stripblanks">composer/pb-composer.ui</file>
    <file preprocess="xml-stripblanks">composer/pb-file-chips.ui</file>
    <file preprocess="xml-stripblanks">composer/queued-message.ui</file>
    <file preprocess="xml-stripblanks">composer/pb-context-meter.ui</file>
    <file preprocess="xml-stripblanks">composer/pb-turn-status-bar.ui</file>
    <file preprocess="xml-stripblanks">models/model-popover.ui</file>
    <file preprocess="xml-stripblanks">models/pb-chat-settings-dialog.ui</file>
    <file preprocess="xml-stripblanks">models/pb-chat-settings-form.ui</file>
    <file preprocess="xml-stripblanks">models/pb-local-model-row.ui</file>
    <file preprocess="xml-stripblanks">models/pb-model-button.ui</file>
    <file preprocess="xml-stripblanks">models/pb-model-list.ui</file>
    <file preprocess="xml-stripblanks">models/pb-welcome.ui</file>
    <file preprocess="xml-stripblanks">offers/pb-lookup-chips.ui</file>
    <file preprocess="xml-stripblanks">offers/pb-lookup-dialog.ui</file>
    <file preprocess="xml-stripblanks">offers/pb-suggestions.ui</file>
    <file preprocess="xml-stripblanks">preferences/pb-preferences-home.ui</file>
    <file preprocess="xml-stripblanks">preferences/pb-preferences-page.ui</file>
    <file preprocess="xml-stripblanks">preferences/pb-preferences.ui</file>
    <file preprocess="xml-stripblanks">preferences/pb-preset-page.ui</file>
    <file preprocess="xml-stripblanks">preferences/pb-service-form.ui</file>
    <file preprocess="xml-stripblanks">search/pb-search-pane.ui</file>
    <file preprocess="xml-stripblanks">search/pb-search-row.ui</file>
    <file preprocess="xml-stripblanks">questions/link.ui</file>
    <file preprocess="xml-stripblanks">questions/option.ui</file>
    <file preprocess="xml-stripblanks">questions/pb-field-view.ui</file>
    <file preprocess="xml-stripblanks">questions/pb-question-view.ui</file>
    <file preprocess="xml-stripblanks">usage/pb-request-dialog.ui</file>
    <file preprocess="xml-stripblanks">usage/pb-usage-button.ui</file>
    <file preprocess="xml-stripblanks">window/main-menu.ui</file>
    <file preprocess="xml-stripblanks">window/pb-chat-banner.ui</file>
    <file preprocess="xml-stripblanks">window/pb-chat-menu.ui</file>
    <file preprocess="xml-stripblanks">window/pb-chat-row.ui</file>
    <file preprocess="xml-stripblanks">window/pb-chat-view.ui</file>
    <file preprocess="xml-stripblanks">window/pb-sidebar.ui</file>
    <file preprocess="xml-stripblanks">window/pb-start-page.ui</file>
    <file preprocess="xml-stripblanks">window/pb-window.ui</file>
    <file preprocess="xml-stripblanks">window/server-status.ui</file>
    <file preprocess="xml-stripblanks">calls/pb-tool-card.ui</file>
    <file preprocess="xml-stripblanks">calls/pb-approval-view.ui</file>
  </gresource>
</gresources>
