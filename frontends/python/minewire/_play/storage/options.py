"""The choices made in menus, kept as `name = value` lines."""

from __future__ import annotations

import dataclasses
import re
from pathlib import Path
from typing import Any, get_args

from minewire import wire

from ..errors import StorageError
from ..model.board import Setup
from . import files

FILE_NAME = "options.txt"
LINE = re.compile(r"\s*(\w+)\s*=\s*(.*?)\s*(?:#.*)?")
SWITCH: dict[str, object] = {"yes": True, "no": False}
CHOICES: dict[str, dict[str, object]] = {
    "first_click": {rule: rule for rule in get_args(wire.FirstClick)},
    "no_guess": SWITCH,
    "difficulty": {**{level: level for level in get_args(wire.Level)}, "any": None},
    "guesses": {rule: rule for rule in get_args(wire.Guesses)},
    "win_by_flags": SWITCH,
    "question_marks": SWITCH,
    "left_click_chords": SWITCH,
}
DEFAULTS = {"question_marks": True, "left_click_chords": True, "zoom": 100}
NUMBERS = ("rows", "cols", "mines", "zoom")


class Options:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._values: dict[str, Any] = dict(DEFAULTS)
        self.problem = ""
        """This sentence says what was wrong with the file, if anything."""
        try:
            for number, line in enumerate(files.split_lines(files.read(path)), 1):
                self._read_line(number, line)
        except StorageError as error:
            self.problem = str(error)

    def is_on(self, switch: str) -> bool:
        return bool(self._values[switch])

    def toggle(self, switch: str) -> None:
        self.remember(**{switch: not self.is_on(switch)})

    @property
    def zoom(self) -> int:
        return int(self._values["zoom"])

    def setup(self, default: Setup) -> Setup:
        names = dataclasses.asdict(default).keys() & self._values.keys()
        chosen = {name: self._values[name] for name in names}
        # A release that knows no levels changes `no_guess` and leaves `difficulty` behind.
        if not chosen.setdefault("no_guess", chosen.get("difficulty") is not None):
            chosen["difficulty"] = None
        return dataclasses.replace(default, **chosen)

    def remember(self, **changes: object) -> None:
        """Write these options alone, so that what another game or release wrote is kept."""
        self._values.update(changes)

        def with_changes(text: str) -> str:
            kept = [line for line in files.split_lines(text) if _split(line)[0] not in changes]
            written = [f"{name} = {_format_value(value)}" for name, value in changes.items()]
            return files.join_lines(kept + written)

        files.rewrite(self._path, with_changes)

    def _read_line(self, number: int, line: str) -> None:
        name, word = _split(line)
        if name in NUMBERS and re.fullmatch(r"[0-9]{1,9}", word):
            self._values[name] = int(word)
        elif word in CHOICES.get(name, ()):
            self._values[name] = CHOICES[name][word]
        elif expected := _expected(name, line):
            self.problem = f"Line {number} of {self._path.name} was skipped: expected {expected}."


def _split(line: str) -> tuple[str, str]:
    match = LINE.fullmatch(line.lower())
    return (match[1], match[2]) if match else ("", "")


def _expected(name: str, line: str) -> str:
    """Return what a bad line should have held, or "" for a comment or an unknown option."""
    if name in NUMBERS:
        return "a whole number"
    if name in CHOICES:
        return " or ".join(CHOICES[name])
    return "" if name or not line.partition("#")[0].strip() else "name = value"


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "any" if value is None else str(value)
