"""The unfinished game, kept between runs."""

from __future__ import annotations

import itertools
import json
import time
from pathlib import Path
from typing import Any

from minewire import RequestError, wire

from . import storage
from .errors import StorageError
from .game import Game

FILE_NAME = "saved-game.json"
SECONDS_BETWEEN_SAVES = 3.0
# A look at the saved game is taken under another name, so that the game on show is left alone.
PREVIEW = "saved"


def parse(text: str) -> dict[str, Any]:
    """Read a bare save, or an object with one under "save", as the latter. Raises ValueError."""
    try:
        document = json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    return document if "save" in document else {"save": document}


class SavedGame:
    def __init__(self, path: Path, game: Game) -> None:
        self._path = path
        self._game = game
        self._found = ""
        self._document: dict[str, Any] = {}
        self._ours = ""
        self.due: float | None = None
        """When to save next, on the monotonic clock; None while there is nothing new to save."""

    def find(self) -> wire.Snapshot | None:
        """Look at the game that an earlier run left, if there is one."""
        self._found = storage.read(self._path)
        if not self._found:
            return None
        try:
            snapshot = self._game.engine.load(parse(self._found)["save"], game=PREVIEW)
        except (ValueError, RequestError) as error:
            name = self._set_aside().name
            raise StorageError(f"The saved game is unreadable, kept as {name}: {error}") from error
        self._game.engine.close_game(game=PREVIEW)
        return snapshot

    def resume(self) -> None:
        """Carry on with the game that `find` saw."""
        document = parse(self._found)
        self._game.load(document["save"], ranked=document.get("ranked") is True)
        self._game.resume()
        self._document, self._ours = document, self._found

    def note_change(self) -> None:
        if self._game.status != "playing":
            self.discard()
        elif self.due is None:
            self.due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def save(self) -> None:
        """Save now, unless the player has done nothing that would be worth the file's old game."""
        if self.due is None:
            return
        self.due = time.monotonic() + SECONDS_BETWEEN_SAVES
        self._document.update(ranked=self._game.ranked, save=self._game.engine.save())
        text = json.dumps(self._document, separators=(",", ":")) + "\n"
        storage.rewrite(self._path, lambda _: text)
        self._ours = text
        if not self._game.running:
            self.due = None

    def discard(self) -> None:
        """Remove this game's save, but not one that another running game has written since."""
        ours, self._ours = self._ours, ""
        self._document, self.due = {}, None
        if ours:
            storage.rewrite(self._path, lambda text: "" if text == ours else text)

    def _set_aside(self) -> Path:
        """Keep the file from being overwritten: a later release may have written it."""
        paths = (self._path.with_suffix(f".unreadable-{n}.json") for n in itertools.count(1))
        with storage.reporting("rename", self._path):
            return self._path.rename(next(path for path in paths if not path.exists()))
