# SPDX-License-Identifier: GPL-3.0-or-later
"""The client of the official TypeScript SDK, and the server that both clients talk to."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from measuring import BUILD

from harness import ROOT
from harness.home import Home
from harness.program import Program
from harness.waiting import wait_until

NODE = str(ROOT / "_deps/node/bin/node")
SERVER = str(ROOT / "benchmarks/sdk/server.mjs")
STDIO_ENTRY = {"command": NODE, "args": [SERVER, "stdio"]}


@contextmanager
def plain_home() -> Iterator[Home]:
    """Without the debugging switches that the tests set."""
    home = Home(BUILD / "src")
    del home.env["G_DEBUG"], home.env["G_SLICE"]
    try:
        yield home
    finally:
        home.remove()


@contextmanager
def http_server(home: Home, *large_result: Path) -> Iterator[tuple[Program, dict[str, dict]]]:
    """The running server, and its entry for each form of answer."""
    with closing(Program([NODE, SERVER, "http", *large_result], home)) as server:
        origin = f"http://127.0.0.1:{int(wait_until(lambda: server.stdout, 'a port'))}"
        yield server, {"JSON": {"url": f"{origin}/json"}, "SSE": {"url": f"{origin}/events"}}


def sdk_client(mode: str, entry: dict, *arguments: str) -> list[str]:
    return [NODE, str(ROOT / "benchmarks/sdk/client.mjs"), mode, json.dumps(entry), *arguments]
