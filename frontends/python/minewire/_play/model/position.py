"""A position with no game behind it, which the player can edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from minewire import wire

from ..errors import InputError
from . import wording
from .board import Cell, Setup
from .game import Game, interactive_budget

BEFORE_THE_LOSS = str.maketrans("@*X", "##F")
SIDES: tuple[wire.Side, ...] = get_args(wire.Side)


@dataclass(frozen=True)
class Position:
    """Each edit gives a new one, so undo is a list of them."""

    game: Game
    """Any game of the engine that is to be asked."""
    rows: Sequence[str]
    mines: int
    """The total, which plays no part while a side is cut."""
    cut: tuple[wire.Side, ...] = ()
    """The sides beyond which the board may go on."""
    doubtful: frozenset[Cell] = frozenset()
    """Cells of a picture that were not clear, until the player sets them."""

    over = safe_start = False

    @classmethod
    def of(cls, game: Game) -> Position:
        """What the player could see of a game."""
        rows = ["".join(row).translate(BEFORE_THE_LOSS) for row in game.board]
        return cls(game, rows, game.setup.mines)

    @property
    def setup(self) -> Setup:
        return Setup(len(self.rows), len(self.rows[0]), self.mines)

    @property
    def mines_left(self) -> int | None:
        return None if self.cut else self.mines - sum(row.count("F") for row in self.rows)

    def describe(self) -> str:
        if self.cut:
            return f"{self.setup.rows}x{self.setup.cols}, cut: {' '.join(self.cut)}"
        return wording.describe(self.setup)

    def symbol(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.col]

    def with_symbol(self, cell: Cell, symbol: str) -> Position:
        rows, row = list(self.rows), self.rows[cell.row]
        rows[cell.row] = row[: cell.col] + symbol + row[cell.col + 1 :]
        return replace(self, rows=rows, doubtful=self.doubtful - {cell})

    def with_side_toggled(self, side: wire.Side) -> Position:
        cut = {*self.cut} ^ {side}
        return replace(self, cut=tuple(one for one in SIDES if one in cut))

    def resized(self, rows: int, cols: int, mines: int) -> Position:
        """Trimmed at the bottom and the right, or extended there with covered cells."""
        for name, value in (("rows", rows), ("cols", cols)):
            limit = self.game.hello["limits"][name]
            if not 1 <= value <= limit:
                raise InputError(f"{name.title()} must be from 1 to {limit}.")
        lines = [line[:cols].ljust(cols, "#") for line in [*self.rows, *[""] * rows][:rows]]
        doubtful = frozenset(cell for cell in self.doubtful if cell.row < rows and cell.col < cols)
        return replace(self, rows=lines, mines=mines, doubtful=doubtful)

    def cleared(self) -> Position:
        return Position(self.game, ["#" * self.setup.cols] * self.setup.rows, self.mines)

    def hint(self, near: Cell | None = None) -> wire.Hint:
        return self.game.engine.hint(near=near, effort="deep", **self._asking())

    def explain(self, cell: Cell) -> wire.Explanation:
        return self.game.engine.explain(*cell, **self._asking())

    def analyze(self) -> wire.Analysis:
        return self.game.engine.analyze(percents=True, **self._asking())

    def evaluate(self, top: int) -> wire.Evaluation:
        return self.game.engine.evaluate(top=top, effort="deep", **self._asking())

    def win_chances(self, *cells: Cell) -> list[float]:
        moves = self.game.engine.evaluate(cells=set(cells), effort="deep", **self._asking())[
            "moves"
        ]
        chances = {Cell.of(move): move["win_chance"] for move in moves}
        return [chances[cell] for cell in cells]

    def _asking(self) -> dict[str, Any]:
        extent = {"cut": self.cut} if self.cut else {"mines": self.mines}
        return {"board": self.rows, **extent, "budget": interactive_budget(self.game.hello)}
