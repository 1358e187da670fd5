# SPDX-License-Identifier: GPL-3.0-or-later
"""A long message is checked on a thread. Nothing that comes after it may overtake it."""

import json

import pytest

from harness.checks import first_text
from harness.remote_server import remote_fixture  # noqa: F401

LONG = 'Grüße, "Welt" 🙂\n' * 100_000


def result(text):
    return {"content": [{"type": "text", "text": text}]}


def test_a_server_may_exit_right_after_a_long_answer(cli, rough):
    rough(tools={"fetch": [("result", result(LONG)), ("exit", 0)]})

    assert first_text(cli.json("call", "rough", "fetch")) == LONG


@pytest.mark.parametrize("end", ["whole", "unended", "cut"])
def test_a_stream_may_end_right_after_a_long_answer(cli, remote, end):
    def answer(exchange):
        text = json.dumps(exchange.response(result=result(LONG)))
        exchange.stream(f"data: {text}" + ("" if end == "unended" else "\n\n"))
        if end == "cut":
            exchange.cut()

    remote(on={"echo": answer})

    assert first_text(cli.json("call", "far", "echo")) == LONG


def test_of_two_answers_the_first_counts_though_it_is_long(cli, remote):
    def answer(exchange):
        answers = (json.dumps(exchange.response(result=result(text))) for text in (LONG, "Late"))
        exchange.stream("".join(f"data: {each}\n\n" for each in answers))

    remote(on={"echo": answer})

    assert first_text(cli.json("call", "far", "echo")) == LONG


def test_a_long_body_that_is_no_json_fails_the_call(cli, remote):
    def answer(exchange):
        exchange.reply(200, json.dumps(exchange.response(result=result(LONG)))[:-1])

    remote(on={"echo": answer})

    assert "cut" in cli.run("call", "far", "echo", status=1).stderr
