# SPDX-License-Identifier: GPL-3.0-or-later
"""An MCP server on stdio that does what FOLDER/script.json says, however badly.

Usage: rough_server.py FOLDER [ANY ARGUMENTS]

The script has these members:
  tools     {name: steps}: what a call of each tool does
  listed    the tool definitions to list, if not just those of `tools`
  on        {method: steps}, in place of the usual answer; "start" and "eof" are methods too
A step is [NAME, ARGUMENTS…], for a method NAME of Steps. Steps that give no answer are silence.
All that it receives is noted in FOLDER/journal.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

FOLDER = Path(sys.argv[1])
SCRIPT = json.loads((FOLDER / "script.json").read_text())
OUTPUT = threading.Lock()
USUAL = {
    "initialize": [["initialize"]],
    "ping": [["result", {}]],
    "tools/list": [["list_tools"]],
    "resources/list": [["result", {"resources": [{"uri": "note://one", "name": "One"}]}]],
    "resources/templates/list": [["result", {"resourceTemplates": []}]],
    "resources/read": [["result", {"contents": [{"uri": "note://one", "text": "First note"}]}]],
}


def note(**entry):
    with open(FOLDER / "journal", "ab", buffering=0) as journal:
        journal.write(json.dumps(entry).encode() + b"\n")


def write(stream, text):
    stream.buffer.write(text.encode(errors="surrogateescape"))
    stream.buffer.flush()


def define(name):
    return {"name": name, "description": f"Does {name}", "inputSchema": {"type": "object"}}


class Steps:
    def __init__(self, request):
        self.request = request
        self.params = request.get("params", {})

    def run(self, steps):
        for name, *arguments in steps:
            getattr(self, name)(*arguments)

    def stdout(self, text, times=1):
        with OUTPUT:
            write(sys.stdout, text * times)

    def stderr(self, text, times=1):
        write(sys.stderr, text * times)

    def send(self, message):
        self.stdout(json.dumps({"jsonrpc": "2.0"} | message) + "\n")

    def raw_result(self, text):
        self.stdout(f'{{"jsonrpc":"2.0","id":{json.dumps(self.request["id"])},"result":{text}}}\n')

    def result(self, value):
        self.raw_result(json.dumps(value))

    def padded_result(self, value, size):
        """The whole message has that many bytes."""
        message = json.dumps({"jsonrpc": "2.0", "id": self.request["id"], "result": value})
        self.stdout(message[:-1].ljust(size - 1) + "}\n")

    def text(self, text, times=1):
        self.result({"content": [{"type": "text", "text": text * times}]})

    def fail(self, text):
        self.result({"content": [{"type": "text", "text": text}], "isError": True})

    def error(self, code, message):
        self.send({"id": self.request["id"], "error": {"code": code, "message": message}})

    def echo(self):
        self.text(json.dumps(self.params.get("arguments")))

    def initialize(self, changes=None):
        usual = {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {"listChanged": True}, "resources": {}},
            "serverInfo": {"name": "rough", "version": "1.0"},
        }
        self.result(usual | (changes or {}))

    def list_tools(self):
        self.result({"tools": SCRIPT.get("listed") or [define(name) for name in SCRIPT["tools"]]})

    def list_pages(self, pages):
        """Each page is [its cursor, its tools' names, the next cursor]; None is no cursor."""
        _, names, following = next(page for page in pages if page[0] == self.params.get("cursor"))
        cursor = {} if following is None else {"nextCursor": following}
        self.result({"tools": [define(name) for name in names]} | cursor)

    def change_tools(self, tools):
        SCRIPT["tools"] = tools
        self.send({"method": "notifications/tools/list_changed"})

    def change_steps(self, on):
        SCRIPT["on"].update(on)

    def progress(self, count, interval):
        token = self.params["_meta"]["progressToken"]
        for done in range(count):
            time.sleep(interval)
            params = {"progressToken": token, "progress": done + 1, "total": count}
            self.send({"method": "notifications/progress", "params": params})

    def sleep(self, seconds):
        time.sleep(seconds)

    def hold(self, name="hold"):
        """Stands still until the test releases it."""
        (FOLDER / f"{name}.reached").touch()
        while not (FOLDER / f"{name}.released").exists():
            time.sleep(0.02)

    def go_deaf(self):
        """Reads on, and answers nothing."""
        SCRIPT["on"]["initialize"] = []

    def ignore_signals(self):
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN)

    def start_child(self):
        """Starts a process that never looks at its input."""
        argv = [sys.executable, "-c", "import time; time.sleep(600)", FOLDER]
        note(child=subprocess.Popen(argv).pid)

    def exit(self, status):
        os._exit(status)


def steps_for(request):
    method = request["method"]
    if method in SCRIPT["on"]:
        return SCRIPT["on"][method]
    if method == "tools/call":
        return SCRIPT["tools"].get(request["params"]["name"], [["error", -32602, "No such tool"]])
    return USUAL.get(method, [["error", -32601, "No such method"]] if "id" in request else [])


def main():
    note(start={"pid": os.getpid(), "args": sys.argv[2:], "env": dict(os.environ)})
    Steps({}).run(SCRIPT["on"].get("start", []))
    for line in sys.stdin.buffer:
        note(line=line.decode(), time=time.monotonic())
        message = json.loads(line)
        if "method" in message:
            steps = steps_for(message)
            threading.Thread(target=Steps(message).run, args=[steps], daemon=True).start()
    Steps({}).run(SCRIPT["on"].get("eof", []))
    os._exit(0)


if __name__ == "__main__":
    main()
