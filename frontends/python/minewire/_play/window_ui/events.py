"""From Tk's events to the names that the controller knows."""

from __future__ import annotations

import tkinter as tk

from ..interactive.buttons import Button

KEYS = {"Return": "enter", "KP_Enter": "enter", "Prior": "pageup", "Next": "pagedown"}
SHIFT, CONTROL = 1, 4


def key_name(event: tk.Event[tk.Misc]) -> str:
    """Empty for a key held with Control or Alt, which belongs to the desktop or the menus."""
    alt = 0x20000 if _system(event) == "win32" else 8
    if int(event.state) & (CONTROL | alt):
        return ""
    if len(event.char) == 1 and " " <= event.char <= "~":
        return event.char
    return KEYS.get(event.keysym, event.keysym.lower())


def button(event: tk.Event[tk.Misc]) -> Button:
    swapped = _system(event) == "aqua" and tk.TkVersion < 8.7
    buttons: tuple[Button, ...] = ("left", "middle", "right")
    return buttons[(0, 2, 1)[event.num - 1] if swapped else event.num - 1]


def wheel_step(event: tk.Event[tk.Misc]) -> tuple[int, int]:
    """Rows down and columns across. X11 reports the wheel as buttons 4 and 5."""
    step = -1 if event.num == 4 or event.delta > 0 else 1
    return (0, step) if int(event.state) & SHIFT else (step, 0)


def _system(event: tk.Event[tk.Misc]) -> str:
    return str(event.widget.tk.call("tk", "windowingsystem"))
