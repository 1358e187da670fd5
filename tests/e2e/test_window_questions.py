# SPDX-License-Identifier: GPL-3.0-or-later
"""What servers ask of the user, in the window."""

import json
from contextlib import closing

from harness.accessibility import check_fit, check_names
from harness.chatting import composer, push, send, wait_for_card
from harness.notifications import Notifications
from harness.questions import (
    NotingBrowser,
    asks,
    asks_form,
    asks_link,
    notifies,
    wait_for_response,
)
from harness.replies import Call, Hold, Reply
from harness.servers import everything
from harness.servers_dialog import ServersDialog, wait_for_window
from harness.waiting import wait_until
from test_window_desktop import away


def raw_result(request):
    return json.loads(request.results[-1].partition("Raw result:")[2])


def test_the_reference_server_asks_in_every_way(app, home, model):
    browser, hold, url = NotingBrowser(home), Hold(), "https://sign.bücher.example/pay?id=7"
    tools = "elicitation-request", "url-elicitation", "sampling-request", "long-running-operation"
    form, link, sampling, slow = (f"trigger-{tool}" for tool in tools)
    home.add_server("all", everything(autoApprove=[form, link, sampling, slow]))
    model.script(
        Reply(Call(f"all__{form}")),
        Reply(Call(f"all__{link}", {"url": url})),
        Reply(Call(f"all__{sampling}", {"prompt": "Name a <b>colour</b>"})),
        Reply(hold, "Teal."),
        Reply(Call(f"all__{slow}", {"duration": 600, "steps": 3000})),
    )
    app.start(*model.options, "--ask", "Go")

    wait_for_card(app, form, "all", "Needs an answer")
    app.wait_for("label", "“all” asks for information")
    app.wait_for("push button", "Submit", state="sensitive")
    composer(app).wait_state("focused")
    app.press("y", "space", "Return")
    push(app, "Take Back “y”")
    check_names(app)
    push(app, "Submit")
    app.wait_for("label", "This field is required.")
    app.wait_for("text", "String", state="focused")
    app.wait_for("text", "Integer").set_text("many")
    app.wait_for("check box", "Boolean").toggle()
    app.type("Ada")
    app.wait_gone("label", "This field is required.")
    app.press("Return")
    app.wait_for("label", "Enter a whole number.")
    app.wait_for("text", "Integer", state="focused").set_text("7")
    app.xdotool("mousemove", 0, 0)  # The list would choose what is under the pointer.
    # Past the number to the list of friends, and on to the instruments.
    app.press("Tab", "Tab", "space")
    app.wait_for("label", "Ross")
    app.press("End", "Return")
    app.wait_gone("label", "Ross")
    app.press("Tab", "Tab", "space")
    app.wait_for("check box", "Piano", state="checked")
    push(app, "Submit")
    content = raw_result(model.wait_for_requests(2))["content"]
    assert (content["name"], content["check"], content["integer"]) == ("Ada", True, 7)
    assert (content["number"], content["untitledSingleSelectEnum"]) == (3.14, "Phoebe")
    assert content["untitledMultipleSelectEnum"] == ["Guitar", "Piano"]
    assert "email" not in content
    assert composer(app).text.strip() == "y"
    composer(app).wait_state("focused")

    app.wait_for("label", "https://sign.xn--bcher-kva.example/pay?id=7")
    app.wait_for_text("may show it as “sign.bücher.example”")
    app.resize(360, 640)
    wait_until(lambda: app.find("frame").extents[2] <= 360, "the narrow layout")
    check_fit(app.find("frame"))
    assert browser.pages == []
    push(app, "Open")
    browser.wait_for("https://sign.xn--bcher-kva.example/pay?id=7")
    assert raw_result(model.wait_for_requests(3)) == {"action": "accept"}

    app.wait_for("label", "“all” asks to use the model")
    for text in "helpful test server", "Name a <b>colour</b>", "mock-small of at most 100 tokens":
        app.wait_for_text(text)
    assert len(model.requests) == 3
    push(app, "Allow")
    app.wait_for("label", "The model is answering “all”…")
    hold.release()
    assert "Teal." in model.wait_for_requests(5).results[-1]

    wait_until(lambda: app.wait_for("progress bar", "Progress").position[0] > 0, "progress")
    push(app, "Stop")
    wait_for_card(app, slow, "all", "Stopped")


def test_questions_find_the_user_and_go_away(app, home, model, rough):
    NotingBrowser(home)
    size = {"type": "string", "title": "<i>Size</i>", "enum": ["Small", "Large"]}
    at_start = [
        *(asks_form("Pick one", 0, size=size), asks_link("https://pay.example/", 1)),
        *(("hold", "paid"), notifies("elicitation/complete", elicitationId="e1")),
        notifies("message", level="warning", logger="till", data="Out of paper"),
    ]
    in_call = [asks_form("First", 2), ("hold", "withdraw"), notifies("cancelled", requestId=2)]
    server = rough(
        tools={"ask": [*in_call, asks_form("Second", 3), ("hold",)]},
        on={"notifications/initialized": at_start},
        autoApprove=["ask"],
    )
    app.start(*model.options)

    push(app, "Submit")
    app.wait_for("label", "Choose an option.")
    app.wait_for("label", "<i>Size</i>")
    app.press("Escape")
    assert wait_for_response(server, 0) == {"action": "cancel"}
    push(app, "Open")
    assert wait_for_response(server, 1) == {"action": "accept"}
    server.release("paid")
    app.wait_for_text("the step at pay.example is complete")
    push(app, "Dismiss")

    model.script(Reply(Call("rough__ask")))
    send(app, "Go")
    app.wait_for("label", "First")
    server.release("withdraw")
    app.wait_for("label", "Second")
    push(app, "Stop")
    app.wait_gone("label", "Second")
    assert wait_for_response(server, 3) == {"action": "cancel"}
    assert [response["id"] for response in server.received(None)] == [0, 1, 3]

    dialog = ServersDialog(app)
    dialog.open("rough")
    dialog.wait_for_log("Out of paper")


def test_folders_are_chosen_on_the_servers_page(app, home, rough):
    told = {"notifications/initialized": [asks("roots/list", 0)]}
    server = rough(on=told | {"notifications/roots/list_changed": [asks("roots/list", 1)]})
    folder = home.write("my papers/one.txt", "").parent
    dialog = ServersDialog(app)
    dialog.open("rough")
    assert wait_for_response(server, 0) == {"roots": []}

    dialog.push("Add Folder…")
    chooser = wait_for_window(app, "Add Folder")
    app.press("ctrl+l")
    chooser.wait_for("text", state="focused").set_text(str(folder))
    chooser.wait_for("push button", "Select").click()

    assert wait_for_response(server, 1) == {
        "roots": [{"uri": folder.as_uri(), "name": "my papers"}]
    }
    assert len(server.starts) == 1
    dialog.push("Remove the folder my papers")
    dialog.wait_for("label", "No Folders")
    wait_until(lambda: len(server.received(None)) == 3, "the restarted server to ask")
    assert (len(server.starts), server.received(None)[2]["result"]) == (2, {"roots": []})


def test_a_question_is_announced_while_the_user_is_away(app, bus, home, model, rough):
    server = rough(
        tools={"ask": [("hold", "call"), asks_link("https://pay.example/", 1), ("hold",)]},
        on={"notifications/initialized": [("hold", "start"), asks_form()]},
        autoApprove=["ask"],
    )
    with closing(Notifications(bus)) as notifications:
        app.start(*model.options)
        app.wait_for("frame", state="active")
        with away(app, home):
            server.release("start")
            notifications.wait_for("“rough” asks for information")
        push(app, "Decline")
        notifications.wait_until_empty()

        model.script(Reply(Call("rough__ask")))
        send(app, "Go")
        with away(app, home):
            server.release("call")
            assert notifications.wait_for("“rough” asks to open a web page").title == "Go"


def test_the_tray_has_room_for_a_question_that_wraps(app, model, rough):
    link = asks_link("https://pay.example/" + "a/long/way/" * 8)
    rough(on={"notifications/initialized": [link]})
    app.start(*model.options)
    app.resize(370, 720)

    button = app.wait_for("push button", "Decline")
    tray = button.parent
    while tray.role != "scroll pane":
        tray = tray.parent

    wait_until(lambda: sum(button.extents[1::2]) < sum(tray.extents[1::2]), "the buttons to show")
