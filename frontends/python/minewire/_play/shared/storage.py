"""Where the player's files are, and how they are read and safely rewritten."""

from __future__ import annotations

import codecs
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import StorageError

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
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "minewire")


def decode(data: bytes) -> str:
    """A file's text, however an editor saved it. Bytes that are not UTF-8 survive a rewrite."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "surrogateescape")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves a damaged line's control characters inside it."""
    return re.split(r"\r\n|\r|\n", text.rstrip("\r\n")) if text else []


def join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def read(path: Path) -> str:
    """A missing file reads as an empty one."""
    with reporting("read", path):
        try:
            return decode(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return ""


def rewrite(path: Path, change: Callable[[str], str]) -> None:
    """Replace a file's text with `change(text)`, or remove the file if that is empty.

    Other games wait their turn, and whatever happens the file is whole: the old one or the new.
    """
    target = Path(os.path.realpath(path))
    with reporting("write", path), _locked(target.parent):
        old = read(path)
        new = change(old)
        if not new:
            target.unlink(missing_ok=True)
        elif new != old:
            _replace(target, new.encode("utf-8", "surrogateescape"))


@contextmanager
def reporting(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # The folder comes last, where a narrow screen can best afford to cut the line.
        message = f"Cannot {verb} {path.name}: {error.strerror} (in {path.parent})"
        raise StorageError(message) from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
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
