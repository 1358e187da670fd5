# SPDX-License-Identifier: GPL-3.0-or-later
"""Includes point one way, along the table of folders in docs/architecture.md."""

import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

from harness import ROOT

SOURCES = ROOT / "src"
# The folders that may include these libraries' headers.
LIBRARIES = {
    r"adwaita\.h|gtksourceview/": {"ui"},
    r"g[dst]k/": {"ui", "canvas"},
    r"webkit/": {"canvas"},
    r"jsc/": {"canvas", "tex"},
    r"sqlite3\.h": {"store", "turn"},
}
# These folders are programs or modules of their own, and others know each by one header.
DOORS = {
    "canvas": "canvas/pb-canvas.h",
    "guard": "guard/pb-socket-fence.h",
    "tex": "tex/pb-tex-protocol.h",
}


def read_table():
    """All that each folder may use. Only rows further up count, so there can be no circle."""
    text = (ROOT / "docs/architecture.md").read_text()
    allowed = {}
    for folder, uses in re.findall(r"^\| `([\w/-]+)/` \|.*\| (.*) \|$", text, re.MULTILINE):
        used = [above for above in allowed if uses == "all above" or above in uses.split(", ")]
        allowed[folder] = {folder}.union(*(allowed[above] for above in used))
    return allowed


def folder_of(path, table):
    return max((folder for folder in table if path.startswith(f"{folder}/")), key=len, default=None)


def is_allowed(path, header, table):
    folder = folder_of(path, table)
    if header.startswith("<") and not (SOURCES / header[1:-1]).exists():
        return all(
            folder in users for name, users in LIBRARIES.items() if re.match(name, header[1:])
        )

    header = header[1:-1]
    if "/" not in header:
        return True
    target = folder_of(header, table)
    is_closed = target != folder and DOORS.get(target, header) != header
    return target in table[folder] and ".." not in header and not is_closed


def read_includes():
    return [
        (str(file.relative_to(SOURCES)), header)
        for file in SOURCES.rglob("*.[ch]")
        if file.parent.name != "pch"
        for header in re.findall(r'^\s*#\s*include\s*(["<].*?[">])', file.read_text(), re.MULTILINE)
    ]


def order_features(includes):
    """The folders of ui/, each after those that it uses. A circle raises CycleError."""
    uses = defaultdict(set)
    for path, header in includes:
        user, used = re.match(r"ui/(\w+)/", path), re.match(r'["<]ui/(\w+)/', header)
        if user and used and user[1] != used[1]:
            uses[user[1]].add(used[1])
    return list(TopologicalSorter(uses).static_order())


def test_the_table_has_every_folder():
    folders = {path.name for path in SOURCES.iterdir() if any(path.glob("*.c"))}

    assert folders == {folder.split("/")[0] for folder in read_table()}


def test_includes_follow_the_table():
    table = read_table()
    includes = read_includes()

    assert len(includes) > 1000
    assert [include for include in includes if not is_allowed(*include, table)] == []


def test_the_check_sees_what_points_the_wrong_way():
    wrong = [
        ("base/a.c", '"chat/pb-chat.h"'),
        ("base/a.c", "<chat/pb-chat.h>"),
        ("models/a.c", '"store/pb-store.h"'),
        ("mcp/a.c", '"mcp/oauth/pb-oauth.h"'),
        ("chat/a.c", '"chat/../turn/pb-turn.h"'),
        ("turn/a.c", "<gtk/gtk.h>"),
        ("ui/a.c", "<webkit/webkit.h>"),
        ("ui/a.c", '"canvas/pb-canvas-view.h"'),
    ]

    assert [include for include in wrong if is_allowed(*include, read_table())] == []


def test_the_features_of_the_app_form_no_circle():
    includes = read_includes()
    shared = ["compat", "widgets", "text", "calls", "window"]

    assert [folder for folder in order_features(includes) if folder in shared] == shared
    with pytest.raises(CycleError):
        order_features([*includes, ("ui/text/a.c", '"ui/transcript/pb-transcript.h"')])
