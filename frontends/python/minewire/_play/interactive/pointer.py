"""Where the player points: the keyboard's cursor, the part in view, and the mouse's buttons."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from ..model.board import Cell
from .scene import Span, View

# The cursor

SCROLL_MARGIN = 2
LEAP = 5


class Cursor:
    """The cursor is the cell that keys act on.

    It follows the mouse or the keys, whichever moved last.
    """

    def __init__(self, rows: int = 1, cols: int = 1) -> None:
        self.view = View()
        self._room = (1, 1)
        self._pointer: tuple[int, int] | None = None
        self.aimed = True
        """This is False while the mouse moved last and is off the board."""
        self.reset(rows, cols)

    @property
    def cell(self) -> Cell:
        return (self._pointer and self.view.cell_at(*self._pointer)) or self._cell

    @property
    def follows_pointer(self) -> bool:
        return self._pointer is not None or not self.aimed

    def reset(self, rows: int, cols: int) -> None:
        """Go to the top left corner of a new board."""
        self._cell = Cell(0, 0)
        self.resize(rows, cols)

    def resize(self, rows: int, cols: int) -> None:
        height, width = self._room
        view = self.view
        self.view = View(_fitted(view.rows, rows, height), _fitted(view.cols, cols, width))
        self.follow(self._cell)

    def fit(self, rows: int, cols: int) -> None:
        """Say how many rows and columns there is room for."""
        if (rows, cols) != self._room:
            self._room = (rows, cols)
            self.resize(self.view.rows.total, self.view.cols.total)

    def go_to(self, cell: Cell) -> None:
        self._pointer, self.aimed = None, True
        self.follow(cell)

    def follow(self, cell: Cell) -> None:
        """Bring a cell into view, and go there unless the pointer is on the board."""
        rows, cols = self.view
        row, col = _nearest(range(rows.total), cell.row), _nearest(range(cols.total), cell.col)
        self._cell = Cell(row, col)
        self.view = View(_revealing(rows, row), _revealing(cols, col))

    def click(self, cell: Cell) -> None:
        """Go to a cell without scrolling, so that the board does not move under the mouse."""
        self._cell, self.aimed = cell, True

    def hover(self, cell: Cell | None) -> None:
        self._cell, self.aimed = cell or self.cell, cell is not None
        self._pointer = cell and (cell.row - self.view.rows.first, cell.col - self.view.cols.first)

    def scroll(self, down: int, across: int) -> None:
        rows, cols = self.view
        rows, cols = _starting_at(rows, rows.first + down), _starting_at(cols, cols.first + across)
        self.view = View(rows, cols)
        self._cell = Cell(
            _nearest(rows.shown, self._cell.row), _nearest(cols.shown, self._cell.col)
        )

    def press_key(self, key: str) -> None:
        """Move, if this is a key that moves the cursor."""
        page, width = self.view.rows.size, self.view.cols.total
        steps = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
        steps |= {"K": (-LEAP, 0), "J": (LEAP, 0), "H": (0, -LEAP), "L": (0, LEAP)}
        steps |= {"pageup": (-page, 0), "pagedown": (page, 0)}
        steps |= {"home": (0, -width), "end": (0, width)}
        if key in steps:
            down, across = steps[key]
            self.go_to(Cell(self.cell.row + down, self.cell.col + across))


def _nearest(indices: range, index: int) -> int:
    return max(indices[0], min(index, indices[-1]))


def _fitted(span: Span, total: int, room: int) -> Span:
    total = max(1, total)
    return _starting_at(Span(0, max(1, min(total, room)), total), span.first)


def _starting_at(span: Span, first: int) -> Span:
    return span._replace(first=max(0, min(first, span.total - span.size)))


def _revealing(span: Span, index: int) -> Span:
    margin = min(SCROLL_MARGIN, (span.size - 1) // 2)
    return _starting_at(span, max(min(span.first, index - margin), index + margin + 1 - span.size))


# The mouse

Button = Literal["left", "middle", "right"]
Gesture = Literal["open", "mark", "chord"]


class Mouse:
    def __init__(self) -> None:
        self._held: set[Button] = set()
        self.cell: Cell | None = None
        """This is the cell where a button is held, or None if that is off the board."""
        self._deferred: Cell | None = None

    @property
    def pending(self) -> Gesture | None:
        """Return the gesture that releasing the buttons would make."""
        if "middle" in self._held or {"left", "right"} <= self._held:
            return "chord"
        return "open" if "left" in self._held else None

    def press(self, button: Button) -> Gesture | None:
        if button in self._held:
            self._held.clear()  # Its release was lost, so any other's may have been.
        self._held.add(button)
        return "mark" if self._held == {"right"} else None

    def release(self) -> Gesture | None:
        """End the gesture at the first release, so that two buttons chord only once."""
        is_late_mark = self._held == {"right"} and self._deferred and self._deferred == self.cell
        gesture = "mark" if is_late_mark else self.pending
        self._held.clear()
        self._deferred = None
        return gesture

    def defer_mark(self) -> bool:
        """Defer a right press until its release, since it may become a chord.

        Return False if it is already released.
        """
        self._deferred = self.cell if self._held else None
        return bool(self._held)

    def presses(
        self, cell: Cell, symbol: Callable[[Cell], str], *, left_chords: bool = True
    ) -> bool:
        """Return whether releasing the buttons would try to open this cell."""
        if self.cell is None or self.pending is None or symbol(cell) not in "#?":
            return False
        if cell == self.cell or not cell.touches(self.cell):
            return cell == self.cell
        return self.pending == "chord" or (left_chords and symbol(self.cell).isdigit())
