"""Where the player's files are, and how they are read and safely rewritten."""

from __future__ import annotations

import itertools
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import StorageError

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX)


def data_folder() -> Path:
    if home := os.environ.get("MINEWIRE_HOME"):
        return Path(os.path.expanduser(home))
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or "~"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        # The XDG specification says to ignore a relative path.
        xdg = os.environ.get("XDG_DATA_HOME", "")
        base = xdg if os.path.isabs(xdg) else "~/.local/share"
    return Path(os.path.expanduser(base), "minewire")


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def decode(data: bytes) -> str:
    """Decode UTF-8, or what a byte-order mark says. Invalid bytes survive a rewrite."""
    # Given only three bytes, `detect_encoding` follows a byte-order mark and makes no guess.
    return data.decode(json.detect_encoding(data[:3]), "surrogateescape")


def split_lines(text: str) -> list[str]:
    """Split at line ends only. `str.splitlines` would also split at other control characters."""
    return re.split(r"\r\n|\r|\n", text.rstrip("\r\n")) if text else []


def join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def read_bytes(path: Path) -> bytes:
    """A missing file reads as an empty one."""
    with reporting("read", path):
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""


def read(path: Path) -> str:
    with reporting("read", path):
        return decode(read_bytes(path))


def rewrite(path: Path, change: Callable[[str], str]) -> None:
    """Replace a file's text with `change(text)`, or remove the file if that is empty.

    Other games wait their turn, and whatever happens the file is whole: the old one or the new.
    """
    target = Path(os.path.realpath(path))
    with reporting("write", path), locked(target.parent):
        old = read(path)
        new = change(old)
        if not new:
            target.unlink(missing_ok=True)
        elif new != old:
            _replace(target, new.encode("utf-8", "surrogateescape"))


def set_aside(path: Path, reason: str) -> Path:
    """Rename a file that cannot be used, so that nothing overwrites it. Return its new path."""
    paths = (path.with_suffix(f".{reason}-{n}{path.suffix}") for n in itertools.count(1))
    with reporting("rename", path):
        return path.rename(next(free for free in paths if not free.exists()))


@contextmanager
def reporting(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot(verb, path, error.strerror) from error
    except UnicodeDecodeError as error:
        raise cannot(verb, path, f"it is not valid {error.encoding}") from error


def cannot(verb: str, path: Path, cause: object) -> StorageError:
    # The folder comes last, where a narrow screen can best afford to cut the line.
    return StorageError(f"Cannot {verb} {path.name}: {cause} (in {path.parent})")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    make_folder(folder)
    with open(folder / ".minewire.lock", "ab") as lock:
        _lock(lock.fileno())
        yield


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
