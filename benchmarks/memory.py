# SPDX-License-Identifier: GPL-3.0-or-later
"""Idle memory with a chat open, beside a bare window and Chromium on a blank page."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, closing

from measuring import APP, BARE_WINDOW, ProbedProgram, compare, describe, pss_mib, session
from used_home import ANSWER, CODE, furnish, hold_chat

from harness.desktop import Desktop
from harness.home import Home
from harness.processes import descendants, guards_of
from harness.program import Program
from harness.waiting import is_running, wait_until

ROUNDS = 5
IDLE_SECONDS = 3
# The servers, the chats, and the answer in the open one.
USES = {
    "A chat": (1, 30, ANSWER),
    "A chat with highlighted code": (1, 30, ANSWER + CODE),
    "A chat, 20 servers and 5,000 chats": (20, 5000, ANSWER),
}


def weigh_app(home: Home) -> tuple[float, float]:
    """The app with its guards, and those alone. The servers are the same under any client."""
    with closing(ProbedProgram([APP], home)) as app:
        app.first_frame_ms()
        time.sleep(IDLE_SECONDS)
        guards = sum(map(pss_mib, guards_of(app.process.pid)))
        return pss_mib(app.process.pid) + guards, guards


def weigh_bare_window(home: Home) -> float:
    with closing(ProbedProgram([BARE_WINDOW], home)) as window:
        window.first_frame_ms()
        time.sleep(IDLE_SECONDS)
        return pss_mib(window.process.pid)


def has_window(pid: int, home: Home) -> bool:
    argv = ["xdotool", "search", "--onlyvisible", "--pid", str(pid)]
    return subprocess.run(argv, env=home.env, capture_output=True).returncode == 0


def weigh_chromium(home: Home) -> float:
    """All its processes, in a network namespace with no way out."""
    profile = home.path / "chromium"
    is_root = os.geteuid() == 0
    argv = [
        *("unshare", "--net", *([] if is_root else ["--map-current-user"])),
        *("chromium", *(["--no-sandbox"] if is_root else []), f"--user-data-dir={profile}"),
        *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
        *("--window-size=1100,720", "--app=data:text/html,"),
    ]
    with closing(Program(argv, home)) as browser:
        pid = browser.process.pid
        wait_until(lambda: has_window(pid, home), "Chromium's window")
        time.sleep(IDLE_SECONDS)
        processes = [pid, *descendants(pid)]
        total = sum(map(pss_mib, processes))
    wait_until(lambda: not any(map(is_running, processes)), "Chromium to end")
    shutil.rmtree(profile, ignore_errors=True)
    return total


def main() -> None:
    ours: dict[str, list[tuple[float, float]]] = {use: [] for use in USES}
    bare, chromium = [], []
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        plain = cleanup.enter_context(session(desktop))
        homes = {use: cleanup.enter_context(session(desktop)) for use in USES}
        for use, (n_servers, n_chats, answer) in USES.items():
            furnish(homes[use], n_servers, n_chats)
            homes[use].set_setting("open-chat", hold_chat(homes[use], answer))
        # One at a time, since programs that run together share the cost of their libraries.
        for _ in range(ROUNDS):
            for use, home in homes.items():
                ours[use].append(weigh_app(home))
            bare.append(weigh_bare_window(plain))
            chromium.append(weigh_chromium(plain))

    for use, weights in ours.items():
        totals, guards = map(list, zip(*weights, strict=True))
        compare(f"{use}, and the bare window", totals, bare, "MiB")
        compare(f"{use}, and Chromium", totals, chromium, "MiB")
        print("  of which the guards:", describe([each * 1024 for each in guards], "KiB"))


if __name__ == "__main__":
    main()
