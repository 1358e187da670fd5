# SPDX-License-Identifier: GPL-3.0-or-later
"""Pixels and the pointer through Xlib, since starting a program for each look takes too long."""

import time
from collections.abc import Callable
from ctypes import CDLL, Structure, c_int, c_ulong, c_void_p, string_at

from harness.waiting import PATIENCE

POLL_SECONDS = 0.002
Z_PIXMAP = 2


class Image(Structure):
    _fields_ = [*((name, c_int) for name in ("width", "height", "x", "format")), ("data", c_void_p)]


class Screen:
    def __init__(self, display: str) -> None:
        self._x, self._test = CDLL("libX11.so.6"), CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = self._x.XGetImage.restype = c_void_p
        self._display = c_void_p(self._x.XOpenDisplay(display.encode()))
        self.root = self._x.XDefaultRootWindow(self._display)

    def pixels(self, window: int, x: int, y: int, width: int = 1, height: int = 1) -> bytes:
        """Blue, green, red and a spare byte for each."""
        area = x, y, width, height
        image = self._x.XGetImage(self._display, c_ulong(window), *area, c_ulong(-1), Z_PIXMAP)
        pixels = string_at(Image.from_address(image).data, 4 * width * height)
        self._x.XDestroyImage(c_void_p(image))
        return pixels

    def colour(self, window: int, x: int, y: int) -> str:
        return "#" + self.pixels(window, x, y)[2::-1].hex()

    def move_by(self, x: int, y: int) -> None:
        self._test.XTestFakeRelativeMotionEvent(self._display, x, y, c_ulong(0))
        self._x.XFlush(self._display)

    def click(self, button: int) -> None:
        for is_down in 1, 0:
            self._test.XTestFakeButtonEvent(self._display, button, is_down, c_ulong(0))
        self._x.XFlush(self._display)

    def press(self, *keys: str) -> None:
        """Keys as xdotool names them: "Return", "Control_L+n"."""
        for key in keys:
            symbols = [self._x.XStringToKeysym(name.encode()) for name in key.split("+")]
            codes = [self._x.XKeysymToKeycode(self._display, c_ulong(s)) & 0xFF for s in symbols]
            for is_down, order in (1, codes), (0, codes[::-1]):
                for code in order:
                    self._test.XTestFakeKeyEvent(self._display, code, is_down, c_ulong(0))
        self._x.XFlush(self._display)

    def close(self) -> None:
        self._x.XCloseDisplay(self._display)


def time_ms(action: Callable[[], object], is_done: Callable[[], object]) -> float:
    start = time.monotonic()
    action()
    while not is_done():
        assert time.monotonic() < start + PATIENCE, "Waited in vain"
        time.sleep(POLL_SECONDS)
    return (time.monotonic() - start) * 1000
