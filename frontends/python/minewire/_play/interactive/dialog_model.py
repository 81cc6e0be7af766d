"""A dialog's content, which each frontend draws in its own way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..errors import InputError
from ..model.board import Setup
from ..model.position import Position

MOST_DIGITS = 7


class Choice(NamedTuple):
    label: str
    action: Callable[[], None] | None = None


@dataclass
class Dialog:
    """Enter takes the first choice, and Esc none. A choice that is refused leaves the dialog up."""

    title: str
    lines: Sequence[str] = ()
    choices: Sequence[Choice] = (Choice("OK"),)
    fields: dict[str, str] = field(default_factory=dict)
    """What the player types, by its label."""
    numeric: bool = True
    """The fields take only digits."""
    browse: bool = False
    """The one field may name a file to open, so a frontend can offer its file chooser."""
    error: str = ""
    tabular: bool = False
    """The lines are aligned with spaces."""
    to_copy: str = ""
    """Text that the frontend should help the player to copy."""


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
    """It offers the position's own total, unless that is 0."""
    lines = ["How many mines has the whole board, flagged ones included?"]
    defaults = {"Mines": str(position.mines or "")}
    return numbers_dialog(
        "Position", defaults, lambda mines: accept(replace(position, mines=mines)), lines
    )


def file_dialog(title: str, line: str, default: str, accept: Callable[[str], None]) -> Dialog:
    """One with no `default` name is for opening a file."""
    fields = {"File": default}

    def take() -> None:
        if not fields["File"].strip():
            raise InputError("Type a file's name.")
        accept(fields["File"].strip())

    choices = [Choice("OK", take), Choice("Cancel")]
    return Dialog(title, [line], choices, fields, numeric=False, browse=not default)
