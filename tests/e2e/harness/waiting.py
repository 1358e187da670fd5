# SPDX-License-Identifier: GPL-3.0-or-later
"""Waiting for conditions and for processes."""

import subprocess
import time
from pathlib import Path

# Only a failing test waits this long, so it can be generous to a busy machine.
PATIENCE = 45


def wait_until(condition, what, timeout=PATIENCE):
    """Returns the first true value of condition()."""
    __tracebackhide__ = True
    start = asked = time.monotonic()
    while not (value := condition()):
        waited, took = time.monotonic() - start, time.monotonic() - asked
        if waited > timeout:
            raise AssertionError(f"Waited {timeout} s in vain for {what}")
        # Asking takes processor time from what is waited for.
        time.sleep(min(max(0.03 + waited / 8, 2 * took), 0.5))
        asked = time.monotonic()
    return value


def is_running(pid):
    """A zombie has ended: a container's first process may never collect it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def stop(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
