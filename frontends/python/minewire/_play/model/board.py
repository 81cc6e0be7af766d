"""Cells, sizes and rules, and the highlights that a hint, a verdict or a replay puts on cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from minewire import wire


class Cell(NamedTuple):
    row: int
    col: int

    @classmethod
    def of(cls, cell: wire.Cell) -> Cell:
        return cls(cell["row"], cell["col"])

    def touches(self, other: Cell) -> bool:
        """Return whether `other` is this cell or one of its eight neighbours."""
        return max(abs(self.row - other.row), abs(self.col - other.col)) <= 1


@dataclass(frozen=True)
class Setup:
    """A setup is a board's size and the rules to play it by."""

    rows: int
    cols: int
    mines: int
    first_click: wire.FirstClick = "safe"
    no_guess: bool = False
    win_by_flags: bool = False
    difficulty: wire.Level | None = None
    """Only a no-guess board has a difficulty. None accepts a board of any level."""
    guesses: wire.Guesses = "chance"

    @classmethod
    def of(cls, snapshot: wire.Snapshot) -> Setup:
        size = snapshot["rows"], snapshot["cols"], snapshot["mines"]
        rules = snapshot["first_click"], snapshot["no_guess"], snapshot["win_by_flags"]
        return cls(*size, *rules, snapshot.get("difficulty"), snapshot["guesses"])


class Category(NamedTuple):
    """Times are comparable within a category, which is one size with one set of rules."""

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
    """Return the fields of a `Setup` for "classic", or for a no-guess level."""
    is_classic = level == "classic"
    return {"no_guess": not is_classic, "difficulty": None if is_classic else level}


Role = Literal[
    "safe",  # The cell to open, proved safe.
    "guess",  # The cell to open, or one of the best few, with no proof.
    "count",  # A count that the present step of a proof uses.
    "mine",  # A mine that the present step proves.
    "known_mine",  # A mine that an earlier step proved.
    "known_safe",  # Any other cell that the proof has shown to be safe.
    "wrong",  # A wrong flag, a mistaken move or an impossible count.
    "move",  # A replay's next move, or a cell that was asked about and is not proved.
    "doubtful",  # A cell of a picture that the reader is not sure of.
]


class Highlight(NamedTuple):
    role: Role
    letter: str = ""
    """The step's sentence calls the count by this letter."""


Highlights = dict[Cell, Highlight]
