# SPDX-License-Identifier: GPL-3.0-or-later
"""What an idle window costs: no wake-ups, and no library that it can do without."""

from harness.chatting import send, wait_for_answer
from harness.processes import guards_of, has_loaded, poll_timeouts
from harness.remote_server import remote_fixture  # noqa: F401
from harness.replies import Call, Reply
from harness.waiting import wait_until

# libsoup forgets a host once, five minutes after its last connection.
QUIET_SECONDS = 120


def is_asleep(pid, n_loops):
    timeouts = poll_timeouts(pid)
    return pid in timeouts and len(timeouts) >= n_loops and min(timeouts.values()) > QUIET_SECONDS


def test_an_idle_chat_has_no_timer_and_no_svg_renderer(app, home, model, rough, remote):
    settings = "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n"
    home.write("config/gtk-4.0/settings.ini", settings)
    rough("github")
    for era in "handshake", "modern", "sse":
        remote(era, server_id=era)
    model.script(Reply(Call("github__echo")), "It is **done**.")
    app.start(*model.options, "--yes")
    pid = app.program.process.pid

    send(app, "Echo")
    wait_for_answer(app, "It is done.")

    # GTK's text views empty a cache after 20 s. The other two loops are GLib's and D-Bus's.
    wait_until(lambda: is_asleep(pid, n_loops=3), "the app to have no timer")
    assert [is_asleep(guard, n_loops=1) for guard in guards_of(pid)] == [True, True]
    assert app.find("image", "github icon")
    assert not has_loaded(pid, "librsvg")
