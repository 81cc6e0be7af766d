"""The window's mouse and keyboard, bound to the controller."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..controller import Controller
from ..interactive.pointer import Button
from ..model.board import Cell
from .panels import Panels

Handler = Callable[["tk.Event[tk.Misc]"], None]


class Inputs:
    def __init__(
        self,
        root: tk.Tk,
        panels: Panels,
        controller: Controller,
        act: Callable[..., None],
        open_menus: Callable[[], None],
    ) -> None:
        """`act` runs a handler on an event, and then draws the window again."""
        self._root = root
        self._panels = panels
        self._controller = controller
        self._act = act
        self._open_menus = open_menus
        self._system = str(root.tk.call("tk", "windowingsystem"))
        self._touchpad = Touchpad()
        self._using_keys = False
        self._hovered: Cell | None = None
        self._bind(root, "<Key>", self._key)
        self._bind(root, "<<Paste>>", self._paste)
        for canvas in (panels.board.canvas, panels.page.canvas):
            self._bind_mouse(canvas)

    @property
    def shows_cursor(self) -> bool:
        return self._using_keys and not self._controller.mode.cursor.follows_pointer

    def _bind(self, widget: tk.Misc, sequence: str, handler: Handler) -> None:
        widget.bind(sequence, partial(self._act, handler))

    def _bind_mouse(self, canvas: tk.Canvas) -> None:
        for number in (1, 2, 3):
            self._bind(canvas, f"<ButtonPress-{number}>", self._press)
            self._bind(canvas, f"<ButtonRelease-{number}>", self._release)
        for wheel in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            self._bind(canvas, wheel, self._wheel)
        with suppress(tk.TclError):  # Tk 8.6 has no such event.
            self._bind(canvas, "<TouchpadScroll>", self._swipe)
        canvas.bind("<Motion>", lambda event: self._move_pointer(self._cell(event)))
        canvas.bind("<Leave>", lambda _event: self._move_pointer(None))

    def _cell(self, event: tk.Event[tk.Misc]) -> Cell | None:
        return self._panels.body.cell_at(event.x, event.y)

    def _move_pointer(self, cell: Cell | None) -> None:
        """Most motion stays within a cell, and needs no redraw."""
        follows = self._controller.mode.cursor.follows_pointer
        if cell != self._hovered or (cell is not None and not follows):
            self._hovered = cell
            self._act(self._controller.hover, cell)

    def _press(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.press(button(event, self._system), self._cell(event))

    def _release(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.release(self._cell(event))

    def _wheel(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.scroll(*wheel_step(event))

    def _swipe(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.scroll(*self._touchpad.step(event.delta))

    def _key(self, event: tk.Event[tk.Misc]) -> None:
        key = key_name(event, self._system)
        self._using_keys = True
        if key == "m":
            self._root.after_idle(self._open_menus)
        else:
            self._controller.press_key(key)

    def _paste(self, _event: tk.Event[tk.Misc]) -> None:
        # On X11, Tk gives a picture's bytes as hexadecimal words.
        if picture := self._clipboard("image/png"):
            self._controller.paste_picture(bytes(int(word, 16) for word in picture.split()))
        elif text := self._clipboard():
            self._controller.paste(text)
        else:
            self._controller.ui.notice = "The clipboard holds no text. Press O to open a file."

    def _clipboard(self, kind: str | None = None) -> str:
        """Return the clipboard's content of that kind (text by default), or "" if it has none."""
        try:
            return self._root.clipboard_get(type=kind) if kind else self._root.clipboard_get()
        except tk.TclError:
            return ""


# Tk's events differ by windowing system, and these give them the controller's names.

KEYS = {"Return": "enter", "KP_Enter": "enter", "Prior": "pageup", "Next": "pagedown"}
SHIFT, CONTROL = 1, 4
PIXELS_PER_CELL = 30


def key_name(event: tk.Event[tk.Misc], system: str) -> str:
    """Return a key's name, or "" with Control, Alt or Command, whose keys belong to the desktop."""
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
    """Return the rows down and columns across. X11 reports the wheel as buttons 4 and 5."""
    step = -1 if event.num == 4 or event.delta > 0 else 1
    return (0, step) if int(event.state) & SHIFT else (step, 0)


class Touchpad:
    """This class adds up the pixels of Tk 9's <TouchpadScroll> events into whole cells."""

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
