"""A list, with any details and graphs below it."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import font

from ..interactive.scene import Page, Table
from ..model.board import Cell
from ..model.wording import printable
from . import art
from .graph import Plot, draw_graph, label_width
from .scrolled import ScrolledCanvas

STRIPE, SELECTED, HEADINGS = "#f1f4f8", "#1060e0", "#e2e2e2"
LINES, CHARACTERS = 17, 88
DETAILS_LINES, FEWEST_ROWS = 12, 3


class PageCanvas(ScrolledCanvas):
    def __init__(self, master: tk.Misc, scroll: Callable[[int, int], None]) -> None:
        super().__init__(master, "page", art.LIGHT, scroll)
        self._plain = font.nametofont("TkDefaultFont")
        self._bold = self._plain.copy()
        self._bold.configure(weight="bold")
        self._line = self._plain.metrics("linespace") * 4 // 3
        self._char = self._plain.measure("0")
        self.canvas.configure(width=CHARACTERS * self._char, height=LINES * self._line)

    def room(self, page: Page) -> tuple[int, int]:
        lines = self.canvas.winfo_height() // self._line - 1
        return max(FEWEST_ROWS, lines - DETAILS_LINES) if page.details else lines, 1

    def cell_at(self, _x: int, y: int) -> Cell | None:
        return self.view.cell_at(y // self._line - 1, 0)

    def draw(self, page: Page) -> None:
        self.show_view(page.view)
        self.canvas.delete("all")
        width = self.canvas.winfo_width()
        self._draw_table(page.table, 0, width)
        if page.details:
            top = (page.view.rows.size + 1) * self._line + self._line // 2
            left = sum(column.width + 2 for column in page.details.columns) * self._char
            self._draw_table(page.details, top, left)
            self._draw_graphs(page, Plot(left + 2 * label_width(), top, width - self._line, 0))

    def _draw_table(self, table: Table, top: int, width: int) -> None:
        self._draw_band(top, width, HEADINGS)
        self._draw_row(table, [column.title for column in table.columns], top, width, "heading")
        for index, row in enumerate(table.rows):
            y, selected = top + (index + 1) * self._line, index == table.selected
            self._draw_band(y, width, SELECTED if selected else STRIPE if index % 2 else art.LIGHT)
            self._draw_row(table, row, y, width, "selected" if selected else "row")
        self.canvas.itemconfigure("heading", font=self._bold)
        self.canvas.itemconfigure("selected", fill=art.LIGHT)

    def _draw_band(self, y: int, width: int, colour: str) -> None:
        self.canvas.create_rectangle(0, y, width, y + self._line, fill=colour, width=0)

    def _draw_row(self, table: Table, fields: Sequence[str], y: int, width: int, tag: str) -> None:
        """The columns share the width, each with a character's margin on both sides."""
        unit = width / sum(column.width + 2 for column in table.columns)
        x, middle = unit, y + self._line // 2
        for column, field in zip(table.columns, fields):
            text, end = printable(field), x + column.width * unit
            if column.side == "<":
                self.canvas.create_text(x, middle, text=text, anchor="w", tags=tag)
            else:
                self.canvas.create_text(end, middle, text=text, anchor="e", tags=tag)
            x = end + 2 * unit

    def _draw_graphs(self, page: Page, area: Plot) -> None:
        height = (self.canvas.winfo_height() - area.top) // max(1, len(page.graphs))
        for index, graph in enumerate(page.graphs):
            top = area.top + index * height
            title = area.left, top + self._line // 2
            self.canvas.create_text(*title, text=graph.title, anchor="w", font=self._bold)
            plot = area._replace(top=top + self._line, bottom=top + height - self._line // 2)
            draw_graph(self.canvas, plot, graph)
