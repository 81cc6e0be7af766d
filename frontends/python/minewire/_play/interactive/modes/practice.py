"""Practice: the player picks a cell in one position after another, and the engine judges it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...errors import InputError
from ...model import wording
from ...model.board import Cell
from ...model.exercises import Exercise
from ...model.position import Position
from .. import help_texts
from ..advice import Advice
from ..menu_model import Item
from ..mouse import Gesture
from ..scene import Board, KeyHint, Scene
from .base import BACK, HELP, Mode, UiState

GESTURES: dict[str, Gesture] = {" ": "open", "enter": "open", "f": "mark"}


class PracticeMode(Mode):
    help_title, help_text = "Practice", help_texts.PRACTICE

    def __init__(self, ui: UiState, exercises: Iterator[Exercise]) -> None:
        super().__init__(ui)
        self._exercises = exercises
        self._right = self._tried = 0
        self._next()

    def position(self) -> Position:
        self._count(right=False)
        return self._position

    def _next(self) -> None:
        if (exercise := next(self._exercises, None)) is None:
            raise InputError("There are no more positions.")
        self._position, self._origin, near = exercise
        hint = self._position.hint()
        self._best_guess = Cell.of(hint) if hint["kind"] == "guess" else None
        self._advice = Advice(self, self._position, self._give_in)
        self._is_counted = False
        self._answer = ""
        self._success: bool | None = None
        self.cursor.reset(self._position.setup.rows, self._position.setup.cols)
        self.cursor.go_to(near)

    # Answering

    def press_key(self, key: str) -> None:
        if key not in GESTURES:
            self.cursor.press_key(key)
        elif self.cursor.aimed:
            self.click(GESTURES[key], self.cursor.cell)
        else:
            self.cursor.go_to(self.cursor.cell)  # Show where the next key would act.

    def click(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor.click(cell)
        symbol = self._position.symbol(cell)
        if gesture != "mark":
            self._pick(cell)
        elif not symbol.isdigit():
            self._position = self._position.with_symbol(cell, "#" if symbol == "F" else "F")
            self._advice.refresh(self._position)
            self._answer, self._success = "", None

    def _pick(self, cell: Cell) -> None:
        role = self._advice.explain(cell).role
        if self._best_guess is None or role == "mine":
            self._success = role == "safe"
            self._answer = "Right." if self._success else "Wrong. Try another cell, or press i."
        else:
            chance, best = self._position.win_chances(cell, self._best_guess)
            self._success = chance >= best
            self._answer = f"Right: it wins {wording.chance(chance)}."
            if not self._success:
                better = f"{wording.place(self._best_guess)} wins {wording.chance(best)}"
                self._answer = f"It wins {wording.chance(chance)}, and {better}."
        self._count(right=self._success)

    def _give_in(self) -> bool:
        """The player asks the solver, so an answer after that is not counted as right."""
        self._count(right=False)
        if not (self._advice.walkthrough and self._advice.walkthrough.has_more):
            self._answer, self._success = "", None
        return True

    def _count(self, *, right: bool) -> None:
        if not self._is_counted:
            self._is_counted = True
            self._tried += 1
            self._right += right

    # Menus and the scene

    def game_menu(self) -> Sequence[Sequence[Item]]:
        return [[Item("Next position", "n", self._next)]]

    def solver_menu(self) -> Sequence[Item]:
        return self._advice.menu()

    def scene(self) -> Scene:
        position, advice, cursor = self._position, self._advice, self.cursor
        counters, has_odds = (position.mines_left, None), advice.showing_odds
        board = Board(cursor.view, advice.looks({}), cursor.cell, *counters, "playing", has_odds)
        task = "No cell is safe: pick the best guess." if self._best_guess else "Pick a safe cell."
        messages = [self._answer or f"{self._origin} {task}", *advice.messages()]
        keys = [KeyHint("Arrows", "move"), KeyHint("f", "flag"), KeyHint("Space", "pick")]
        keys += [advice.key_hint(), KeyHint("n", "next", "n"), HELP, BACK]
        size = f"{position.setup.rows}x{position.setup.cols}"
        caption = f"practice: {size}, {self._right} of {self._tried} right"
        return Scene(caption, board, messages, keys, self._success)
