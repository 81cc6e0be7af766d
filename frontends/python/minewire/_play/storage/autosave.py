"""When the game being played is written to the saved game and to the history."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..errors import StorageError
from ..model.game import Game
from .history import History
from .saved_game import SavedGame
from .stored_game import StoredGame

SECONDS_BETWEEN_SAVES = 3.0


class Autosave:
    """An unfinished game is written to both, so losing the one saved game's place loses nothing."""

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
        """The digests under which the history and the saved game have this game."""
        self.borrowed = borrowed
        self.played = resumed is not None
        """The player has put something into this game, so it is worth keeping."""
        self.due: float | None = None
        """When to save next, on the monotonic clock; None while there is nothing new to save."""
        self._changed = False
        self._warned = False

    def note_change(self) -> None:
        self.played = self._changed = True
        self.note_clock()

    def note_clock(self) -> None:
        """The clock runs, or has just stopped."""
        if self.played and self._game.status == "playing" and self.due is None:
            self.due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def save(self, *, exiting: bool = False) -> None:
        """A game in which only the clock has moved leaves another game's save alone."""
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
        """The game is over or is being left: from now on only the history has it."""
        self.withdraw_saved_game()
        self._add_to_history(stored)
        if stored.record.finished:
            self.in_history = None

    def discard(self) -> None:
        """Every open has been undone, so there is no game to keep."""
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
            # Once a game, and again at its end: not every three seconds.
            if not self._warned or stored.record.finished:
                self._warn(str(error))
            self._warned = True

    @contextmanager
    def _warning(self) -> Iterator[None]:
        try:
            yield
        except StorageError as error:
            self._warn(str(error))
