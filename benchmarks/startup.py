# SPDX-License-Identifier: GPL-3.0-or-later
"""Time to the first frame with 20 servers and 5,000 chats, beside two other programs."""

import time
from contextlib import ExitStack, closing
from pathlib import Path

from measuring import APP, BARE_WINDOW, ProbedProgram, compare, describe, session
from used_home import furnish, hold_chat

from harness.desktop import Desktop
from harness.home import Home

ROUNDS = 21
STALL_ROUNDS = 5
STALL_SECONDS = 2


def time_first_frame(program: Path | str, home: Home) -> float:
    with closing(ProbedProgram([program], home)) as running:
        return running.first_frame_ms()


def time_longest_stall(home: Home) -> float:
    with closing(ProbedProgram([APP], home, stalls=True)) as running:
        running.first_frame_ms()
        time.sleep(STALL_SECONDS)
        return running.longest_stall_ms()


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        new, resumed, plain = (cleanup.enter_context(session(desktop)) for _ in range(3))
        for home in new, resumed:
            furnish(home, n_servers=20, n_chats=5000)
        resumed.set_setting("open-chat", hold_chat(resumed))
        starts = (APP, new), (APP, resumed), (BARE_WINDOW, plain), ("gnome-text-editor", plain)
        # The first round only fills the caches.
        rounds = [[time_first_frame(*start) for start in starts] for _ in range(ROUNDS + 1)][1:]
        stalls = [time_longest_stall(resumed) for _ in range(STALL_ROUNDS)]

    *ours, bare, editor = map(list, zip(*rounds, strict=True))
    for what, times in zip(("a new chat", "the last chat"), ours, strict=True):
        compare(f"First frame on {what}, and the bare window's", times, bare, "ms")
        compare(f"First frame on {what}, and Text Editor's", times, editor, "ms")
    print("Longest stall while the servers and the chats load:", describe(stalls, "ms"))


if __name__ == "__main__":
    main()
