# SPDX-License-Identifier: GPL-3.0-or-later
"""A server's own page in the servers dialog."""

import base64
import json
import re

from harness.chatting import push, send, wait_for_answer
from harness.keyboard import tab_to
from harness.replies import Call, Reply
from harness.servers_dialog import ServersDialog, saved, wait_for_start
from harness.waiting import is_running, wait_until

NEEDS_TOKEN = {"PASS": "${input:pass}"}
WHEEL_UP, WHEEL_DOWN = 4, 5


def is_at_end(log):
    top, height = log.parent.wait_for("scroll bar").wait_for("filler").position
    return top > 0 and top + log.extents[3] >= height - 1


def enter_secret(dialog, value):
    dialog.wait_for("password text", "pass").set_text(value)
    dialog.push("Save pass")


def test_page_shows_what_the_server_says_as_text(app, rough):
    about = {"serverInfo": {"name": "<i>Notes", "version": "4 & 5"}, "instructions": "Ask <first>"}
    templates = {"resourceTemplates": [{"uriTemplate": "note://{id}", "name": "Any <note>"}]}
    answers = {
        "initialize": [["initialize", about]],
        "resources/templates/list": [["result", templates]],
    }
    rough("notes", tools={"<u>find": []}, on=answers, autoApprove=["a&b"])
    dialog = ServersDialog(app)
    dialog.open("notes")
    dialog.wait_for_text("note://{id}")
    shown = set(dialog.all_text().splitlines())
    assert shown >= {"<i>Notes", "4 & 5", "2025-06-18", "Ask <first>", "a&b", "Any <note>"}
    assert shown >= {"<u>find", "note://one"}
    assert any(line.endswith(" tokens · Does <u>find") for line in shown)
    assert "markup" not in app.program.stderr

    app.press("Escape")
    dialog.wait_for("push button", "Refresh")


def test_ten_thousand_tools_can_be_searched(app, rough):
    rough("huge", tools={f"tool_{number}": [] for number in range(10_000)})
    dialog = ServersDialog(app)
    dialog.push("10000 tools", "Show All Tools")
    dialog.wait_for("list item", "tool_7")
    assert not dialog.find("list item", "tool_8")
    dialog.push("Show More")
    dialog.wait_for("list item", "tool_8")
    dialog.wait_for(name="Search by Name").set_text("tool_9999")
    dialog.wait_gone("list item", "tool_0")
    dialog.wait_for("list item", "tool_9999")


def test_log_follows_its_end_unless_it_is_read_and_is_copied_whole(app, rough):
    lines = "".join(f"line {number}\n" for number in range(4000))
    texts = {"many": lines, "huge": "é" * 2000 + "end\n", "later": "later\n"}
    steps = [step for name, text in texts.items() for step in (["hold", name], ["stderr", text])]
    # It is still starting all through the test.
    notes = rough("notes", on={"start": [*steps, ["hold"]]}, timeout=600)
    dialog = ServersDialog(app)
    dialog.open("notes")
    app.resize(640, 760)
    notes.release("many")
    assert "line 0\n" not in dialog.wait_for_log("line 3999")
    log = dialog.wait_for("text", "Log")
    wait_until(lambda: is_at_end(log), "the log to show its end")
    notes.release("huge")
    shown = dialog.wait_for_log("ééend")
    assert "line 3999\n…é" in shown
    assert shown.count("é") < 1000
    wait_until(lambda: is_at_end(log), "the log to show its new end")

    tab_to(app, "text", "Log")
    wait_until(lambda: log.extents[1] + log.extents[3] <= 760, "the log to come into view")
    app.click_at(log)
    app.xdotool("click", WHEEL_UP)
    wait_until(lambda: not is_at_end(log), "the log to scroll up")
    notes.release("later")
    notes.wait_for_hold()
    dialog.push("Copy Log")
    dialog.wait_for_text("Log copied")
    assert log.text == shown
    app.xdotool("click", "--repeat", 3, WHEEL_DOWN)
    dialog.wait_for_log("later")

    dialog.back()
    dialog.push("Add Server", "Paste a Snippet")
    snippet = dialog.wait_for("text", "Snippet", state="focused")
    app.press("ctrl+v")
    wait_until(lambda: lines in snippet.text, "the whole log to be pasted")
    dialog.push("Back")
    dialog.answer_discard("Discard")
    dialog.wait_for("push button", "Enter Details")


def test_restart_disable_and_enable_and_the_bundled_server(app, home, rough):
    notes = rough("notes")
    dialog = ServersDialog(app)
    dialog.wait_for_status("notes", "Active")
    dialog.open("notes")
    dialog.push("Restart")
    pid = wait_for_start(notes, 2)["pid"]
    dialog.push("Disable")
    wait_until(lambda: not is_running(pid), "the server to end")
    assert saved(home)["notes"]["disabled"] is True
    dialog.push("Enable")
    wait_for_start(notes, 3)
    dialog.wait_for("label", "Active")

    home.write_servers({})
    dialog.wait_for("label", "No Servers Added")

    dialog.open("ui_demo")
    dialog.push("Disable")
    dialog.wait_for("label", "Not available")
    assert saved(home) == {"ui_demo": {"disabled": True}}
    assert not dialog.find("push button", re.compile("Edit|Restart|Remove"))
    dialog.push("Enable")
    dialog.wait_for("label", "Active")
    assert saved(home) == {}


def test_supplied_icon_shows_and_permissions_can_be_given_and_revoked(app, home, rough, model):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
    svg += b'<rect width="1" height="1" fill="#d0105a"/></svg>'
    icons = [{"src": "data:image/svg+xml;base64," + base64.b64encode(svg).decode()}]
    about = {"serverInfo": {"name": "Notes", "version": "1", "icons": icons}}
    rough("notes", on={"initialize": [["initialize", about]]})
    model.script(Reply(Call("notes__echo")), "Done")
    app.start(*model.options)
    send(app, "Go")
    push(app, "Always Allow")
    wait_for_answer(app, "Done")
    wait_until(lambda: app.shows_colour("#d0105a"), "the icon on the card")

    dialog = ServersDialog(app)
    wait_until(lambda: app.shows_colour("#d0105a"), "the icon in the row")
    dialog.open("notes")
    dialog.push("Revoke echo")
    dialog.wait_gone("push button", "Revoke echo")
    dialog.switch("Interactive Pages").toggle()
    wait_until(lambda: "notes" in home.get_setting("interactive-servers"), "scripts to be allowed")
    assert home.get_setting("allowed-tools") == []


def test_removal_can_be_undone_and_then_forgets_secrets(app, home, rough, keyring):
    notes = rough("notes", env=NEEDS_TOKEN, colour="teal")
    home.set_setting("interactive-servers", ["notes"])
    entry = json.dumps(saved(home)["notes"]).replace("{", "{ // Mine\n", 1)
    before = f'{{"mcpServers": {{"notes": {entry}, "ui_demo": {{"disabled": false}}}}}}'
    home.write_servers(before)
    dialog = ServersDialog(app)
    dialog.open("notes")
    dialog.wait_for("label", "Missing")
    enter_secret(dialog, "open sesame")
    assert wait_for_start(notes, 1)["env"]["PASS"] == "open sesame"
    wait_until(keyring.secrets, "the secret to be stored")

    dialog.push("Remove Server")
    wait_until(lambda: not is_running(notes.pids[0]), "the server to end")
    removed = home.servers_file.read_text()
    home.write_servers("{<")
    dialog.push("Undo")
    dialog.dismiss_alert("Could Not Restore the Server", "Line 1")
    assert home.servers_file.read_text() == "{<"
    home.write_servers(removed)
    dialog.push("Undo")
    assert wait_for_start(notes, 2)["env"]["PASS"] == "open sesame"
    assert home.servers_file.read_text() == before
    dialog.wait_gone("push button", "Undo")
    assert keyring.secrets() == ["open sesame"]

    dialog.open("notes")
    dialog.push("Remove Server")
    dialog.wait_for("push button", "Undo")
    dialog.push("Close")
    wait_until(lambda: keyring.secrets() == [], "the secret to be dropped")
    wait_until(lambda: home.get_setting("interactive-servers") == [], "the permission to go")


def test_secret_lasts_for_the_run_when_there_is_no_keyring(app, rough):
    notes = rough("notes", env=NEEDS_TOKEN)
    dialog = ServersDialog(app)
    dialog.open("notes")
    enter_secret(dialog, "open sesame")
    dialog.dismiss_alert("Secret Not Stored", "No keyring is available")
    assert wait_for_start(notes, 1)["env"]["PASS"] == "open sesame"
