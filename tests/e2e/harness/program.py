# SPDX-License-Identifier: GPL-3.0-or-later
"""A running program of the product, whose output is kept and whose crash fails the test."""

import json
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from harness.waiting import PATIENCE, stop

FAULT = re.compile(r"CRITICAL \*\*|ERROR: \w+Sanitizer|\.[ch]:\d+:\d+: runtime error")
# This is WebKit's process in its sandbox, which has none of our code, and may complain as it ends.
WEBKITS_LINE = re.compile(r"^\(process:2\): .*", re.MULTILINE)


class Program:
    def __init__(self, argv, home, env=None, **streams):
        """A value of None in env removes that variable."""
        self.argv = [str(word) for word in argv]
        self._files = Path(tempfile.mkdtemp(prefix="output-", dir=home.path))
        self._signals = []
        env = {name: value for name, value in (home.env | (env or {})).items() if value is not None}
        with open(self._files / "out", "wb") as out, open(self._files / "err", "wb") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err} | streams
            self.process = subprocess.Popen(
                self.argv, env=env, cwd=home.path, start_new_session=True, **streams
            )

    @property
    def stdout(self):
        return (self._files / "out").read_bytes().decode()

    @property
    def stderr(self):
        return (self._files / "err").read_bytes().decode(errors="backslashreplace")

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def json(self):
        return json.loads(self.stdout)

    @property
    def status(self):
        """None while it runs."""
        return self.process.poll()

    def signal(self, number):
        self._signals.append(number)
        self.process.send_signal(number)

    def wait(self, status=0, timeout=PATIENCE):
        """Waits for the end, which must come with this status (None for any) and no crash."""
        __tracebackhide__ = True
        try:
            self.process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"Still running after {timeout} s: {self}") from None
        self.check_health()
        assert status in (None, self.status), f"Expected status {status}: {self}"
        return self

    def check_health(self):
        __tracebackhide__ = True
        crashed = (self.status or 0) < 0 and -self.status not in self._signals
        assert not crashed, f"Crashed: {self}"
        assert not FAULT.search(WEBKITS_LINE.sub("", self.stderr)), f"Reported a fault: {self}"

    def close(self):
        if self.status is None:
            self._signals += [signal.SIGTERM, signal.SIGKILL]
            stop(self.process)

    def __str__(self):
        return (
            f"{' '.join(self.argv)[:500]}\nstatus: {self.status}\n"
            f"stdout: {self.stdout[-2000:]}\nstderr: {self.stderr[-6000:]}"
        )
