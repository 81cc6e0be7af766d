"""The state of play, and what each action does to it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from minewire import RequestError, wire

from ..shared import ending, wording
from ..shared.errors import StorageError
from ..shared.game import Cell
from ..shared.session import Session
from .buttons import Button, Buttons, Gesture
from .coach import Coach, Role
from .dialog import Choice, Dialog
from .viewport import Viewport

Face = Literal["playing", "held", "lost", "won"]
BOT_SECONDS_PER_MOVE = 0.25


class Look(NamedTuple):
    """How to draw a cell."""

    symbol: str
    pressed: bool = False
    role: Role | None = None
    percent: int | None = None


class Controller:
    cursor: Cell
    _pointer: Cell | None
    _bot_due: float | None

    def __init__(self, session: Session) -> None:
        self.session = session
        self.game = session.game
        self.viewport = Viewport()
        self.dialog: Dialog | None = None
        self.leaving = False
        self.parting_words: list[str] = []
        """Lines to print once the terminal is the shell's again."""
        self._begin()
        self.notice = session.options.problem

    # What to draw

    @property
    def face(self) -> Face:
        if self.game.status == "won" or self.game.status == "lost":
            return self.game.status
        return "held" if self._buttons.pending else "playing"

    @property
    def watching_bot(self) -> bool:
        return self._bot_due is not None

    def look(self, cell: Cell) -> Look:
        if self.game.paused:
            return Look("#")
        symbol = self.game.symbol(cell)
        pressed = symbol in "#?" and self._is_under_button(cell)
        return Look(symbol, pressed, self.coach.roles.get(cell), self.coach.percent(cell))

    def messages(self) -> list[str]:
        if self.game.result is not None:
            headline = "You won!" if self.game.status == "won" else "You hit a mine."
            lines = [headline, ending.figures(self.game, self.game.result), self.notice]
        elif self.game.paused:
            lines = ["Paused. Press p or click to go on.", self.notice]
        else:
            lines = [self.notice, self.coach.remark(self.cursor)]
        return [line for line in lines if line]

    def caption(self) -> str:
        state = "bot playing" if self.watching_bot else "assisted" if self.game.assisted else ""
        return ", ".join(filter(None, [wording.describe(self.game.setup), state]))

    # Moving about

    def fit_view(self, rows: int, cols: int) -> None:
        """Say how many rows and columns there is room for."""
        view, setup = self.viewport, self.game.setup
        if view.rows.fit(setup.rows, rows) | view.cols.fit(setup.cols, cols):
            view.reveal(self.cursor)

    def move_cursor(self, down: int, across: int) -> None:
        row = max(0, min(self.cursor.row + down, self.game.setup.rows - 1))
        col = max(0, min(self.cursor.col + across, self.game.setup.cols - 1))
        self._go_to(Cell(row, col))

    def scroll(self, down: int, across: int) -> None:
        view = self.viewport
        view.rows.start_at(view.rows.first + down)
        view.cols.start_at(view.cols.first + across)
        self.cursor = view.nearest(self.cursor)

    # The mouse. A cell of None is anywhere off the board.

    def press(self, button: Button, cell: Cell | None) -> None:
        self.drag(cell)
        self._gesture_at_pointer(self._buttons.press(button))

    def drag(self, cell: Cell | None) -> None:
        self._pointer = cell

    def release(self, cell: Cell | None) -> None:
        self.drag(cell)
        self._gesture_at_pointer(self._buttons.release())

    # Playing

    def play(self, gesture: Gesture) -> None:
        """Make a move at the cursor."""
        self._bot_due = None
        if self.game.paused:
            self._resume()
        elif not self.game.over:
            self._move(gesture, self.cursor)

    def undo(self) -> None:
        self._bot_due = None
        self.game.undo()
        self._after_change()

    def toggle_pause(self) -> None:
        if self.game.paused:
            self._resume()
        else:
            self.pause()

    def pause(self) -> None:
        self._bot_due = None
        if self.game.running:
            self.game.pause()

    def new_game(self, **changes: Any) -> None:
        """Start afresh, with any changes to the setup, which are remembered."""
        setup = replace(self.session.setup, **changes)
        self.game.new(setup)
        self.session.setup = setup
        self._begin()
        self.session.saved_game.discard()
        if changes:
            self.session.options.remember(**changes)

    def change_rules(self, **changes: Any) -> None:
        """An untouched random board is dealt again at once; any other game is played out."""
        if self.game.status == "ready" and self.game.ranked:
            self.new_game(**changes)
            return
        self.session.setup = replace(self.session.setup, **changes)
        self.notice = "The new rule starts with the next game."
        self.session.options.remember(**changes)

    def restart(self) -> None:
        self.game.restart()
        self._begin()
        self.session.saved_game.discard()

    def resume_saved_game(self) -> None:
        self.session.saved_game.resume()
        if self.game.ranked:
            self.session.setup = self.game.setup
        self._begin()
        self.session.saved_game.note_change()

    # Asking the solver

    def hint(self) -> None:
        self._resume()
        self._go_to(self.coach.hint())
        self.notice = ""
        self.session.saved_game.note_change()

    def toggle_odds(self) -> None:
        self._resume()
        self.coach.showing_odds = not self.coach.showing_odds
        self.coach.refresh()
        self.session.saved_game.note_change()

    def toggle_bot(self) -> None:
        if self.watching_bot:
            self._bot_due = None
        else:
            self._show_bots_next_move()

    # Dialogs, time and leaving

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Show a refused request or a file's trouble as a notice, and play on."""
        try:
            yield
        except RequestError as error:
            self.notice = wording.sentence(error.message)
        except StorageError as error:
            self.notice = str(error)

    def answer(self, choice: Choice | None) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog is None or choice is None or choice.action is None:
            return
        try:
            choice.action()
        except RequestError as error:
            dialog.error = wording.sentence(error.message)
            self.dialog = dialog

    def seconds_to_next_tick(self) -> float | None:
        """How long the frontend may sleep; None if only input can change anything."""
        dues = (self._bot_due, self.session.saved_game.due)
        waits = [max(0.0, due - time.monotonic()) for due in dues if due is not None]
        if self.game.running:
            waits.append(1 - self.game.elapsed_ms % 1000 / 1000)
        return min(waits, default=None)

    def tick(self) -> None:
        with self.explaining():
            if _has_come(self._bot_due):
                self._play_bots_move()
            if _has_come(self.session.saved_game.due):
                self.session.saved_game.save()

    def suspend(self) -> None:
        with self.explaining():
            self.pause()
            self.session.saved_game.save()

    def leave(self) -> None:
        self.leaving = True

    def save_for_next_time(self) -> None:
        try:
            self.session.saved_game.save()
        except StorageError as error:
            self.parting_words.append(f"The game was not saved. {error}")

    def _begin(self) -> None:
        self.coach = Coach(self.game)
        self.notice = ""
        self._buttons = Buttons()
        self._pointer = None
        self._bot_due = None
        self.cursor = Cell(0, 0)
        self.viewport.reveal(self.cursor)

    def _go_to(self, cell: Cell) -> None:
        self.cursor = cell
        self.viewport.reveal(cell)

    def _resume(self) -> None:
        if self.game.paused:
            self.game.resume()
            self.session.saved_game.note_change()

    def _is_under_button(self, cell: Cell) -> bool:
        pointer, gesture = self._pointer, self._buttons.pending
        if pointer is None or gesture is None or self.game.over:
            return False
        reach = 1 if gesture == "chord" or self.game.symbol(pointer).isdigit() else 0
        return max(abs(cell.row - pointer.row), abs(cell.col - pointer.col)) <= reach

    def _gesture_at_pointer(self, gesture: Gesture | None) -> None:
        if gesture is not None and self._pointer is not None:
            self.cursor = self._pointer
            self.play(gesture)

    def _move(self, gesture: Gesture, cell: Cell) -> None:
        is_open = self.game.symbol(cell).isdigit()
        if is_open and gesture != "mark":
            self.game.chord(cell)
        elif not is_open and gesture == "open":
            self.game.open(cell)
        elif not is_open and gesture == "mark":
            self.game.flag(cell, self._next_mark(cell))
        else:
            return
        self._after_change(only_marks=gesture == "mark" and not self.game.over)

    def _next_mark(self, cell: Cell) -> wire.Mark:
        symbol = self.game.symbol(cell)
        if symbol == "F" and self.session.options.question_marks:
            return "question"
        return "flag" if symbol == "#" else "none"

    def _after_change(self, *, only_marks: bool = False) -> None:
        self.notice = ""
        # A finished game's save goes first: it must not outlive the game, whatever fails next.
        with self.explaining():
            self.session.saved_game.note_change()
        if not only_marks:  # The solver does not look at marks, so its advice stands.
            self.coach.refresh()
        if self.game.result is not None:
            remark = ending.conclude(self.game, self.game.result, self.session.best_times)
            self.notice = remark or self.notice

    def _show_bots_next_move(self) -> None:
        self.hint()
        self._bot_due = time.monotonic() + BOT_SECONDS_PER_MOVE

    def _play_bots_move(self) -> None:
        self._bot_due = None
        cell = self.coach.hinted or self.coach.hint()
        if self.game.symbol(cell) == "F":
            self.game.flag(cell, "none")
        self._move("open", cell)
        if not self.game.over:
            self._show_bots_next_move()


def _has_come(due: float | None) -> bool:
    return due is not None and due <= time.monotonic()
