"""The window's mouse and keyboard, bound to the controller."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..interactive.controller import Controller
from ..model.board import Cell
from . import events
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
        self._touchpad = events.Touchpad()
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
        self._controller.press(events.button(event, self._system), self._cell(event))

    def _release(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.release(self._cell(event))

    def _wheel(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.scroll(*events.wheel_step(event))

    def _swipe(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.scroll(*self._touchpad.step(event.delta))

    def _key(self, event: tk.Event[tk.Misc]) -> None:
        key = events.key_name(event, self._system)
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
        """Empty if it holds nothing of that kind. The default is text."""
        try:
            return self._root.clipboard_get(type=kind) if kind else self._root.clipboard_get()
        except tk.TclError:
            return ""
