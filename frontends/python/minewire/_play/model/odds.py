"""A position's odds, its win chance and its best guesses."""

from __future__ import annotations

from minewire import wire

from . import wording
from .board import Cell
from .highlights import Highlight, Highlights

GUESSES_LISTED = 3


class Odds:
    def __init__(
        self, analysis: wire.Analysis, evaluation: wire.Evaluation | None, *, safe_start: bool
    ) -> None:
        """There is no `evaluation` of a position that is cut, or has nothing left to open.

        With `safe_start`, the next open is the first, and the rules keep the mines away from it.
        """
        self._safe_start = safe_start
        self._chances = analysis["probabilities"]
        self._exact = analysis["exact"]
        self._safe_cells = len(analysis["safe_cells"])
        self._percents = analysis["percents"]
        self._usual = analysis.get("usual_risk")
        self._evaluation = evaluation
        self._guesses = evaluation["moves"] if evaluation and not self._safe_cells else []

    def highlights(self) -> Highlights:
        return dict.fromkeys(map(Cell.of, self._guesses), Highlight("guess"))

    def percent(self, cell: Cell, symbol: str) -> int | None:
        """The chance of a mine to write on a cell, if any. 0 and 100 are proofs."""
        if symbol.isdigit() or self._safe_start:
            return None
        percent = self._percents[cell.row][cell.col]
        if symbol == "F":
            return None if percent == 100 else percent
        is_plain = self._chances[cell.row][cell.col] == self._usual
        return None if is_plain and cell not in map(Cell.of, self._guesses) else percent

    def describe(self, cell: Cell, symbol: str) -> list[str]:
        """Lines about the position, and about the cell under the cursor."""
        if self._safe_start:
            return [f"{self._win_chance()} The first open is safe anywhere.", self._best_moves()]
        parts = [self._win_chance(), "" if self._exact else "The odds are estimates."]
        if self._usual is not None:
            parts.append(f"Plain cells: {wording.chance(self._usual)}.")
        if not symbol.isdigit():
            parts.append(self._describe_cell(cell))
        return [wording.joined(*parts), self._best_moves()]

    def _win_chance(self) -> str:
        if self._evaluation is None:
            return "No safe cell is left to open." if self._exact else ""
        figure = wording.chance(self._evaluation["win_chance"])
        return f"Win chance {'roughly ' if self._evaluation['basis'] == 'rough' else ''}{figure}."

    def _describe_cell(self, cell: Cell) -> str:
        if (percent := self._percents[cell.row][cell.col]) in (0, 100):
            return f"This cell is {'a mine' if percent else 'safe'}."
        return f"This cell: {wording.chance(self._chances[cell.row][cell.col])} a mine."

    def _best_moves(self) -> str:
        if self._safe_cells:
            return f"No need to guess: {wording.plural(self._safe_cells, 'cell')} proved safe."
        moves = [
            f"({move['row']},{move['col']}) wins {wording.chance(move['win_chance'])}"
            for move in self._guesses
        ]
        noun = "starts" if self._safe_start else "guesses"
        return f"Best {noun}: {', '.join(moves)}." if moves else ""
