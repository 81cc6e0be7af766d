"""What the history and the statistics share: a list with one row chosen."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ...model.board import Category, Cell
from ..scene import Column, Table
from .base import Mode, UiState

Row = TypeVar("Row")


class ListMode(Mode, Generic[Row]):
    """The cursor sees the list as a board of one column."""

    def __init__(self, ui: UiState, rows: list[Row]) -> None:
        super().__init__(ui)
        self.rows = rows
        self.cursor.reset(len(rows), 1)

    @property
    def chosen(self) -> Row | None:
        return self.rows[self.cursor.cell.row] if self.rows else None

    def press_key(self, key: str) -> None:
        if key in ("home", "end"):
            self.cursor.go_to(Cell(0 if key == "home" else len(self.rows), 0))
        else:
            self.cursor.press_key(key)

    def hover(self, cell: Cell | None) -> None:
        """Only a click or a key changes the chosen row."""

    def table(self, columns: Sequence[Column], fields: Callable[[Row], Sequence[str]]) -> Table:
        span = self.cursor.view.rows
        shown = self.rows[span.first : span.first + span.size]
        rows = list(map(fields, shown))
        widened = [
            column._replace(width=max([column.width, *(len(row[index]) for row in rows)]))
            for index, column in enumerate(columns)
        ]
        return Table(widened, rows, self.cursor.cell.row - span.first)

    def board_name(self, category: Category) -> str:
        """Such as "Expert" or "20x20/80 Evil fair". The usual rule goes unsaid."""
        rows, cols, mines, rules = category
        names = (
            name.title()
            for name, size in self.session.game.hello["presets"].items()
            if (size["rows"], size["cols"], size["mines"]) == (rows, cols, mines)
        )
        rules = re.sub(r"no-guess-(\w+)", lambda level: level[1].title(), rules)
        words = rules.removeprefix("safe").replace("win-by-", "").split("+")
        return " ".join(filter(None, [next(names, f"{rows}x{cols}/{mines}"), *words]))
