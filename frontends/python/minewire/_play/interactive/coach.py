"""The solver's advice, as it stands on the board."""

from __future__ import annotations

from typing import Literal

from ..shared import wording
from ..shared.game import Cell, Game

Role = Literal["safe", "guess", "witness"]


class Coach:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.showing_odds = False
        self.forget()

    def forget(self) -> None:
        self.hinted: Cell | None = None
        self.roles: dict[Cell, Role] = {}
        self._advice = ""
        self._chances: list[list[float]] = []
        self._proved: dict[Cell, int] = {}
        self._exact = True

    def hint(self) -> Cell:
        hint = self._game.hint()
        self.hinted = Cell.of(hint)
        self.roles = {Cell.of(witness): "witness" for witness in hint["witnesses"]}
        self.roles[self.hinted] = hint["kind"]
        self._advice = wording.advice(hint)
        return self.hinted

    def refresh(self) -> None:
        """Catch up with a changed board."""
        self.forget()
        if self.showing_odds and not self._game.over:
            analysis = self._game.analyze()
            self._chances, self._exact = analysis["probabilities"], analysis["exact"]
            self._proved = {Cell.of(cell): 0 for cell in analysis["safe_cells"]}
            self._proved |= {Cell.of(cell): 100 for cell in analysis["mine_cells"]}

    def percent(self, cell: Cell) -> int | None:
        """A covered cell's chance of a mine, while the odds are shown. 0 and 100 are proofs."""
        if not self._chances or self._game.symbol(cell).isdigit():
            return None
        return self._proved.get(cell, wording.percent(self._chances[cell.row][cell.col]))

    def remark(self, cursor: Cell) -> str:
        if self._advice or not self._chances:
            return self._advice
        odds = f"{'Odds' if self._exact else 'Estimated odds'} of a mine, in percent."
        if self._game.symbol(cursor).isdigit():
            return odds
        if cursor in self._proved:
            return f"{odds} This cell is {'a mine' if self._proved[cursor] else 'safe'}."
        return f"{odds} This cell: {self._chances[cursor.row][cursor.col]:.1%}."
