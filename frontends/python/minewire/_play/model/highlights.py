"""The cells that a hint, a verdict or a replay points at."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .board import Cell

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
    """What the step's sentence calls this count."""


Highlights = dict[Cell, Highlight]
