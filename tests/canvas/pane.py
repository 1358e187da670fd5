# SPDX-License-Identifier: GPL-3.0-or-later
"""An artifact's page in a window of its own, and the bundled server whose pages it shows."""

import json
import re
import shutil
import subprocess

from harness.app import App
from harness.processes import descendants

MODULE = "libplugboard-canvas.so"


class Pane(App):
    def __init__(self, home, bus, desktop, helpers):
        super().__init__(home, bus, desktop)
        # The host looks for the module beside itself, as the app does in the build folder.
        self.folder = home.path / "bin"
        self.folder.mkdir()
        for name in (MODULE, "gschemas.compiled"):
            (self.folder / name).symlink_to(home.programs / name)
        self.command = [shutil.copy(helpers / "pane-host", self.folder)]

    def show(self, html, server="ui_demo"):
        """Only ui_demo is interactive at first."""
        if not self.is_running:
            self.start()
        self.activate("show", str(self._home.write(f"pages/{server}", html)))

    def push(self, button):
        # GTK 4.8 names a button with a mnemonic "_OK OK".
        self.wait_for("push button", re.compile(f"(^| ){button}$")).click()

    def answer(self, message, button="OK"):
        """Waits for the dialog that says this, and ends it with that button."""
        self.wait_for("label", message)
        self.push(button)
        self.wait_gone("label", message)

    def close(self):
        try:
            if self.is_running:
                self.stop()
        finally:
            super().close()

    def processes(self, name):
        """The ids of those below the app whose program has this name."""
        below = descendants(self.program.process.pid)
        return [pid for pid, program in below.items() if program == name]


class Demo:
    def __init__(self, programs):
        self._program = programs / "plugboard-ui-demo"

    def exchange(self, *lines):
        """Sends lines or messages, ends the input, and returns all answers."""
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        done = subprocess.run(self._program, input=text.encode(), capture_output=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, b"")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def request(self, method, **params):
        [answer] = self.exchange({"jsonrpc": "2.0", "id": 0, "method": method, "params": params})
        assert answer["id"] == 0
        return answer

    def call(self, tool, /, **arguments):
        return self.request("tools/call", name=tool, arguments=arguments)["result"]

    def html(self, tool, **arguments):
        return self.call(tool, **arguments)["structuredContent"]["custom_html"]
