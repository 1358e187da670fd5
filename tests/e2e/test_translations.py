# SPDX-License-Identifier: GPL-3.0-or-later
"""The catalogs in po/. Whether they are complete is for build-aux/update-translations to say."""

import re

import pytest

from harness import ROOT
from harness.chatting import push
from harness.replies import Call, Reply
from harness.servers_dialog import wait_for_window

LANGUAGES = re.findall(r"^\w+", (ROOT / "po/LINGUAS").read_text(), re.MULTILINE)
MARKED = re.compile(rb'\b(N?C?_|\w*gettext2?) ?\(\s*(\w+,\s*)?"|translatable=')
# In these, everything of a certain kind is translatable without a mark.
METADATA = "*.desktop.in", "*.metainfo.xml.in", "*.gschema.xml"


def test_potfiles_lists_every_file_with_messages():
    sources = [path for path in (ROOT / "src").rglob("*") if path.is_file()]
    wanted = [path for path in sources if MARKED.search(path.read_bytes())]
    wanted += [path for pattern in METADATA for path in (ROOT / "data").glob(pattern)]
    listed = [ROOT / name for name in (ROOT / "po/POTFILES").read_text().split()]

    assert [str(path) for path in wanted if path not in listed] == [], "Add these to po/POTFILES"
    assert [str(path) for path in listed if not path.is_file()] == [], "These are gone"


def test_each_catalog_is_listed_and_sound(home):
    assert sorted(path.stem for path in (ROOT / "po").glob("*.po")) == LANGUAGES
    for language in LANGUAGES:
        home.run("msgfmt", "--check", "--output-file=/dev/null", ROOT / f"po/{language}.po")


# With LOCPATH set, glibc leaks.
@pytest.mark.slow
def test_the_command_line_speaks_spanish_and_counts(cli, german, rough):
    rough(tools={"only": [("result", {"content": []})]})

    output = cli.run("servers", env=german | {"LANGUAGE": "es"}).stdout

    assert re.search(r"Activo.*\b1 herramienta\b", output)
    assert re.search(r"Activo.*\b\d+ herramientas\b", output)


def test_the_window_speaks_german_and_has_room_for_it(
    app, german, home, inspect, model, page, rough
):
    server = rough()
    home.env |= german
    home.set_setting("chat-defaults", '{"temperature": 0.5}')
    model.script(
        Reply(Call("rough__echo", {"share": 0.25})),
        Reply(Call("ui_demo__show_example", {"name": "table"})),
        "Fertig.",
    )

    app.start(*model.options)
    inspect("Plugboard", "de-start")
    app.wait_for("text", "Nachricht").set_text("Hallo")
    push(app, "Senden")
    app.wait_for("push button", "echo, rough, Freigabe nötig")
    inspect("Plugboard", "de-approval")
    push(app, "Einmal erlauben")
    app.wait_for("push button", "show_example, ui_demo, Freigabe nötig")
    push(app, "Einmal erlauben")
    page.wait_for_text("Durchmesser (km)")
    inspect("Plugboard", "de-canvas")
    assert server.calls == [("echo", {"share": 0.25})]
    assert model.requests[0].body["temperature"] == 0.5

    app.activate("preferences")
    inspect("Einstellungen", "de-preferences")
    app.press("Escape")
    wait_for_window(app, "Plugboard")
    app.activate("servers")
    inspect("Server", "de-servers")
    push(app, "Details zu rough")
    app.wait_for("text", "Protokoll")
    inspect("Server", "de-server")
