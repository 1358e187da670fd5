<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plugboard_app/Plugboard/transcript">
    <file>transcript.css</file>
    <file preprocess="xml-stripblanks">failure.ui</file>
    <file preprocess="xml-stripblanks">pb-find-bar.ui</file>
    <file preprocess="xml-stripblanks">pb-group-button.ui</file>
    <file preprocess="xml-stripblanks">pb-message-row.ui</file>
    <file preprocess="xml-stripblanks">pb-transcript.ui</file>
  </gresource>
</gresources>
