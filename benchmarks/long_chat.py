# SPDX-License-Identifier: GPL-3.0-or-later
"""A chat of 10,000 messages beside one of 10: opening it, and its memory."""

import time
from contextlib import ExitStack, closing
from typing import NamedTuple

from measuring import APP, ProbedProgram, compare, pss_mib, session_with_bus
from screen import Screen, time_ms

from harness import APP_ID
from harness.bus import Bus
from harness.desktop import Desktop
from harness.home import Home
from harness.stored import store_chats

RUNS = 7
SETTLE_SECONDS = 1.5
# In the light style: blue, green and red.
QUESTION_COLOUR = b"\xf7\xe8\xdb"
QUESTION = "Could you explain part {} of this once more, with an example that I can try at home?"
REPLY = "The **short** answer to {} is that it depends on `the input`.\n\n" + (
    "- This is one of the reasons, which takes a line or so to state in full.\n" * 5
)


class Run(NamedTuple):
    """A start with one chat, and then the opening of the other."""

    start_ms: float
    memory_mib: float
    later_ms: float


def make_texts(count: int) -> list[str]:
    return [(QUESTION, REPLY)[place % 2].format(place) for place in range(count)]


def shows_question(screen: Screen) -> bool:
    return QUESTION_COLOUR in screen.pixels(screen.root, 900, 0, 1, 900)


def store(home: Home, texts: dict[str, list[str]]) -> list[str]:
    chats = store_chats(home, texts)
    # The first use of the file builds its search index.
    home.run(home.programs / "plugboard-cli", "search", "answer")
    return list(chats.values())


def measure(home: Home, bus: Bus, screen: Screen, first: str, later: str) -> Run:
    action = "/" + APP_ID.replace(".", "/"), "org.gtk.Actions.Activate"
    with closing(ProbedProgram([APP, "--chat", first], home)) as app:
        time_ms(lambda: None, lambda: shows_question(screen))
        start_ms = (time.monotonic() - app.started) * 1000
        time.sleep(SETTLE_SECONDS)
        memory = pss_mib(app.process.pid)
        bus.call(APP_ID, *action, "new-chat", "[]", "{}")
        time_ms(lambda: None, lambda: not shows_question(screen))
        time.sleep(SETTLE_SECONDS / 3)
        later_ms = time_ms(
            lambda: bus.call(APP_ID, *action, "open-chat", f"[<{later!r}>]", "{}"),
            lambda: shows_question(screen),
        )
        return Run(start_ms, memory, later_ms)


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        home, bus = cleanup.enter_context(session_with_bus(desktop))
        screen = cleanup.enter_context(closing(Screen(desktop.env["DISPLAY"])))
        chats = store(home, {"Long": make_texts(10_000), "Short": make_texts(10)})
        rounds = [
            [measure(home, bus, screen, *order) for order in (chats, chats[::-1])]
            for _ in range(RUNS)
        ]

    long, short = zip(*rounds, strict=True)
    compare("Starting with it", [r.start_ms for r in long], [r.start_ms for r in short], "ms")
    compare("Memory", [r.memory_mib for r in long], [r.memory_mib for r in short], "MiB")
    compare("Opening it later", [r.later_ms for r in short], [r.later_ms for r in long], "ms")


if __name__ == "__main__":
    main()
