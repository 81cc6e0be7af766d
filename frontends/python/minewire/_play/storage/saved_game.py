"""saved-game.json: the unfinished game that is offered at the next start."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from minewire import RequestError

from ..errors import StorageError
from ..model.game import Game
from ..model.records import GameRecord
from . import files
from .stored_game import StoredGame, digest, encode

FILE_NAME = "saved-game.json"


class Contents(NamedTuple):
    """Each value is kept as its JSON text, ready to be written again."""

    save: str
    ranked: bool
    other_keys: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> Contents:
        """Read a bare save, or an object with one under "save". Raises ValueError."""
        try:
            document = json.loads(text)
            if not isinstance(document, dict):
                raise ValueError("it is not a JSON object")
            wrapped = document if "save" in document else {"save": document}
            values = {key: encode(value) for key, value in wrapped.items()}
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        return cls(values.pop("save"), values.pop("ranked", "") == "true", values)

    def text(self) -> str:
        values = {**self.other_keys, "ranked": encode(self.ranked), "save": self.save}
        return "{" + ",".join(f"{encode(key)}:{value}" for key, value in values.items()) + "}\n"


class SavedGame:
    """Several running games share the file. Each knows its own save in it by the digest."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def find(self, game: Game) -> StoredGame | None:
        """The game that an earlier run left, if any. The engine behind `game` checks it."""
        data = files.read_bytes(self._path)
        if not data:
            return None
        try:
            contents = Contents.parse(files.decode(data))
            with game.scratch() as found:
                found.import_(data, ranked=contents.ranked)
                record = GameRecord.of(found)
        except (ValueError, RequestError) as error:
            name = files.set_aside(self._path, "unreadable").name
            raise StorageError(f"The saved game is unreadable, kept as {name}: {error}") from error
        with files.reporting("read", self._path):
            return StoredGame(record._replace(played_at=self._path.stat().st_mtime), contents.save)

    def write(self, game: StoredGame, *, previous: str | None, take_over: bool) -> bool:
        """Replace this game's `previous` save, or with `take_over` any. Return whether it did."""
        written = False

        def with_game(text: str) -> str:
            nonlocal written
            ours = _if_ours(text, previous)
            written = take_over or ours is not None or not text
            other_keys = ours.other_keys if ours else {}
            return Contents(game.save, game.record.ranked, other_keys).text() if written else text

        files.rewrite(self._path, with_game)
        return written

    def remove(self, ours: str) -> None:
        """Remove the save with this digest, but not one that another game has written since."""
        if _if_ours(files.read(self._path), ours):
            files.rewrite(self._path, lambda text: "" if _if_ours(text, ours) else text)


def _if_ours(text: str, ours: str | None) -> Contents | None:
    try:
        contents = Contents.parse(text)
    except ValueError:
        return None
    return contents if digest(contents.save) == ours else None
