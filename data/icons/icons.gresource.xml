<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <!-- So that the icons are there uninstalled, and under any prefix. -->
  <gresource prefix="/io/github/plugboard_app/Plugboard/icons">
    <file alias="scalable/apps/io.github.plugboard_app.Plugboard.svg">hicolor/scalable/apps/io.github.plugboard_app.Plugboard.svg</file>
    <file alias="48x48/apps/io.github.plugboard_app.Plugboard.png">io.github.plugboard_app.Plugboard-48.png</file>
    <file alias="96x96/apps/io.github.plugboard_app.Plugboard.png">io.github.plugboard_app.Plugboard-96.png</file>
    <file alias="scalable/actions/code-symbolic.svg">actions/code-symbolic.svg</file>
    <file alias="16x16/actions/code-symbolic.symbolic.png">code-symbolic-16.png</file>
    <file alias="32x32/actions/code-symbolic.symbolic.png">code-symbolic-32.png</file>
    <file alias="scalable/actions/plug-symbolic.svg">actions/plug-symbolic.svg</file>
    <file alias="16x16/actions/plug-symbolic.symbolic.png">plug-symbolic-16.png</file>
    <file alias="32x32/actions/plug-symbolic.symbolic.png">plug-symbolic-32.png</file>
    <file alias="scalable/actions/spinner-symbolic.svg">actions/spinner-symbolic.svg</file>
    <file alias="16x16/actions/spinner-symbolic.symbolic.png">spinner-symbolic-16.png</file>
    <file alias="32x32/actions/spinner-symbolic.symbolic.png">spinner-symbolic-32.png</file>
  </gresource>
</gresources>
