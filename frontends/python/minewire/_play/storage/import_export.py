"""Files that the player names: boards, replays and saves to open, and games and lists to export."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from minewire import Engine, RequestError, wire

from ..errors import InputError
from ..model.game import Game
from ..model.records import GameRecord, encode
from ..model.wording import printable
from . import files

EXPORT_ENDINGS = ".evf, .rawvf or .json"


class Source(NamedTuple):
    """A source is data for the engine to read. Only the engine knows what format it is in."""

    data: bytes
    name: str = "The pasted text"
    is_name: bool = False
    """There is no such file, so `data` is the name itself."""

    @classmethod
    def named(cls, name: str, hello: wire.Hello) -> Source:
        """Read a file or, if there is no such file, take the name itself as an ID or a link."""
        path, limit = os.path.expanduser(name), hello["limits"]["line_bytes"]
        if not os.path.exists(path):
            return cls(os.fsencode(name), name, is_name=True)
        try:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise InputError(f"{name}: {error.strerror}") from error
        if len(data) > limit:
            raise InputError(f"{name}: at over {limit >> 20} MiB, this is too large to be a board")
        return cls(data, name)

    def inspect(self, engine: Engine, index: int | None = None) -> wire.Inspection:
        with self.reading():
            found = engine.inspect(self.data, index=index)
        if self.is_name and found["kind"] == "position":  # A name such as 2026 reads as one row.
            raise InputError(f"{self.name}: No such file")
        return found

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Name the source in the engine's refusal."""
        try:
            yield
        except RequestError as error:
            no_file = "No such file, and it is no board ID: " if self.is_name else ""
            raise InputError(f"{self.name}: {no_file}{error.message}") from error


def export(game: Game, name: str) -> Path:
    """Write a new file, in the format that its name's ending asks for."""
    return write_new(name, _exported(game, Path(name).suffix.lower()))


def write_new(name: str, data: bytes) -> Path:
    path = Path(os.path.abspath(os.path.expanduser(name)))
    with files.reporting("write", path):
        path.touch(exist_ok=False)
        try:
            path.write_bytes(data)
        except OSError:
            path.unlink()  # A partial file would look like an export, and block a second try.
            raise
    return path


def _exported(game: Game, ending: str) -> bytes:
    if ending == ".evf":
        return game.export("evf")
    if ending == ".rawvf":
        return game.export("rawvf")
    if ending == ".json":
        return f"{encode(game.save())}\n".encode()
    raise InputError(f"End the name in {EXPORT_ENDINGS}.")


# The history as CSV


def _text(value: str | None) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    text = printable(value or "")
    return f"'{text}" if text and not text[0].isalpha() else text


def _rounded(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


CSV_COLUMNS: dict[str, Callable[[GameRecord], object]] = {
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
    """Return the games as CSV, with the byte-order mark that Excel needs to read UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(CSV_COLUMNS)
    writer.writerows([field(game) for field in CSV_COLUMNS.values()] for game in games)
    return table.getvalue().encode("utf-8-sig")
