"""The game being played, and what is stored when it changes, ends or is replaced."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from minewire import RequestError, wire

from .errors import StorageError
from .model import wording
from .model.board import Setup
from .model.game import Game
from .model.records import GameRecord, StoredGame
from .model.review import Result
from .storage import best_times, history, options
from .storage.autosave import SAVED_GAME_FILE, Autosave, SavedGame
from .storage.import_export import Source


class Displaced(NamedTuple):
    """This is an unfinished game that another has replaced, and that undo can bring back."""

    stored: StoredGame
    borrowed: bool
    same_board: bool


class Session:
    setup: Setup
    """The next new game will have this setup."""

    def __init__(self, game: Game, folder: Path, best_times_path: Path) -> None:
        self.game = game
        self.options = options.Options(folder / options.FILE_NAME)
        self.best_times = best_times.BestTimes(best_times_path)
        self._warnings: list[str] = []
        self.history = history.History(folder / history.FILE_NAME, self._warnings.append)
        self.saved_game = SavedGame(folder / SAVED_GAME_FILE)
        self.autosave = Autosave(game, self.history, self.saved_game, self._warnings.append)
        self.result: Result | None = None
        self.ranking = ""
        """This sentence says what a win did to the best times."""
        self.displaced: Displaced | None = None

    def take_warnings(self) -> str:
        """Return what could not be stored since the last call."""
        text = " ".join(self._warnings)
        self._warnings.clear()
        return text

    def past_games(self) -> list[GameRecord]:
        """Return the history, less the game that is being played."""
        return self.history.records(without=self.autosave.in_history)

    # Replacing the game

    def new_game(self, setup: Setup, seed: int | None = None) -> None:
        with self._replacing():
            self.game.new(setup, seed)
        self.setup = setup

    def change_rules(self, **changes: Any) -> bool:
        """Change the rules, and return whether an untouched random board was dealt again."""
        setup, is_untouched = replace(self.setup, **changes), self.game.status == "ready"
        if is_untouched and self.game.ranked:
            self.new_game(setup)
            return True
        self.setup = setup
        return False

    def restart(self) -> None:
        with self._replacing(same_board=True):
            self.game.restart()

    def open(self, source: Source, found: wire.Inspection, index: int | None = None) -> None:
        with source.reading(), self._replacing():
            self.game.import_(source.data, index, win_by_flags=self.setup.win_by_flags)
        self.autosave.start(borrowed=found["kind"] in ("game", "finished"))

    def branch(self, source: Game, moves: int) -> None:
        """Play on from the position after `moves` of another game."""
        with self._replacing():
            self.game.copy(source, moves)
        self.autosave.start(borrowed=True)

    def resume(self, stored: StoredGame, *, borrowed: bool = False) -> None:
        """Go on with a stored game, which comes back paused, or as it ended."""
        if self.autosave.is_following(stored):
            return
        with self._replacing():
            self.game.import_(stored.save, ranked=bool(stored.record.ranked))
        self.autosave.start(None if self.game.over else stored, borrowed=borrowed or self.game.over)
        if self.game.ranked:
            self.setup = self.game.setup

    def find_saved_game(self) -> StoredGame | None:
        """Return the saved game, and copy it to the history in case another takes its place."""
        stored = self.saved_game.find(self.game)
        if stored is not None and stored.record.status == "playing":
            try:
                self.history.add(stored)
            except StorageError as error:
                self._warnings.append(str(error))
        return stored

    def archive(self) -> None:
        """Put an unfinished game in the history, without offering it at the next start."""
        if self._is_worth_keeping():
            self.autosave.archive(StoredGame.of(self.game))

    # Playing it

    def note_move(self) -> None:
        """Call after each move or undo."""
        self.result, self.ranking = None, ""
        self.note_assistance()
        self.autosave.note_change()
        if self.game.over:
            self._finish()
        elif self.game.status == "ready":
            self.autosave.discard()

    def note_assistance(self) -> None:
        """Call after each hint, so that the stored game is marked as assisted too."""
        if self.displaced and self.displaced.same_board:
            self.displaced = self.displaced._replace(stored=self.displaced.stored.unranked())
        if self.autosave.played:
            self.autosave.note_change()

    def undo(self) -> bool:
        """Take back a move or, with none to take back, a new game. Return whether it was a game."""
        if self.displaced is None or self.autosave.played:
            try:
                self.game.undo()
            except RequestError as error:
                if self.displaced is None or error.code != "nothing_to_undo":
                    raise
            else:
                self.note_move()
                return False
        self._bring_back(self.displaced)
        return True

    def _bring_back(self, displaced: Displaced) -> None:
        self.resume(displaced.stored, borrowed=displaced.borrowed)
        self.displaced = None
        self.game.resume()
        self.autosave.note_change()

    def _is_worth_keeping(self) -> bool:
        return self.autosave.played and self.game.status == "playing"

    @contextmanager
    def _replacing(self, *, same_board: bool = False) -> Iterator[None]:
        """If the engine refuses the new game, nothing changes."""
        old = StoredGame.of(self.game) if self._is_worth_keeping() else None
        yield
        if old is not None:
            # Whoever plays the same mines again learns where they are.
            self.autosave.archive(old.unranked() if same_board else old)
            self.displaced = Displaced(old, self.autosave.borrowed, same_board)
        self.autosave.start()
        self.result, self.ranking = None, ""
        if self.game.over:
            self.result = Result(self.game)

    def _finish(self) -> None:
        # The saved game goes first: it must not outlive the game, whatever fails next.
        self.autosave.withdraw_saved_game()
        self.displaced = None
        if self.game.status == "won" and self.game.ranked:
            self.ranking = self._enter_best_time()
        self.result = result = Result(self.game)
        self.autosave.archive(StoredGame.of(self.game, result.figures, avoidable=result.avoidable))

    def _enter_best_time(self) -> str:
        if self.game.assisted:
            return "A game with hints, odds or undo sets no best time."
        try:
            previous = self.best_times.enter(self.game.setup, self.game.elapsed_ms)
        except StorageError as error:
            return str(error)
        if previous is None:
            return "New best time!"
        if self.game.elapsed_ms < previous:
            return f"New best time! The old one was {wording.seconds(previous)}."
        return f"Your best time is {wording.seconds(previous)}."
