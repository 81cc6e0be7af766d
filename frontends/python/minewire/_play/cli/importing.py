"""`--import`: a folder of replays, added to the history."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from datetime import datetime

from minewire import wire

from ..errors import InputError
from ..model.game import Game
from ..model.records import StoredGame
from ..model.review import Figures, is_avoidable
from ..model.wording import plural, printable
from ..storage.history import History
from ..storage.import_export import Source
from ..text_ui.console import print_lines

GAMES_PER_TRANSACTION = 200
BAR_WIDTH = 40


class Progress:
    """The progress bar stays on a terminal's last line, below any other output on stderr."""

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
        self._read = self._added = self._skipped = 0

    def run(self, folder: str) -> None:
        """Import every game in the folder. An interrupted import keeps the games read so far."""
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
            f"Passed over: {self._skipped}."
        )

    def _files(self, folder: str) -> Iterator[str]:
        """Yield a folder's files by name, at any depth, without hidden ones.

        A file yields itself.
        """
        folder = os.path.expanduser(folder)
        if not os.path.exists(folder):
            raise InputError(f"{folder}: No such folder")
        if not os.path.isdir(folder):
            yield folder
            return
        for parent, folders, names in os.walk(folder, onerror=self._skip_folder):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (os.path.join(parent, name) for name in sorted(names) if name[0] != ".")

    def _skip_folder(self, error: OSError) -> None:
        self._skip(f"{error.filename}: {error.strerror}")

    def _skip(self, reason: str) -> None:
        self._skipped += 1
        self._progress.say(reason)

    def _import_file(self, path: str) -> None:
        """Import each game in a file. A bad game in a set is skipped, and the others are kept."""
        try:
            if not os.path.isfile(path):  # Reading a pipe would wait for ever.
                raise InputError(f"{path}: it is not a file")
            source = Source.named(path, self._game.hello)
            first = source.inspect(self._game.engine, 0)
        except InputError as error:
            self._skip(str(error))
            return
        for index in range(first["games"]):
            one = source._replace(name=f"{path}, game {index + 1}") if index else source
            try:
                found = one.inspect(self._game.engine, index) if index else first
                self._pending.append(self._read_game(one, found, index, path))
            except InputError as error:
                self._skip(str(error))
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
            # The engine reports the rule `any` for a replay, but other programs use `safe`.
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
    """Return the replay's own date or, if it has no usable one, the file's modification time."""
    try:
        return datetime.fromisoformat(found["played_at"]).timestamp()
    except (KeyError, ValueError, OverflowError, OSError):
        return os.path.getmtime(path)
