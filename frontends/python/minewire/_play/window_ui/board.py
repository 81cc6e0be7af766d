"""The board: a canvas that holds only the tiles in view, and redraws only those that change."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import font

from ..interactive.controller import Controller, Look
from ..interactive.viewport import Span
from ..shared.game import Cell
from . import art

LARGEST_TILE = 128
INKS = {"1": "#0000f0", "2": "#007b00", "3": "#e80000", "4": "#00007b", "5": "#7b0000"}
INKS |= {"6": "#007b7b", "7": "#000000", "8": "#707070", "?": "#000000"}
ROLES = {"safe": "#6fe07a", "guess": "#ffb347", "witness": "#b5d8ff"}
# Each band of odds: its highest percentage, and its colour.
ODDS = ((0, "#a8ecac"), (15, "#ccdcc0"), (35, "#dcd8b0"), (99, "#f0b888"), (100, "#f07868"))
CURSOR = "#1060e0"


class Board(tk.Frame):
    def __init__(self, master: tk.Misc, controller: Controller, redraw: Callable[[], None]):
        super().__init__(master, name="board", background=art.GREY, relief="sunken")
        self._controller = controller
        self._view = controller.viewport
        self._redraw = redraw
        self.canvas = tk.Canvas(self, name="canvas", background=art.GREY, highlightthickness=0)
        self.canvas.grid(row=0, column=0, sticky="nsew")
        self.canvas.bind("<Configure>", lambda _event: redraw())
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self._bars = (
            tk.Scrollbar(self, orient="vertical", command=partial(self._scroll, 1, 0)),
            tk.Scrollbar(self, orient="horizontal", command=partial(self._scroll, 0, 1)),
        )
        self._counts, self._odds = (font.nametofont("TkDefaultFont").copy() for _ in range(2))
        self._layout = (0, 0, 0, 0, 0)
        self._drawn: dict[tuple[int, int], Look] = {}

    def scale(self, tile: int) -> None:
        """Ask for room for the whole board at this size, or for most of the screen."""
        self._smallest_tile, setup = tile, self._controller.game.setup
        cols = min(setup.cols, (self.winfo_screenwidth() * 19 // 20) // tile - 1)
        rows = min(setup.rows, (self.winfo_screenheight() * 9 // 10) // tile - 6)
        self.canvas.configure(width=max(1, cols) * tile, height=max(1, rows) * tile)
        self.configure(borderwidth=max(2, tile // 10))

    def cell_at(self, x: int, y: int) -> Cell | None:
        size, top, left, _, _ = self._layout
        return self._view.cell_at((y - top) // size, (x - left) // size)

    def draw(self, *, with_cursor: bool) -> None:
        self._fit()
        for cell in self._view.cells():
            place, look = self._place(cell), self._controller.look(cell)
            if self._drawn.get(place) != look:
                self._drawn[place] = look
                self._draw_tile(self._items[place], look)
        x, y = self._place(self._controller.cursor)
        size = self._tiles.size
        inset = max(1, size // 20)
        self.canvas.coords("cursor", x + inset, y + inset, x + size - inset, y + size - inset)
        state = "normal" if with_cursor and not self._controller.game.paused else "hidden"
        self.canvas.itemconfigure("cursor", width=2 * inset, state=state)

    def _place(self, cell: Cell) -> tuple[int, int]:
        size, top, left, _, _ = self._layout
        down, across = cell.row - self._view.rows.first, cell.col - self._view.cols.first
        return left + across * size, top + down * size

    def _fit(self) -> None:
        """Tiles grow to fill a large window; in a small one the board scrolls."""
        setup, view = self._controller.game.setup, self._view
        width, height = self.canvas.winfo_width(), self.canvas.winfo_height()
        filling = min(width // setup.cols, height // setup.rows, LARGEST_TILE)
        size = max(self._smallest_tile, filling)
        self._controller.fit_view(height // size, width // size)
        top, left = (height - view.rows.count * size) // 2, (width - view.cols.count * size) // 2
        layout = (size, top, left, view.rows.count, view.cols.count)
        if layout != self._layout:
            self._lay_out(layout)
        _update_bar(self._bars[0], view.rows, row=0, column=1, sticky="ns")
        _update_bar(self._bars[1], view.cols, row=1, column=0, sticky="ew")

    def _lay_out(self, layout: tuple[int, int, int, int, int]) -> None:
        size = layout[0]
        if size != self._layout[0]:
            self._tiles = art.Gallery(self, size)
            self._counts.configure(size=-round(size * 0.7), weight="bold")
            self._odds.configure(size=-round(size * 0.42))
        self._layout = layout
        self._drawn.clear()
        self.canvas.delete("all")
        self._items = {
            (x, y): (
                self.canvas.create_image(x, y, anchor="nw"),
                self.canvas.create_text(x + size // 2, y + size // 2),
            )
            for x, y in map(self._place, self._view.cells())
        }
        self.canvas.create_rectangle(0, 0, 0, 0, outline=CURSOR, tags="cursor")

    def _draw_tile(self, items: tuple[int, int], look: Look) -> None:
        raised = look.symbol in "#F?" and not look.pressed
        picture = look.symbol if look.symbol in "F*@X" else ""
        image = self._tiles.image(art.tile, picture, raised, _colour(look, raised))
        self.canvas.itemconfigure(items[0], image=image, tags=f"={look.symbol}")
        if look.percent is not None and not picture:
            self.canvas.itemconfigure(items[1], text=look.percent, font=self._odds, fill=art.BLACK)
        else:
            text, ink = (look.symbol, INKS[look.symbol]) if look.symbol in INKS else ("", "")
            self.canvas.itemconfigure(items[1], text=text, font=self._counts, fill=ink)

    def _scroll(self, down: int, across: int, how: str, amount: str, unit: str = "") -> None:
        span = self._view.rows if down else self._view.cols
        if how == "moveto":
            cells = round(float(amount) * span.total) - span.first
        else:
            cells = int(amount) * (span.count if unit == "pages" else 1)
        self._controller.scroll(down * cells, across * cells)
        self._redraw()


def _colour(look: Look, raised: bool) -> str:
    if look.symbol == "@":
        return art.RED
    if look.role is not None:
        return ROLES[look.role]
    if look.percent is not None:
        return next(colour for most, colour in ODDS if look.percent <= most)
    return art.GREY if raised else art.FLOOR


def _update_bar(bar: tk.Scrollbar, span: Span, *, row: int, column: int, sticky: str) -> None:
    bar.set(*span.fractions)
    if span.count < span.total:
        bar.grid(row=row, column=column, sticky=sticky)
    else:
        bar.grid_remove()
