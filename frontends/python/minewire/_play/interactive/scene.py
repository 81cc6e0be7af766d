"""What to draw. A frontend gets a read-only `Scene`, and cannot reach the game through it."""

from __future__ import annotations

import bisect
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from ..model.board import Cell, Role

Face = Literal["playing", "held", "lost", "won"]


class Span(NamedTuple):
    """A span is the range of rows, or of columns, that is in view."""

    first: int = 0
    size: int = 1
    total: int = 1

    @property
    def shown(self) -> range:
        return range(self.first, min(self.first + self.size, self.total))

    @property
    def fractions(self) -> tuple[float, float]:
        """Return where the view starts and ends, for a scroll bar."""
        return self.first / self.total, (self.first + self.size) / self.total


class View(NamedTuple):
    """A view is the part of a board, or of a list, that fits on the screen."""

    rows: Span = Span()
    cols: Span = Span()

    def cells(self) -> Iterator[Cell]:
        return (Cell(row, col) for row in self.rows.shown for col in self.cols.shown)

    def cell_at(self, down: int, across: int) -> Cell | None:
        """Return the cell so many cells from the view's top left corner, if that is in view."""
        cell = Cell(self.rows.first + down, self.cols.first + across)
        return cell if cell.row in self.rows.shown and cell.col in self.cols.shown else None


class Look(NamedTuple):
    """A look says how to draw one cell."""

    symbol: str
    role: Role | None = None
    letter: str = ""
    percent: int | None = None
    pressed: bool = False


class Graph(NamedTuple):
    title: str
    points: Sequence[tuple[int, float]]
    """The points are sorted by x, which runs from 0 to `length`."""
    length: int
    low: float
    high: float
    labels: tuple[str, str]
    """The labels are the texts for `low` and `high`."""
    marks: Collection[int] = ()
    position: int | None = None
    reading: str = ""
    """The reading is the value at `position`, as text."""

    def heights(self, count: int) -> list[float | None]:
        """Return the graph's heights at `count` even steps along it."""
        return [self.height_at(((n + 1) * (self.length + 1) - 1) // count) for n in range(count)]

    def height_at(self, x: int) -> float | None:
        """Return the height, from 0 to 1, of the last point up to `x`, or None if there is none."""
        index = bisect.bisect_left(self.points, (x + 1, -math.inf))
        return self.height_of(self.points[index - 1][1]) if index else None

    def height_of(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5


class Board(NamedTuple):
    view: View
    look: Callable[[Cell], Look]
    cursor: Cell | None
    mines_left: int | None
    seconds: int | None
    face: Face
    has_odds: bool = False
    graph: Graph | None = None
    path: Sequence[tuple[float, float]] = ()
    """The path of a replay's mouse has x and y in cells, from the board's top left corner."""


class Column(NamedTuple):
    title: str
    width: int
    """The width is in characters."""
    side: Literal["<", ">"] = "<"


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    """Only the rows in view are given."""
    selected: int | None = None
    """The selected row is an index into `rows`."""


class Page(NamedTuple):
    """A page is a list to choose from, with any details of the chosen row below it."""

    view: View
    table: Table
    details: Table | None = None
    graphs: Sequence[Graph] = ()


class KeyHint(NamedTuple):
    label: str
    meaning: str
    key: str = ""
    """A click on the hint presses this key."""
    button: str = ""
    """A button shows this text in place of `meaning`, which two keys may share."""


class Scene(NamedTuple):
    caption: str
    body: Board | Page
    messages: Sequence[str]
    keys: Sequence[KeyHint]
    """A narrow screen drops keys from the front of this list."""
    success: bool | None = None
    """This says whether the first message is good news, or is None if that is no verdict."""
