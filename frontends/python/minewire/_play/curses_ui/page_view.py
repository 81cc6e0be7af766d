"""A list, with any details and graphs below it."""

from __future__ import annotations

from collections.abc import Sequence

from ..interactive.scene import Column, Page, Table
from ..model.board import Cell
from . import theme
from .graph_view import draw_graph
from .screen import Box, Screen, scroll_thumb

# Besides the list's rows: the menu bar, the headings, two lines of messages and the keys.
FIXED_LINES = 5
DETAILS_LINES, FEWEST_ROWS = 13, 3
LABEL_WIDTH, NARROWEST_GRAPH = 9, 10
HEADINGS_LINE = 1


def room_for_page(screen: Screen, page: Page) -> tuple[int, int]:
    lines = screen.height - FIXED_LINES
    return max(min(lines, FEWEST_ROWS), lines - DETAILS_LINES) if page.details else lines, 1


class PageView:
    face = graph = Box(0, 0, 0, 0)

    def __init__(self, screen: Screen, page: Page) -> None:
        self._screen = screen
        self._page = page
        self._width = min(_width(page.table.columns), screen.width - 1)
        self._left = (screen.width - self._width) // 2
        self._messages_line = screen.height - 3

    @property
    def free_lines(self) -> tuple[int, int]:
        return self._messages_line, self._messages_line - 2

    @property
    def focus(self) -> tuple[int, int]:
        return HEADINGS_LINE + 1 + (self._page.table.selected or 0), self._left

    def cell_at(self, y: int, _x: int) -> Cell | None:
        return self._page.view.cell_at(y - HEADINGS_LINE - 1, 0)

    def draw(self) -> None:
        page, rows = self._page, self._page.view.rows
        self._draw_table(page.table, HEADINGS_LINE)
        for offset in scroll_thumb(rows, rows.size):
            self._screen.put(HEADINGS_LINE + 1 + offset, self._left + self._width, "┃", theme.FAINT)
        if page.details:
            top = HEADINGS_LINE + rows.size + 2
            self._draw_table(page.details, top)
            indent = _width(page.details.columns) + LABEL_WIDTH
            height = min(DETAILS_LINES - 1, self._messages_line - top)
            self._draw_graphs(Box(top, self._left + indent, height, self._width - indent))

    def _draw_table(self, table: Table, top: int) -> None:
        columns = list(table.columns)
        while _width(columns) > self._width:  # A figure that was cut short would mislead.
            columns.pop()
        lines = [(_line(columns, [column.title for column in columns]), theme.STRONG)]
        for index, row in enumerate(table.rows):
            style = theme.SELECTED if index == table.selected else theme.TEXT
            lines.append((_line(columns, row), style))
        for y, (text, style) in zip(range(top, self._messages_line), lines):
            self._screen.put(y, self._left, text, style)

    def _draw_graphs(self, box: Box) -> None:
        height = box.height // max(1, len(self._page.graphs))
        if height < 4 or box.width < NARROWEST_GRAPH:
            return
        for index, graph in enumerate(self._page.graphs):
            top = box.top + index * height
            self._screen.put(top, box.left, graph.title, theme.STRONG)
            draw_graph(self._screen, Box(top + 1, box.left, height - 2, box.width), graph)


def _width(columns: Sequence[Column]) -> int:
    return sum(column.width + 1 for column in columns) - 1


def _line(columns: Sequence[Column], fields: Sequence[str]) -> str:
    return " ".join(f"{text:{c.side}{c.width}.{c.width}}" for c, text in zip(columns, fields))
