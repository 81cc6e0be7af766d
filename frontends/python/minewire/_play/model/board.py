"""Cells, sizes and rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from minewire import wire


class Cell(NamedTuple):
    row: int
    col: int

    @classmethod
    def of(cls, cell: wire.Cell) -> Cell:
        return cls(cell["row"], cell["col"])

    def touches(self, other: Cell) -> bool:
        """Whether `other` is this cell or one of its eight neighbours."""
        return max(abs(self.row - other.row), abs(self.col - other.col)) <= 1


@dataclass(frozen=True)
class Setup:
    """A board's size and the rules to play it by."""

    rows: int
    cols: int
    mines: int
    first_click: wire.FirstClick = "safe"
    no_guess: bool = False
    win_by_flags: bool = False
    difficulty: wire.Level | None = None
    """Of a no-guess board. None takes one of any level."""
    guesses: wire.Guesses = "chance"

    @classmethod
    def of(cls, snapshot: wire.Snapshot) -> Setup:
        size = snapshot["rows"], snapshot["cols"], snapshot["mines"]
        rules = snapshot["first_click"], snapshot["no_guess"], snapshot["win_by_flags"]
        return cls(*size, *rules, snapshot.get("difficulty"), snapshot["guesses"])


class Category(NamedTuple):
    """The games whose times can be compared: one size, with one set of rules."""

    rows: int
    cols: int
    mines: int
    rules: str

    @classmethod
    def of(cls, setup: Setup) -> Category:
        level = f"no-guess-{setup.difficulty}" if setup.difficulty else "no-guess"
        rules = [level if setup.no_guess else setup.first_click]
        if setup.guesses != "chance":
            rules.append(setup.guesses)
        if setup.win_by_flags:
            rules.append("win-by-flags")
        return cls(setup.rows, setup.cols, setup.mines, "+".join(rules))


def level_rules(level: str) -> dict[str, Any]:
    """The fields of a `Setup` for "classic", or for a no-guess level."""
    is_classic = level == "classic"
    return {"no_guess": not is_classic, "difficulty": None if is_classic else level}
