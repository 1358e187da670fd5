# SPDX-License-Identifier: GPL-3.0-or-later
"""Estimates, reported usage and “What the Model Sees”, in the window."""

import json
import re

from harness.chatting import push, send, wait_for_answer, wait_for_card
from harness.replies import Call, Reply
from harness.servers_dialog import ServersDialog, wait_for_window
from harness.waiting import wait_until

KEY = "sk-made-up-key"
SECRETS = "hush-own, hush-idle"


def shown_request(app):
    return json.loads(app.wait_for("text", "Request").text)


def test_a_reply_shows_its_usage_and_its_requests(app, home, model, rough, inspect):
    listed = [{"name": f"gauge_{n}", "inputSchema": {}} for n in range(200)]
    listed.append({"name": "echo", "description": "Says it again", "inputSchema": {}})
    rough(listed=listed, tools={"echo": [("text", SECRETS)]}, env={"SKY_TOKEN": "hush-own"})
    home.add_server("idle", {"url": "http://127.0.0.1/?key=hush-idle", "disabled": True})
    model.key = KEY
    model.script(
        Reply(Call("search_tools", {"query": "say it again"})), Reply(Call("rough__echo")), "Found."
    )
    app.start("--yes", *model.options, env={"PLUGBOARD_API_KEY": KEY})
    send(app, f"Is {KEY} right?")
    wait_for_card(app, "search_tools", "Plugboard", "Complete")
    wait_for_answer(app, "Found.")

    app.wait_for_text("90 in, 21 out")
    push(app, "What the Model Sees")
    app.wait_for_text("Input: 30 tokens")
    assert model.requests[2].results[1] == SECRETS
    first, _, third = (
        json.loads(re.sub(rf"{KEY}|hush-\w+", lambda secret: "*" * len(secret[0]), request.text))
        for request in model.requests
    )
    assert shown_request(app) == third
    inspect("What the Model Sees", "request")
    app.click_at(app.wait_for(name="Requests of the Reply"))
    app.press("Home", "Return")
    wait_until(lambda: shown_request(app) == first, "the first request")
    app.press("Escape")

    app.activate("servers")
    app.wait_for("label", re.compile(r"about 6,?\d00 tokens"))

    app.restart(*model.options)
    app.press("F10")
    app.wait_for("menu item", "Activity").click()
    activity = wait_for_window(app, "Activity")
    app.click_at(activity.wait_for("list item", re.compile(f"echo, rough.*Is {KEY} right")))
    app.wait_for_text("90 in, 21 out")
    push(app, "What the Model Sees")
    app.wait_for_text("Request Not Kept")


def test_a_list_too_large_for_one_frame_gets_its_cost_and_its_switches(app, cli, home, rough):
    listed = [
        {"name": f"t{n}", "description": "word " * 200, "inputSchema": {}} for n in range(400)
    ]
    rough("big", listed=listed)
    tokens = cli.json("servers")[0]["tokens"]

    dialog = ServersDialog(app)
    dialog.row("big").wait_for("label", f"about {round(tokens, -4)} tokens")
    dialog.open("big")
    dialog.wait_for("list item", "t1").do("row.toggle")

    wait_until(lambda: home.get_setting("blocked-tools") == [("big", "t1")], "the block")
