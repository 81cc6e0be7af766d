"""saved-game.json, which is offered at the next start, and when the game in play is saved."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from minewire import RequestError

from ..errors import StorageError
from ..model.game import Game
from ..model.records import GameRecord, StoredGame, digest, encode
from . import files
from .history import History

SAVED_GAME_FILE = "saved-game.json"


class Contents(NamedTuple):
    """The file's values are kept as JSON text, ready to be written again."""

    save: str
    ranked: bool
    other_keys: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> Contents:
        """Read a bare save, or an object with one under "save".

        Raise ValueError for anything else.
        """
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
        """Return the game that an earlier run left, if any. The engine behind `game` checks it."""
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
        """Replace this game's `previous` save, or any save with `take_over`.

        Return whether it wrote.
        """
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


SECONDS_BETWEEN_SAVES = 3.0


class Autosave:
    """An unfinished game goes to the history too, since another may replace the saved game."""

    def __init__(
        self, game: Game, history: History, saved_game: SavedGame, warn: Callable[[str], None]
    ) -> None:
        self._game = game
        self._history = history
        self._saved_game = saved_game
        self._warn = warn
        self.start()

    def start(self, resumed: StoredGame | None = None, *, borrowed: bool = False) -> None:
        """Follow another game. A `borrowed` one, as from a replay, never displaces a saved game."""
        self.in_history = self._in_file = resumed.digest if resumed else None
        """The history and the saved game hold this game under these digests."""
        self.borrowed = borrowed
        self.played = resumed is not None
        """The player has put something into this game, so it is worth keeping."""
        self.due: float | None = None
        """The next save is due at this time on the monotonic clock, or None if nothing is new."""
        self._changed = False
        self._warned = False

    def note_change(self) -> None:
        self.played = self._changed = True
        self.note_clock()

    def note_clock(self) -> None:
        """Schedule a save, because the game's clock is running or has just stopped."""
        if self.played and self._game.status == "playing" and self.due is None:
            self.due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def save(self, *, exiting: bool = False) -> None:
        """Save the game. If only its clock has moved, another game's saved game is left alone."""
        if self._game.status != "playing" or not self.played:
            return
        self.due = time.monotonic() + SECONDS_BETWEEN_SAVES
        stored = StoredGame.of(self._game)
        self._add_to_history(stored)
        take_over = (self._changed or exiting) and not self.borrowed
        if self._saved_game.write(stored, previous=self._in_file, take_over=take_over):
            self._in_file = stored.digest
        self._changed = False
        if not self._game.running:
            self.due = None

    def archive(self, stored: StoredGame) -> None:
        """Move a game that is over, or is being left, from the saved game to the history."""
        self.withdraw_saved_game()
        self._add_to_history(stored)
        if stored.record.finished:
            self.in_history = None

    def discard(self) -> None:
        """Remove the stored game, because every open in it has been undone."""
        self.withdraw_saved_game()
        digest, self.in_history = self.in_history, None
        if digest is not None:
            with self._warning():
                self._history.remove_unfinished(digest)

    def withdraw_saved_game(self) -> None:
        digest, self._in_file, self.due = self._in_file, None, None
        if digest is not None:
            with self._warning():
                self._saved_game.remove(digest)

    def is_following(self, stored: StoredGame) -> bool:
        return stored.digest == self.in_history

    def _add_to_history(self, stored: StoredGame) -> None:
        try:
            self._history.add(stored, previous=self.in_history)
            self.in_history = stored.digest
        except StorageError as error:
            # The player is warned once per game and again at its end, not at every save.
            if not self._warned or stored.record.finished:
                self._warn(str(error))
            self._warned = True

    @contextmanager
    def _warning(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self._warn(str(error))
