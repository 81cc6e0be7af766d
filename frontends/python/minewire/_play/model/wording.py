"""Words that more than one frontend says."""

from __future__ import annotations

import time
from collections.abc import Sequence

from .board import Cell, Setup

THINKING = "The engine is thinking"
NEXT_GAME = "The new rule starts with the next game."
LEVELS = {
    "classic": "Classic: you may have to guess",
    "easy": "Easy: no guessing, one number at a time",
    "medium": "Medium: no guessing, two numbers at once",
    "hard": "Hard: no guessing, three numbers at once",
    "evil": "Evil: no guessing, long chains of numbers",
}
GUESSES = {
    "chance": "Chance: any guess may hit a mine",
    "fair": "Fair: a guess that you have to make is safe",
    "strict": "Strict: the same, but a needless guess always loses",
    "kind": "Kind: every guess is safe",
}


def printable(text: str) -> str:
    """Spell out control and bidi characters, so that a screen shows them and does not obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def sentence(message: str) -> str:
    """Give an engine's message a capital and a full stop, so that it can stand alone."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "!")) else ".")


def joined(*sentences: str) -> str:
    """Join sentences with spaces, leaving out empty ones."""
    return " ".join(filter(None, sentences))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"


def speed(bbbv_per_second: float | None) -> str:
    """Format a rate of 3BV/s. A game that took no time has none, and gets an empty string."""
    return "" if bbbv_per_second is None else f"{bbbv_per_second:.2f}"


def date(timestamp: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


def chance(value: float) -> str:
    """Format a chance to a tenth of a percent. Only a certainty is written as 0% or 100%."""
    return f"{value:.0%}" if value in (0, 1) else f"{min(max(value, 0.001), 0.999):.1%}"


def place(cell: Cell) -> str:
    return f"row {cell.row}, col {cell.col}"


def size(rows: int, cols: int, mines: int) -> str:
    return f"{rows}x{cols}, {plural(mines, 'mine')}"


def describe(setup: Setup) -> str:
    parts = [size(setup.rows, setup.cols, setup.mines)]
    if setup.no_guess:
        parts.append(f"no-guess {(setup.difficulty or '').title()}".strip())
    if setup.guesses != "chance":
        parts.append(f"{setup.guesses} guesses")
    if setup.win_by_flags:
        parts.append("win by flags")
    return ", ".join(parts)


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """Return a table's lines. `sides` has < or > for each column's alignment."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return [
        "  ".join(f"{text:{side}{width}}" for text, side, width in zip(row, sides, widths)).rstrip()
        for row in rows
    ]
