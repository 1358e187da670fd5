# SPDX-License-Identifier: GPL-3.0-or-later
"""The home of somebody who has used Plugboard for a while."""

import json
from contextlib import closing

from harness.home import Home
from harness.mock_model import MockModel
from harness.replies import Call, Reply
from harness.servers import RoughServer
from harness.stored import store_chats

TOOLS = {f"tool_{number}": [["echo"]] for number in range(10)}
ANSWER = """## What the notes say

The **release** is planned for *March*, and [the checklist](https://example.org/list) has three
open points:

1. Move `settings.json` to the new format.
2. Translate the welcome page.
3. Measure the start on a slow disk.

> Nothing ships before the first of these is done.
"""
CODE = """
```python
def migrate(old: dict) -> dict:
    return {"version": 2, "servers": old.get("mcpServers", {})}
```
"""


def furnish(home: Home, n_servers: int, n_chats: int) -> None:
    """The servers are Python programs, so they share no library with the app but libc."""
    home.set_setting("model-url", "http://127.0.0.1:8080/v1")
    home.set_setting("model-name", "a-model")
    home.write_servers({f"notes{n}": RoughServer(home, TOOLS).entry for n in range(n_servers)})
    store_chats(home, {f"Chat number {n}": ["A question", "An answer"] for n in range(n_chats)})


def hold_chat(home: Home, answer: str = ANSWER) -> str:
    """Adds a chat with a tool card and an answer in Markdown, and returns its id."""
    with closing(MockModel()) as model:
        model.script(Reply("I will look.", Call("notes0__tool_0", {"about": "release"})), answer)
        ask = home.programs / "plugboard-cli", "ask", "--json", "--yes", *model.options
        turn = json.loads(home.run(*ask, "What do my notes say about the release?"))
    assert [call["status"] for call in turn["calls"]] == ["complete"]
    return turn["chat"]
