# SPDX-License-Identifier: GPL-3.0-or-later
"""Which connections to a remote server are used again."""

import pytest

from harness.checks import assert_names
from harness.remote_server import remote_fixture  # noqa: F401

KEEP = {"Connection": "keep-alive"}


def list_twice(server, headers):
    """Answers in two pages, of which the client asks for the second as soon as it has the first."""

    def first(exchange):
        exchange.result({"tools": [], "nextCursor": "more"}, **headers)

    server.on["tools/list"] = [first]


def count_connections(server):
    # The harness has one object for each connection, and notes it for each request.
    return len(set(server.received("tools/list")))


@pytest.mark.parametrize(
    ("headers", "count"),
    [
        (KEEP, 1),
        (KEEP | {"Keep_Alive": "timeout=5"}, 1),
        (KEEP | {"Keep_Alive": "timeout=1"}, 2),
        ({}, 2),
    ],
)
def test_a_connection_is_used_again_only_if_the_server_keeps_it(cli, remote, headers, count):
    server = remote("modern")
    server.capabilities = {"tools": {}}
    list_twice(server, headers)

    cli.run("call", "far", "echo")

    assert count_connections(server) == count


def test_a_call_on_a_used_connection_is_not_repeated(cli, remote):
    calls = []

    def keep(exchange):
        exchange.result({"tools": server.tools}, **KEEP)

    def cut(exchange):
        calls.append(exchange)
        exchange.cut()

    server = remote("modern", on={"tools/list": keep, "echo": cut})
    server.capabilities = {"tools": {}}

    assert_names(cli.run("call", "far", "echo", status=1).stderr, "was cut", "may have")
    assert len(calls) == 1
