"""Practice: the player picks a cell in one position after another, and the engine judges it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minewire import wire

from ..errors import InputError
from ..interactive.advice import Advice
from ..interactive.controls import Item
from ..interactive.mode import BACK, HELP, Mode, UiState
from ..interactive.pointer import Gesture
from ..interactive.scene import Board, KeyHint, Scene
from ..model import wording
from ..model.board import Cell
from ..model.game import Game
from ..model.position import Position

# The positions

# A shorter pause is spent moving the mouse, not thinking, so it is not worth practising.
MIN_PAUSE_MS = 500
PUZZLE_LEVELS: tuple[wire.Level, ...] = ("medium", "hard", "evil")


class Exercise(NamedTuple):
    position: Position
    origin: str
    """This sentence says where the position comes from."""
    near: Cell
    """The player's previous move was at this cell."""


def game_exercises(
    game: Game, name: str, effort: wire.Effort, first: int | None = None
) -> Iterator[Exercise]:
    """Yield a finished game's mistakes, and then its pauses. The move at index `first` leads."""
    review = game.review(effort)
    moves = review["moves"]
    reasons = {move["index"]: "You made a mistake" for move in moves if move["mistake"]}
    for pause in review["pauses"]:
        if pause["think_ms"] >= MIN_PAUSE_MS:
            reasons.setdefault(pause["index"], f"You took {pause['think_ms'] / 1000:.1f} s")
    # An exercise starts right after the previous open, since later flags give the answer away.
    opens_before = {move["index"]: before for before, move in zip(moves, moves[1:])}
    copy = game.sibling("exercise")
    for index in sorted(reasons, key=lambda index: index != first):
        if before := opens_before.get(index):
            copy.copy(game, before["index"] + 1)
            origin = f"{reasons[index]} here, at move {index + 1} of {name}."
            yield Exercise(Position.of(copy), origin, Cell.of(before))


def fresh_puzzles(game: Game, level: wire.Level | None) -> Iterator[Exercise]:
    """Yield puzzles for ever: of `level` if it has puzzles, and otherwise of each level in turn."""
    for wanted in itertools.cycle([level] if level in PUZZLE_LEVELS else PUZZLE_LEVELS):
        dealt = game.engine.generate("intermediate", difficulty=wanted, puzzles=True)
        for puzzle in dealt["puzzles"]:
            if puzzle["difficulty"] == wanted and puzzle["safe_cells"]:
                position = Position(game, puzzle["board"], puzzle["mines"])
                yield Exercise(
                    position, f"A fresh {puzzle['difficulty'].title()} puzzle.", Cell(0, 0)
                )
                break  # Another position of the same board would show this one's answer.


# The mode

GESTURES: dict[str, Gesture] = {" ": "open", "enter": "open", "f": "mark"}
HELP_TEXT = """\
These are the positions in which you made a mistake or paused,
from the game on screen and then from your latest ones. After
them come fresh puzzles. Only your first pick, with no help, counts.

Space, click  pick a cell; the solver says if it is safe, and why
f             a flag, as a note to yourself; or right click
i             the next step of the proof, or a hint
n             the next position
Esc           go back"""


class PracticeMode(Mode):
    help_title, help_text = "Practice", HELP_TEXT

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
        self._advice = Advice(self, self._position, self._forfeit)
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

    def _forfeit(self) -> bool:
        """Count this position as missed, because the player has asked the solver for help."""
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
