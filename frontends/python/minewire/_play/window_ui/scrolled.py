"""A canvas with scroll bars that show only when they are needed."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

from ..interactive.scene import View


class ScrolledCanvas(tk.Frame):
    """The canvas holds only what is in view, so scrolling is a request to its owner."""

    def __init__(
        self, master: tk.Misc, name: str, colour: str, scroll: Callable[[int, int], None]
    ) -> None:
        super().__init__(master, name=name, background=colour, relief="sunken", borderwidth=3)
        self.view = View()
        self._scroll = scroll
        self.canvas = tk.Canvas(self, name="canvas", background=colour, highlightthickness=0)
        self.canvas.grid(row=0, column=0, sticky="nsew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self._bars = (
            tk.Scrollbar(self, orient="vertical", command=partial(self._on_bar, 1, 0)),
            tk.Scrollbar(self, orient="horizontal", command=partial(self._on_bar, 0, 1)),
        )
        self._bars[0].grid(row=0, column=1, sticky="ns")
        self._bars[1].grid(row=1, column=0, sticky="ew")
        self.show_view(self.view)

    def show_view(self, view: View) -> None:
        self.view = view
        for bar, span in zip(self._bars, view):
            bar.set(*span.fractions)
            if span.size < span.total:
                bar.grid()
            else:
                bar.grid_remove()

    def _on_bar(self, down: int, across: int, how: str, amount: str, unit: str = "") -> None:
        span = self.view.rows if down else self.view.cols
        if how == "moveto":
            cells = round(float(amount) * span.total) - span.first
        else:
            cells = int(amount) * (span.size if unit == "pages" else 1)
        self._scroll(down * cells, across * cells)
