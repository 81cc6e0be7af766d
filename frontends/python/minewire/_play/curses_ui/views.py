"""The body of the screen: a board or a list, and their graphs."""

from __future__ import annotations

from collections.abc import Sequence

from ..interactive.scene import Board, Column, Graph, Look, Page, Table
from ..model.board import Cell
from . import theme
from .screen import Box, Screen, scroll_thumb
from .theme import Style

# A board, with its counters and its face

GLYPHS = {"#": "·", "0": " ", "F": "⚑", "*": "✹"}
ROLE_GLYPHS = {"safe": "✓", "known_safe": "✓", "mine": "✹", "known_mine": "✹", "wrong": "!"}
ROLE_GLYPHS |= {"doubtful": "?"}
PROOFS = {0: "✓", 100: "✹"}
# Narrow cells alternate subscript and superscript odds, so that neighbours do not run together.
SMALL_DIGITS = [str.maketrans("0123456789", digits) for digits in ("₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹")]
# The menu bar, the frame's two edges and the keys each take a line.
BOARD_FIXED_LINES = 4
MESSAGE_LINES = 4
HEADER_WIDTH = 24
MIN_TRACK_WIDTH = 8
MAX_GRAPH_HEIGHT, MIN_GRAPH_WIDTH, GRAPH_LABEL_WIDTH = 4, 60, 6


def room_for_board(screen: Screen, board: Board) -> tuple[int, int]:
    """Return how many rows and columns of cells fit."""
    width = _cell_width(screen, board)
    header_line = board.view.cols.total * width + 2 < HEADER_WIDTH
    rows = screen.height - BOARD_FIXED_LINES - min(MESSAGE_LINES, screen.height // 5) - header_line
    return rows, (screen.width - 2) // width


def _cell_width(screen: Screen, board: Board) -> int:
    is_roomy = board.view.cols.total * 3 + 2 <= screen.width
    return 3 if is_roomy or (board.has_odds and screen.ascii_only) else 2


class BoardView:
    """This view lays out and draws a board on a screen of the present size."""

    def __init__(self, screen: Screen, board: Board) -> None:
        self._screen = screen
        self._board = board
        self._view = view = board.view
        self._cell_width = _cell_width(screen, board)
        height, width = view.rows.size + 2, view.cols.size * self._cell_width + 2
        spare = max(0, room_for_board(screen, board)[0] - view.rows.size)
        graph_height = max(1, min(spare - 2, MAX_GRAPH_HEIGHT)) if board.graph else 0
        # The counters and the face sit on the frame's top edge, or above one too short for them.
        above = width < HEADER_WIDTH
        top = 1 + above + max(0, spare + 1 - graph_height) // 2
        self._frame = Box(top, (screen.width - width) // 2, height, width)
        self.face = Box(top - above, self._frame.left + width // 2 - 2, 1, 4)
        width = min(max(width - 2, MIN_GRAPH_WIDTH), screen.width - 2 * GRAPH_LABEL_WIDTH)
        # With no line to spare, a graph takes the place of the frame's lower edge.
        on_edge = board.graph is not None and spare == 0 and view.cols.size == view.cols.total
        self.graph = Box(top + height - on_edge, (screen.width - width) // 2, graph_height, width)

    @property
    def free_lines(self) -> tuple[int, int]:
        """Return the messages' usual first line, and their first line if they cover the graph."""
        return self.graph.bottom + 1, self._frame.bottom + 1

    @property
    def focus(self) -> tuple[int, int]:
        return self._place_of(self._board.cursor) if self._board.cursor else (self.graph.bottom, 0)

    def cell_at(self, y: int, x: int) -> Cell | None:
        down, across = y - self._frame.top - 1, (x - self._frame.left - 1) // self._cell_width
        return self._view.cell_at(down, across)

    def draw(self) -> None:
        self._draw_frame()
        self._draw_header()
        for cell in self._view.cells():
            self._draw_cell(cell, self._board.look(cell))
        if self._board.graph:
            draw_graph(self._screen, self.graph, self._board.graph)

    def _place_of(self, cell: Cell) -> tuple[int, int]:
        down, across = cell.row - self._view.rows.first, cell.col - self._view.cols.first
        return self._frame.top + 1 + down, self._frame.left + 1 + across * self._cell_width

    def _draw_cell(self, cell: Cell, look: Look) -> None:
        y, x = self._place_of(cell)
        self._screen.put(y, x, self._text(cell, look), self._style(cell, look))
        if look.letter:
            style = theme.ROLE_INK.on(self._paper(cell, look))
            self._screen.put(y, x + self._cell_width - 1, look.letter, style)

    def _draw_header(self) -> None:
        board, face, put = self._board, self.face, self._screen.put
        mines = " --- " if board.mines_left is None else f" {board.mines_left:03} "
        put(face.top, min(self._frame.left + 1, face.left - len(mines) - 1), mines, theme.COUNTER)
        if board.seconds is not None:
            clock = f" {board.seconds:03} "
            put(face.top, max(self._frame.right - len(clock), face.right + 2), clock, theme.COUNTER)
            put(face.top, face.left, f" {theme.FACES[board.face]} ", theme.FACE)

    def _draw_frame(self) -> None:
        frame, put = self._frame, self._screen.put
        self._screen.frame(frame, theme.FAINT)
        for offset in scroll_thumb(self._view.rows, frame.height - 2):
            put(frame.top + 1 + offset, frame.right, "┃", theme.STRONG)
        place = " row {}, col {} ".format(*self._board.cursor) if self._board.cursor else ""
        track = frame.width - 2
        if place and track >= len(place) + MIN_TRACK_WIDTH:
            track -= len(place) + 1
            put(frame.bottom, frame.left + 1 + track, place, theme.FAINT)
        for offset in scroll_thumb(self._view.cols, track):
            put(frame.bottom, frame.left + 1 + offset, "━", theme.STRONG)

    def _text(self, cell: Cell, look: Look) -> str:
        text = GLYPHS.get(look.symbol, look.symbol)
        if look.pressed:
            text = ""
        elif look.symbol == "F":
            text = "X" if look.role == "wrong" or look.percent == 0 else text
            text += f"{look.percent:02}" if look.percent and self._cell_width > 2 else ""
        elif look.percent is not None:
            text = PROOFS.get(look.percent) or self._figure(cell, look.percent)
        elif look.symbol in "#?":
            text = ROLE_GLYPHS.get(look.role or "", text)
        return text.center(self._cell_width)

    def _figure(self, cell: Cell, percent: int) -> str:
        """Format a cell's odds, never as a plain single digit, which would look like a count."""
        if self._cell_width > 2:
            return f"{percent}%"
        return f"{percent:02}".translate(SMALL_DIGITS[cell.col % 2])

    def _style(self, cell: Cell, look: Look) -> Style:
        ink = theme.INKS[look.symbol]
        if look.role == "wrong" or (look.role and look.symbol == "#"):
            ink = theme.ROLE_INK
        elif look.percent is not None and look.symbol != "F":
            ink = theme.ODDS_INK
        return ink.on(self._paper(cell, look))

    def _paper(self, cell: Cell, look: Look) -> Style:
        shade = (cell.row + cell.col) % 2
        if look.symbol == "@":
            return theme.BLOWN
        # A hint puts the cursor on its cell, and keeps its own colour unless the odds use that too.
        hinted = look.role in ("safe", "guess", "wrong") and look.percent is None
        if cell == self._board.cursor and not hinted and not look.pressed:
            return theme.CURSOR
        if look.role is not None:
            return theme.ROLES[look.role]
        if look.percent is not None:
            return next(shades[shade] for limit, shades in theme.ODDS if look.percent <= limit)
        return (theme.COVERED if look.symbol in "#F?X" and not look.pressed else theme.OPEN)[shade]


# A list, with any details below it

# The menu bar, the headings and the keys each take a line, and the messages take two.
PAGE_FIXED_LINES = 5
DETAILS_LINES, MIN_ROWS = 13, 3
TREND_LABEL_WIDTH, MIN_TREND_WIDTH = 9, 10
HEADINGS_LINE = 1


def room_for_page(screen: Screen, page: Page) -> tuple[int, int]:
    lines = screen.height - PAGE_FIXED_LINES
    return max(min(lines, MIN_ROWS), lines - DETAILS_LINES) if page.details else lines, 1


class PageView:
    face = graph = Box(0, 0, 0, 0)

    def __init__(self, screen: Screen, page: Page) -> None:
        self._screen = screen
        self._page = page
        self._width = min(_table_width(page.table.columns), screen.width - 1)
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
            indent = _table_width(page.details.columns) + TREND_LABEL_WIDTH
            height = min(DETAILS_LINES - 1, self._messages_line - top)
            self._draw_graphs(Box(top, self._left + indent, height, self._width - indent))

    def _draw_table(self, table: Table, top: int) -> None:
        columns = list(table.columns)
        while _table_width(columns) > self._width:  # A figure that was cut short would mislead.
            columns.pop()
        lines = [(_line(columns, [column.title for column in columns]), theme.STRONG)]
        for index, row in enumerate(table.rows):
            style = theme.SELECTED if index == table.selected else theme.TEXT
            lines.append((_line(columns, row), style))
        for y, (text, style) in zip(range(top, self._messages_line), lines):
            self._screen.put(y, self._left, text, style)

    def _draw_graphs(self, box: Box) -> None:
        height = box.height // max(1, len(self._page.graphs))
        if height < 4 or box.width < MIN_TREND_WIDTH:
            return
        for index, graph in enumerate(self._page.graphs):
            top = box.top + index * height
            self._screen.put(top, box.left, graph.title, theme.STRONG)
            draw_graph(self._screen, Box(top + 1, box.left, height - 2, box.width), graph)


def _table_width(columns: Sequence[Column]) -> int:
    return sum(column.width + 1 for column in columns) - 1


def _line(columns: Sequence[Column], fields: Sequence[str]) -> str:
    return " ".join(f"{text:{c.side}{c.width}.{c.width}}" for c, text in zip(columns, fields))


# A graph, as columns of block characters

BLOCKS = " ▁▂▃▄▅▆▇█"
LEVELS = len(BLOCKS) - 1


def draw_graph(screen: Screen, box: Box, graph: Graph) -> None:
    """Draw a graph in `box`, with its labels to the left and its reading to the right."""
    heights = graph.heights(box.width)
    styles = {_column(graph, mark, box): theme.GRAPH_MARK for mark in graph.marks}
    if graph.position is not None:
        column = _column(graph, graph.position, box)
        heights[column], styles[column] = graph.height_at(graph.position), theme.GRAPH_POSITION
    for x, height in enumerate(heights):
        filled = 0 if height is None else 1 + round(height * (box.height * LEVELS - 1))
        for line in range(box.height):
            block = BLOCKS[max(0, min(filled - line * LEVELS, LEVELS))]
            screen.put(box.bottom - line, box.left + x, block, styles.get(x, theme.GRAPH))
    _draw_labels(screen, box, graph)


def _draw_labels(screen: Screen, box: Box, graph: Graph) -> None:
    name = graph.title.split()[0]
    labels = zip((box.bottom, box.top), graph.labels) if box.height > 1 else [(box.top, name)]
    for y, label in labels:
        screen.put(y, max(0, box.left - len(label) - 1), f"{label} ", theme.FAINT)
    if graph.reading:
        screen.put(box.top, box.right + 1, f" {name}", theme.FAINT)
        screen.put(min(box.top + 1, box.bottom), box.right + 1, f" {graph.reading:4}", theme.STRONG)


def _column(graph: Graph, x: int, box: Box) -> int:
    return (2 * x + 1) * box.width // (2 * graph.length + 2)
