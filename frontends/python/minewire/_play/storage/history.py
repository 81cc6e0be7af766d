"""history.sqlite: every game that was played, finished or not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import StorageError
from ..model import wording
from ..model.records import GameRecord, StoredGame
from . import files

if TYPE_CHECKING:
    from sqlite3 import Connection

FILE_NAME = "history.sqlite"
FORMAT = 2
LOCK_TIMEOUT_SECONDS = 10
# A damaged file can claim any number of rows, so the search for readable ones needs an end.
MAX_ID_TO_RESCUE = 5_000_000
# `digest` is that of an unfinished game's save, and NULL once the game is over. The save is the
# last column, so that listing the games need not read it.
TABLE = """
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
    restarted INTEGER NOT NULL DEFAULT 0,
    imported INTEGER NOT NULL DEFAULT 0,
    efficiency REAL,
    difficulty TEXT,
    player TEXT,
    program TEXT,
    mode TEXT,
    fingerprint TEXT,
    digest TEXT UNIQUE,
    save TEXT NOT NULL
)"""


class History:
    """Each call is one transaction on a connection of its own, so games can run side by side."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path
        self._warn = warn
        self._is_checked = False
        self._found_damage = False

    def add(self, game: StoredGame, *, previous: str | None = None) -> None:
        """Keep a game, in place of its `previous` unfinished state, given by its digest."""
        try:
            self._add(game, previous)
        except StorageError:
            if not self._found_damage:
                raise
            self._add(game, previous)  # This time the damaged file is replaced first.

    def _add(self, game: StoredGame, previous: str | None) -> None:
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE digest = ?", [previous])
            _insert(database, game)

    def add_new(self, games: Iterable[StoredGame]) -> int:
        """Add the games that the history does not have yet, and return how many were added."""
        with self._transaction("write") as database:
            return sum(_insert(database, game) for game in games if not _has(database, game.record))

    def remove_unfinished(self, digest: str) -> None:
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE digest = ?", [digest])

    def delete(self, record: GameRecord) -> None:
        with self._transaction("write") as database:
            database.execute("DELETE FROM games WHERE id = ?", [record.id])

    def records(self, limit: int = -1, *, without: str | None = None) -> list[GameRecord]:
        """Return the games, newest first, except the unfinished one with the digest `without`."""
        if not self._path.exists():
            return []
        with self._transaction("read") as database:
            return _records(database, limit, without)

    def load(self, record: GameRecord) -> StoredGame:
        with self._transaction("read") as database:
            row = database.execute("SELECT save FROM games WHERE id = ?", [record.id]).fetchone()
        if row is None:
            raise StorageError("That game has been played on or deleted in another window.")
        return StoredGame(record, row[0])

    @contextmanager
    def _transaction(self, verb: str) -> Iterator[Connection]:
        """Only a writer migrates the file, so that a read-only history still opens."""
        try:
            import sqlite3  # Python can be built without it, and the game must still run.
        except ImportError as error:
            raise files.cannot(verb, self._path, "this Python has no sqlite3") from error
        try:
            with files.reporting(verb, self._path):
                files.make_folder(self._path.parent)
                self._check()
            with _connect(self._path) as database:
                database.execute("BEGIN IMMEDIATE" if verb == "write" else "BEGIN")
                if (version := _format(database)) > FORMAT:
                    cause = f"a later release wrote it, in format {version}"
                    raise files.cannot(verb, self._path, cause)
                if verb == "write":
                    _migrate(database)
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            self._found_damage = _is_damage(error)
            raise files.cannot(verb, self._path, error) from error

    def _check(self) -> None:
        """Check the file on first use, since SQLite writes to a damaged file without complaint."""
        if self._is_checked and not self._found_damage:
            return
        if _is_damaged(self._path, thorough=self._found_damage):
            with files.locked(self._path.parent):
                if _is_damaged(self._path, thorough=True):  # Another game may have replaced it.
                    self._replace_damaged()
        self._is_checked, self._found_damage = True, False

    def _replace_damaged(self) -> None:
        damaged = files.set_aside(self._path, "damaged")
        self._warn(f"Your history was damaged, and is kept as {damaged.name}.")
        games = wording.plural(_rescue(damaged, self._path), "game")
        self._warn(f"A new one has the {games} that could still be read.")


def _connect(path: Path) -> closing[Connection]:
    import sqlite3

    return closing(sqlite3.connect(path, timeout=LOCK_TIMEOUT_SECONDS, isolation_level=None))


def _format(database: Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _columns(database: Connection, table: str = "games") -> list[str]:
    return [column[1] for column in database.execute(f"PRAGMA table_info({table})")]


def _migrate(database: Connection) -> None:
    """Bring a file up to date. An empty file has format 0, and format 1 lacks some columns."""
    version = _format(database)
    if version == FORMAT:
        return
    if version:
        database.execute("ALTER TABLE games RENAME TO old_games")
    database.execute(TABLE)
    database.execute("CREATE INDEX fingerprints ON games (fingerprint, ms)")
    if version:
        names = ", ".join(set(_columns(database)) & set(_columns(database, "old_games")))
        database.execute(f"INSERT INTO games ({names}) SELECT {names} FROM old_games")
        database.execute("DROP TABLE old_games")
    database.execute(f"PRAGMA user_version = {FORMAT}")


def _has(database: Connection, game: GameRecord) -> bool:
    """Return whether a game is stored. One of format 1 has no fingerprint, so figures match it."""
    query = """
        SELECT 1 FROM games WHERE fingerprint = :fingerprint OR (
            fingerprint IS NULL AND ms = :ms AND rows = :rows AND cols = :cols
            AND mines = :mines AND safe_left = :safe_left AND bbbv = :bbbv
        )"""
    return database.execute(query, game._asdict()).fetchone() is not None


def _insert(database: Connection, game: StoredGame) -> int:
    """Insert a game and return 1, or return 0 for an unfinished game that is there already."""
    digest = None if game.record.finished else game.digest
    row = {**game.record._asdict(), "id": None, "digest": digest, "save": game.save}
    return database.execute(_insertion(list(row)), list(row.values())).rowcount


def _insertion(names: list[str]) -> str:
    places = ", ".join("?" * len(names))
    return f"INSERT OR IGNORE INTO games ({', '.join(names)}) VALUES ({places})"


def _records(database: Connection, limit: int, without: str | None = None) -> list[GameRecord]:
    """List the games. A field that the file's format lacks gets its default."""
    names = [name for name in _columns(database) if name in GameRecord._fields]
    if not names:
        return []
    query = f"""
        SELECT {", ".join(names)} FROM games WHERE (digest = ?) IS NOT 1
        ORDER BY played_at DESC, id DESC LIMIT ?"""
    return [
        GameRecord(**dict(zip(names, row))) for row in database.execute(query, [without, limit])
    ]


# Damage


def _is_damage(error: Exception) -> bool:
    """Return whether an error means corruption. A lock or a full disk raises a subclass."""
    import sqlite3

    return type(error) is sqlite3.DatabaseError


def _is_damaged(path: Path, *, thorough: bool) -> bool:
    """Return whether the file is corrupt. A file in a later format is never taken for corrupt."""
    import sqlite3

    try:
        with _connect(path) as database:
            if _format(database) > FORMAT:
                return False
            _records(database, limit=1)  # Sorting reads every row.
            return thorough and database.execute("PRAGMA integrity_check").fetchone() != ("ok",)
    except sqlite3.Error as error:
        return _is_damage(error)


def _rescue(damaged: Path, new: Path) -> int:
    """Copy each row that can be read, and return how many there were."""
    import sqlite3

    with _connect(damaged) as source, _connect(new) as target:
        try:
            source.execute("PRAGMA writable_schema = ON")  # It lets a file that was cut be read.
            old_names = _columns(source)
            [[last_id]] = source.execute("SELECT seq FROM sqlite_sequence")
        except (sqlite3.Error, ValueError):
            return 0
        target.execute("BEGIN IMMEDIATE")
        _migrate(target)
        names = [name for name in _columns(target) if name in old_names]
        select = f"SELECT {', '.join(names)} FROM games WHERE id = ?"
        for game_id in range(1, min(last_id, MAX_ID_TO_RESCUE) + 1):
            rows = []
            with suppress(sqlite3.Error):
                rows = source.execute(select, [game_id]).fetchall()
            for row in rows:
                target.execute(_insertion(names), row)
        target.execute("COMMIT")
        return target.total_changes
