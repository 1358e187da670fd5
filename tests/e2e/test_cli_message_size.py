# SPDX-License-Identifier: GPL-3.0-or-later
"""On every way in, a message of 64 MiB is read, and one byte more is refused. The program has
little more memory and processor time than that takes."""

import json

import pytest

from harness.checks import assert_names, first_text
from harness.remote_server import remote_fixture  # noqa: F401
from harness.replies import HttpReply, Reply

pytestmark = pytest.mark.slow

LIMIT = 64 * 2**20
RESULT = {"content": [{"type": "text", "text": "It fits"}]}


def padded(message, size):
    text = json.dumps(message | {"padding": ""})
    return text[:-2] + "x" * (size - len(text)) + text[-2:]


@pytest.fixture
def run(cli):
    cli.cap(mebibytes=512, seconds=20)
    return lambda *args, status: cli.run("--json", *args, status=status)


def check_calls(run, server_id):
    assert first_text(run("call", server_id, "fits", status=0).json) == "It fits"
    assert_names(run("call", server_id, "overflows", status=1).stderr, r"64\sMiB")


def test_a_line_of_a_local_server(run, rough):
    sizes = {"fits": LIMIT, "overflows": LIMIT + 1}
    rough(tools={name: [("padded_result", RESULT, size)] for name, size in sizes.items()})

    check_calls(run, "rough")


@pytest.mark.parametrize("form", ["body", "event"])
def test_an_answer_of_a_remote_server(run, remote, form):
    def answer(exchange):
        size = LIMIT + (exchange.params["name"] == "overflows")
        text = padded(exchange.response(result=RESULT), size)
        if form == "body":
            exchange.reply(200, text)
        else:
            exchange.stream(f"data: {text}\n\n")

    server = remote(on={"tools/call": answer})
    server.tools = [{"name": n, "inputSchema": {"type": "object"}} for n in ("fits", "overflows")]

    check_calls(run, "far")


@pytest.mark.parametrize("form", ["body", "event"])
def test_an_answer_of_a_model(run, model, form):
    def answer(size):
        if form == "body":
            whole = {"choices": [{"message": {"content": "It fits"}, "finish_reason": "stop"}]}
            return HttpReply(200, padded(whole, size), {"Content-Type": "application/json"})
        event = padded({"choices": [{"delta": {"content": "It fits"}}]}, size)
        return Reply(f"data: {event}\n\n".encode())

    model.script(answer(LIMIT), answer(LIMIT + 1))

    assert run("ask", *model.options, "Hi", status=0).json["text"] == "It fits"
    assert_names(run("ask", *model.options, "Hi", status=1).stderr, r"64\sMiB")
