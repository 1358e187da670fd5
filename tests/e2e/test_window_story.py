# SPDX-License-Identifier: GPL-3.0-or-later
"""The main job in the real window: from the first run to a switch that stays off."""

import re
from pathlib import Path

import pytest

from harness.chatting import composer, open_chat, push, send, wait_for_answer, wait_for_card
from harness.preferences import add_service, pick_model
from harness.replies import Call, Reply
from harness.servers import everything, html_result
from harness.waiting import wait_until

pytestmark = pytest.mark.sanitized

KEY = "sk-test-4711"


def has_loaded_webkit(app):
    return "libwebkit" in Path(f"/proc/{app.program.process.pid}/maps").read_text()


def servers_offered(request):
    return {name.partition("__")[0] for name in request.tools}


def test_the_main_job(app, home, model, keyring, page):
    home.add_server("everything", everything())
    model.key = KEY
    app.start()

    add_service(app, model.url + "/", KEY)
    pick_model(app, "mock-large")
    app.wait_for_text("The model can use")
    wait_until(lambda: keyring.secrets() == [KEY], "the key in the keyring")
    assert KEY not in home.gsettings("list-recursively")

    model.script(
        Reply("Adding. ", Call("everything__get-sum", {"a": 40, "b": 2})),
        Reply(Call("ui_demo__create_button_demo")),
        "It is **42**.",
    )
    composer(app).wait_state("focused")
    app.type("What is 40 + 2?")
    app.press("Return")
    wait_for_card(app, "get-sum", "everything", "Needs approval")
    app.wait_for("label", "40")
    app.wait_for_text("Waiting for you")
    assert not has_loaded_webkit(app)
    app.press("alt+a", "Return")

    card = wait_for_card(app, "get-sum", "everything", "Complete")
    assert card.wait_for("image", "mcp icon").extents[2:] == (24, 24)
    assert re.search(r"\d ms|\d s", card.all_text())
    wait_for_card(app, "create_button_demo", "ui_demo", "Needs approval")
    push(app, "Allow Once")
    wait_for_answer(app, "It is 42.")
    wait_for_card(app, "create_button_demo", "ui_demo", "Complete").wait_for(
        "image", "ui_demo icon"
    )
    card.click()
    app.wait_for_text("The sum of 40 and 2 is 42")

    assert model.requests[0].body["model"] == "mock-large"
    assert servers_offered(model.requests[0]) == {"everything", "ui_demo", "read_resource"}
    assert "42" in model.requests[2].results[0]
    assert "custom_html" not in model.requests[2].results[1]

    page.click("push button", "Click Me")
    app.wait_for_text("Hello from the canvas!")
    assert has_loaded_webkit(app)
    push(app, "OK")

    push(app, "Servers")
    app.wait_for("check box", "everything", state="checked").toggle()
    app.wait_for("label", "Inactive")

    app.restart()
    open_chat(app, "What is 40 + 2?")
    wait_for_card(app, "get-sum", "everything", "Complete")
    push(app, "Open in Canvas")
    page.wait_for("push button", "Click Me")

    model.script(Reply(Call("everything__echo", {"message": "hi"})), "That server is off.")
    send(app, "Echo something")
    wait_for_answer(app, "That server is off.")
    wait_for_card(app, "echo", "everything", "Refused")
    assert servers_offered(model.requests[3]) == {"ui_demo"}

    push(app, "Servers")
    app.wait_for("label", "Inactive")
    assert not app.wait_for("check box", "everything").has("checked")


def test_scripts_run_only_for_interactive_servers(app, home, model, rough, page):
    html = "<p id='state'>script idle</p><script>state.textContent = 'script ran'</script>"
    for server in "stranger", "trusted":
        rough(server, tools={"show": [html_result(f"<h1>By {server}</h1>{html}")]})
    home.set_setting("interactive-servers", ["trusted"])
    app.start("--yes", *model.options)

    model.script(Reply(Call("stranger__show")), "First.")
    send(app, "Show the stranger's page")
    wait_for_answer(app, "First.")
    page.wait_for_text("By stranger")
    assert "script idle" in page.all_text()

    model.script(Reply(Call("trusted__show")), "Second.")
    send(app, "Show the trusted page")
    page.wait_for_text("By trusted")
    assert "script ran" in page.all_text()


def test_the_first_frame_waits_for_no_server(app, rough):
    server = rough(on={"initialize": []})

    app.start()

    app.wait_for_text("Welcome to Plugboard")
    server.wait_for("initialize")
    assert not has_loaded_webkit(app)
