# SPDX-License-Identifier: GPL-3.0-or-later
"""A server with 10,000 tools beside one with 1,000: listing, showing, filtering and using them."""

import json
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from measuring import APP, ProbedProgram, compare, describe, session_with_bus

from harness.app import App
from harness.chatting import composer, wait_for_answer
from harness.desktop import Desktop
from harness.mock_model import MockModel
from harness.replies import Call, Reply
from harness.servers_dialog import wait_for_window

COUNTS = 10_000, 1_000
ROUNDS = 3
QUIET_SECONDS = 0.3
# The probe's own timer takes some.
QUIET_SHARE = 0.1
SHOWING = "Listing them", "Opening the dialog", "Opening the server's page"
PRODUCTS = """billing crm docs drive mail chat wiki tracker deploy metrics alerts calendar forms
    shop support payroll hiring storage network builds"""
VERBS = "list get create update delete search archive export share restore"
THINGS = """account address approval asset attachment batch board branch budget campaign channel
    comment contact contract coupon dashboard device domain draft event folder group invoice issue
    label member milestone note order page payment permission policy project receipt release report
    review role rule schedule secret session snapshot tag task team template ticket webhook"""


class Step(NamedTuple):
    ms: float
    stall_ms: float
    busy_ms: float
    opened_ms: float  # until the first frame of a new window, if there is one


def define(area: str, verb: str, thing: str) -> dict[str, object]:
    """About 1.2 kB, with a reference as generated schemas have."""

    def field(kind: str, description: str, **more: object) -> dict[str, object]:
        return {"type": kind, "description": description} | more

    bound = field("string", "A date and time in ISO 8601", format="date-time")
    return {
        "name": f"{area}_{verb}_{thing}",
        "title": f"{verb} {thing}".title(),
        "description": f"Use this to {verb} a {thing} in the {area} service. It needs access to "
        f"the workspace, and returns the {thing} with its id, owner and time of last change. "
        "Results come in pages: pass the cursor of one call to the next.",
        "inputSchema": {
            "type": "object",
            "properties": {
                "workspace": field("string", f"The {area} workspace, by its name or id"),
                f"{thing}_id": field("string", f"The id of the {thing}", pattern="^[a-z0-9-]+$"),
                "state": field("string", "Only in this state", enum=["open", "closed", "all"]),
                "fields": field("array", "The fields to return", items={"type": "string"}),
                "limit": field("integer", "Results in a page", minimum=1, maximum=100),
                "changed": {"$ref": "#/$defs/period"},
            },
            "required": ["workspace"],
            "$defs": {"period": {"type": "object", "properties": {"from": bound, "to": bound}}},
        },
        "annotations": {"readOnlyHint": verb in ("list", "get", "search")},
    }


def make_listing(count: int) -> str:
    names = product(PRODUCTS.split(), VERBS.split(), THINGS.split())
    tools = [define(*words) for words in islice(names, count)]
    assert len(tools) == count
    return json.dumps({"tools": tools}, separators=(",", ":"))


def wanted_seconds(pid: int) -> float:
    """How long the threads have run or waited for a processor."""
    total = 0
    for task in Path(f"/proc/{pid}/task").iterdir():
        try:
            total += sum(map(int, (task / "schedstat").read_text().split()[:2]))
        except OSError:
            continue
    return total / 1e9


def wait_until_quiet(program: ProbedProgram) -> None:
    def state() -> tuple[float, int]:
        return wanted_seconds(program.process.pid), program.stdout.count("paint")

    after = state()
    while True:
        time.sleep(QUIET_SECONDS)
        before, after = after, state()
        if 0 <= after[0] - before[0] < QUIET_SECONDS * QUIET_SHARE and after[1] == before[1]:
            return


def time_step(program: ProbedProgram, action: Callable[[], object]) -> Step:
    """From the action until the last frame that follows from it."""
    wait_until_quiet(program)
    known, start = len(program.stdout), time.monotonic()
    action()
    wait_until_quiet(program)

    def longest(kind: str) -> float:
        found = re.findall(rf"{kind} (\d+)\n", program.stdout[known:])
        return max(map(int, found), default=0) / 1000

    assert longest("paint") > 0, "Nothing was painted"
    painted, opened = (longest(kind) - start * 1000 for kind in ("paint", "opened"))
    return Step(painted, longest("gap"), longest("busy"), opened)


def show_tools(app: App, count: int, gate: Path) -> dict[str, Step]:
    steps = {SHOWING[0]: time_step(app.program, gate.open("w").close)}
    app.wait_for_text(f"The model can use {count} tools")
    steps[SHOWING[1]] = time_step(app.program, lambda: app.activate("servers"))
    dialog = wait_for_window(app, "Servers")
    dialog.wait_for("label", f"{count} tools")
    steps[SHOWING[2]] = time_step(app.program, lambda: app.activate("server", "big"))
    dialog.wait_for("check box", "Use the Tool billing_list_account")
    search = dialog.wait_for(None, "Search by Name")
    steps["Filtering"] = time_step(app.program, lambda: search.set_text("share_ticket"))
    dialog.wait_for("check box", "Use the Tool crm_share_ticket")
    dialog.wait_for("push button", "Back").click()
    dialog.wait_for("push button", "Refresh").click()
    steps["Listing them again"] = time_step(app.program, gate.open("w").close)
    app.press("Escape")
    wait_for_window(app, "Plugboard")
    return steps


def use_tools(app: App, model: MockModel) -> dict[str, Step]:
    steps = {}
    for what in "A turn that searches and calls", "A second such turn":
        model.script(
            Reply(Call("search_tools", {"query": "share a crm ticket"})),
            Reply(Call("big__crm_share_ticket", {"workspace": "home"})),
            what,
        )
        composer(app).set_text("Share the ticket")
        steps[what] = time_step(app.program, app.wait_for("push button", "Send").click)
        wait_for_answer(app, what)
        assert "big__crm_share_ticket" in model.requests[-2].tools
        assert model.requests[-1].results[-1] == "Done"
    return steps


def measure(desktop: Desktop, count: int, listing: str) -> dict[str, Step]:
    with ExitStack() as cleanup:
        home, bus = cleanup.enter_context(session_with_bus(desktop))
        model = cleanup.enter_context(closing(MockModel()))
        app = cleanup.enter_context(closing(App(home, bus, desktop)))
        with (home.path / "config/gtk-4.0/settings.ini").open("a") as settings:
            settings.write("gtk-cursor-blink=0\n")
        os.mkfifo(gate := home.path / "gate")
        server = Path(__file__).with_name("listing_server.py")
        arguments = ["-IS", str(server), str(home.write("tools.json", listing)), str(gate)]
        home.write_servers(
            {"big": {"command": sys.executable, "args": arguments}, "ui_demo": {"disabled": True}}
        )
        app.launch = lambda *args, env: ProbedProgram([APP, *args], home, stalls=True)
        app.start(*model.options, "--yes")
        return show_tools(app, count, gate) | use_tools(app, model)


def main() -> None:
    listings = {count: make_listing(count) for count in COUNTS}
    with ExitStack() as cleanup:
        desktop = Desktop(cleanup)
        rounds = [[measure(desktop, *each) for each in listings.items()] for _ in range(ROUNDS)]

    many, few = zip(*rounds, strict=True)
    totals = [[sum(run[what].ms for what in SHOWING) for run in runs] for runs in (many, few)]
    compare("10,000 tools listed and shown, beside 1,000", *totals, "ms")
    openings = [[run[SHOWING[1]].opened_ms for run in runs] for runs in (many, few)]
    compare("The dialog's first frame", *openings, "ms")
    for what in many[0]:
        compare(what, [run[what].ms for run in many], [run[what].ms for run in few], "ms")
        for runs, count in zip((many, few), COUNTS, strict=True):
            stall = describe([run[what].stall_ms for run in runs], "ms")
            busy = describe([run[what].busy_ms for run in runs], "ms")
            print(f"  longest stall with {count:,}: {stall}, or {busy} of processor time")


if __name__ == "__main__":
    main()
