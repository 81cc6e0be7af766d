"""A hint, shown one step of its proof at a time."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterable

from minewire import wire

from . import wording
from .board import Cell
from .highlights import Highlight, Highlights, Role


class Walkthrough:
    def __init__(self, hint: wire.Hint, symbol: Callable[[Cell], str]) -> None:
        self.cell = Cell.of(hint)
        self._hint = hint
        self._symbol = symbol
        self._steps = hint.get("steps", [])
        self._shown = [n for n, step in enumerate(self._steps) if not self._is_flagged(step)]
        self._index = 0

    @property
    def has_more(self) -> bool:
        return self._index + 1 < len(self._shown)

    def advance(self) -> None:
        """Go to the next step, or from the last one back to the first."""
        self._index = self._index + 1 if self.has_more else 0

    def skip_to_end(self) -> None:
        self._index = max(0, len(self._shown) - 1)

    def text(self) -> str:
        kind = "Safe" if self._hint["kind"] == "safe" else "Best guess"
        parts = [f"{kind}: {wording.place(self.cell)}."]
        if len(self._shown) > 1:
            parts.append(f"Step {self._index + 1} of {len(self._shown)}:")
        steps = self._steps_so_far()
        parts.append(wording.sentence(steps[-1]["text"] if steps else self._hint["reason"]))
        parts += [f"The flag at {wording.place(cell)} is wrong." for cell in self._wrong_flags()]
        return " ".join(parts)

    def highlights(self) -> Highlights:
        marks: Highlights = {}
        steps = self._steps_so_far()
        for step in steps:
            marks |= _mark(step["safe"], "known_safe")
            marks |= _mark(step["mines"], "mine" if step is steps[-1] else "known_mine")
        counts = steps[-1]["counts"] if steps else self._hint["witnesses"]
        is_lettered = steps and len(counts) <= len(string.ascii_uppercase)
        letters = string.ascii_uppercase if is_lettered else [""] * len(counts)
        marks |= {Cell.of(cell): Highlight("count", name) for cell, name in zip(counts, letters)}
        marks[self.cell] = Highlight(self._hint["kind"])
        return marks | dict.fromkeys(self._wrong_flags(), Highlight("wrong"))

    def _steps_so_far(self) -> list[wire.Step]:
        return self._steps[: self._shown[self._index] + 1] if self._shown else []

    def _wrong_flags(self) -> list[Cell]:
        safe = [Cell.of(cell) for step in self._steps_so_far()[-1:] for cell in step["safe"]]
        if self._hint["kind"] == "safe" and self.cell not in safe:
            safe.append(self.cell)
        return [cell for cell in safe if self._symbol(cell) == "F"]

    def _is_flagged(self, step: wire.Step) -> bool:
        """The step proves only mines that the player has found already."""
        return not step["safe"] and all(self._symbol(Cell.of(c)) == "F" for c in step["mines"])


def _mark(cells: Iterable[wire.Cell], role: Role) -> Highlights:
    return dict.fromkeys(map(Cell.of, cells), Highlight(role))
