# SPDX-License-Identifier: GPL-3.0-or-later
"""The MCP servers that tests use, as entries of a settings file."""

import contextlib
import json
import os
import signal
import sys
import tempfile
from pathlib import Path

from harness import ROOT
from harness.waiting import wait_until

HTML_PLACES = ("structured", "wrapped", "wrapped-string", "text")


def everything(**more):
    """The entry of the official reference server."""
    program = ROOT / "tests/node_modules/.bin/mcp-server-everything"
    assert program.exists(), "server-everything is missing. Run build-aux/test --install-only."
    return {"command": str(program), "args": ["stdio"]} | more


def example_app(program, **more):
    """The entry of one of the official servers with an MCP App."""
    path = ROOT / "tests/node_modules/.bin" / program
    assert path.exists(), f"{program} is missing. Run build-aux/test --install-only."
    return {"command": str(path), "args": ["--stdio"]} | more


def html_result(html, place="structured", text="The page is ready"):
    """A step whose result carries custom_html in one of HTML_PLACES."""
    value = {"content": text, "custom_html": html, "success": True}
    structured = {
        "structured": {"structuredContent": value},
        "wrapped": {"structuredContent": {"result": value}},
        "wrapped-string": {"structuredContent": {"result": json.dumps(value)}},
        "text": {},
    }[place]
    shown = json.dumps(value) if place == "text" else text
    return "result", {"content": [{"type": "text", "text": shown}]} | structured


class RoughServer:
    """The test's side of rough_server.py, which documents the arguments."""

    def __init__(self, home, tools=None, on=None, listed=None):
        self._folder = Path(tempfile.mkdtemp(prefix="server-", dir=home.path))
        tools = {"echo": [["echo"]]} if tools is None else tools
        script = {"tools": tools, "on": on or {}, "listed": listed}
        (self._folder / "script.json").write_text(json.dumps(script))
        (self._folder / "journal").touch()
        program = Path(__file__).with_name("rough_server.py")
        self.argv = [sys.executable, "-IS", str(program), str(self._folder)]
        self.entry = {"command": self.argv[0], "args": self.argv[1:]}

    def _noted(self, kind):
        whole_lines = (self._folder / "journal").read_text().split("\n")[:-1]
        return [entry[kind] for entry in map(json.loads, whole_lines) if kind in entry]

    @property
    def starts(self):
        """The pid, args and env of each start."""
        return self._noted("start")

    @property
    def pids(self):
        """Of each start, and of each child."""
        return [start["pid"] for start in self.starts] + self._noted("child")

    @property
    def lines(self):
        return self._noted("line")

    @property
    def methods(self):
        return [message["method"] for message in map(json.loads, self.lines) if "method" in message]

    def received(self, method):
        """The messages with this method; with None, the responses."""
        return [m for m in map(json.loads, self.lines) if m.get("method") == method]

    def time_of(self, method):
        """When it was first received, by time.monotonic()."""
        methods = [json.loads(line).get("method") for line in self.lines]
        return self._noted("time")[methods.index(method)]

    @property
    def calls(self):
        """The name and arguments of each call."""
        calls = [message["params"] for message in self.received("tools/call")]
        return [(call["name"], call.get("arguments", {})) for call in calls]

    def wait_for(self, method, count=1):
        wait_until(lambda: len(self.received(method)) >= count, f"{method} at the server")
        return self.received(method)

    def wait_for_hold(self, name="hold"):
        wait_until((self._folder / f"{name}.reached").exists, "the server to reach its hold")

    def release(self, name="hold"):
        (self._folder / f"{name}.released").touch()

    def close(self):
        for pid in self.pids:
            with contextlib.suppress(OSError):
                # The id may be another process's by now.
                if bytes(self._folder) in Path(f"/proc/{pid}/cmdline").read_bytes():
                    os.kill(pid, signal.SIGKILL)
