"""The part of the board that is in view."""

from __future__ import annotations

from collections.abc import Iterator

from ..shared.game import Cell

CELLS_AROUND_CURSOR = 2


class Span:
    """The rows, or the columns, in view."""

    def __init__(self) -> None:
        self.first = 0
        self.count = 0
        self.total = 0

    @property
    def shown(self) -> range:
        return range(self.first, self.first + self.count)

    @property
    def fractions(self) -> tuple[float, float]:
        """Where the view starts and ends, for a scroll bar."""
        return self.first / self.total, (self.first + self.count) / self.total

    def fit(self, total: int, room: int) -> bool:
        """Show as many of `total` as there is `room` for. Return whether that changed anything."""
        before = self.total, self.count
        self.total, self.count = total, max(1, min(total, room))
        self.start_at(self.first)
        return before != (self.total, self.count)

    def start_at(self, first: int) -> None:
        self.first = max(0, min(first, self.total - self.count))

    def reveal(self, index: int) -> None:
        margin = min(CELLS_AROUND_CURSOR, (self.count - 1) // 2)
        self.start_at(max(min(self.first, index - margin), index + margin + 1 - self.count))

    def nearest(self, index: int) -> int:
        return max(self.first, min(index, self.first + self.count - 1))


class Viewport:
    def __init__(self) -> None:
        self.rows = Span()
        self.cols = Span()

    def cells(self) -> Iterator[Cell]:
        return (Cell(row, col) for row in self.rows.shown for col in self.cols.shown)

    def cell_at(self, down: int, across: int) -> Cell | None:
        """The cell so many cells from the view's top left corner, if that is in view."""
        cell = Cell(self.rows.first + down, self.cols.first + across)
        return cell if cell.row in self.rows.shown and cell.col in self.cols.shown else None

    def reveal(self, cell: Cell) -> None:
        self.rows.reveal(cell.row)
        self.cols.reveal(cell.col)

    def nearest(self, cell: Cell) -> Cell:
        return Cell(self.rows.nearest(cell.row), self.cols.nearest(cell.col))
