# SPDX-License-Identifier: GPL-3.0-or-later
"""What /proc tells of a program and of those that it has started."""

import math
import platform
import struct
from contextlib import suppress
from pathlib import Path

# The numbers of poll() and ppoll().
POLL, PPOLL = {"x86_64": ("7", "271")}.get(platform.machine(), (None, "73"))


def descendants(pid):
    """{id: name of its program} for all processes below this one."""
    children = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parent = int(stat.read_text().rpartition(")")[2].split()[1])
            children.setdefault(parent, []).append(int(stat.parent.name))

    found, waiting = {}, list(children.get(pid, []))
    while waiting:
        child = waiting.pop()
        waiting += children.get(child, [])
        with suppress(OSError):
            found[child] = Path(f"/proc/{child}/exe").readlink().name
    return found


def guards_of(pid):
    return [child for child, name in descendants(pid).items() if name == "plugboard-guard"]


def has_loaded(pid, library):
    return library in Path(f"/proc/{pid}/maps").read_text()


def poll_timeouts(pid):
    """{id: seconds} for each thread that sleeps in a main loop. With no timer that is infinite."""
    timeouts = {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):
            call, *arguments = (thread / "syscall").read_text().split()
            if call == POLL:
                milliseconds = int(arguments[2], 16) & 0xFFFFFFFF
                seconds = math.inf if milliseconds >> 31 else milliseconds / 1000
                timeouts[int(thread.name)] = seconds
            elif call == PPOLL:
                timeouts[int(thread.name)] = _read_seconds(pid, int(arguments[2], 16))
    return timeouts


def _read_seconds(pid, timespec):
    if timespec == 0:
        return math.inf
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        memory.seek(timespec)
        return struct.unpack("l", memory.read(struct.calcsize("l")))[0]
