# SPDX-License-Identifier: GPL-3.0-or-later
"""Paging through a chat of 10,000 messages from end to end."""

from contextlib import ExitStack, closing

from long_chat import QUESTION, make_texts, store
from measuring import APP, ProbedProgram, pss_mib, session_with_bus

from harness.app import App
from harness.bus import Bus
from harness.desktop import Desktop
from harness.home import Home

PRESSES_AT_ONCE = 100
PRESS_MS = 33


def scroll_through(home: Home, bus: Bus, desktop: Desktop, chat: str) -> None:
    with closing(App(home, bus, desktop)) as app:
        app.launch = lambda *args, env: ProbedProgram([APP, *args], home, stalls=True)
        app.start("--chat", chat)
        app.active_window()
        presses = 0
        while not app.find("label", QUESTION.format(0)):
            app.xdotool("key", "--delay", PRESS_MS, *["Page_Up"] * PRESSES_AT_ONCE)
            presses += PRESSES_AT_ONCE
        busy, memory = sorted(app.program.busy_ms()), pss_mib(app.program.process.pid)
        print(
            f"From end to end in {presses} pages: {memory:.0f} MiB after, "
            f"{busy[len(busy) * 99 // 100]:.0f} ms for the slowest frame in a hundred"
        )


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        home, bus = cleanup.enter_context(session_with_bus(desktop))
        scroll_through(home, bus, desktop, *store(home, {"Long": make_texts(10_000)}))


if __name__ == "__main__":
    main()
