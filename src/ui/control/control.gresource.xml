<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plugboard_app/Plugboard/control">
    <file>control.css</file>
    <file preprocess="xml-stripblanks">pb-chat-server-row.ui</file>
    <file preprocess="xml-stripblanks">pb-grants-page.ui</file>
    <file preprocess="xml-stripblanks">pb-profile-list.ui</file>
    <file preprocess="xml-stripblanks">pb-tools-button.ui</file>
    <file preprocess="xml-stripblanks">tools-popover.ui</file>
  </gresource>
</gresources>
