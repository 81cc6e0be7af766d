"""A game as it is written to the saved game and to the history."""

from __future__ import annotations

import hashlib
import json
from typing import NamedTuple

from ..model.game import Game
from ..model.records import GameRecord
from ..model.results import Figures


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def digest(save: str) -> str:
    """It tells whether the saved game and a game in the history are the same one."""
    return hashlib.sha256(save.encode()).hexdigest()[:32]


class StoredGame(NamedTuple):
    record: GameRecord
    save: str
    """The engine's save, as `encode` writes it."""

    @classmethod
    def of(
        cls, game: Game, figures: Figures | None = None, *, avoidable: bool = False
    ) -> StoredGame:
        return cls(GameRecord.of(game, figures, avoidable=avoidable), encode(game.save()))

    @property
    def digest(self) -> str:
        return digest(self.save)

    def unranked(self) -> StoredGame:
        restarted = self.record.restarted or self.record.ranked
        return self._replace(record=self.record._replace(ranked=False, restarted=restarted))
