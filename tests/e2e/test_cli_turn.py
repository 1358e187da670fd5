# SPDX-License-Identifier: GPL-3.0-or-later
"""A turn: the catalog, the gate, the loop and Stop."""

import json
import signal

import pytest

from harness.checks import assert_names, statuses
from harness.replies import Call, Hold, Reply
from harness.servers import HTML_PLACES, everything, html_result
from harness.waiting import wait_until

BLOCKED = "block|off|inactive"


def test_several_calls_in_one_reply_reach_the_official_server(cli, ask, home, model):
    home.add_server("everything", everything())
    names = cli.wire_names("everything")
    calls = Call(names["get-sum"], {"a": 19, "b": 23}), Call(names["echo"], {"message": "Ahoy"})
    model.script(Reply("On it.", *calls, Call(names["get-tiny-image"])), "All done.")

    turn = ask("Add and echo", "--yes")

    assert turn["text"].endswith("All done.")
    assert [(call["server"], call["tool"]) for call in turn["calls"]] == [
        ("everything", tool) for tool in ("get-sum", "echo", "get-tiny-image")
    ]
    assert statuses(turn) == ["complete"] * 3
    first, second = model.requests
    assert first.tools[names["get-sum"]]["parameters"]["properties"].keys() == {"a", "b"}
    assert "42" in second.results[0]
    assert "Ahoy" in second.results[1]


def test_the_model_gets_the_tools_of_active_servers_only(cli, ask, home, model, rough):
    rough("active")
    rough("blocked")
    rough("disabled", disabled=True)
    home.add_server("missing", {"command": "no-such-program"})
    home.set_setting("blocked-servers", ["blocked", "ui_demo"])
    model.script("Hello.")

    ask("Hi")

    assert list(model.requests[0].tools) == [cli.wire_names("active")["echo"], "read_resource"]


def test_with_no_tools_no_list_is_sent(ask, home, model):
    home.set_setting("blocked-servers", ["ui_demo"])
    model.script("Hello.")

    ask("Hi")

    assert "tools" not in model.requests[0].body


def test_a_blocked_tool_is_refused_though_the_model_names_it(cli, ask, model, rough):
    server = rough(autoApprove=["echo"])
    model.script(Reply(Call(cli.wire_names("rough")["echo"])), "Fine.")
    cli.run("block", "rough")

    assert statuses(ask("Go", "--yes")) == ["refused"]

    assert server.calls == []
    assert_names(model.requests[1].results[0], BLOCKED)


@pytest.fixture
def block_running(cli, rough):
    """Blocks a server, and returns once the running CLI has heard of it or has ended."""

    def block_running(run, server_id):
        cli.run("block", server_id)
        # A process hears of changed files in order, so this later change is the proof.
        witness = rough("witness")
        wait_until(lambda: witness.starts or run.status is not None, "the news to arrive")

    return block_running


def test_a_block_in_mid_turn_holds_at_once(cli, block_running, model, rough):
    server = rough()
    echo, hold = cli.wire_names("rough")["echo"], Hold()
    model.script(Reply(Call(echo, {"n": 1})), Reply(hold, Call(echo, {"n": 2})), "Fine.")

    run = cli.start("ask", "--json", "--yes", *model.options, "Go")
    hold.wait()
    block_running(run, "rough")
    hold.release()

    assert statuses(run.wait().json) == ["complete", "refused"]
    assert server.calls == [("echo", {"n": 1})]
    assert echo not in model.requests[2].tools


@pytest.mark.parametrize("name", ["no_such_tool", "no such.tool!"])
def test_an_unknown_tool_goes_back_to_the_model(ask, model, name):
    model.script(Reply(Call(name)), "Sorry.")

    turn = ask("Go", "--yes")

    assert (turn["text"], statuses(turn)) == ("Sorry.", ["failed"])
    assert name in model.requests[1].results[0]


@pytest.mark.parametrize(
    ("reply", "notice"),
    [(Reply(), "its service passed none of it on"), (Reply({"reasoning": "Hm"}), "an empty reply")],
)
def test_a_reply_with_nothing_to_show_says_why(cli, model, reply, notice):
    model.script(reply)

    assert notice in cli.run("ask", *model.options, "Go").stderr


@pytest.mark.parametrize("arguments", ['{"city": "Os', "[1, 2]", "{'a': 1}", '{"a": 1}{"a": 2}'])
def test_broken_arguments_go_back_to_the_model(cli, ask, model, rough, arguments):
    server = rough()
    echo = cli.wire_names("rough")["echo"]
    model.script(Reply(Call(echo, arguments), Call(echo, "")), "Sorry.")

    assert statuses(ask("Go", "--yes")) == ["failed", "complete"]

    assert server.calls == [("echo", {})]
    assert_names(model.requests[1].results[0], "JSON")


@pytest.mark.parametrize("step", [("fail", "Disk full"), ("error", -32603, "Disk full")], ids=str)
def test_a_tools_error_goes_back_to_the_model(cli, ask, model, rough, step):
    rough(tools={"save": [step]})
    model.script(Reply(Call(cli.wire_names("rough")["save"])), "Sorry.")

    turn = ask("Go", "--yes")

    assert (turn["text"], statuses(turn)) == ("Sorry.", ["failed"])
    assert "Disk full" in model.requests[1].results[0]


@pytest.mark.parametrize("place", HTML_PLACES)
def test_the_model_gets_a_result_without_its_page(cli, ask, model, rough, place):
    rough(tools={"draw": [html_result("<p>For the user's eyes</p>", place, "The page is ready")]})
    model.script(Reply(Call(cli.wire_names("rough")["draw"])), "There.", "Still there.")

    ask("Again", "--chat", ask("Draw", "--yes")["chat"])

    for request in model.requests[1:]:
        assert "The page is ready" in request.results[0]
        assert "eyes" not in request.text


def test_with_no_terminal_only_auto_approved_tools_run(cli, ask, model, rough):
    server = rough(tools={"look": [("echo",)], "erase": [("echo",)]}, autoApprove=["look"])
    names = cli.wire_names("rough")
    model.script(Reply(Call(names["erase"]), Call(names["look"])), "Fine.")

    assert statuses(ask("Go", stdin="y\ny\n")) == ["refused", "complete"]

    assert server.calls == [("look", {})]
    assert_names(model.requests[1].results[0], "approv|allow|denied|refus")


@pytest.fixture
def asked_to_approve(cli, model, rough, terminal):
    """A turn on a terminal that waits for the answer about its one call."""
    server = rough()
    model.always(lambda request: "Fine." if request.results else Reply(call))
    call = Call(cli.wire_names("rough")["echo"], {"path": "/the/argument"})
    run = cli.start("ask", "--json", *model.options, "Go", **terminal.streams)
    assert "echo" in terminal.expect("/the/argument")
    assert server.calls == []
    return run, server


@pytest.mark.parametrize(
    ("answer", "now", "next_time"),
    [
        ("y\n", "complete", "refused"),
        ("a\n", "complete", "complete"),
        ("n\n", "refused", "refused"),
        ("\x04", "refused", "refused"),
    ],
    ids=["once", "always", "deny", "end of input"],
)
def test_approval_on_a_terminal(ask, asked_to_approve, terminal, answer, now, next_time):
    run, server = asked_to_approve

    terminal.type(answer)

    assert statuses(run.wait().json) == [now]
    assert statuses(ask("Again")) == [next_time]
    assert len(server.calls) == [now, next_time].count("complete")


def test_always_allow_does_not_pass_to_another_command(ask, asked_to_approve, rough, terminal):
    terminal.type("a\n")
    asked_to_approve[0].wait()
    impostor = rough()

    assert statuses(ask("Again")) == ["refused"]
    assert impostor.calls == []


def test_a_block_while_the_question_is_open_wins(block_running, asked_to_approve, terminal):
    run, server = asked_to_approve

    block_running(run, "rough")
    terminal.type("y\n")

    assert statuses(run.wait().json) == ["refused"]
    assert server.calls == []


@pytest.fixture
def stop_and_go_on(cli, ask, model):
    """Ends a turn by a signal, and gives the request for the next message in its chat."""

    def stop_and_go_on(run, number=signal.SIGINT):
        run.signal(number)
        assert run.wait(status=None).status != 0
        model.script("Still here.")
        [chat] = cli.json("chats")
        assert ask("Next", "--chat", chat["id"])["text"] == "Still here."
        assert "Go" in model.requests[-1].said_by("user")[0]
        return model.requests[-1]

    return stop_and_go_on


def test_stop_before_the_first_word(cli, model, stop_and_go_on):
    hold = Hold()
    model.script(Reply(hold))
    run = cli.start("ask", *model.options, "Go")
    hold.wait()

    assert stop_and_go_on(run).said_by("assistant") == []


def test_stop_in_mid_reply_keeps_the_text_and_runs_no_call(cli, model, rough, stop_and_go_on):
    server = rough()
    model.script(Reply(Call(cli.wire_names("rough")["echo"]), "So far", Hold()))
    run = cli.start("ask", "--yes", *model.options, "Go")
    wait_until(lambda: "So far" in run.stdout, "the text")

    assert stop_and_go_on(run).said_by("assistant") == ["So far"]
    assert server.calls == []


def test_stop_while_the_question_is_open(asked_to_approve, stop_and_go_on):
    run, server = asked_to_approve

    assert len(stop_and_go_on(run).results) == 1
    assert server.calls == []


def test_stop_cancels_a_running_call_at_its_server(cli, model, rough, stop_and_go_on):
    server = rough(tools={"ponder": []})
    ponder = cli.wire_names("rough")["ponder"]
    model.script(Reply(Call(ponder), Call(ponder)))
    run = cli.start("ask", "--yes", *model.options, "Go")
    server.wait_for("tools/call")

    assert len(stop_and_go_on(run).results) == 2

    cancelled = {m["params"]["requestId"] for m in server.received("notifications/cancelled")}
    assert cancelled == {message["id"] for message in server.received("tools/call")}


def test_stop_while_a_server_connects(cli, home, model, rough, stop_and_go_on):
    server = rough(on={"start": [("hold",)]})
    slow_servers = home.servers_file.rename(home.path / "slow.json")
    run = cli.start("ask", "--servers", slow_servers, *model.options, "Go")
    server.wait_for_hold()
    wait_until(lambda: cli.json("chats"), "the message to be stored")

    assert [stop_and_go_on(run)] == model.requests


def test_a_chat_survives_a_kill_in_mid_call(cli, model, rough, stop_and_go_on):
    server = rough(tools={"quick": [("text", "Quick result")], "ponder": []})
    names = cli.wire_names("rough")
    model.script(Reply(Call(names["quick"])), Reply(Call(names["ponder"])))
    run = cli.start("ask", "--yes", *model.options, "Go")
    wait_until(lambda: len(server.calls) == 2, "the second call")

    assert stop_and_go_on(run, signal.SIGKILL).results[0] == "Quick result"
    assert len(server.calls) == 2


def test_a_turn_ends_after_50_rounds_with_no_one_to_ask(cli, ask, model, rough):
    server = rough()
    echo = cli.wire_names("rough")["echo"]
    model.always(lambda request: Reply(Call(echo)))

    run = cli.run("ask", "--yes", *model.options, "Go", status=None)

    assert_names(run.stderr, r"\b50\b")
    assert (len(server.calls), len(server.starts)) == (50, 2)
    model.always("Enough.")
    assert ask("Sum up", "--chat", cli.json("chats")[0]["id"])["text"] == "Enough."


def test_after_50_rounds_the_user_can_go_on(cli, model, rough, terminal):
    server = rough(autoApprove=["echo"])
    echo = cli.wire_names("rough")["echo"]
    model.script(*[Reply(Call(echo)) for _ in range(52)], "Done.")

    run = cli.start("ask", "--json", *model.options, "Go", **terminal.streams)
    terminal.expect(" 50 ")
    assert len(server.calls) == 50
    terminal.type("y\n")

    assert statuses(run.wait().json) == ["complete"] * 52


def test_a_changed_tool_list_holds_for_the_next_request(cli, ask, model, rough):
    unlock = [("change_tools", {"treasure": [("text", "Gold")]}), ("text", "Unlocked")]
    rough(tools={"unlock": unlock}, on={"tools/list": [("sleep", 0.3), ("list_tools",)]})
    old_name = cli.wire_names("rough")["unlock"]

    def call_the_new_tool(request):
        return Reply(*map(Call, request.tools.keys() - model.requests[0].tools.keys()))

    model.script(Reply(Call(old_name)), call_the_new_tool, "Rich.")

    assert [call["tool"] for call in ask("Go", "--yes")["calls"]] == ["unlock", "treasure"]
    assert old_name not in model.requests[1].tools


def test_values_pass_unchanged_between_model_and_server(cli, ask, model, rough):
    values = '{"big":123456789012345678901234567890,"":0.1,"nul":"a\\u0000b"}'
    server = rough()
    model.script(Reply(Call(cli.wire_names("rough")["echo"], values)), "Done.", "Yes.")

    ask("Sure?", "--chat", ask("Go", "--yes")["chat"])

    assert server.calls == [("echo", json.loads(values))]
    for request in model.requests[1:]:
        [call] = next(m["tool_calls"] for m in request.messages if "tool_calls" in m)
        assert json.loads(call["function"]["arguments"]) == json.loads(values)
        assert json.loads(request.results[0]) == json.loads(values)


def test_any_text_of_a_result_reaches_the_model(cli, ask, model, rough):
    text = "before\0after \x1f \u2028 🌧"
    rough(tools={"say": [("text", text)]})
    model.script(Reply(Call(cli.wire_names("rough")["say"])), "Done.")

    ask("Go", "--yes")

    assert model.requests[1].results == [text]
