# SPDX-License-Identifier: GPL-3.0-or-later
"""Getting a page into the window's canvas, and what it leaves behind."""

import socket
import threading
from contextlib import suppress

from harness.chatting import push, send, wait_for_answer
from harness.processes import descendants
from harness.replies import Call, Reply
from harness.waiting import is_running, wait_until


def show_result_of(app, model, tool, arguments="{}"):
    """Has the model call this tool, which must need no approval. Starts the app if need be."""
    answer = f"Answer {len(model.requests)}"
    model.script(Reply(Call(tool, arguments)), answer)
    if not app.is_running:
        app.start(*model.options)
    send(app, "Show it")
    wait_for_answer(app, answer)


def turn_dark(home):
    home.run("gsettings", "set", "org.gnome.desktop.interface", "color-scheme", "prefer-dark")


def webkit_processes(app):
    """Those of WebKit and of its sandbox."""
    below = descendants(app.program.process.pid)
    starts = ("WebKit", "bwrap", "xdg-dbus-proxy")
    return {pid: name for pid, name in below.items() if name.startswith(starts)}


def close_canvas(app):
    """Waits until nothing of WebKit is left, below the app or as an orphan."""
    before = webkit_processes(app)
    assert {"WebKitWebProcess", "WebKitNetworkProcess"} <= set(before.values())
    push(app, "Close Canvas")
    wait_until(lambda: not any(map(is_running, before | webkit_processes(app))), "WebKit to end")


class Listener:
    """Counts connections on loopback, and notes the path that each asks for."""

    EMPTY = "204 No Content\r\n"

    def __init__(self, answers=None):
        """An answer is a path's status and headers, each with its line end."""
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._answers = answers or {}
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self.url = f"http://{self.address}"
        self.connections = 0
        self.paths = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                connection, _ = self._socket.accept()
                self.connections += 1
                threading.Thread(target=self._answer, args=[connection], daemon=True).start()

    def _answer(self, connection):
        with connection, suppress(OSError, IndexError):
            path = connection.recv(65536).split()[1].decode().strip("/?")
            self.paths.add(path)
            head = self._answers.get(path, self.EMPTY) + "Access-Control-Allow-Origin: *\r\n"
            connection.sendall(f"HTTP/1.1 {head}Connection: close\r\n\r\n".encode())

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
