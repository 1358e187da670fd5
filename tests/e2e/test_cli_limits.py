# SPDX-License-Identifier: GPL-3.0-or-later
"""What is within a limit works. What is past it gets a refusal that names the limit.
Both happen under a cap on memory and processor time."""

import time

import pytest

from harness.checks import assert_names, first_text, statuses
from harness.remote_server import MODERN
from harness.replies import Call, Hold, Reply
from harness.servers import html_result

pytestmark = pytest.mark.slow

MIB = 2**20
DEPTHS = 512, 513, 200_000
# How late a timer may be on a busy machine. It is never early.
LATENESS = 4


@pytest.fixture(autouse=True)
def caps(cli):
    cli.cap(mebibytes=256, seconds=10)


def nested(depth):
    return '{"a":' * depth + "1" + "}" * depth


def test_the_settings_file(cli, home):
    text = '{"mcpServers": {"notes": {"command": "sh"}}}'

    home.write_servers(text.ljust(16 * MIB))
    assert len(cli.json("check")["servers"]) == 1

    home.write_servers(text.ljust(16 * MIB + 1))
    assert_names(cli.run("check", status=1).output, r"16\sMiB")


def test_a_message_within_the_limit(cli, rough):
    cli.cap(mebibytes=512, seconds=20)
    rough(tools={"dump": [("text", "x", 63 * MIB)]})

    assert len(first_text(cli.json("call", "rough", "dump"))) == 63 * MIB


def test_a_message_that_never_ends(cli, rough):
    rough(tools={"dump": [("stdout", '{"result":"'), ("stdout", "x", 65 * MIB)]})

    assert_names(cli.run("call", "rough", "dump", status=1).stderr, r"64\sMiB")


def test_a_model_event_that_never_ends(cli, model):
    model.script(Reply(b"data: ", *[b"x" * MIB] * 65, Hold()))

    assert_names(cli.run("ask", *model.options, "Hi", status=1).stderr, r"64\sMiB")


def test_a_model_event_of_endless_lines(cli, model):
    model.script(Reply(*[b"data: " + b"x" * MIB + b"\n"] * 65, Hold()))

    assert_names(cli.run("ask", *model.options, "Hi", status=1).stderr, r"64\sMiB")


def test_nesting_in_a_result(cli, rough):
    """The message and its result are two of the levels."""
    results = {n: f'{{"content":[],"structuredContent":{nested(n - 2)}}}' for n in DEPTHS}
    rough(tools={str(n): [("raw_result", result)] for n, result in results.items()})

    assert nested(510) in "".join(cli.run("--json", "call", "rough", "512").stdout.split())
    for depth in DEPTHS[1:]:
        assert_names(cli.run("call", "rough", depth, status=1).stderr, "512 levels")


def test_nesting_in_arguments(cli, ask, model, rough):
    server = rough()
    model.script(Reply(Call(cli.wire_names("rough")["echo"], nested(513))), "Sorry.")

    assert statuses(ask("Go", "--yes")) == ["failed"]
    assert_names(model.requests[1].results[0], "512")
    assert_names(cli.run("call", "rough", "echo", nested(513), status=None).stderr, "512")
    assert server.calls == []
    assert first_text(cli.json("call", "rough", "echo", nested(512))).count("{") == 512


def test_nesting_in_the_settings_file(cli, home):
    def check(depth, status):
        home.write_servers(f'{{"mcpServers": {{}}, "extra": {nested(depth - 1)}}}')
        return cli.run("check", status=status)

    check(512, status=0)
    for depth in DEPTHS[1:]:
        assert_names(check(depth, status=1).output, "512 levels")


@pytest.mark.parametrize("excess", [0, 1])
def test_a_page(cli, model, rough, excess):
    """The model is told of the refusal, and gets the page in neither case."""
    rough(tools={"draw": [html_result("x" * (16 * MIB + excess))]})
    model.script(Reply(Call(cli.wire_names("rough")["draw"])), "Sorry.")

    cli.run("ask", "--yes", *model.options, "Draw")

    assert len(model.requests[1].text) < MIB
    assert ("16 MiB" in model.requests[1].results[0]) == bool(excess)


def test_the_tools_of_one_server(cli, rough):
    rough("full", tools={f"tool{n}": [] for n in range(10_000)})
    rough("overfull", tools={f"tool{n}": [] for n in range(10_001)})

    assert_names(cli.servers()["overfull"]["error"], "10,?000")
    assert len(set(cli.wire_names("full").values())) == 10_000


def test_a_log_larger_than_the_memory(cli, rough):
    cli.cap(mebibytes=128, seconds=10)
    flood = [("stderr", "x" * 1023 + "\n", 1024)] * 130
    rough(on={"start": [*flood, ("stderr", "Last words"), ("exit", 3)]})

    assert_names(cli.servers()["rough"]["error"], "Last words")


def test_a_long_line_that_is_no_message_is_not_copied_for_the_log(cli, rough):
    cli.cap(mebibytes=192, seconds=10)
    line = [("stdout", "x" * 1024, 1024)] * 60 + [("stdout", "\n")]
    rough(tools={"talk": [*line, ("text", "Done")]})

    assert "Done" in cli.run("call", "rough", "talk").stdout


def test_the_rounds_of_a_turn(cli, model, rough):
    server = rough()
    call = Reply(Call(cli.wire_names("rough")["echo"]))
    model.script(*[call] * 49, "Done.", *[call] * 50)

    assert cli.json("ask", "--yes", *model.options, "Go")["text"] == "Done."
    assert_names(cli.run("ask", "--yes", *model.options, "Go", status=None).stderr, r"\b50\b")
    assert len(server.calls) == 49 + 50


def test_the_probe(cli, rough):
    found = ("result", {"supportedVersions": [MODERN], "capabilities": {"tools": {}}})
    refusal = ("error", -32601, "No handshake here")
    slow = rough("slow", on={"server/discover": [("sleep", 4), found], "initialize": [refusal]})
    silent = rough("silent", on={"server/discover": []})
    started = time.monotonic()

    servers = cli.servers()

    assert servers["slow"]["protocol"] == MODERN
    # A busy machine can make its answer late.
    assert "initialize" not in slow.methods or slow.time_of("initialize") >= started + 5
    assert servers["silent"]["state"] == "active"
    latest = silent.time_of("server/discover") + 5 + LATENESS
    assert started + 5 <= silent.time_of("initialize") < latest


def test_the_waits_for_a_server_and_for_a_call(cli, model, rough):
    """In one test, so that the waits pass side by side."""
    started = time.monotonic()
    silent = rough("silent", tools={"ponder": []})
    call = cli.start("call", "silent", "ponder")
    rough("slow", tools={"dawdle": [("sleep", 60 - LATENESS), ("text", "Just in time")]})
    slow_call = cli.start("call", "slow", "dawdle")
    rough("hung", on={"initialize": []})
    start = cli.start("call", "hung", "echo")
    rough("late", on={"initialize": [("sleep", 13), ("initialize",)]})
    model.script("Going on.")

    asked = time.monotonic()
    turn = cli.start("ask", "--json", *model.options, "Hi")
    model.wait_for_requests(1)

    assert 20 <= time.monotonic() - asked < 20 + 2 * LATENESS
    assert turn.wait().json["text"] == "Going on."
    assert_names(turn.stderr, "hung", r"\b20 s")
    assert any("late" in name for name in model.requests[0].tools)
    assert call.status is None
    assert_names(call.wait(status=1, timeout=90).stderr, r"\b60 s")
    silent.wait_for("notifications/cancelled")
    latest = silent.time_of("tools/call") + 60 + LATENESS
    assert started + 60 <= silent.time_of("notifications/cancelled") < latest
    assert_names(start.wait(status=1).stderr, "did not answer within 60 s of its start", "npx")
    assert "Just in time" in slow_call.wait().stdout
