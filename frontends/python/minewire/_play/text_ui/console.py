"""Plain text in and out: lines, the player's answers, and the board as a grid."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Sequence

from ..model.board import Highlight, Highlights
from ..model.wording import printable

SCREEN_WIDTH = 80
QUIT_WORDS = ("q", "quit", "exit")
NUMBER = re.compile(r"-?[0-9]{1,15}")


class Quit(Exception):
    """The player has quit, or the input has ended."""


def print_lines(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_wrapped(*paragraphs: str) -> None:
    """An empty paragraph prints nothing."""
    for text in paragraphs:
        print_lines(*textwrap.wrap(printable(text), SCREEN_WIDTH, break_on_hyphens=False))


def ask(prompt: str) -> list[str]:
    """Return the words of the player's answer, in lower case."""
    print(prompt, end=" ", flush=True)
    line = sys.stdin.readline()
    if not (line.endswith("\n") and sys.stdin.isatty()):
        print()  # No echo has ended the prompt's line.
    words = re.findall(r"[^\s,()\ufeff]+", line.lower())
    if not line or (words and words[0] in QUIT_WORDS):
        raise Quit
    return words


def ask_numbers(prompt: str, example: Sequence[int], words: Sequence[str] = ()) -> list[int]:
    """Ask until there are as many numbers as in `example`. `words` may hold them already."""
    words = words or ask(prompt)
    while len(words) != len(example) or not all(map(NUMBER.fullmatch, words)):
        wanted = "a number" if len(example) == 1 else "two numbers"
        print_lines(f"Please give {wanted}, such as {', '.join(map(str, example))}.")
        words = ask(prompt)
    return [int(word) for word in words]


def ask_yes_or_no(question: str) -> bool:
    while True:
        answer = " ".join(ask(f"{question} (1-yes, 2-no):"))
        if answer in ("1", "y", "yes", "2", "n", "no"):
            return answer in ("1", "y", "yes")
        print_lines("Please answer 1 or 2.")


# The board

GLYPHS = {"#": " ", "F": "!", "@": "*"}
PROOFS = {"mine": "*", "known_mine": "*", "known_safe": "+", "wrong": "X"}
Rows = Sequence[Sequence[str]]


def grid(board: Rows, highlights: Highlights | None = None) -> list[str]:
    """Draw the board with grid lines or, if that would be wider than the screen, without."""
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
    """Draw two characters per cell. Each column's number is written downwards."""
    digits = len(str(len(cells[0]) - 1))
    numbers = [f"{col:>{digits}}" for col in range(len(cells[0]))]
    lines = [" " * (margin + 3) + " ".join(line) for line in zip(*numbers)]
    rule = " " * (margin + 1) + "-" * (2 * len(numbers) + 3)
    rows = (
        f"{number:>{margin}} |{''.join(f'{text:>2}' for text in row)} |"
        for number, row in enumerate(cells)
    )
    return [*lines, rule, *rows, rule]
