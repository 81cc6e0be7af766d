"""history.sqlite: every game that was played, finished or not."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import StorageError
from ..model.records import GameRecord
from . import files
from .stored_game import StoredGame

if TYPE_CHECKING:
    from sqlite3 import Connection

FILE_NAME = "history.sqlite"
FORMAT = 1
SECONDS_TO_WAIT_FOR_LOCK = 10
# `digest` is that of an unfinished game's save, and NULL once the game is over.
SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    played_at REAL NOT NULL,
    rows INTEGER NOT NULL,
    cols INTEGER NOT NULL,
    mines INTEGER NOT NULL,
    rules TEXT NOT NULL,
    status TEXT NOT NULL,
    ranked INTEGER NOT NULL,
    assisted INTEGER NOT NULL,
    ms INTEGER NOT NULL,
    safe_left INTEGER NOT NULL,
    bbbv INTEGER,
    bbbv_per_second REAL,
    avoidable INTEGER NOT NULL,
    digest TEXT UNIQUE,
    save TEXT NOT NULL
)"""
COLUMNS = ", ".join(GameRecord._fields)
PLACES = ", ".join("?" * len(GameRecord._fields))
INSERT = f"INSERT OR IGNORE INTO games ({COLUMNS}, digest, save) VALUES ({PLACES}, ?, ?)"


class History:
    """Each call is one transaction on a connection of its own, so games can run side by side."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, game: StoredGame, *, previous: str | None = None) -> None:
        """Keep a game, in place of its `previous` unfinished state, given by its digest."""
        digest = None if game.record.finished else game.digest
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE digest = ?", [previous])
            database.execute(INSERT, [*game.record._replace(id=None), digest, game.save])

    def remove_unfinished(self, digest: str) -> None:
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE digest = ?", [digest])

    def delete(self, record: GameRecord) -> None:
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE id = ?", [record.id])

    def records(self, limit: int = -1) -> list[GameRecord]:
        """Newest first."""
        if not self._path.exists():
            return []
        query = f"SELECT {COLUMNS} FROM games ORDER BY played_at DESC, id DESC LIMIT ?"
        with self._transaction("read") as database:
            return list(map(GameRecord._make, database.execute(query, [limit])))

    def load(self, record: GameRecord) -> StoredGame:
        with self._transaction("read") as database:
            row = database.execute("SELECT save FROM games WHERE id = ?", [record.id]).fetchone()
        if row is None:
            raise StorageError("That game has been played on or deleted in another window.")
        return StoredGame(record, row[0])

    @contextmanager
    def _transaction(self, verb: str) -> Iterator[Connection]:
        try:
            import sqlite3  # Python can be built without it, and the game must still run.
        except ImportError as error:
            raise files.cannot(verb, self._path, "this Python has no sqlite3") from error
        with files.reporting(verb, self._path):
            files.make_folder(self._path.parent)
        try:
            database = sqlite3.connect(self._path, SECONDS_TO_WAIT_FOR_LOCK, isolation_level=None)
            with closing(database):
                self._begin(database, verb)
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise files.cannot(verb, self._path, error) from error

    def _begin(self, database: Connection, verb: str) -> None:
        database.execute("BEGIN IMMEDIATE" if verb == "write" else "BEGIN")
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise files.cannot(verb, self._path, f"a later release wrote it, in format {version}")
        if version == 0:
            # A reader may meet the file before its first writer has finished, and must not write.
            database.execute(SCHEMA if verb == "write" else SCHEMA.replace("TABLE", "TEMP TABLE"))
        if version == 0 and verb == "write":
            database.execute(f"PRAGMA user_version = {FORMAT}")
