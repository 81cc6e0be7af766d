"""A board as plain lines of text."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.highlights import Highlight, Highlights
from .console import SCREEN_WIDTH

GLYPHS = {"#": " ", "F": "!", "@": "*"}
PROOFS = {"mine": "*", "known_mine": "*", "known_safe": "+", "wrong": "X"}
Rows = Sequence[Sequence[str]]


def grid(board: Rows, highlights: Highlights | None = None) -> list[str]:
    """The board between rules or, if that would be wider than the screen, without them."""
    margin = len(str(len(board) - 1))
    ruled = margin + 2 + 4 * len(board[0]) <= SCREEN_WIDTH
    cells = [[_glyph(symbol, ruled=ruled) for symbol in row] for row in board]
    for (row, col), highlight in (highlights or {}).items():
        cells[row][col] = _highlighted(cells[row][col], highlight, ruled=ruled)
    return _ruled(cells, margin) if ruled else _compact(cells, margin)


def _glyph(symbol: str, *, ruled: bool) -> str:
    return "." if symbol == "#" and not ruled else GLYPHS.get(symbol, symbol)


def _highlighted(glyph: str, highlight: Highlight, *, ruled: bool) -> str:
    if highlight.role in ("safe", "guess", "move"):
        return f"[{glyph}]" if ruled else f">{glyph}"
    if highlight.role == "count":
        return f"{highlight.letter}{glyph}" if highlight.letter or not ruled else f"({glyph})"
    is_flagged_mine = glyph == "!" and highlight.role != "wrong"
    return glyph if is_flagged_mine else PROOFS[highlight.role]


def _ruled(cells: Rows, margin: int) -> list[str]:
    numbers = " ".join(f"{col:^3}" for col in range(len(cells[0])))
    rule = " " * (margin + 1) + "-" * (len(numbers) + 2)
    lines = [" " * (margin + 2) + numbers.rstrip(), rule]
    for number, row in enumerate(cells):
        lines += [f"{number:>{margin}} |{'|'.join(f'{text:^3}' for text in row)}|", rule]
    return lines


def _compact(cells: Rows, margin: int) -> list[str]:
    """Two characters a cell. Each column's number is written downwards."""
    digits = len(str(len(cells[0]) - 1))
    numbers = [f"{col:>{digits}}" for col in range(len(cells[0]))]
    lines = [" " * (margin + 3) + " ".join(line) for line in zip(*numbers)]
    rule = " " * (margin + 1) + "-" * (2 * len(numbers) + 3)
    rows = (
        f"{number:>{margin}} |{''.join(f'{text:>2}' for text in row)} |"
        for number, row in enumerate(cells)
    )
    return [*lines, rule, *rows, rule]
