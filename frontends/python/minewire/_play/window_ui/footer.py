"""The messages under a board or a list, and the keys, which can be clicked too."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import font

from ..interactive.scene import KeyHint
from . import art

# The end of a game takes this many lines, in a window of at least this many characters.
WIDE, NARROW = (5, 100), (6, 54)
GAP = 3


class MessageLabel(tk.Label):
    def __init__(self, master: tk.Misc) -> None:
        super().__init__(master, name="message", background=art.GREY, anchor="n", width=1)
        self._font = font.nametofont("TkDefaultFont")
        self._margins = self.winfo_reqheight() - self._font.metrics("linespace")
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))

    @property
    def least_width(self) -> int:
        return NARROW[1] * self._font.measure("0")

    def height_to_keep(self, width: int) -> int:
        """So that the window need not grow when a game ends."""
        lines, _ = WIDE if width >= WIDE[1] * self._font.measure("0") else NARROW
        return lines * self._font.metrics("linespace") + self._margins


class KeyBar(tk.Frame):
    def __init__(self, master: tk.Misc, press: Callable[[str], None]) -> None:
        super().__init__(master, name="keys", background=art.GREY)
        self._press = press
        self._shown: tuple[Sequence[KeyHint], int] = ((), 0)
        self._labels: list[tk.Label] = []

    def draw(self, hints: Sequence[KeyHint]) -> None:
        width = self.winfo_width()
        if self._shown == (hints, width):
            return
        self._shown = hints, width
        while len(self._labels) < len(hints):
            self._labels.append(self._new_label(len(self._labels)))
        for label in self._labels:
            label.place_forget()
        for label, hint in zip(self._labels, hints):
            label.configure(text=f"{hint.label} {hint.button or hint.meaning}")
            label.configure(relief="groove" if hint.key else "flat")
        self._place(self._labels[: len(hints)], width)

    def _new_label(self, index: int) -> tk.Label:
        label = tk.Label(self, background=art.GREY, foreground="#383838", padx=5, borderwidth=2)
        label.bind("<ButtonPress-1>", partial(self._click, index))
        return label

    def _click(self, index: int, _event: object) -> None:
        self._press(self._shown[0][index].key)

    def _place(self, labels: list[tk.Label], width: int) -> None:
        """In centred lines, two in a narrow window. Labels that do not fit go from the front."""
        room = 1 if width >= WIDE[1] * font.nametofont("TkDefaultFont").measure("0") else 2
        height = labels[0].winfo_reqheight() + GAP
        self.configure(height=room * height)
        while len(lines := _flow(labels, width)) > room:
            labels = labels[1:]
        for number, line in enumerate(lines, room - len(lines)):
            x = (width - _width(line)) // 2
            for label in line:
                label.place(x=x, y=number * height)
                x += _width([label])


def _flow(labels: list[tk.Label], width: int) -> list[list[tk.Label]]:
    lines = [labels[:1]]
    for label in labels[1:]:
        if _width([*lines[-1], label]) > width:
            lines.append([])
        lines[-1].append(label)
    return lines


def _width(labels: list[tk.Label]) -> int:
    return sum(label.winfo_reqwidth() + GAP for label in labels)
