"""The game itself: counters, face, board, messages and keys."""

from __future__ import annotations

from ..interactive.controller import Controller, Look
from ..interactive.keys import MAIN_KEYS
from ..interactive.viewport import Span
from ..shared.game import Cell
from . import theme
from .screen import Box, Screen, wrap
from .theme import Style

GLYPHS = {"#": "·", "0": " ", "F": "⚑", "*": "✹"}
PROOFS = {0: "✓", 100: "✹"}
# Besides the board's cells: the menu bar, the line below it, the frame's two edges and the keys.
FIXED_LINES = 5
MESSAGE_LINES = 3
HEADER_WIDTH = 24
SHORTEST_TRACK = 8
SMALLEST_HEIGHT, SMALLEST_WIDTH = 8, 20


class BoardView:
    """Where everything goes on a screen of the present size."""

    def __init__(self, screen: Screen, controller: Controller) -> None:
        self._screen = screen
        self._controller = controller
        self._view = view = controller.viewport
        self.fits = screen.height >= SMALLEST_HEIGHT and screen.width >= SMALLEST_WIDTH
        self._cell_width = 3 if controller.game.setup.cols * 3 + 2 <= screen.width else 2
        room = screen.height - FIXED_LINES - min(MESSAGE_LINES, screen.height // 6)
        controller.fit_view(room, (screen.width - 2) // self._cell_width)
        height, width = view.rows.count + 2, view.cols.count * self._cell_width + 2
        top = 2 + max(0, room - view.rows.count) // 2
        self._frame = Box(top, (screen.width - width) // 2, height, width)
        # The counters and the face sit on the frame's top edge, or above one too short for them.
        header_line = top if width >= HEADER_WIDTH else top - 1
        self.face = Box(header_line, self._frame.left + width // 2 - 2, 1, 4)

    def cell_at(self, y: int, x: int) -> Cell | None:
        down, across = y - self._frame.top - 1, (x - self._frame.left - 1) // self._cell_width
        return self._view.cell_at(down, across) if self.fits else None

    def place_of(self, cell: Cell) -> tuple[int, int]:
        down, across = cell.row - self._view.rows.first, cell.col - self._view.cols.first
        return self._frame.top + 1 + down, self._frame.left + 1 + across * self._cell_width

    def draw(self, *, face_held: bool, working: str) -> None:
        self._draw_frame()
        self._draw_header(face_held)
        for cell in self._view.cells():
            look = self._controller.look(cell)
            self._screen.put(*self.place_of(cell), self._text(look), self._style(cell, look))
        self._draw_footer(working)

    def _draw_header(self, face_held: bool) -> None:
        game, face, put = self._controller.game, self.face, self._screen.put
        mines, clock = f" {game.mines_left:03} ", f" {game.elapsed_ms // 1000:03} "
        put(face.top, min(self._frame.left + 1, face.left - len(mines) - 1), mines, theme.COUNTER)
        put(face.top, max(self._frame.right - len(clock), face.right + 2), clock, theme.COUNTER)
        mood = "held" if face_held else self._controller.face
        put(face.top, face.left, f" {theme.FACES[mood]} ", theme.FACE)

    def _draw_frame(self) -> None:
        frame, put = self._frame, self._screen.put
        self._screen.frame(frame, theme.FAINT)
        for offset in _thumb(self._view.rows, frame.height - 2):
            put(frame.top + 1 + offset, frame.right, "┃", theme.STRONG)
        place = " row {}, col {} ".format(*self._controller.cursor)
        track = frame.width - 2
        if track >= len(place) + SHORTEST_TRACK:
            track -= len(place) + 1
            put(frame.bottom, frame.left + 1 + track, place, theme.FAINT)
        for offset in _thumb(self._view.cols, track):
            put(frame.bottom, frame.left + 1 + offset, "━", theme.STRONG)

    def _text(self, look: Look) -> str:
        if look.pressed:
            text = ""
        elif look.percent is None or look.symbol == "F":
            text = GLYPHS.get(look.symbol, look.symbol)
        else:
            # Never a lone digit, which would look like a count.
            figure = f"{look.percent}%" if self._cell_width > 2 else f"{look.percent:02}"
            text = PROOFS.get(look.percent, figure)
        return text.center(self._cell_width)

    def _style(self, cell: Cell, look: Look) -> Style:
        ink = theme.INKS[look.symbol]
        if look.percent is not None and look.symbol != "F":
            ink = theme.ODDS_INK
        return ink.on(self._paper(cell, look))

    def _paper(self, cell: Cell, look: Look) -> Style:
        shade = (cell.row + cell.col) % 2
        if look.symbol == "@":
            return theme.BLOWN
        # A hint puts the cursor on its cell, and keeps its own colour unless the odds use that too.
        hinted = look.role in ("safe", "guess") and look.percent is None
        if cell == self._controller.cursor and not hinted and not look.pressed:
            return theme.CURSOR
        if look.role is not None:
            return theme.ROLES[look.role]
        if look.percent is not None:
            return next(shades[shade] for most, shades in theme.ODDS if look.percent <= most)
        return (theme.COVERED if look.symbol in "#F?X" and not look.pressed else theme.OPEN)[shade]

    def _draw_footer(self, working: str) -> None:
        """The last line is for the keys, unless there is something more pressing to say."""
        first, last = self._frame.bottom + 1, self._screen.height - 1
        lines = wrap(self._controller.messages(), self._screen.width - 2)
        for y, line in zip(range(first, last if working else last + 1), lines):
            status = self._controller.game.status if y == first else ""
            self._screen.centre(y, line, theme.HEADLINES.get(status, theme.TEXT))
        if working:
            self._screen.centre(last, working, theme.STRONG)
        elif first + len(lines) <= last:
            self._draw_keys()

    def _draw_keys(self) -> None:
        keys = list(MAIN_KEYS)
        while (width := len("  ".join(map(" ".join, keys)))) > self._screen.width:
            keys.pop(0)
        y, x = self._screen.height - 1, (self._screen.width - width) // 2
        for key, meaning in keys:
            self._screen.put(y, x, key, theme.STRONG)
            self._screen.put(y, x + len(key) + 1, meaning, theme.FAINT)
            x += len(key) + len(meaning) + 3


def _thumb(span: Span, length: int) -> range:
    """Which part of a scroll bar to thicken; none if all is in view."""
    if span.count == span.total:
        return range(0)
    size = max(1, length * span.count // span.total)
    start = round((length - size) * span.first / (span.total - span.count))
    return range(start, start + size)
