"""A board with its counters, its face and any graph."""

from __future__ import annotations

from ..interactive.scene import Board, Look
from ..model.board import Cell
from . import theme
from .graph_view import draw_graph
from .screen import Box, Screen, scroll_thumb
from .theme import Style

GLYPHS = {"#": "·", "0": " ", "F": "⚑", "*": "✹"}
ROLE_GLYPHS = {"safe": "✓", "known_safe": "✓", "mine": "✹", "known_mine": "✹", "wrong": "!"}
ROLE_GLYPHS |= {"doubtful": "?"}
PROOFS = {0: "✓", 100: "✹"}
# In narrow cells the odds are lowered and raised by turns, so that neighbours do not run together.
SMALL_DIGITS = [str.maketrans("0123456789", digits) for digits in ("₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹")]
# Besides the board's cells: the menu bar, the frame's two edges and the keys.
FIXED_LINES = 4
MESSAGE_LINES = 4
HEADER_WIDTH = 24
SHORTEST_TRACK = 8
TALLEST_GRAPH, NARROWEST_GRAPH, GRAPH_LABEL_WIDTH = 4, 60, 6


def room_for_board(screen: Screen, board: Board) -> tuple[int, int]:
    """How many rows and columns of cells fit."""
    width = _cell_width(screen, board)
    header_line = board.view.cols.total * width + 2 < HEADER_WIDTH
    rows = screen.height - FIXED_LINES - min(MESSAGE_LINES, screen.height // 5) - header_line
    return rows, (screen.width - 2) // width


def _cell_width(screen: Screen, board: Board) -> int:
    is_roomy = board.view.cols.total * 3 + 2 <= screen.width
    return 3 if is_roomy or (board.has_odds and screen.ascii_only) else 2


class BoardView:
    """Where everything goes on a screen of the present size."""

    def __init__(self, screen: Screen, board: Board) -> None:
        self._screen = screen
        self._board = board
        self._view = view = board.view
        self._cell_width = _cell_width(screen, board)
        height, width = view.rows.size + 2, view.cols.size * self._cell_width + 2
        spare = max(0, room_for_board(screen, board)[0] - view.rows.size)
        graph_height = max(1, min(spare - 2, TALLEST_GRAPH)) if board.graph else 0
        # The counters and the face sit on the frame's top edge, or above one too short for them.
        above = width < HEADER_WIDTH
        top = 1 + above + max(0, spare + 1 - graph_height) // 2
        self._frame = Box(top, (screen.width - width) // 2, height, width)
        self.face = Box(top - above, self._frame.left + width // 2 - 2, 1, 4)
        width = min(max(width - 2, NARROWEST_GRAPH), screen.width - 2 * GRAPH_LABEL_WIDTH)
        # With no line to spare, a graph takes the place of the frame's lower edge.
        on_edge = board.graph is not None and spare == 0 and view.cols.size == view.cols.total
        self.graph = Box(top + height - on_edge, (screen.width - width) // 2, graph_height, width)

    @property
    def free_lines(self) -> tuple[int, int]:
        """Where messages start: as a rule, and when they need the graph's lines too."""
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
        if place and track >= len(place) + SHORTEST_TRACK:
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
        """Never a plain lone digit, which would look like a count."""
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
            return next(shades[shade] for most, shades in theme.ODDS if look.percent <= most)
        return (theme.COVERED if look.symbol in "#F?X" and not look.pressed else theme.OPEN)[shade]
