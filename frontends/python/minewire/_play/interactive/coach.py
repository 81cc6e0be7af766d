"""The solver's advice, as it stands on the board."""

from __future__ import annotations

from collections import Counter
from typing import Literal

from ..shared import wording
from ..shared.game import Cell, Game

Role = Literal["safe", "guess", "witness"]
# All the cells away from the counts share one chance. Written on this many, it would be noise.
CROWD = 20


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
        self._usual: float | None = None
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
            self._usual = _usual_chance(self._chances)

    def percent(self, cell: Cell) -> int | None:
        """The chance of a mine to write on a cell, if any. 0 and 100 are proofs."""
        symbol = self._game.symbol(cell)
        if not self._chances or symbol.isdigit():
            return None
        if cell in self._proved:
            return None if symbol == "F" and self._proved[cell] else self._proved[cell]
        chance = self._chances[cell.row][cell.col]
        return None if chance == self._usual else wording.percent(chance)

    def remark(self, cursor: Cell) -> str:
        if self._advice or not self._chances:
            return self._advice
        parts = [f"{'Odds' if self._exact else 'Estimated odds'} of a mine, in percent."]
        if self._usual is not None:
            parts.append(f"Plain cells: {self._usual:.1%}.")
        if cursor in self._proved:
            parts.append(f"This cell is {'a mine' if self._proved[cursor] else 'safe'}.")
        elif not self._game.symbol(cursor).isdigit():
            parts.append(f"This cell: {self._chances[cursor.row][cursor.col]:.1%}.")
        return " ".join(parts)


def _usual_chance(chances: list[list[float]]) -> float | None:
    tally = Counter(chance for row in chances for chance in row if 0 < chance < 1)
    return next((chance for chance, cells in tally.most_common(1) if cells >= CROWD), None)
