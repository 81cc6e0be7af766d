"""A dialog's content, which each frontend draws in its own way."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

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
    """Numbers to type, by their labels."""
    error: str = ""
    tabular: bool = False
    """The lines are aligned with spaces."""
    to_copy: str = ""
    """Text that the frontend should help the player to copy."""
