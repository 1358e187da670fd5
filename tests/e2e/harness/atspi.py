# SPDX-License-Identifier: GPL-3.0-or-later
"""Questions over the accessibility bus. A place is a (bus name, object path) pair.

libatspi's own client asks one thing at a time, which is slow for a whole tree, and it can crash
when widgets go away. The questions go through libdbus, which takes a fraction of GDBus's time.
"""

import dbus
import dbus.mainloop
import gi
from dbus.lowlevel import ErrorMessage, MethodCallMessage

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi  # noqa: E402

PREFIX = "org.a11y.atspi."
REGISTRY = PREFIX + "Registry", "/org/a11y/atspi/accessible/root"
BUS = "org.freedesktop.DBus", "/"
WINDOW_COORDINATES = 1
TIMEOUT_SECONDS = 10
# Not searched, which halves the questions. This leaves out only a label's context menu and the
# parts of a scroll bar.
LEAF_ROLES = {"label", "image", "separator", "scroll bar"}


def _plain(value):
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_plain, value))
    return next(kind for kind in (str, int, float) if isinstance(value, kind))(value)


class Question:
    def __init__(self, method, signature="", *args, read=_plain):
        self.interface, _, self.member = method.rpartition(".")
        if "." not in self.interface:
            self.interface = PREFIX + self.interface
        self._signature, self._args, self._read = signature, args, read

    def write(self, place):
        message = MethodCallMessage(*place, self.interface, self.member)
        message.append(*self._args, signature=self._signature)
        return message

    def read(self, reply):
        if not isinstance(reply, ErrorMessage):
            return self._read(reply.get_args_list()[0])
        is_refused = reply.get_error_name().endswith(".LimitsExceeded")
        assert not is_refused, f"The bus hid widgets from the test: {reply.get_args_list()}"
        return None


def property_question(interface, name):
    return Question("org.freedesktop.DBus.Properties.Get", "ss", PREFIX + interface, name)


def _read_places(pairs):
    return [(str(name), str(path)) for name, path in pairs]


def _read_role(number):
    return Atspi.role_get_name(Atspi.Role(int(number)))


def _read_states(words):
    low, high = _plain(words)
    return {Atspi.StateType(n).value_nick for n in range(64) if (high << 32 | low) >> n & 1}


CHILDREN = Question("Accessible.GetChildren", read=_read_places)
ROLE = Question("Accessible.GetRole", read=_read_role)
STATES = Question("Accessible.GetState", read=_read_states)
NAME = property_question("Accessible", "Name")
PARENT = property_question("Accessible", "Parent")
LENGTH = property_question("Text", "CharacterCount")
EXTENTS = Question("Component.GetExtents", "u", WINDOW_COORDINATES)
RELATIONS = Question("Accessible.GetRelationSet")
VERSION = property_question("Application", "Version")

# Tests name roles as GTK 4.8 does. The keys are numbers, since this libatspi has no "switch".
OLD_ROLES = {
    int(Atspi.Role.TOGGLE_BUTTON): "push button",
    int(Atspi.Role.GROUPING): "panel",
    int(Atspi.Role.ALERT): "dialog",
    130: "check box",
}


def _read_newer_role(number):
    return OLD_ROLES.get(number) or _read_role(number)


def _read_newer_extents(box):
    # Each place is short by twice the window's border.
    x, y, width, height = _plain(box)
    return x + 10, y + 10, width, height


# What to ask of GTK 4.14 and later for the answer that 4.8 gives. There, Contains is mostly false,
# but what is hidden is left out of the tree.
NEWER_QUESTIONS = {
    "GetRole": Question("Accessible.GetRole", read=_read_newer_role),
    "GetExtents": Question(
        "Component.GetExtents", "u", WINDOW_COORDINATES, read=_read_newer_extents
    ),
    "Contains": Question(
        "Accessible.GetState", read=lambda words: "visible" in _read_states(words)
    ),
}


class AccessibilityBus:
    """An answer is None if the widget has gone or has no such interface."""

    def __init__(self, address):
        self._connection = dbus.bus.BusConnection(address, mainloop=dbus.mainloop.NULL_MAIN_LOOP)
        self._apps, self._newer_apps = set(), set()
        self._roles = {}

    def ask(self, place, question):
        return self.ask_many([(place, question)])[0]

    def ask_each(self, places, question):
        if question is ROLE:
            return self._remembered_roles(places)
        return self.ask_many([(place, question) for place in places])

    def _remembered_roles(self, places):
        """A widget keeps its role for life, unlike an element of a web page."""
        new = [place for place in places if place not in self._roles]
        asked = dict(zip(new, self.ask_many([(place, ROLE) for place in new]), strict=True))
        self._roles |= {p: role for p, role in asked.items() if role and p[0] in self._apps}
        return [self._roles.get(place) or asked[place] for place in places]

    def _adapt(self, place, question):
        is_newer = place[0] in self._newer_apps
        return NEWER_QUESTIONS.get(question.member, question) if is_newer else question

    def ask_many(self, questions):
        """Sends all of the (place, question) pairs before it waits for an answer."""
        questions = [(place, self._adapt(place, question)) for place, question in questions]
        send, replies = self._connection.send_message_with_reply, []
        for call in [send(q.write(p), replies.append, TIMEOUT_SECONDS) for p, q in questions]:
            call.block()
        answers = [q.read(reply) for (_, q), reply in zip(questions, replies, strict=True)]
        for index, (place, question) in enumerate(questions):
            if question is NAME and answers[index] == "" and place[0] in self._newer_apps:
                answers[index] = self._menu_item_label(place)
        return answers

    def _menu_item_label(self, place):
        """In GTK 4.22 a menu item has no name, and Orca reads the text that labels it."""
        if not (self._remembered_roles([place])[0] or "").endswith("menu item"):
            return ""
        relations = dict(self.ask(place, RELATIONS) or [])
        return " ".join(self.texts(relations.get(int(Atspi.RelationType.LABELLED_BY), [])))

    def shortfall(self, place):
        """How far left of its true place a widget may be said to be.

        Newer versions of GTK leave out the padding of what is around it, such as a header bar's.
        """
        return 7 if place[0] in self._newer_apps else 0

    def texts(self, places):
        """GTK 4.8's entries do not take -1 for the end of their text."""
        lengths = zip(places, self.ask_each(places, LENGTH), strict=True)
        asked = {place: Question("Text.GetText", "ii", 0, n) for place, n in lengths if n}
        texts = dict(zip(asked, self.ask_many(list(asked.items())), strict=True))
        return [texts.get(place) or "" for place in places]

    def descendants(self, root):
        """(depth, place) for all below the root, in reading order."""
        children, level = {}, [root]
        while level:
            children |= zip(level, self.ask_each(level, CHILDREN), strict=True)
            level = [c for place in level for c in children[place] or [] if c not in children]
            level = [place for place in level if self._roles.get(place) not in LEAF_ROLES]

        def below(place, depth):
            for child in children.pop(place, None) or []:
                yield depth, child
                yield from below(child, depth + 1)

        return list(below(root, 0))

    def find_application(self, pid):
        """With None, any in GTK 4: the connection of a Flatpak belongs to its proxy."""
        for place in self.ask(REGISTRY, CHILDREN) or []:
            owner = Question(f"{BUS[0]}.GetConnectionUnixProcessID", "s", place[0])
            version = pid in (None, self.ask(BUS, owner)) and self.ask(place, VERSION)
            if version and version.startswith("4."):
                self._apps.add(place[0])
                if int(version.split(".")[1]) >= 14:
                    self._newer_apps.add(place[0])
                return place
        return None

    def close(self):
        self._connection.close()
