"""`--import`: a folder of replays, added to the history."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from datetime import datetime

from minewire import wire

from ..errors import InputError
from ..model.game import Game
from ..model.results import Figures, is_avoidable
from ..model.wording import plural, printable
from ..storage.board_file import Source
from ..storage.history import History
from ..storage.stored_game import StoredGame
from ..text_ui.console import print_lines

GAMES_PER_TRANSACTION = 200
BAR_WIDTH = 40


class Progress:
    """A bar on a terminal's last line, under whatever else is said on stderr."""

    def __init__(self) -> None:
        self._bar = ""

    def show(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            self._draw(f"[{'#' * (BAR_WIDTH * done // total):<{BAR_WIDTH}}] {done}/{total}")

    def say(self, text: str) -> None:
        self.clear()
        print(printable(text), file=sys.stderr)

    def clear(self) -> None:
        if self._bar:
            self._draw(" " * len(self._bar))
            self._bar = ""

    def _draw(self, bar: str) -> None:
        self._bar = bar
        print(bar, end="\r", file=sys.stderr, flush=True)


class Importer:
    def __init__(self, game: Game, history: History, progress: Progress) -> None:
        self._game = game
        self._history = history
        self._progress = progress
        self._pending: list[StoredGame] = []
        self._read = self._added = self._bad = 0

    def run(self, folder: str) -> None:
        """If it is interrupted, the games that were read are kept."""
        paths = list(self._files(folder))
        try:
            for done, path in enumerate(paths):
                self._progress.show(done, len(paths))
                self._import_file(path)
        finally:
            self._progress.clear()
            self._store()
        print_lines(
            f"Imported {plural(self._added, 'game')}. Duplicates: {self._read - self._added}. "
            f"Passed over: {self._bad}."
        )

    def _files(self, folder: str) -> Iterator[str]:
        """In order of name, at any depth, and without hidden ones. A file stands for itself."""
        folder = os.path.expanduser(folder)
        if not os.path.exists(folder):
            raise InputError(f"{folder}: No such folder")
        if not os.path.isdir(folder):
            yield folder
            return
        for parent, folders, names in os.walk(folder, onerror=self._pass_over_folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")

    def _pass_over_folder(self, error: OSError) -> None:
        self._pass_over(f"{error.filename}: {error.strerror}")

    def _pass_over(self, reason: str) -> None:
        self._bad += 1
        self._progress.say(reason)

    def _import_file(self, path: str) -> None:
        """One bad game of a set does not cost the others."""
        try:
            if not os.path.isfile(path):  # Reading a pipe would wait for ever.
                raise InputError(f"{path}: it is not a file")
            source = Source.named(path, self._game.hello)
            first = source.inspect(self._game.engine, 0)
        except InputError as error:
            self._pass_over(str(error))
            return
        for index in range(first["games"]):
            one = source._replace(name=f"{path}, game {index + 1}") if index else source
            try:
                found = one.inspect(self._game.engine, index) if index else first
                self._pending.append(self._read_game(one, found, index, path))
            except InputError as error:
                self._pass_over(str(error))
            if len(self._pending) == GAMES_PER_TRANSACTION:
                self._store()

    def _read_game(
        self, source: Source, found: wire.Inspection, index: int, path: str
    ) -> StoredGame:
        game = self._game
        if found["kind"] not in ("game", "finished"):
            raise InputError(f"{source.name}: it holds a {found['kind']}, and no played game")
        for note in found["notes"]:
            self._progress.say(f"{source.name}: {note}")
        with source.reading():
            game.import_(source.data, index)
            avoidable = game.status == "lost" and is_avoidable(game.review("fast"))
            stored = StoredGame.of(game, Figures(game) if game.over else None, avoidable=avoidable)
        record = stored.record._replace(
            imported=True,
            # The engine takes any given board for `any`, but other programs keep a first open safe.
            rules=stored.record.rules.replace("any", "safe"),
            played_at=_date(found, path),
            player=found.get("player"),
            program=found.get("program"),
            mode=found.get("mode"),
        )
        return stored._replace(record=record)

    def _store(self) -> None:
        games, self._pending = self._pending, []
        if games:
            self._added += self._history.add_new(games)
            self._read += len(games)


def _date(found: wire.Inspection, path: str) -> float:
    """The replay's own or, if it has none that this system can hold, the file's."""
    try:
        return datetime.fromisoformat(found["played_at"]).timestamp()
    except (KeyError, ValueError, OverflowError, OSError):
        return os.path.getmtime(path)
