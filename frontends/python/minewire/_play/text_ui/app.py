"""The text game's loop: ask for a move, play it, print the board."""

from __future__ import annotations

import os
import signal
import string
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from minewire import RequestError, wire

from ..model import wording
from ..model.analysis import Walkthrough
from ..model.board import Cell, level_rules
from ..model.review import Result
from ..session import Session
from .console import Quit, ask, ask_numbers, ask_yes_or_no, grid, print_lines, print_wrapped

HELP = (
    "Answer 1 to flag a cell or 2 to open one, or give a whole move: 2 4 5 opens row 4, col 5.",
    "These work too: flag 4 5, open 4 5, chord 4 5, why 4 5, hint, undo, new, quit.",
    "Type level or guesses to choose boards that need no guess, or guesses that cannot lose.",
)
ACTIONS = {"1": "flag", "f": "flag", "2": "open", "o": "open", "c": "chord"}
ACTIONS |= {"h": "hint", "w": "why", "u": "undo", "n": "new", "?": "help"}


def play(session: Session) -> None:
    # A signal ends the input, and so cuts no move or write in half.
    for name in ("SIGHUP", "SIGTERM"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _end_input)
    try:
        with suppress(Quit):
            TextGame(session).run()
    finally:
        session.archive()
    print_wrapped(session.take_warnings())


def _end_input(_number: int, _frame: object) -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())


class TextGame:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._game = session.game
        self._hint: Walkthrough | None = None
        self._last_cell: Cell | None = None
        self._said_thinking = False
        session.game.engine.while_waiting = self._say_thinking

    def run(self) -> None:
        print_lines(f"Minesweeper: {wording.describe(self._game.setup)}. Type help for more moves.")
        if result := self._session.result:
            self._draw()
            self._show_ending(result)
            print_lines("That game is over, so here is its board to play again.")
            self._session.restart()
        self._draw()
        while True:
            while (result := self._session.result) is None:
                self._take_turn()
            self._show_ending(result)
            if not ask_yes_or_no("Do you want to play again"):
                return
            self._new_game()

    def _take_turn(self) -> None:
        word, *rest = ask("Flag(1) or Open(2):") or [""]
        action = ACTIONS.get(word, word)
        self._said_thinking = False
        try:
            self._act(action, rest)
        except RequestError as error:
            print_wrapped(wording.sentence(error.message))

    def _act(self, action: str, rest: list[str]) -> None:
        if action in ("flag", "open", "chord"):
            self._move(action, rest)
        elif action == "hint":
            self._show_hint(last_step=rest == ["last"])
        elif action == "why":
            self._explain(rest)
        elif action == "undo":
            self._session.undo()
            self._draw()
        elif action == "new":
            self._new_game()
        elif action == "level":
            self._choose(action, rest, wording.LEVELS, level_rules)
        elif action == "guesses":
            self._choose(action, rest, wording.GUESSES, lambda rule: {"guesses": rule})
        elif action == "help":
            print_wrapped(*HELP)
        else:
            print_wrapped("That is not a move.", *HELP)

    def _move(self, action: str, words: list[str]) -> None:
        moves = {"flag": self._game.flag, "open": self._game.open, "chord": self._game.chord}
        moves[action](cell := _ask_cell(words))
        self._last_cell = cell
        self._session.note_move()
        self._draw()

    def _choose(
        self,
        action: str,
        words: list[str],
        choices: Mapping[str, str],
        rules: Callable[[str], dict[str, Any]],
    ) -> None:
        if (choice := " ".join(words)) not in choices:
            print_lines(f"Type {action} and one of these:", *choices.values())
        elif self._session.change_rules(**rules(choice)):
            print_lines(f"New game: {wording.describe(self._game.setup)}.")
            self._draw()
        else:
            print_lines(wording.NEXT_GAME)

    def _show_hint(self, *, last_step: bool) -> None:
        if self._hint is None:
            self._hint = Walkthrough.of_hint(self._game.hint(self._last_cell))
        else:
            self._hint.advance()
        if last_step:
            self._hint.skip_to_end()
        self._show_step(self._hint)

    def _explain(self, words: list[str]) -> None:
        cell = _ask_cell(words)
        explanation = Walkthrough.of_cell(cell, self._game.explain(cell))
        self._show_step(explanation)
        self._hint = explanation if explanation.has_more else None

    def _show_step(self, proof: Walkthrough) -> None:
        self._session.note_assistance()
        print_lines(*grid(self._game.board, proof.highlights()))
        print_wrapped(proof.text())
        if proof.has_more:
            print_lines("Type hint for the next step, or hint last for the last.")

    def _draw(self) -> None:
        self._hint = None
        counters = f"Mines left: {self._game.mines_left}   Time: {self._game.elapsed_ms // 1000}"
        print_lines("", *grid(self._game.board), counters)
        print_wrapped(self._session.take_warnings())

    def _show_ending(self, result: Result) -> None:
        print_lines("Congratulations!!!" if self._game.status == "won" else "You lose!!!")
        print_lines(*grid(self._game.solution))
        print_wrapped(*result.lines(self._session.ranking))
        if steps := result.verdict.get("steps"):
            print_lines(f"Why {wording.place(Cell.of(result.verdict['mine']))} was a mine:")
            print_wrapped(*(_step_in_words(step) for step in steps if not step["flagged"]))

    def _new_game(self) -> None:
        self._last_cell = None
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
            print_wrapped(wording.sentence(error.message))
            return False
        return True

    def _say_thinking(self) -> None:
        # This goes to stderr, so that what a pipe gets does not depend on the machine's speed.
        if not self._said_thinking and sys.stderr.isatty():
            print(f"{wording.THINKING}...", file=sys.stderr)
        self._said_thinking = True


def _ask_cell(words: list[str]) -> Cell:
    return Cell(*ask_numbers("row, col:", (4, 5), words))


def _step_in_words(step: wire.Step) -> str:
    """Word a proof's step for use without a grid, by giving each lettered count's place."""
    counts = zip(string.ascii_uppercase, map(Cell.of, step["counts"]))
    return wording.joined(
        *(f"{name} is {wording.place(cell)}." for name, cell in counts), step["text"]
    )
