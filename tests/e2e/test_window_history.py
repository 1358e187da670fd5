# SPDX-License-Identifier: GPL-3.0-or-later
"""The sidebar, and the window beside other programs and on a full disk."""

import resource
import shutil
import signal

from harness.chatting import composer, open_chat, push, send, wait_for_answer
from harness.replies import Hold, Reply
from harness.servers_dialog import wait_for_window
from harness.stored import SAMPLES, fill_disk, is_on_disk
from harness.waiting import wait_until

ELSEWHERE = "This chat is running in another program"


def choose(app, item):
    app.press("F10")
    app.wait_for("menu item", item).click()


def wait_for_sidebar(app, *lines):
    __tracebackhide__ = True
    chats = app.wait_for(name="Chats", role="list")
    wait_until(lambda: [label.name for label in chats.find_all("label")] == list(lines), str(lines))


def test_titles_pins_a_temporary_chat_import_and_export(app, cli, home, model):
    home.gsettings("reset", "automatic-titles")
    shutil.copy(SAMPLES / "chatgpt.json", home.path)
    model.script("In Peru.", "“Where Llamas Live”", "It is xyzzy.")
    app.start(*model.options)
    send(app, "Where does a llama live?")
    wait_for_sidebar(app, "Today", "Where Llamas Live")
    assert "In Peru." in model.requests[1].text
    assert not model.requests[1].tools

    choose(app, "Import Chats…")
    wait_for_window(app, "Import Chats from Plugboard, ChatGPT or Claude")
    app.type(f"{home.path}/chatgpt.json")
    push(app, "Open")
    # First, since a toast does not wait.
    app.wait_for("label", "1 chat imported")
    app.wait_for_text("1 image or file is only named in the export")
    push(app.wait_for(name="Imported Without Files"), "Close")
    app.wait_gone(name="Imported Without Files")
    wait_for_sidebar(app, "Today", "Where Llamas Live", "November 2023", "Tide height")
    app.wait_for_text("It is 6.2 m")

    choose(app, "Pin Chat")
    choose(app, "Rename Chat…")
    app.wait_for("text", "Title").set_text("Tides <b>/ moon")
    push(app, "Rename")
    app.wait_gone("text", "Title")
    wait_for_sidebar(app, "Pinned", "Tides <b>/ moon", "Today", "Where Llamas Live")
    choose(app, "Export as Markdown…")
    push(app.wait_for(name="Export Chat"), "Save")
    wait_until(lambda: list(home.path.glob("*.md")), "the export")
    app.wait_gone(name="Export Chat")

    app.press("ctrl+shift+n")
    app.wait_for_text("Temporary chat")
    composer(app).set_text("A plugh draft")
    app.press("ctrl+n")
    wait_until(lambda: composer(app).text == "", "the draft to stay behind")
    app.press("ctrl+shift+n")
    app.wait_for_text("Temporary chat")
    send(app, "What is the password?")
    wait_for_answer(app, "xyzzy")
    app.wait_for("label", "Temporary")
    app.stop()

    assert not any(is_on_disk(home, text) for text in ("xyzzy", "password", "plugh"))
    _, tides = cli.json("chats")
    assert (tides["title"], tides["pinned"]) == ("Tides <b>/ moon", True)
    assert (home.path / "Tides -b-- moon.md").read_text() == cli.run("export", tides["id"]).stdout


def test_eight_runs_and_two_chats_of_the_window_write_at_once(app, cli, model):
    names = ["Mine 0", "Mine 1", *(f"Run {number}" for number in range(8))]
    holds = {name: Hold() for name in names}
    words = [f" word{number}" for number in range(40)]

    def answer(request):
        name = request.said_by("user")[0]
        return Reply(f"To {name}", holds[name], *words)

    model.always(answer)
    app.start(*model.options)
    runs = [cli.start("ask", *model.options, name) for name in names[2:]]
    for name in names[:2]:
        app.activate("ask", name)
    wait_until(lambda: len(app.find_all(name="Running")) == len(names), "all chats to be marked")

    open_chat(app, "Run 7")
    app.wait_for_text("To Run 7")
    app.wait_for("label", ELSEWHERE)
    composer(app).set_text("Cut in")
    app.wait_for("push button", "Send").wait_state("sensitive", present=False)
    assert "Plugboard ended" not in app.all_text()
    for name in names[:2] + names[3:]:
        holds[name].release()
    app.wait_for_text("word39")
    app.wait_gone("label", ELSEWHERE)
    app.wait_for("push button", "Send", state="sensitive")

    open_chat(app, "Run 0")
    app.wait_for("label", ELSEWHERE)
    runs[0].signal(signal.SIGKILL)
    app.wait_for_text("Plugboard ended before this reply was complete.")

    wait_until(lambda: not app.find(name="Running"), "all turns to end")
    assert all(run.wait() for run in runs[1:])
    chats = {chat["title"]: cli.run("export", chat["id"]).stdout for chat in cli.json("chats")}
    unfinished = [name for name in names if f"To {name}{''.join(words)}\n" not in chats[name]]
    assert unfinished == ["Run 0"]


def test_damage_and_a_full_disk_are_told_and_the_text_stays(app, home, model):
    home.write("data/plugboard/chats.db", "This is no database at all.")
    hold = Hold()
    model.script(Reply(hold, "Precious words"))
    app.start(*model.options)
    app.wait_for_text("has been set aside as")
    push(app.wait_for(name="Chats Were Damaged"), "Close")

    send(app, "Begin")
    hold.wait()
    fill_disk(app.program)
    hold.release()
    app.wait_for_text("cannot be saved: the disk is full")
    wait_for_answer(app, "Precious words")
    assert not is_on_disk(home, "Precious words")

    choose(app, "Export as Markdown…")
    push(app.wait_for(name="Export Chat"), "Save")
    export = home.path / "Begin.md"
    wait_until(lambda: export.exists() and "Precious words" in export.read_text(), "the export")

    fill_disk(app.program, room=resource.RLIM_INFINITY)
    push(app, "Save Now")
    app.wait_gone("push button", "Save Now")
    assert is_on_disk(home, "Precious words")
