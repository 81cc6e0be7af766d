"""A game as it is stored, and the filters, orders and statistics over many such games."""

from __future__ import annotations

import hashlib
import itertools
import json
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minewire import wire

from .board import Category
from .game import Game
from .review import Figures


class GameRecord(NamedTuple):
    """A record is what the history keeps of a game besides its save. Each field is a column."""

    played_at: float
    """This is when the game ended or was last saved, in seconds since 1970."""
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
    """The game was ranked until the player left it to try the same board again."""
    imported: bool = False
    efficiency: float | None = None
    difficulty: str | None = None
    player: str | None = None
    program: str | None = None
    mode: str | None = None
    fingerprint: str | None = None
    """Only a finished game has a fingerprint, which is the same in every file format."""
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
        """Return why the game cannot set a best time, or an empty string if it can."""
        if self.imported:
            return "imported"
        return "assisted" if self.assisted else "" if self.ranked or self.restarted else "set board"

    @property
    def outcome(self) -> str:
        return self.status if self.finished else "unfinished"


def fingerprint(game: Game) -> str:
    """Hash a finished game's mines, progress and time, by which duplicates are recognised."""
    facts = game.solution, game.safe_left, game.elapsed_ms
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def encode(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)


def digest(save: str) -> str:
    """Hash a save, to tell whether the saved game and a game in the history are the same."""
    return hashlib.sha256(save.encode()).hexdigest()[:32]


class StoredGame(NamedTuple):
    record: GameRecord
    save: str
    """This is the engine's save, as `encode` writes it."""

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


# Filtering and sorting

OUTCOMES = (None, "won", "lost", "unfinished")
# A loss can have a very short time or a very high rate, so wins are sorted first.
ORDERS: dict[str, Callable[[GameRecord], tuple[float, ...]]] = {
    "date": lambda game: (-game.played_at,),
    "time": lambda game: (game.status != "won", game.ms),
    "3BV/s": lambda game: (game.status != "won", -(game.bbbv_per_second or 0)),
}


class Selection(NamedTuple):
    """A selection filters and sorts the history. None matches every board, or every outcome."""

    category: Category | None = None
    outcome: str | None = None
    order: str = "date"

    def of(self, games: Iterable[GameRecord]) -> list[GameRecord]:
        return sorted(filter(self._matches, games), key=ORDERS[self.order])

    def _matches(self, game: GameRecord) -> bool:
        return self.category in (None, game.category) and self.outcome in (None, game.outcome)


# Statistics

TOP_TIMES = 10
TREND_POINTS = 60


class Statistics(NamedTuple):
    """These figures cover the games of one category and kind. An unfinished game is not a win."""

    category: Category
    kind: str
    games: int
    wins: list[GameRecord]
    """The wins are listed oldest first."""
    unfinished: int
    avoidable_losses: int
    streak: int
    best_streak: int

    @classmethod
    def of(cls, games: Sequence[GameRecord]) -> Statistics:
        """`games` are oldest first."""
        runs = itertools.groupby(game.status == "won" for game in games)
        streaks = [len(list(run)) if won else 0 for won, run in runs]
        wins = [game for game in games if game.status == "won"]
        avoidable = sum(game.avoidable for game in games)
        unfinished = sum(not game.finished for game in games)
        group = games[0].category, games[0].kind
        return cls(*group, len(games), wins, unfinished, avoidable, streaks[-1], max(streaks))

    @property
    def losses(self) -> int:
        return self.games - len(self.wins) - self.unfinished

    def fastest(self) -> list[GameRecord]:
        return sorted(self.wins, key=lambda game: game.ms)[:TOP_TIMES]

    def time_trend(self) -> list[float]:
        return _averaged([game.ms / 1000 for game in self.wins])

    def speed_trend(self) -> list[float]:
        return _averaged([g.bbbv_per_second for g in self.wins if g.bbbv_per_second is not None])


def summarise(newest_first: Iterable[GameRecord]) -> list[Statistics]:
    """Return a row per category and kind: ranked games first, and each kind in order of size."""
    groups: dict[tuple[str, Category], list[GameRecord]] = {}
    for game in newest_first:
        groups.setdefault((game.kind, game.category), []).append(game)
    return [Statistics.of(groups[key][::-1]) for key in sorted(groups)]


def _averaged(values: Sequence[float]) -> list[float]:
    """Split the values into at most TREND_POINTS nearly equal runs, and return their means."""
    count = min(len(values), TREND_POINTS)
    runs = (values[n * len(values) // count : (n + 1) * len(values) // count] for n in range(count))
    return [sum(run) / len(run) for run in runs]
