"""The history as a table for a spreadsheet."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterable
from datetime import datetime

from ..model.records import GameRecord
from ..model.wording import printable


def _text(value: str | None) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    text = printable(value or "")
    return f"'{text}" if text and not text[0].isalpha() else text


def _rounded(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


COLUMNS: dict[str, Callable[[GameRecord], object]] = {
    "date": lambda game: datetime.fromtimestamp(game.played_at).isoformat(" ", "seconds"),
    "rows": lambda game: game.rows,
    "cols": lambda game: game.cols,
    "mines": lambda game: game.mines,
    "rules": lambda game: game.rules,
    "difficulty": lambda game: game.difficulty,
    "result": lambda game: game.outcome,
    "avoidable": lambda game: int(game.avoidable),
    "seconds": lambda game: _rounded(game.ms / 1000),
    "3bv": lambda game: game.bbbv,
    "3bv_per_second": lambda game: _rounded(game.bbbv_per_second),
    "efficiency": lambda game: _rounded(game.efficiency),
    "kind": lambda game: game.kind,
    "player": lambda game: _text(game.player),
    "program": lambda game: _text(game.program),
    "mode": lambda game: _text(game.mode),
}


def as_csv(games: Iterable[GameRecord]) -> bytes:
    """It starts with a byte-order mark, without which Excel does not read UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(COLUMNS)
    writer.writerows([field(game) for field in COLUMNS.values()] for game in games)
    return table.getvalue().encode("utf-8-sig")
