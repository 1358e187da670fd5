# SPDX-License-Identifier: GPL-3.0-or-later
"""The whole process of `plugboard-cli call`, beside the same call in a script on the SDK."""

import json
import subprocess
import time

from measuring import BUILD, compare, describe
from official_sdk import STDIO_ENTRY, http_server, plain_home, sdk_client

from harness.home import Home

ROUNDS = 15
ECHO = "echo", '{"text": "Hello"}'
NATIVE_ENTRY = {"command": str(BUILD / "src/plugboard-ui-demo")}


def time_ms(argv: list, home: Home, is_client: bool = True) -> float:
    start = time.monotonic()
    done = subprocess.run(argv, env=home.env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    elapsed = time.monotonic() - start
    assert done.returncode == 0
    assert not is_client or json.loads(done.stdout)["content"]
    return elapsed * 1000


def measure(name: str, entry: dict, call: tuple[str, str]) -> None:
    with plain_home() as home:
        home.write_servers({"bench": entry})
        ours = [home.programs / "plugboard-cli", "--json", "call", "bench", *call]
        clients = ours, sdk_client("call", entry, *call)
        # The first round fills the caches of both.
        rounds = [[time_ms(argv, home) for argv in clients] for _ in range(ROUNDS + 1)][1:]
        compare(name, [r[0] for r in rounds], [r[1] for r in rounds], "ms")
        if "command" in entry:
            server = [entry["command"], *entry.get("args", [])]
            alone = [time_ms(server, home, is_client=False) for _ in range(ROUNDS)]
            print("  of which the server's own start and end:", describe(alone, "ms"))


def main() -> None:
    with plain_home() as home, http_server(home) as (_, entries):
        measure("a running HTTP server", entries["SSE"], ECHO)
    measure("a stdio server in C", NATIVE_ENTRY, ("create_button_demo", "{}"))
    measure("a stdio server on Node.js", STDIO_ENTRY, ECHO)


if __name__ == "__main__":
    main()
