"""The solver's answers, ready to draw: a position's odds, and a proof one step at a time."""

from __future__ import annotations

import string
from collections.abc import Iterable, Sequence

from minewire import wire

from . import wording
from .board import Cell, Highlight, Highlights, Role

# Odds, the win chance and the best guesses

GUESSES_LISTED = 3


class Odds:
    def __init__(
        self, analysis: wire.Analysis, evaluation: wire.Evaluation | None, *, safe_start: bool
    ) -> None:
        """`evaluation` is None for a position that is cut, or has nothing left to open.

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
        """Return the chance of a mine to write on a cell, if any.

        0 and 100 mean that it is proved.
        """
        if symbol.isdigit() or self._safe_start:
            return None
        percent = self._percents[cell.row][cell.col]
        if symbol == "F":
            return None if percent == 100 else percent
        is_plain = self._chances[cell.row][cell.col] == self._usual
        return None if is_plain and cell not in map(Cell.of, self._guesses) else percent

    def describe(self, cell: Cell, symbol: str) -> list[str]:
        """Return lines about the position, and about the cell under the cursor."""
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


# Proofs

HEADINGS: dict[Role, str] = {
    "safe": "Safe",
    "guess": "Best guess",
    "mine": "A mine",
    "move": "Not proved",
}
ROLES: dict[wire.Certainty, Role] = {"safe": "safe", "mine": "mine", "unknown": "move"}


class Walkthrough:
    def __init__(
        self,
        cell: Cell,
        role: Role,
        reason: str,
        proof: wire.Hint | wire.Explanation,
        witnesses: Sequence[wire.Cell] = (),
    ) -> None:
        """`reason` and its `witnesses` are shown if the proof has no step to show."""
        self.cell = cell
        self.role = role
        self._reason = reason
        self._witnesses = witnesses
        self._wrong_flags = list(map(Cell.of, proof["wrong_flags"]))
        self._steps = steps = proof.get("steps", [])
        # The last step proves the cell itself, so it is shown even if that is a flagged mine.
        self._shown = [
            n for n, step in enumerate(steps) if not step["flagged"] or step is steps[-1]
        ]
        self._index = 0

    @classmethod
    def of_hint(cls, hint: wire.Hint) -> Walkthrough:
        return cls(Cell.of(hint), hint["kind"], hint["reason"], hint, hint["witnesses"])

    @classmethod
    def of_cell(cls, cell: Cell, explanation: wire.Explanation) -> Walkthrough:
        return cls(cell, ROLES[explanation["kind"]], explanation["text"], explanation)

    @property
    def has_more(self) -> bool:
        return self._index + 1 < len(self._shown)

    def advance(self) -> None:
        """Go to the next step, or from the last one back to the first."""
        self._index = self._index + 1 if self.has_more else 0

    def skip_to_end(self) -> None:
        self._index = max(0, len(self._shown) - 1)

    def text(self) -> str:
        parts = [f"{HEADINGS[self.role]}: {wording.place(self.cell)}."]
        if len(self._shown) > 1:
            parts.append(f"Step {self._index + 1} of {len(self._shown)}:")
        steps = self._steps_so_far()
        parts.append(wording.sentence(steps[-1]["text"] if steps else self._reason))
        parts += [f"The flag at {wording.place(cell)} is wrong." for cell in self._wrong_flags]
        return " ".join(parts)

    def highlights(self) -> Highlights:
        marks: Highlights = {}
        steps = self._steps_so_far()
        for step in steps:
            marks |= _mark(step["safe"], "known_safe")
            marks |= _mark(step["mines"], "mine" if step is steps[-1] else "known_mine")
        counts = steps[-1]["counts"] if steps else self._witnesses
        is_lettered = steps and len(counts) <= len(string.ascii_uppercase)
        letters = string.ascii_uppercase if is_lettered else [""] * len(counts)
        marks |= {Cell.of(cell): Highlight("count", name) for cell, name in zip(counts, letters)}
        marks[self.cell] = Highlight(self.role)
        return marks | dict.fromkeys(self._wrong_flags, Highlight("wrong"))

    def _steps_so_far(self) -> list[wire.Step]:
        return self._steps[: self._shown[self._index] + 1] if self._shown else []


def _mark(cells: Iterable[wire.Cell], role: Role) -> Highlights:
    return dict.fromkeys(map(Cell.of, cells), Highlight(role))
