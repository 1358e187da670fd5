# SPDX-License-Identifier: GPL-3.0-or-later
"""A tool result of 30 MB in a turn of the window, beside the SDK receiving it."""

import json
import random
import re
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from string import ascii_lowercase

from measuring import APP, ProbedProgram, compare, describe, session
from official_sdk import http_server, plain_home, sdk_client

from harness.desktop import Desktop
from harness.home import Home
from harness.mock_model import MockModel, Request
from harness.program import Program
from harness.replies import Call, Hold, Reply
from harness.waiting import wait_until

ROUNDS = 5
SIZE = 30_000_000
SETTLE_SECONDS = 0.5
POLL_SECONDS = 0.002
# Each kind's letters, and its line.
KINDS = {
    "prose": (ascii_lowercase, "{} {} {} {} {} {} {} {} {} {}.\n"),
    "JSON in the text": (ascii_lowercase, '{{"{}": "{}", "{}": ["{}", "{}"], "{}": "{}"}},\n'),
    "non-ASCII": (ascii_lowercase + "äöüßéжыюя日本語漢字🙂", '{} {} "{}" {}\t{} {} {} {}.\n'),
}


def write_result(path: Path, kind: str) -> None:
    """Its words are random, so that no parser gains by predicting them."""
    letters, line = KINDS[kind]
    chance = random.Random(1)
    words = ["".join(chance.choices(letters, k=chance.randint(2, 10))) for _ in range(5000)]
    part = "".join(line.format(*chance.choices(words, k=10)) for _ in range(10_000))
    text = part * round(SIZE / len(json.dumps(part, ensure_ascii=False).encode()))
    if kind == "JSON in the text":
        text = f'{{"rows": [{text} {{}}]}}'
    path.write_text(json.dumps({"content": [{"type": "text", "text": text}]}, ensure_ascii=False))


def asked_at(server: Program) -> float:
    return int(re.findall(r"large (\d+)\n", server.stderr)[-1]) / 1e6


def memory_mb(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"^{field}:\s+(\d+)", status, re.MULTILINE)[0]) * 1024 / 1e6


def wait_until_stored(chats: sqlite3.Connection) -> float:
    deadline = time.monotonic() + 60
    while not chats.execute("SELECT 1 FROM parts WHERE status = 'complete'").fetchall():
        assert time.monotonic() < deadline, "The result was not stored"
        time.sleep(POLL_SECONDS)
    return time.monotonic()


def measure_window(desktop: Desktop, server: Program, entry: dict, size: int) -> dict[str, float]:
    with session(desktop) as home, closing(MockModel()) as model:
        hold, passed_on = Hold(), []

        def conclude(request: Request) -> str:
            passed_on.append(time.monotonic())
            return "Done."

        home.write_servers({"bench": entry})
        model.script(Reply("Looking.", hold, Call("bench__large")), conclude)
        argv = [APP, *model.options, "--yes", "--ask", "Fetch it"]
        with closing(app := ProbedProgram(argv, home, stalls=True)):
            hold.wait()
            time.sleep(SETTLE_SECONDS)
            before, earlier = memory_mb(app.process.pid, "VmRSS"), len(app.stdout)
            with closing(sqlite3.connect(home.data_dir / "chats.db")) as chats:
                hold.release()
                stored = wait_until_stored(chats)
                wait_until(lambda: passed_on, "the result to reach the model")
                time.sleep(SETTLE_SECONDS)
                length = "SELECT max (length (CAST (result AS BLOB))) FROM parts"
                assert chats.execute(length).fetchone() == (size,)
            app.check_health()
            gaps = re.findall(r"gap (\d+)\n", app.stdout[earlier:])
            busy = re.findall(r"busy (\d+)\n", app.stdout[earlier:])
            return {
                "stored": (stored - asked_at(server)) * 1000,
                "passed on": (passed_on[0] - asked_at(server)) * 1000,
                "memory": memory_mb(app.process.pid, "VmHWM") - before,
                "stall": max(map(int, gaps), default=0) / 1000,
                "busy": max(map(int, busy), default=0) / 1000,
            }


def measure_sdk(home: Home, server: Program, entry: dict) -> dict[str, float]:
    figures = json.loads(home.run(*sdk_client("large", entry)))
    assert figures["length"] > SIZE / 3
    return {
        "received": (figures["ended_usec"] / 1e6 - asked_at(server)) * 1000,
        "SDK memory": figures["peak_growth"] / 1e6,
    }


def report(rounds: list[dict[str, float]], size: int) -> None:
    figures = {key: [each[key] for each in rounds] for key in rounds[0]}
    compare("  stored", figures["stored"], figures["received"], "ms")
    compare("  passed on to the model", figures["passed on"], figures["received"], "ms")
    compare("  peak memory, over that before", figures["memory"], [size / 1e6], "MB")
    print("  the SDK's:", describe(figures["SDK memory"], "MB"))
    stall, busy = describe(figures["stall"], "ms"), describe(figures["busy"], "ms")
    print(f"  longest stall: {stall}, or {busy} of processor time")


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        home = cleanup.enter_context(plain_home())
        for kind in sys.argv[1:] or KINDS:
            write_result(path := home.path / "result.json", kind)
            size = path.stat().st_size
            with http_server(home, path) as (server, entries):
                for form, entry in entries.items():
                    print(f"{kind}, answered in {form}")
                    rounds = [
                        measure_window(desktop, server, entry, size)
                        | measure_sdk(home, server, entry)
                        for _ in range(ROUNDS)
                    ]
                    report(rounds, size)


if __name__ == "__main__":
    main()
