"""The engine's hints, played one by one for the player to watch."""

from __future__ import annotations

import time
from collections.abc import Callable

from ..model.game import Game
from .advice import Advice
from .cursor import Cursor

SECONDS_PER_MOVE = 0.25


class Bot:
    def __init__(
        self, game: Game, advice: Advice, cursor: Cursor, after_move: Callable[[], None]
    ) -> None:
        self._game = game
        self._advice = advice
        self._cursor = cursor
        self._after_move = after_move
        self.due: float | None = None

    @property
    def playing(self) -> bool:
        return self.due is not None

    def start(self) -> None:
        """Show the next move, and play it when it is due."""
        hint = self._advice.hint()
        hint.skip_to_end()
        self._cell = hint.cell
        self._cursor.go_to(hint.cell)
        self.due = time.monotonic() + SECONDS_PER_MOVE

    def stop(self) -> None:
        self.due = None

    def tick(self) -> None:
        if self.due is None or self.due > time.monotonic():
            return
        self.stop()
        if self._game.symbol(self._cell) == "F":
            self._game.flag(self._cell, "none")
        self._game.open(self._cell)
        self._after_move()
        if not self._game.over:
            self.start()
