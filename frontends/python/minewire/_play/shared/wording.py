"""Words that more than one frontend says."""

from __future__ import annotations

from minewire import wire

from .game import Setup

VERSION = "0.1.0"
WORKING = "The engine is thinking"


def printable(text: str) -> str:
    """Spell out control characters, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def sentence(message: str) -> str:
    """The engine's messages are written to follow a colon; ours stand alone."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "!")) else ".")


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def seconds(ms: int) -> str:
    return f"{ms / 1000:.3f} s"


def percent(chance: float) -> int:
    """Never 0 or 100, which would promise what only a proof can."""
    return min(max(round(chance * 100), 1), 99)


def size(rows: int, cols: int, mines: int) -> str:
    return f"{rows}x{cols}, {plural(mines, 'mine')}"


def describe(setup: Setup) -> str:
    parts = [size(setup.rows, setup.cols, setup.mines)]
    if setup.no_guess:
        parts.append("no-guess")
    if setup.win_by_flags:
        parts.append("win by flags")
    return ", ".join(parts)


def advice(hint: wire.Hint) -> str:
    kind = "Safe" if hint["kind"] == "safe" else "Best guess"
    return f"{kind}: row {hint['row']}, col {hint['col']}. {sentence(hint['reason'])}"
