# SPDX-License-Identifier: GPL-3.0-or-later
"""A widget as a screen reader sees it."""

import re
import time

from harness import atspi
from harness.atspi import Question
from harness.waiting import PATIENCE, wait_until

# GTK shows a button as pressed for this long before it acts.
PRESS_SECONDS = 0.25


def matches(wanted, text):
    """None matches all, a string only itself, and a compiled pattern is searched for."""
    if isinstance(wanted, re.Pattern):
        return bool(wanted.search(text or ""))
    return wanted is None or wanted == text


def _has_role(wanted, role):
    # Before libadwaita 1.4 a password row is plain text.
    return matches(wanted, role) or (wanted, role) == ("text", "password text")


def _spoken(name):
    # GTK 4.8 says the label of a button with a mnemonic twice, first with its underscore.
    name = name or ""
    label = name[len(name) // 2 + 1 :]
    return label if label and name.replace("_", "", 1) == f"{label} {label}" else name


class Node:
    def __init__(self, bus, place):
        self._accessibility, self._place = bus, place

    def __eq__(self, other):
        return isinstance(other, Node) and self._place == other._place

    def __hash__(self):
        return hash(self._place)

    def _ask(self, question):
        return self._accessibility.ask(self._place, question)

    def _nodes(self, places):
        return [Node(self._accessibility, place) for place in places]

    @property
    def role(self):
        return self._ask(atspi.ROLE)

    @property
    def name(self):
        return _spoken(self._ask(atspi.NAME))

    @property
    def states(self):
        """Such as "checked", "sensitive", "focused" and "expanded"."""
        return self._ask(atspi.STATES) or set()

    @property
    def text(self):
        """What a label, an entry or a text view holds."""
        return self._accessibility.texts([self._place])[0]

    @property
    def position(self):
        """A range's value and its maximum."""
        names = "CurrentValue", "MaximumValue"
        return [self._ask(atspi.property_question("Value", name)) for name in names]

    @property
    def parent(self):
        return Node(self._accessibility, self._ask(atspi.PARENT))

    @property
    def extents(self):
        """x, y, width and height, within the window."""
        return self._ask(atspi.EXTENTS)

    def fits_in(self, width):
        """Whether it is within that width of its window, or has gone."""
        box = self.extents
        return not box or -self._accessibility.shortfall(self._place) <= box[0] <= width - box[2]

    def _showing(self, places):
        """Those that are showing, or only scrolled out of view.

        GTK 4.8 gives the state "showing" to windows alone, and lists what a stack or a revealer
        hides. But only a mapped widget says that it contains its own centre.
        """
        boxes = self._accessibility.ask_each(places, atspi.EXTENTS)
        questions = [(p, _contains_centre(*b)) for p, b in zip(places, boxes, strict=True) if b]
        answers = self._accessibility.ask_many(questions)
        return [place for (place, _), inside in zip(questions, answers, strict=True) if inside]

    def _below(self):
        return self._accessibility.descendants(self._place)

    def _having(self, places, question, test):
        answers = self._accessibility.ask_each(places, question)
        return [place for place, answer in zip(places, answers, strict=True) if test(answer)]

    def children(self):
        """Those that are showing."""
        return self._nodes(self._showing(self._ask(atspi.CHILDREN) or []))

    def find_all(self, role=None, name=None):
        places = [place for _, place in self._below()]
        if role is not None:
            places = self._having(places, atspi.ROLE, lambda found: _has_role(role, found))
        if name is not None:
            places = self._having(places, atspi.NAME, lambda found: matches(name, _spoken(found)))
        return self._nodes(self._showing(places))

    def find(self, role=None, name=None):
        """The first match right now, or None."""
        return next(iter(self.find_all(role, name)), None)

    def wait_for(self, role=None, name=None, state=None, timeout=PATIENCE):
        __tracebackhide__ = True

        def first():
            return next((n for n in self.find_all(role, name) if not state or n.has(state)), None)

        return wait_until(first, f"{state or 'a'} {role or 'node'} named {name!r}", timeout)

    def wait_gone(self, role=None, name=None):
        __tracebackhide__ = True
        wait_until(lambda: not self.find(role, name), f"{role or 'node'} {name!r} to go")

    def focused(self):
        """The widget that has the keyboard, or None."""
        places = [place for _, place in self._below()]
        places = self._having(places, atspi.STATES, lambda states: "focused" in (states or ()))
        return next(reversed(self._nodes(places)), None)

    def has(self, state):
        return state in self.states

    def wait_state(self, state, present=True):
        __tracebackhide__ = True
        wait_until(lambda: self.has(state) == present, f"{state} of {self} to be {present}")

    def all_text(self, having=""):
        """Every name and text that is showing below this node, one to a line.

        With `having`, only those of widgets that have these words.
        """
        places = [place for _, place in self._below()]
        places = self._having(places, atspi.ROLE, lambda role: role != "panel")
        names = map(_spoken, self._accessibility.ask_each(places, atspi.NAME))
        pairs = zip(places, zip(names, self._accessibility.texts(places), strict=True), strict=True)
        words = {place: pair for place, pair in pairs if any(having in word for word in pair)}
        showing = self._showing(list(words))
        return "\n".join(word for place in showing for word in dict.fromkeys(words[place]) if word)

    def wait_for_text(self, text):
        __tracebackhide__ = True
        having = "" if "\n" in text else text
        wait_until(lambda: text in self.all_text(having), f"the text {text!r}")

    @property
    def actions(self):
        count = self._ask(atspi.property_question("Action", "NActions")) or 0
        return [self._ask(Question("Action.GetName", "i", index)) for index in range(count)]

    def do(self, *names):
        """Runs the first of these actions that the node has."""
        __tracebackhide__ = True
        actions = self.actions
        known = [name for name in names if name in actions]
        assert known, f"{self} has the actions {actions}, and none of {names}"
        done = self._ask(Question("Action.DoAction", "i", actions.index(known[0])))
        assert done, f"{self} refused"

    def click(self):
        __tracebackhide__ = True
        self.wait_state("sensitive")
        is_button = self.role == "push button"
        self.do("click", "press", "activate", "toggle", "jump")
        # No test relies on this pause. It spares a search of the tree that would come too early.
        time.sleep(PRESS_SECONDS * is_button)

    def toggle(self):
        __tracebackhide__ = True
        self.wait_state("sensitive")
        self.do("toggle", "click", "check", "uncheck")

    def set_text(self, text):
        done = self._ask(Question("EditableText.SetTextContents", "s", text))
        assert done, f"{self} is read-only"

    def dump(self):
        depths = {place: depth for depth, place in self._below()}
        places = self._showing(list(depths))
        return "\n".join(Node(self._accessibility, p).describe(depths[p]) for p in places)

    def describe(self, depth):
        states = self.states & {"checked", "pressed", "expanded", "focused", "selected"}
        states |= set() if self.has("sensitive") else {"insensitive"}
        text = [repr(self.text[:200])] if self.text not in ("", self.name) else []
        return "  " * depth + " ".join([str(self), *text, *sorted(states)])

    def __str__(self):
        return f"[{self.role}] {self.name!r}"


def _contains_centre(x, y, width, height):
    centre = x + width // 2, y + height // 2
    return Question("Component.Contains", "iiu", *centre, atspi.WINDOW_COORDINATES)
