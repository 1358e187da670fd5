# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs plugboard-cli in a test's home."""

import os
import select

from harness.program import Program
from harness.waiting import PATIENCE, wait_until


class Cli:
    def __init__(self, home):
        self.home = home
        self.started = []
        self._caps = []

    def cap(self, mebibytes, seconds):
        """Caps the memory and processor time of later runs, and of each server that they start.
        A sanitizer needs more, so the test has to be marked slow."""
        self._caps = ["prlimit", f"--data={mebibytes * 2**20}", f"--cpu={seconds}"]

    def start(self, *args, env=None, **streams):
        argv = [*self._caps, self.home.programs / "plugboard-cli", *args]
        self.started.append(Program(argv, self.home, env, **streams))
        return self.started[-1]

    def run(self, *args, status=0, env=None, stdin="", timeout=PATIENCE):
        __tracebackhide__ = True
        with self.home.write("stdin", stdin).open("rb") as file:
            return self.start(*args, env=env, stdin=file).wait(status, timeout)

    def json(self, *args, **options):
        __tracebackhide__ = True
        return self.run("--json", *args, **options).json

    def servers(self, *args, **options):
        """What `servers` reports, by id."""
        return {server["id"]: server for server in self.json("servers", *args, **options)}

    def wire_names(self, server):
        """The names by which a model calls this server's tools."""
        return {row["tool"]: row["name"] for row in self.json("tools") if row["server"] == server}

    def close(self):
        for program in self.started:
            program.close()


class Terminal:
    """A user at a terminal. Pass `streams` to Cli.start(); standard output stays apart."""

    def __init__(self):
        self._user, self._program = os.openpty()
        self.streams = {"stdin": self._program, "stderr": self._program}
        self._unread = b""

    def expect(self, text):
        """Waits for the text, and returns all that was shown since the last expected one."""
        wanted = text.encode()
        try:
            wait_until(lambda: wanted in self._read(), f"{text!r} on the terminal")
        except AssertionError as error:
            raise AssertionError(f"{error}, which shows {self._unread!r}") from None
        before, _, self._unread = self._unread.partition(wanted)
        return (before + wanted).decode()

    def type(self, text):
        os.write(self._user, text.encode())

    def _read(self):
        while select.select([self._user], [], [], 0)[0]:
            self._unread += os.read(self._user, 65536)
        return self._unread

    def close(self):
        os.close(self._user)
        os.close(self._program)
