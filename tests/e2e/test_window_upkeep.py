# SPDX-License-Identifier: GPL-3.0-or-later
"""What a window that stays open lets go of."""

from pathlib import Path

from harness.chatting import composer, send, wait_for_answer
from harness.replies import Hold, Reply, error
from harness.stored import store_chats
from harness.waiting import wait_until


def open_connections(model):
    """The clients' ends that are established, or that only the service has closed."""
    port = int(model.url.removesuffix("/v1").rpartition(":")[2])
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [row for row in rows if row[2].endswith(f":{port:04X}") and row[3] in ("01", "08")]


def test_connections_and_old_chats_are_let_go_and_nothing_is_lost(app, home, model):
    chats = store_chats(home, {f"Chat {n}": [f"Question {n}", f"Answer {n}"] for n in range(7)})
    first, *others = chats.values()
    model.script(error(400, "Not today"), "Later.")
    app.start(*model.options, "--chat", first, "--ask", "Now?")
    app.wait_for_text("Not today")
    wait_until(lambda: not open_connections(model), "the connection to close")
    composer(app).set_text("Unsent")

    for number, chat in enumerate(others, 1):
        app.activate("open-chat", chat)
        app.wait_for("label", f"Question {number}")
    app.activate("open-chat", first)

    wait_until(lambda: composer(app).text == "Unsent", "the draft")
    send(app, "When?")
    wait_for_answer(app, "Later.")
    assert model.requests[1].said_by("user") == ["Question 0", "Now?", "When?"]


def test_a_chat_that_runs_out_of_sight_keeps_its_messages_and_its_queue(app, home, model):
    chats = store_chats(home, {f"Chat {n}": [f"Question {n}", f"Answer {n}"] for n in range(7)})
    first, *others = chats.values()
    model.script(Reply("One ", hold := Hold(), "moment."), "Later.")
    app.start(*model.options, "--chat", first, "--ask", "Now?")
    hold.wait()
    composer(app).set_text("When?")
    app.press("Return")
    wait_until(lambda: composer(app).text == "", "the message to be queued")

    for number, chat in enumerate(others, 1):
        app.activate("open-chat", chat)
        app.wait_for("label", f"Question {number}")
    hold.release()
    wait_until(lambda: len(model.requests) == 2, "the queued message")
    app.activate("open-chat", first)

    wait_for_answer(app, "Later.")
    assert model.requests[1].said_by("user") == ["Question 0", "Now?", "When?"]
    assert model.requests[1].said_by("assistant") == ["Answer 0", "One moment."]
