"""A position with no game behind it, which the player can edit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from minewire import Engine, wire

from ..errors import InputError
from .board import Cell, Setup
from .game import Game, interactive_budget

BEFORE_THE_LOSS = str.maketrans("@*X", "##F")


class Position:
    """Immutable: each edit gives a new one, so undo is a list of them."""

    over = safe_start = False

    def __init__(self, engine: Engine, hello: wire.Hello, rows: Sequence[str], mines: int) -> None:
        self._engine = engine
        self._hello = hello
        self.rows = list(rows)
        self.setup = Setup(len(rows), len(rows[0]), mines)

    @classmethod
    def of(cls, game: Game) -> Position:
        """What the player could see of a game."""
        rows = ["".join(row).translate(BEFORE_THE_LOSS) for row in game.board]
        return cls(game.engine, game.hello, rows, game.setup.mines)

    @property
    def mines_left(self) -> int:
        return self.setup.mines - sum(row.count("F") for row in self.rows)

    def symbol(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.col]

    def with_symbol(self, cell: Cell, symbol: str) -> Position:
        rows, row = list(self.rows), self.rows[cell.row]
        rows[cell.row] = row[: cell.col] + symbol + row[cell.col + 1 :]
        return Position(self._engine, self._hello, rows, self.setup.mines)

    def resized(self, rows: int, cols: int, mines: int) -> Position:
        """Cut at the bottom and the right, or extended there with covered cells."""
        for name, value in (("rows", rows), ("cols", cols)):
            limit = self._hello["limits"][name]
            if not 1 <= value <= limit:
                raise InputError(f"{name.title()} must be from 1 to {limit}.")
        lines = [line[:cols].ljust(cols, "#") for line in (self.rows + [""] * rows)[:rows]]
        return Position(self._engine, self._hello, lines, mines)

    def cleared(self) -> Position:
        rows = ["#" * self.setup.cols] * self.setup.rows
        return Position(self._engine, self._hello, rows, self.setup.mines)

    def hint(self) -> wire.Hint:
        return self._engine.hint(**self._fields())

    def analyze(self) -> wire.Analysis:
        return self._engine.analyze(**self._fields())

    def evaluate(self, top: int) -> wire.Evaluation:
        return self._engine.evaluate(top=top, **self._fields())

    def _fields(self) -> dict[str, Any]:
        budget = interactive_budget(self._hello)
        return {"board": self.rows, "mines": self.setup.mines, "budget": budget}
