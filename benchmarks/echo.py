# SPDX-License-Identifier: GPL-3.0-or-later
"""A round trip to an echo tool, by Plugboard's client and by the official SDK's."""

import json

from measuring import BUILD, compare
from official_sdk import STDIO_ENTRY, http_server, plain_home, sdk_client

from harness.home import Home

ROUNDS = 9
STDIO_CALLS = 10_000
HTTP_CALLS = 2000


def measure(home: Home, name: str, entry: dict, calls: int) -> None:
    home.write_servers({"bench": entry})
    ours = [BUILD / "benchmarks/echo-client", home.programs, str(calls)]
    clients = ours, sdk_client("echo", entry, str(calls))
    rounds = [[json.loads(home.run(*argv)) for argv in clients] for _ in range(ROUNDS)]

    print(name)
    for what, key in ("processor time", "cpu_usec"), ("round trip", "wall_usec"):
        compare(f"  {what}", *([r[side][key] / calls for r in rounds] for side in (0, 1)), "µs")


def main() -> None:
    with plain_home() as home, http_server(home) as (_, entries):
        measure(home, "stdio", STDIO_ENTRY, STDIO_CALLS)
        for form, entry in entries.items():
            measure(home, f"HTTP, answered in {form}", entry, HTTP_CALLS)


if __name__ == "__main__":
    main()
