"""From Tk's events to the names that the controller knows, on each windowing system."""

from __future__ import annotations

import tkinter as tk

from ..interactive.mouse import Button

KEYS = {"Return": "enter", "KP_Enter": "enter", "Prior": "pageup", "Next": "pagedown"}
SHIFT, CONTROL = 1, 4
PIXELS_PER_CELL = 30


def key_name(event: tk.Event[tk.Misc], system: str) -> str:
    """Empty for a key held with Control, Alt or Command, which is the desktop's or the menus'."""
    alt = 0x20000 if system == "win32" else 8
    if int(event.state) & (CONTROL | alt):
        return ""
    if len(event.char) == 1 and " " <= event.char <= "~":
        return event.char
    return KEYS.get(event.keysym, event.keysym.lower())


def button(event: tk.Event[tk.Misc], system: str, version: float = tk.TkVersion) -> Button:
    if event.num == 1:
        return "right" if system == "aqua" and int(event.state) & CONTROL else "left"
    right = 2 if system == "aqua" and version < 8.7 else 3
    return "right" if event.num == right else "middle"


def wheel_step(event: tk.Event[tk.Misc]) -> tuple[int, int]:
    """Rows down and columns across. X11 reports the wheel as buttons 4 and 5."""
    step = -1 if event.num == 4 or event.delta > 0 else 1
    return (0, step) if int(event.state) & SHIFT else (step, 0)


class Touchpad:
    """Adds up the pixels of Tk 9's <TouchpadScroll> events into whole cells."""

    def __init__(self) -> None:
        self._down = self._across = 0

    def step(self, delta: int) -> tuple[int, int]:
        """`delta` packs two signed 16-bit distances: x in the high half, and y in the low."""
        x, y = (((half & 0xFFFF) ^ 0x8000) - 0x8000 for half in (delta >> 16, delta))
        self._down, self._across = self._down - y, self._across - x
        down, across = int(self._down / PIXELS_PER_CELL), int(self._across / PIXELS_PER_CELL)
        self._down -= down * PIXELS_PER_CELL
        self._across -= across * PIXELS_PER_CELL
        return down, across
