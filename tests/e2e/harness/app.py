# SPDX-License-Identifier: GPL-3.0-or-later
"""The real app in a test's home. As a Node it is the root of all its windows."""

import subprocess

from harness import APP_ID
from harness.node import Node
from harness.program import Program
from harness.waiting import wait_until


class App(Node):
    def __init__(self, home, bus, desktop):
        super().__init__(desktop.accessibility, None)
        self._home, self._bus, self._desktop = home, bus, desktop
        self.command = [home.programs / "plugboard"]
        self.program = None
        home.env |= desktop.env
        # fontconfig and GLib's table of quarks leak, and the latter cannot be told from our own.
        # GTK has no frame pointers, so longer traces of allocations would be slow and wrong.
        home.env["ASAN_OPTIONS"] = "detect_leaks=0:malloc_context_size=2:quarantine_size_mb=64"
        home.write("config/gtk-4.0/settings.ini", "[Settings]\ngtk-enable-animations=0\n")

    def start(self, *args, env=None):
        """Returns once a window is on the screen."""
        assert not self.is_running, "The app is running already"
        on_x11 = "DISPLAY" in self._home.env
        self.program = self.launch(*args, env=env)
        self._place = wait_until(self._find_self, "the app to appear")
        wait_until(lambda: self.children() and (not on_x11 or self.windows()), "a window")
        return self

    def launch(self, *args, env=None):
        """Only starts the program, such as a second instance."""
        return Program([*self.command, *args], self._home, env)

    def _find_self(self):
        assert self.is_running, f"The app ended: {self.program}"
        return self._accessibility.find_application(self.program.process.pid)

    @property
    def is_running(self):
        return self.program is not None and self.program.status is None

    def _below(self):
        assert self.is_running, f"The app ended: {self.program}"
        return super()._below()

    def activate(self, action, parameter=None):
        """Activates an application action over D-Bus. The parameter is a string."""
        parameters = "[]" if parameter is None else f"[<{parameter!r}>]"
        path = "/" + APP_ID.replace(".", "/")
        self._bus.call(APP_ID, path, "org.gtk.Actions.Activate", action, parameters, "{}")

    def stop(self):
        """Quits as a user does, and expects a clean exit."""
        self.activate("quit")
        self.program.wait()

    def restart(self, *args, env=None):
        self.stop()
        return self.start(*args, env=env)

    def xdotool(self, *args):
        return self._home.run("xdotool", *map(str, args))

    def windows(self):
        """The X ids of the app's windows on the screen."""
        argv = ["xdotool", "search", "--onlyvisible", "--pid", str(self.program.process.pid)]
        return subprocess.run(argv, env=self._home.env, capture_output=True).stdout.decode().split()

    def active_window(self):
        def own_and_active():
            argv = ["xdotool", "getactivewindow"]
            found = subprocess.run(argv, env=self._home.env, capture_output=True).stdout.decode()
            return found.strip() in self.windows() and found.strip()

        return wait_until(own_and_active, "a window of the app to have the keyboard")

    def press(self, *keys):
        """Keys as xdotool names them: "Return", "ctrl+n"."""
        self.active_window()
        self.xdotool("key", *keys)

    def type(self, text):
        self.active_window()
        self.xdotool("type", "--", text)

    def click_at(self, node):
        """Clicks with the pointer, for a widget of the active window that offers no action."""
        x, y, width, height = node.extents
        window = self.active_window()
        self.xdotool("mousemove", "--window", window, x + width // 2, y + height // 2, "click", 1)

    def size(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.active_window()).splitlines()
        geometry = dict(line.split("=") for line in lines)
        return int(geometry["WIDTH"]), int(geometry["HEIGHT"])

    def resize(self, width, height):
        """Fails if the active window cannot take that size."""
        self.xdotool("windowsize", self.active_window(), width, height)
        wait_until(lambda: self.size() == (width, height), f"a window of {width} by {height}")

    def screenshot(self, path, whole_screen=False):
        path.parent.mkdir(parents=True, exist_ok=True)
        self._home.run("import", "-window", "root" if whole_screen else self.active_window(), path)

    def shows_colour(self, colour):
        """For "#rrggbb". GTK 4.8 does not show a screen reader what is inside a web view."""
        return colour.upper() in self._home.run(
            *("import", "-window", self.active_window(), "-depth", "8"),
            *("-format", "%c", "histogram:info:-"),
        )

    def report(self, picture):
        """What helps to understand a failure."""
        if not self.is_running:
            return str(self.program)
        if "DISPLAY" in self._home.env:
            self.screenshot(picture, whole_screen=True)
        return f"{self.dump()}\n\nscreenshot: {picture}\n{self.program}"

    def close(self):
        if self.program:
            self.program.close()
            self.program.check_health()
