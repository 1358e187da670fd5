# SPDX-License-Identifier: GPL-3.0-or-later
"""Wake-ups in an idle minute with servers connected, beside a bare window."""

import re
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

from measuring import APP, BARE_WINDOW, ProbedProgram, session
from used_home import furnish, hold_chat

from harness.desktop import Desktop
from harness.processes import guards_of
from harness.remote_server import RemoteServer

# GTK's cursor blinks for 10 s, and its text view empties a cache 20 s after the last blink.
SETTLING_SECONDS = 35
IDLE_SECONDS = 60
N_LOCAL_SERVERS = 3


def count_switches(pids: list[int]) -> Counter[str]:
    """The context switches so far, by the name and id of each thread."""
    counts: Counter[str] = Counter()
    for status in (path for pid in pids for path in Path(f"/proc/{pid}").glob("task/*/status")):
        text = status.read_text()
        name = re.findall(r"^Name:\s+(.*)", text)[0]
        switches = re.findall(r"ctxt_switches:\s+(\d+)", text)
        counts[f"{name} {status.parent.name}"] = sum(map(int, switches))
    return counts


def report(what: str, before: Counter[str], after: Counter[str]) -> None:
    woken = after - before
    # A thread had to wake up to end.
    woken.update(before.keys() - after.keys())
    details = "".join(f"; {thread}: {count}" for thread, count in woken.most_common())
    print(f"{what}: {woken.total()} wake-ups of {len(before)} threads in {IDLE_SECONDS} s{details}")


def main() -> None:
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        home, plain = (cleanup.enter_context(session(desktop)) for _ in range(2))
        furnish(home, N_LOCAL_SERVERS, n_chats=30)
        home.set_setting("open-chat", hold_chat(home))
        eras = "handshake", "modern", "sse"
        remotes = [cleanup.enter_context(closing(RemoteServer(era))) for era in eras]
        for remote in remotes:
            home.add_server(remote.era, {"url": remote.url})

        bare = cleanup.enter_context(closing(ProbedProgram([BARE_WINDOW], plain)))
        bare.first_frame_ms()
        # It comes last, and so has the keyboard.
        app = cleanup.enter_context(closing(ProbedProgram([APP], home)))
        for remote in remotes:
            remote.wait_for("tools/list")
        time.sleep(SETTLING_SECONDS)

        guards = guards_of(app.process.pid)
        assert len(guards) > N_LOCAL_SERVERS
        watched = {
            "Plugboard": [app.process.pid],
            "Its guards": guards,
            "The bare window": [bare.process.pid],
        }
        before = {what: count_switches(pids) for what, pids in watched.items()}
        time.sleep(IDLE_SECONDS)
        for what, pids in watched.items():
            report(what, before[what], count_switches(pids))


if __name__ == "__main__":
    main()
