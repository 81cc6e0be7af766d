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

HIDE_REVEALED_MINES = str.maketrans("@*X", "##F")
SIDES: tuple[wire.Side, ...] = get_args(wire.Side)


@dataclass(frozen=True)
class Position:
    """A position is immutable. Each edit returns a new one, so undo is a list of positions."""

    game: Game
    """The position is analysed by this game's engine. The game itself is not used."""
    rows: Sequence[str]
    mines: int
    """The total of mines plays no part while a side is cut."""
    cut: tuple[wire.Side, ...] = ()
    """The board may go on beyond these sides."""
    doubtful: frozenset[Cell] = frozenset()
    """These cells were unclear in a picture, and the player has not set them yet."""

    over = safe_start = False

    @classmethod
    def of(cls, game: Game) -> Position:
        """Return what the player could see of a game."""
        rows = ["".join(row).translate(HIDE_REVEALED_MINES) for row in game.board]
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
        """Trim the position, or pad it with covered cells, at the bottom and the right."""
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
        return self.game.engine.hint(near=near, effort="deep", **self._solver_fields())

    def explain(self, cell: Cell) -> wire.Explanation:
        return self.game.engine.explain(*cell, **self._solver_fields())

    def analyze(self) -> wire.Analysis:
        return self.game.engine.analyze(percents=True, **self._solver_fields())

    def evaluate(self, top: int) -> wire.Evaluation:
        return self.game.engine.evaluate(top=top, effort="deep", **self._solver_fields())

    def win_chances(self, *cells: Cell) -> list[float]:
        rated = self.game.engine.evaluate(cells=set(cells), effort="deep", **self._solver_fields())
        chances = {Cell.of(move): move["win_chance"] for move in rated["moves"]}
        return [chances[cell] for cell in cells]

    def _solver_fields(self) -> dict[str, Any]:
        extent = {"cut": self.cut} if self.cut else {"mines": self.mines}
        return {"board": self.rows, **extent, "budget": interactive_budget(self.game.hello)}
