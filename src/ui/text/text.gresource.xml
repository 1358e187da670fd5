<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/plugboard_app/Plugboard/text">
    <file>text.css</file>
    <file preprocess="xml-stripblanks">pb-code-view.ui</file>
    <file preprocess="xml-stripblanks">prose-menu.ui</file>
  </gresource>
</gresources>
