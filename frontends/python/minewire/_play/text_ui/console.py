"""Printing lines, and asking for the player's answers."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Sequence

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
    """The words of the player's answer, in lower case."""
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
