# SPDX-License-Identifier: GPL-3.0-or-later
"""What the benchmarks share. They stand on the harness of the end-to-end tests."""

import re
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from harness import ROOT
from harness.bus import Bus
from harness.desktop import Desktop
from harness.home import Home
from harness.program import Program
from harness.waiting import wait_until

BUILD = ROOT / "_build"
APP = BUILD / "src/plugboard"
BARE_WINDOW = BUILD / "benchmarks/bare-window"


@contextmanager
def session_with_bus(desktop: Desktop) -> Iterator[tuple[Home, Bus]]:
    """A new home with a bus, and without the debugging switches that the tests set."""
    with ExitStack() as cleanup:
        home = Home(BUILD / "src")
        cleanup.callback(home.remove)
        bus = cleanup.enter_context(closing(Bus(home)))
        home.env |= desktop.env
        del home.env["G_DEBUG"], home.env["G_SLICE"]
        yield home, bus


@contextmanager
def session(desktop: Desktop) -> Iterator[Home]:
    with session_with_bus(desktop) as (home, _):
        yield home


class ProbedProgram(Program):
    """A GTK program with frame-probe.c preloaded."""

    def __init__(self, argv: list[str | Path], home: Home, stalls: bool = False) -> None:
        probe = {"LD_PRELOAD": str(BUILD / "benchmarks/libframe-probe.so")}
        self.started = time.monotonic()
        super().__init__(argv, home, probe | ({"PROBE_STALLS": "1"} if stalls else {}))

    def first_frame_ms(self) -> float:
        found = wait_until(lambda: re.search(r"frame (\d+)\n", self.stdout), "the first frame")
        return int(found[1]) / 1000 - self.started * 1000

    def longest_stall_ms(self) -> float:
        return int(re.findall(r"stall (\d+)\n", self.stdout)[-1]) / 1000

    def busy_ms(self) -> list[float]:
        """The processor time of each longer turn of the main loop so far."""
        return [int(each) / 1000 for each in re.findall(r"busy (\d+)\n", self.stdout)]


def pss_mib(pid: int) -> float:
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)[0]) / 1024


def describe(values: list[float], unit: str) -> str:
    return f"{statistics.median(values):.0f} {unit} ({min(values):.0f} to {max(values):.0f})"


def compare(what: str, ours: list[float], floor: list[float], unit: str) -> None:
    ratio = statistics.median(ours) / statistics.median(floor)
    print(f"{what}: {describe(ours, unit)} beside {describe(floor, unit)}, ratio {ratio:.2f}")
