"""Keys, menus and dialogs as data, which each frontend draws in its own way.

A key is its character, or a name such as "up" or "f1".
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import InputError
from ..model.board import Setup
from ..model.position import Position

# Keys and menus

SYNONYMS = {"h": "left", "j": "down", "k": "up", "l": "right", "f1": "?", "f2": "n", "=": "+"}
KEY_LABELS = {" ": "Space", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Item(NamedTuple):
    label: str
    key: str
    action: Callable[[], object]
    checked: Callable[[], bool] | None = None

    @property
    def key_label(self) -> str:
        return KEY_LABELS.get(self.key, self.key.title() if len(self.key) > 1 else self.key)


class Menu(NamedTuple):
    title: str
    groups: Sequence[Sequence[Item]]

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group]


# Dialogs

MAX_DIGITS = 7


class Choice(NamedTuple):
    label: str
    action: Callable[[], None] | None = None


@dataclass
class Dialog:
    """Enter takes a dialog's first choice, and Esc cancels. A refused choice leaves it open."""

    title: str
    lines: Sequence[str] = ()
    choices: Sequence[Choice] = (Choice("OK"),)
    fields: dict[str, str] = field(default_factory=dict)
    """This maps each field's label to what the player has typed in it."""
    numeric: bool = True
    """The fields take only digits."""
    browse: bool = False
    """The one field may name a file to open, so a frontend can offer its file chooser."""
    error: str = ""
    tabular: bool = False
    """The lines are aligned with spaces."""
    to_copy: str = ""
    """The frontend should help the player to copy this text."""


def numbers_dialog(
    title: str, defaults: dict[str, str], accept: Callable[..., None], lines: Sequence[str] = ()
) -> Dialog:
    """`accept` gets each number as a keyword argument, named by its label in lower case."""
    fields = dict(defaults)

    def take() -> None:
        for label, text in fields.items():
            if not text:
                raise InputError(f"{label} needs a number.")
        accept(**{label.lower(): int(text) for label, text in fields.items()})

    return Dialog(title, lines, [Choice("OK", take), Choice("Cancel")], fields)


def size_dialog(title: str, setup: Setup, accept: Callable[..., None]) -> Dialog:
    defaults = {"Rows": str(setup.rows), "Cols": str(setup.cols), "Mines": str(setup.mines)}
    return numbers_dialog(title, defaults, accept)


def total_dialog(position: Position, accept: Callable[[Position], None]) -> Dialog:
    """Ask for a position's total of mines. The default is its present total, unless that is 0."""
    lines = ["How many mines has the whole board, flagged ones included?"]
    defaults = {"Mines": str(position.mines or "")}
    return numbers_dialog(
        "Position", defaults, lambda mines: accept(replace(position, mines=mines)), lines
    )


def file_dialog(title: str, line: str, default: str, accept: Callable[[str], None]) -> Dialog:
    """Ask for a file's name. With no `default` name, the dialog is for opening a file."""
    fields = {"File": default}

    def take() -> None:
        if not fields["File"].strip():
            raise InputError("Type a file's name.")
        accept(fields["File"].strip())

    choices = [Choice("OK", take), Choice("Cancel")]
    return Dialog(title, [line], choices, fields, numeric=False, browse=not default)
