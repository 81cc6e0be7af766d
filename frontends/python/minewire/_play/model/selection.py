"""Which of the history's games are listed, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .board import Category
from .records import GameRecord

OUTCOMES = (None, "won", "lost", "unfinished")
# A loss can be over in no time and at any speed, so the wins come before the rest.
ORDERS: dict[str, Callable[[GameRecord], tuple[float, ...]]] = {
    "date": lambda game: (-game.played_at,),
    "time": lambda game: (game.status != "won", game.ms),
    "3BV/s": lambda game: (game.status != "won", -(game.bbbv_per_second or 0)),
}


class Selection(NamedTuple):
    """None lets every board, or every outcome, through."""

    category: Category | None = None
    outcome: str | None = None
    order: str = "date"

    def of(self, games: Iterable[GameRecord]) -> list[GameRecord]:
        return sorted(filter(self._admits, games), key=ORDERS[self.order])

    def _admits(self, game: GameRecord) -> bool:
        return self.category in (None, game.category) and self.outcome in (None, game.outcome)
