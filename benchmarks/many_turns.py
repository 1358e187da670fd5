# SPDX-License-Identifier: GPL-3.0-or-later
"""1,000 turns with a tool call in one run of the window: the last hundred beside the first."""

import re
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from measuring import compare, session_with_bus
from screen import Screen, time_ms

from harness.app import App
from harness.desktop import Desktop
from harness.mock_model import MockModel, Request
from harness.replies import Call, Reply, is_request_for_summary
from harness.servers import RoughServer
from harness.stored import store_chats

TURNS = 1000
BLOCK = 100
TURNS_IN_A_CHAT = {"short-chats": 2, "one-chat": TURNS}
# A hundred turns fill it twice, so each hundred has requests of all sizes, and summaries.
CONTEXT_TOKENS = 32_000
EARLIER_CHATS = 300
SETTLE_SECONDS = 1
RESULT = "A line of what the tool has found, which is about as long as lines tend to be.\n" * 15
ANSWER = "The **short** answer is that it depends on `the input`.\n\n" + (
    "- This is one of the reasons, which takes a line or so to state in full.\n" * 5
)
IS_ANSWERED = """SELECT 1 FROM (SELECT message, text FROM parts ORDER BY id DESC LIMIT 1)
    JOIN messages ON messages.id = message WHERE state = 'complete' AND text = ?"""


class Block(NamedTuple):
    turn_ms: list[float]
    processor_ms: float
    memory_mib: float
    descriptors: int


class Service:
    """Calls a tool for each question, and answers once it has the result."""

    def __init__(self) -> None:
        self.answer = ""
        self.n_summaries = 0

    def __call__(self, request: Request) -> Reply | str:
        if is_request_for_summary(request):
            self.n_summaries += 1
            return "The user has asked many questions, and a tool has found the answers."
        if not request.tools:
            return "Things Looked Up"
        if request.messages[-1]["role"] == "tool":
            assert request.results[-1] == RESULT
            return self.answer
        return Reply(Call("notes__find", {"query": "reasons"}))


def processor_ms(pid: int) -> float:
    """Of all threads, also those that have ended. The number names the process's clock."""
    return time.clock_gettime((~pid << 3) | 2) * 1000


def measure_block(pid: int, numbers: range, turn: Callable[[int], float]) -> Block:
    before = processor_ms(pid)
    times = [turn(number) for number in numbers]
    time.sleep(SETTLE_SECONDS)
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return Block(
        times,
        (processor_ms(pid) - before) / len(numbers),
        int(re.findall(r"^Anonymous: +(\d+)", rollup, re.MULTILINE)[0]) / 1024,
        len(list(Path(f"/proc/{pid}/fd").iterdir())),
    )


def run(desktop: Desktop, turns_in_a_chat: int) -> list[Block]:
    with ExitStack() as cleanup:
        home, bus = cleanup.enter_context(session_with_bus(desktop))
        screen = cleanup.enter_context(closing(Screen(desktop.env["DISPLAY"])))
        model = cleanup.enter_context(closing(MockModel()))
        model.context_size = CONTEXT_TOKENS
        model.always(service := Service())
        home.add_server("notes", RoughServer(home, {"find": [["text", RESULT]]}).entry)
        home.gsettings("set", "automatic-titles", "true")
        # The sidebar makes rows for up to 200 chats, and has them all from the start this way.
        store_chats(home, {f"Chat {number}": ["Hello"] for number in range(EARLIER_CHATS)})
        database = cleanup.enter_context(closing(sqlite3.connect(home.data_dir / "chats.db")))
        app = cleanup.enter_context(closing(App(home, bus, desktop)))
        app.start(*model.options, "--yes").active_window()
        time.sleep(SETTLE_SECONDS)

        def turn(number: int) -> float:
            service.answer = f"{ANSWER}\nThat was number {number}."
            model.requests.clear()
            keys = [] if number % turns_in_a_chat else ["Control_L+n"]
            return time_ms(
                lambda: screen.press(*keys, *"why", "Return"),
                lambda: database.execute(IS_ANSWERED, [service.answer]).fetchall(),
            )

        pid = app.program.process.pid
        blocks = [measure_block(pid, range(n, n + BLOCK), turn) for n in range(0, TURNS, BLOCK)]
        [[n_chats]] = database.execute("SELECT count (*) FROM chats")
        assert n_chats - EARLIER_CHATS == TURNS // turns_in_a_chat
        assert not model.rejections
        print(f"{n_chats - EARLIER_CHATS} new chats, {service.n_summaries} summaries")
        return blocks


def report(blocks: list[Block]) -> None:
    compare("A late turn, beside an early one", blocks[-1].turn_ms, blocks[0].turn_ms, "ms")
    for what, values in {
        "Processor time of a turn in each hundred, ms": [b.processor_ms for b in blocks],
        "Anonymous memory after each hundred, MiB": [b.memory_mib for b in blocks],
        "Descriptors after each hundred": [b.descriptors for b in blocks],
    }.items():
        row = " ".join(f"{value:.3g}" for value in values)
        print(f"{what}: {row}; ratio {values[-1] / values[0]:.2f}")


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        for way in sys.argv[1:] or TURNS_IN_A_CHAT:
            print(f"{way}: ", end="", flush=True)
            report(run(desktop, TURNS_IN_A_CHAT[way]))


if __name__ == "__main__":
    main()
