"""Files that the player names: boards, replays and saves to open, and games to export."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from minewire import Engine, RequestError, wire

from ..errors import InputError
from ..model.game import Game
from . import files
from .stored_game import encode

EXPORT_ENDINGS = ".evf, .rawvf or .json"


class Source(NamedTuple):
    """Something for the engine to read. Only the engine knows what kind of thing it is."""

    data: bytes
    name: str = "The pasted text"
    is_name: bool = False
    """There is no such file, so `data` is the name itself."""

    @classmethod
    def named(cls, name: str, hello: wire.Hello) -> Source:
        """A file's contents or, where there is no such file, the name itself as an ID or a link."""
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
            path.unlink()  # Half a file would pass for the game, and be in the way of a second try.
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
