"""What the history keeps of a game, besides its save."""

from __future__ import annotations

import hashlib
import time
from typing import NamedTuple

from minewire import wire

from .board import Category
from .game import Game
from .results import Figures


class GameRecord(NamedTuple):
    """The fields are the history's columns."""

    played_at: float
    """When it ended or was last saved, in seconds since 1970."""
    rows: int
    cols: int
    mines: int
    rules: str
    status: wire.Status
    ranked: bool
    assisted: bool
    ms: int
    safe_left: int
    bbbv: int | None = None
    bbbv_per_second: float | None = None
    avoidable: bool = False
    restarted: bool = False
    """It was ranked until the player left it to try the same board again."""
    imported: bool = False
    efficiency: float | None = None
    difficulty: str | None = None
    player: str | None = None
    program: str | None = None
    mode: str | None = None
    fingerprint: str | None = None
    """Of a finished game. It is the same whichever format the game is read from."""
    id: int | None = None

    @classmethod
    def of(
        cls, game: Game, figures: Figures | None = None, *, avoidable: bool = False
    ) -> GameRecord:
        state = game.status, game.ranked, game.assisted, game.elapsed_ms, game.safe_left
        rows, cols, mines, rules = Category.of(game.setup)
        record = cls(time.time(), rows, cols, mines, rules, *state)
        if figures is None:
            return record
        return record._replace(
            bbbv=figures.stats["bbbv"],
            bbbv_per_second=figures.stats.get("bbbv_per_second"),
            efficiency=figures.stats.get("efficiency"),
            avoidable=avoidable,
            difficulty=figures.difficulty,
            fingerprint=fingerprint(game),
        )

    @property
    def category(self) -> Category:
        return Category(self.rows, self.cols, self.mines, self.rules)

    @property
    def finished(self) -> bool:
        return self.status != "playing"

    @property
    def kind(self) -> str:
        """Why the game stands apart from those that can set a best time, if it does."""
        if self.imported:
            return "imported"
        return "assisted" if self.assisted else "" if self.ranked or self.restarted else "set board"

    @property
    def outcome(self) -> str:
        return self.status if self.finished else "unfinished"


def fingerprint(game: Game) -> str:
    """The mines, how far the player got, and the time."""
    facts = game.solution, game.safe_left, game.elapsed_ms
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
