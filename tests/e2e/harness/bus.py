# SPDX-License-Identifier: GPL-3.0-or-later
"""A private message bus, and a keyring on it."""

import re
import shlex
import subprocess

from harness.waiting import stop, wait_until

# Its one service folder is the home's, so nothing runs on this bus that a test did not put there.
CONFIG = """<busconfig>
  <type>session</type>
  <listen>unix:path={home}/run/private-bus</listen>
  <servicedir>{home}/data/dbus-1/services</servicedir>
  <limit name="max_replies_per_connection">100000</limit>
  <policy context="default">
    <allow send_destination="*"/> <allow receive_sender="*"/> <allow own="*"/>
  </policy>
</busconfig>"""

# An item can be deleted between the search and the read, which calls for a new search.
LIST_SECRETS = """
import gi
gi.require_version("Secret", "1")
from gi.repository import GLib, Secret
for tries_left in reversed(range(5)):
    try:
        items = Secret.password_search_sync(None, {}, Secret.SearchFlags.ALL, None)
        print("\\n".join([item.retrieve_secret_sync(None).get_text() for item in items]))
        break
    except (GLib.Error, AttributeError):
        if not tries_left:
            raise
"""


class Bus:
    def __init__(self, home):
        self._home = home
        config = home.write("run/bus.conf", CONFIG.format(home=home.path))
        self._processes = []
        daemon = self._start(
            ["dbus-daemon", "--nofork", "--print-address", f"--config-file={config}"],
            stdout=subprocess.PIPE,
        )
        with daemon.stdout:
            self.address = daemon.stdout.readline().decode().strip()
        assert self.address, "dbus-daemon did not start"
        home.env["DBUS_SESSION_BUS_ADDRESS"] = self.address

    def call(self, name, path, method, *args):
        """Arguments and answer are in GVariant's text form."""
        return self._home.run("gdbus", "call", "-e", "-d", name, "-o", path, "-m", method, *args)

    def has_name(self, name):
        return "true" in self._ask_daemon("NameHasOwner", name)

    def pid_of(self, name):
        return int(self._ask_daemon("GetConnectionUnixProcessID", name).split()[1].strip(",)"))

    def allow_activation(self, service_file, *command):
        """The bus starts that service when it is called; a command replaces its program."""
        text = service_file.read_text()
        if command:
            text = re.sub(r'Exec=(".*?"|\S+)', f"Exec={shlex.join(map(str, command))}", text)
        self._home.write(f"data/dbus-1/services/{service_file.name}", text)
        self._ask_daemon("ReloadConfig")
        self._ask_daemon("UpdateActivationEnvironment", repr(self._home.env))

    def _ask_daemon(self, method, *args):
        daemon = "org.freedesktop.DBus"
        return self.call(daemon, "/org/freedesktop/DBus", f"{daemon}.{method}", *args)

    def start_service(self, name, argv, stdin=""):
        with self._home.write("run/stdin", stdin).open("rb") as file:
            self._start(argv, stdin=file, stdout=subprocess.DEVNULL)
        wait_until(lambda: self.has_name(name), f"{name} on the bus")

    def start_keyring(self):
        argv = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
        self.start_service("org.freedesktop.secrets", argv, stdin="password")

    def _start(self, argv, **streams):
        self._processes.append(subprocess.Popen(argv, env=self._home.env, **streams))
        return self._processes[-1]

    def close(self):
        for process in reversed(self._processes):
            stop(process)


class Keyring:
    """An unlocked keyring, as another program of the user sees it."""

    def __init__(self, home, bus):
        # libsecret 0.20 leaks the reply to each lookup. Only a whole stack trace shows that.
        known = home.write("known-leaks", "leak:g_dbus_message_new_from_blob\n")
        home.env.setdefault("ASAN_OPTIONS", "fast_unwind_on_malloc=0")
        home.env["LSAN_OPTIONS"] = f"suppressions={known}:print_suppressions=0"
        self._home = home
        bus.start_keyring()

    def secrets(self):
        return self._home.run("/usr/bin/python3", "-c", LIST_SECRETS).splitlines()
