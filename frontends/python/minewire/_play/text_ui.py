"""The classic prompt game: plain lines in and out, for screen readers and pipes."""

from __future__ import annotations

import os
import re
import signal
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from minewire import RequestError

from .model import wording
from .model.board import Cell
from .model.results import Result
from .model.walkthrough import Walkthrough
from .session import Session
from .text_grid import SCREEN_WIDTH, grid

HELP = (
    "Answer 1 to flag a cell or 2 to open one, or give a whole move: 2 4 5 opens row 4, col 5.",
    "These work too: flag 4 5, open 4 5, chord 4 5, hint, undo, new, help, quit.",
)
ACTIONS = {"1": "flag", "f": "flag", "2": "open", "o": "open", "c": "chord"}
ACTIONS |= {"h": "hint", "u": "undo", "n": "new", "?": "help", "q": "quit", "exit": "quit"}
NUMBER = re.compile(r"-?[0-9]{1,15}")


class Leave(Exception):
    """The player has quit, or the input has ended."""


def play(session: Session) -> None:
    # A signal ends the input, and so cuts no move or write in half.
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _end_input)
    try:
        with suppress(Leave):
            TextGame(session).run()
    finally:
        session.archive()
    tell(session.take_warnings())


def _end_input(_number: int, _frame: object) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())


def say(*lines: str) -> None:
    for line in lines:
        print(wording.printable(line))


def tell(*sentences: str) -> None:
    """As `say`, for prose: it is wrapped to the screen, and what is empty is left out."""
    for text in sentences:
        say(*textwrap.wrap(wording.printable(text), SCREEN_WIDTH, break_on_hyphens=False))


def ask(prompt: str) -> list[str]:
    """The words of the player's answer, in lower case."""
    print(prompt, end=" ", flush=True)
    line = sys.stdin.readline()
    if not (line.endswith("\n") and sys.stdin.isatty()):
        print()  # No echo has ended the prompt's line.
    words = re.findall(r"[^\s,()\ufeff]+", line.lower())
    if not line or (words and ACTIONS.get(words[0], words[0]) == "quit"):
        raise Leave
    return words


def ask_numbers(prompt: str, example: Sequence[int], words: Sequence[str] = ()) -> list[int]:
    """Ask until there are as many numbers as in `example`. `words` may hold them already."""
    words = words or ask(prompt)
    while len(words) != len(example) or not all(map(NUMBER.fullmatch, words)):
        wanted = "a number" if len(example) == 1 else "two numbers"
        say(f"Please give {wanted}, such as {', '.join(map(str, example))}.")
        words = ask(prompt)
    return [int(word) for word in words]


def wants_another_game() -> bool:
    while True:
        answer = " ".join(ask("Do you want to play again (1-yes, 2-no):"))
        if answer in ("1", "y", "yes", "2", "n", "no"):
            return answer in ("1", "y", "yes")
        say("Please answer 1 or 2.")


class TextGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._game = session.game
        self._hint: Walkthrough | None = None
        self._said_working = False
        session.game.engine.while_waiting = self._say_working

    def run(self) -> None:
        say(f"Minesweeper: {wording.describe(self._game.setup)}. Type help for more moves.")
        if result := self._session.result:
            tell(result.figures(), result.verdict(), result.luck())
            say("That game is over, so here is its board afresh.")
            self._session.restart()
        self._draw()
        while True:
            while (result := self._session.result) is None:
                self._take_turn()
            self._show_ending(result)
            if not wants_another_game():
                return
            self._new_game()

    def _take_turn(self) -> None:
        word, *rest = ask("Flag(1) or Open(2):") or [""]
        action = ACTIONS.get(word, word)
        self._said_working = False
        try:
            self._act(action, rest)
        except RequestError as error:
            tell(wording.sentence(error.message))

    def _act(self, action: str, rest: list[str]) -> None:
        if action in ("flag", "open", "chord"):
            self._move(action, rest)
        elif action == "hint":
            self._show_hint()
        elif action == "undo":
            self._session.undo()
            self._draw()
        elif action == "new":
            self._new_game()
        elif action == "help":
            tell(*HELP)
        else:
            tell("That is not a move.", *HELP)

    def _move(self, action: str, words: list[str]) -> None:
        moves = {"flag": self._game.flag, "open": self._game.open, "chord": self._game.chord}
        moves[action](Cell(*ask_numbers("row, col:", (4, 5), words)))
        self._session.note_move()
        self._draw()

    def _show_hint(self) -> None:
        if self._hint is None:
            self._hint = Walkthrough(self._game.hint(), self._game.symbol)
            self._session.note_assistance()
        else:
            self._hint.advance()
        say(*grid(self._game.board, self._hint.highlights()))
        tell(self._hint.text())
        if self._hint.has_more:
            say("Type hint again for the next step.")

    def _draw(self) -> None:
        self._hint = None
        counters = f"Mines left: {self._game.mines_left}   Time: {self._game.elapsed_ms // 1000}"
        say("", *grid(self._game.board), counters)
        tell(self._session.take_warnings())

    def _show_ending(self, result: Result) -> None:
        say("Congratulations!!!" if self._game.status == "won" else "You lose!!!")
        say(*grid(self._game.solution), result.figures())
        tell(result.verdict(), self._session.ranking, result.luck())

    def _new_game(self) -> None:
        # A board with no mines lets the engine judge the size before the mines are asked for.
        while True:
            rows, cols = ask_numbers("How many rows, cols?", (9, 9))
            if self._start(rows, cols, 0):
                break
        while not self._start(rows, cols, *ask_numbers("How many mines?", (10,))):
            pass
        self._draw()

    def _start(self, rows: int, cols: int, mines: int) -> bool:
        try:
            self._session.new_game(replace(self._session.setup, rows=rows, cols=cols, mines=mines))
        except RequestError as error:
            tell(wording.sentence(error.message))
            return False
        return True

    def _say_working(self) -> None:
        # On stderr, so that what a pipe gets does not depend on the machine's speed.
        if not self._said_working and sys.stderr.isatty():
            print(f"{wording.WORKING}...", file=sys.stderr)
        self._said_working = True
