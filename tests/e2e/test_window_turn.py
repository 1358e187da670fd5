# SPDX-License-Identifier: GPL-3.0-or-later
"""Turns in the real window: status, approvals, Stop, and several chats at once."""

import signal

import pytest

from harness.chatting import composer, open_chat, push, send, wait_for_answer, wait_for_card
from harness.keyboard import tab_to
from harness.replies import Call, Hold, Reply
from harness.waiting import wait_until

pytestmark = pytest.mark.sanitized


def test_status_and_stop_at_each_stage(app, model, rough):
    server = rough(tools={"slow": [["progress", 1, 0]]})
    app.start(*model.options)

    model.script(Reply("Half a thou", Hold()))
    send(app, "One")
    app.wait_for_text("Half a thou")
    app.wait_for_text("Waiting for the model")
    push(app, "Stop")
    app.wait_for_text("The reply was stopped")

    model.script(Reply(Call("rough__slow")))
    send(app, "Two")
    app.wait_for_text("Waiting for you")
    app.press("Escape")
    wait_for_card(app, "slow", "rough", "Stopped")
    assert server.calls == []

    model.script(Reply(Call("rough__slow")))
    send(app, "Three")
    push(app, "Allow Once")
    wait_for_card(app, "slow", "rough", "Executing")
    app.wait_for_text("Running the tool “slow”")
    push(app, "Stop")
    server.wait_for("notifications/cancelled")

    model.script("Still here.")
    send(app, "Four")
    wait_for_answer(app, "Still here.")
    assert len(model.requests[-1].results) == 2
    assert model.requests[-1].said_by("assistant")[0] == "Half a thou"


def test_deny_and_always_allow(app, model, rough):
    server = rough(tools={"echo": [["echo"]], "burn": [["fail", "Out of <b>fuel</b>"]]})
    app.start(*model.options)

    model.script(Reply(Call("rough__echo", {"n": 1})), "Denied.")
    send(app, "One")
    push(app, "Deny")
    wait_for_answer(app, "Denied.")
    wait_for_card(app, "echo", "rough", "Refused")
    assert server.calls == []

    model.script(Reply(Call("rough__echo", {"n": 2}), Call("rough__echo", {"n": 3})), "Both.")
    send(app, "Two")
    push(app, "Always Allow")
    wait_for_answer(app, "Both.")

    app.restart(*model.options)
    model.script(Reply(Call("rough__echo", {"n": 4}), Call("rough__burn")), "Done.")
    send(app, "Three")
    wait_for_card(app, "echo", "rough", "Complete")
    wait_for_card(app, "burn", "rough", "Needs approval")
    push(app, "Allow Once")
    wait_for_card(app, "burn", "rough", "Failed")
    app.wait_for_text("Out of <b>fuel</b>")
    assert sorted(arguments.get("n", 0) for _, arguments in server.calls) == [0, 2, 3, 4]


def test_a_block_settles_a_call_that_waits(app, cli, model, rough):
    server = rough()
    model.script(Reply(Call("rough__echo")), "Understood.")
    app.start(*model.options, "--ask", "Echo")
    wait_for_card(app, "echo", "rough", "Needs approval")

    cli.run("block", "rough")

    wait_for_answer(app, "Understood.")
    wait_for_card(app, "echo", "rough", "Refused")
    assert server.calls == []


def test_a_turn_belongs_to_its_chat(app, model):
    hold = Hold()
    model.script(Reply("Slow ", hold, "and steady."), "Quick.")
    app.start(*model.options, "--ask", "The first")
    hold.wait()
    composer(app).set_text("A draft")

    app.activate("ask", "The second")
    wait_for_answer(app, "Quick.")
    assert composer(app).text == ""
    app.wait_for(name="Running")
    hold.release()
    app.wait_gone(name="Running")
    assert "steady" not in app.all_text()

    open_chat(app, "The first")
    wait_for_answer(app, "Slow and steady.")
    assert composer(app).text == "A draft"
    assert model.requests[1].said_by("user") == ["The second"]


def test_the_user_is_asked_after_fifty_rounds(app, model, rough):
    rough()
    model.script(*(Reply(Call("rough__echo")) for _ in range(50)), "Finished.")
    app.start("--yes", *model.options, "--ask", "Loop")
    model.wait_for_requests(50)
    app.wait_for(name="Waiting for You")

    button = app.wait_for("push button", "Continue")
    assert len(model.requests) == 50
    card = "push button", "echo, rough, Complete"
    group = app.wait_for("push button", "50 tool calls")
    wait_until(lambda: len(app.find_all(*card)) == 1, "all but the latest call to fold")
    group.click()
    wait_until(lambda: len(app.find_all(*card)) > 20, "the cards of the group")
    button.click()

    model.wait_for_requests(51)


def test_a_killed_app_leaves_a_chat_that_goes_on(app, cli, model, rough):
    server = rough(tools={"slow": []})
    model.script(Reply("Calling.", Call("rough__slow")), "Back again.")
    app.start("--yes", *model.options, "--ask", "Work")
    server.wait_for("tools/call")

    app.program.signal(signal.SIGKILL)
    app.program.wait(None)
    app.start(*model.options, "--chat", cli.json("chats")[0]["id"])

    wait_for_card(app, "slow", "rough", "Stopped")
    app.wait_for_text("Interrupted")
    send(app, "Go on")
    wait_for_answer(app, "Back again.")


def test_replies_are_markdown_and_html_stays_text(app, model):
    model.script(
        "# Title\n\n- *one*\n- <b>two</b>\n\n```c\nif (a<b) go ();\n```\n\n"
        "| Name |\n|---|\n| <i>x</i> & [y](https://example.org/?a=1&b=2) |"
    )
    app.start(*model.options)

    composer(app).wait_state("focused")
    app.type("<u>first")
    app.press("shift+Return")
    app.type("second")
    app.press("Return")

    wait_for_answer(app, "Title\n•\tone\n•\t<b>two</b>")
    assert app.wait_for("text", "c").text == "if (a<b) go ();"
    wait_until(lambda: "<i>x</i> & y" in app.all_text(), "the table's cell")
    app.wait_for("label", "<u>first\nsecond")


def test_a_narrow_window_holds_a_call_and_a_page(app, model, page):
    model.script(Reply(Call("ui_demo__create_button_demo")), "There.")
    app.start(*model.options, "--ask", "A button, please")
    app.resize(360, 640)

    push(app, "Allow Once")
    page.wait_for("push button", "Click Me")
    push(app, "Close Canvas")

    wait_for_answer(app, "There.")
    assert app.size() == (360, 640)


def test_page_keys_scroll_a_long_reply(app, model):
    model.script("A line.\n\n" * 100 + "The end.")
    app.start(*model.options, "--ask", "Go on")
    wait_for_answer(app, "The end.")
    tab_to(app, "text", "Reply", "shift+Tab")

    app.press("Page_Up")
    app.wait_for("push button", "Scroll to End")
    app.press("Page_Down", "Page_Down")
    app.wait_gone("push button", "Scroll to End")


def test_the_sidebar_keeps_the_open_chat_in_sight(app, ask, model):
    model.always("Yes.")
    chats = [ask(f"Chat {number}")["chat"] for number in range(12)]
    app.start(*model.options)
    app.resize(900, 320)

    def is_in_sight():
        row = app.find("list item", "Chat 0")
        return row and 40 < row.extents[1] < 300

    app.activate("open-chat", chats[0])
    wait_for_answer(app, "Yes.")
    wait_until(is_in_sight, "the oldest chat's row")
    model.script("On top.")
    send(app, "Again")
    wait_for_answer(app, "On top.")
    wait_until(is_in_sight, "the row at the top")


def test_the_first_of_many_waiting_calls_is_in_sight(app, model, rough):
    rough()
    model.script(Reply(*(Call("rough__echo", {"n": n}) for n in range(8))))
    app.start(*model.options, "--ask", "Many")
    wait_until(lambda: len(app.find_all("push button", "Deny")) == 8, "eight cards")
    app.wait_for("push button", "Scroll to End")

    def is_in_sight():
        return 0 < app.find("push button", "Deny").extents[1] < composer(app).extents[1]

    for left in 7, 6, 5, 4:
        wait_until(is_in_sight, "the first waiting card")
        push(app, "Deny")
        wait_until(lambda n=left: len(app.find_all("push button", "Deny")) == n, "the denial")
    app.press("Next", "Next", "Next")
    app.wait_gone("push button", "Scroll to End")


def test_a_long_message_is_shown_and_one_for_a_busy_chat_waits(app, cli, model):
    text = "A line of a long log file that was pasted.\n" * 3000 + "The end"
    model.script(Reply(hold := Hold()))
    app.start(*model.options)
    send(app, text)
    hold.wait()
    assert app.wait_for("text", "Sent Message").text == text

    app.launch("--chat", cli.json("chats")[0]["id"], "--ask", "And then").wait()

    app.wait_for("push button", "Take Back “And then”")
