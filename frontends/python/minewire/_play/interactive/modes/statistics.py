"""The statistics page."""

from __future__ import annotations

from collections.abc import Sequence

from ...model import wording
from ...model.board import Category, Cell
from ...model.statistics import Statistics, summarise
from .. import help_texts
from ..scene import Column, Graph, KeyHint, Page, Scene, Table
from .base import BACK, HELP, UiState
from .lists import ListMode

COLUMNS = (
    Column("Board", 20),
    Column("", 9),
    Column("Games", 5, ">"),
    Column("Won", 5, ">"),
    Column("Left", 5, ">"),
    Column("Rate", 6, ">"),
    Column("Streak", 6, ">"),
    Column("Longest", 7, ">"),
    Column("Mistakes", 8, ">"),
)
TOP_COLUMNS = (
    Column("", 2, ">"),
    Column("Top times", 9, ">"),
    Column("3BV/s", 5, ">"),
    Column("Date", 10),
)
KEYS = (KeyHint("Arrows", "choose"), KeyHint("g", "history", "g"), HELP, BACK)


class StatisticsMode(ListMode[Statistics]):
    help_title, help_text = "Statistics", help_texts.STATISTICS

    def __init__(self, ui: UiState) -> None:
        """It opens on the size and rule that the player is playing."""
        super().__init__(ui, summarise(ui.session.past_games()))
        playing = Category.of(ui.session.setup)
        matches = (index for index, row in enumerate(self.rows) if row.category == playing)
        self.cursor.go_to(Cell(next(matches, 0), 0))

    def scene(self) -> Scene:
        page = Page(self.cursor.view, self.table(COLUMNS, self._fields))
        if (chosen := self.chosen) is None:
            return Scene("statistics", page, ["No games yet."], KEYS)
        trends = [_trend("Seconds", chosen.time_trend()), _trend("3BV/s", chosen.speed_trend())]
        page = page._replace(details=_top_times(chosen), graphs=trends)
        return Scene(
            "statistics", page, [f"{self.board_name(chosen.category)}: {_describe(chosen)}"], KEYS
        )

    def _fields(self, row: Statistics) -> list[str]:
        wins = len(row.wins)
        counts = [row.games, wins, row.unfinished, f"{wins / row.games:.1%}"]
        counts += [row.streak, row.best_streak]
        avoidable = f"{row.avoidable_losses}/{row.losses}"
        return [self.board_name(row.category), row.kind, *map(str, counts), avoidable]


def _top_times(row: Statistics) -> Table:
    lines = []
    for rank, game in enumerate(row.fastest(), 1):
        day = wording.date(game.played_at).split()[0]
        lines.append([str(rank), f"{game.ms / 1000:.3f}", wording.speed(game.bbbv_per_second), day])
    return Table(TOP_COLUMNS, lines)


def _trend(title: str, values: Sequence[float]) -> Graph:
    low, high = min(values, default=0), max(values, default=0)
    digits = 0 if high >= 100 else 1 if high >= 10 else 2
    labels = (f"{low:.{digits}f}", f"{high:.{digits}f}") if values else ("", "")
    points = list(enumerate(values))
    return Graph(f"{title}, first win to last", points, max(0, len(values) - 1), low, high, labels)


def _describe(row: Statistics) -> str:
    parts = [f"won {len(row.wins)}, lost {row.losses} and left {row.unfinished} unfinished."]
    if row.losses:
        parts.append(f"A mistake was behind {row.avoidable_losses} of the losses.")
    return " ".join(parts)
