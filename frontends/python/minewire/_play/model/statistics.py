"""Win rates, streaks, best times and trends over the history."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .board import Category
from .records import GameRecord

TOP_TIMES = 10
TREND_POINTS = 60


class Statistics(NamedTuple):
    """Of the games of one category and kind. One that was left unfinished is not a win."""

    category: Category
    kind: str
    games: int
    wins: list[GameRecord]
    """Oldest first."""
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
    """Fair games first, then those that stand apart; each in order of size."""
    groups: dict[tuple[str, Category], list[GameRecord]] = {}
    for game in newest_first:
        groups.setdefault((game.kind, game.category), []).append(game)
    return [Statistics.of(groups[key][::-1]) for key in sorted(groups)]


def _averaged(values: Sequence[float]) -> list[float]:
    """The means of up to TREND_POINTS runs of nearly equal length."""
    count = min(len(values), TREND_POINTS)
    runs = (values[n * len(values) // count : (n + 1) * len(values) // count] for n in range(count))
    return [sum(run) / len(run) for run in runs]
