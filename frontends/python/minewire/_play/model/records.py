"""What the history keeps of a game, besides its save."""

from __future__ import annotations

import time
from typing import NamedTuple

from minewire import wire

from .board import Category
from .game import Game
from .results import Result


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
    id: int | None = None

    @classmethod
    def of(cls, game: Game, result: Result | None = None) -> GameRecord:
        state = game.status, game.ranked, game.assisted, game.elapsed_ms, game.safe_left
        rows, cols, mines, rules = Category.of(game.setup)
        record = cls(time.time(), rows, cols, mines, rules, *state)
        if result is None:
            return record
        return record._replace(
            bbbv=result.stats["bbbv"],
            bbbv_per_second=result.stats.get("bbbv_per_second"),
            avoidable=result.avoidable,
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
        return "assisted" if self.assisted else "" if self.ranked else "set board"
