"""A hint, or what is known of one cell, shown one step of its proof at a time."""

from __future__ import annotations

import string
from collections.abc import Iterable, Sequence

from minewire import wire

from . import wording
from .board import Cell
from .highlights import Highlight, Highlights, Role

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
