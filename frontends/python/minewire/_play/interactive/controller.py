"""A frontend's one way in: it passes input to the mode on screen, and hands out the scene."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from minewire import RequestError

from ..errors import InputError, StorageError
from ..model import wording
from ..model.board import Cell
from ..session import Session
from ..storage.board_file import Source
from .dialog_model import Choice
from .menu_model import SYNONYMS, Item, Menu
from .menus import build_menus
from .modes.base import Mode, UiState
from .mouse import Button, Gesture
from .navigator import Navigator
from .scene import Scene

EXPECTED_ERRORS = (RequestError, InputError, StorageError)


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.ui = UiState(session)
        self.navigator = Navigator(self.ui)
        self.more_options: Sequence[Item] = ()
        """The frontend's own items for the Options menu."""
        self.exit_messages: list[str] = []
        """Lines to print once the terminal is the shell's again."""

    @property
    def mode(self) -> Mode:
        return self.ui.modes[-1]

    def menus(self) -> list[Menu]:
        return build_menus(self.ui, self.navigator, self.more_options)

    def fit(self, rows: int, cols: int) -> None:
        """Say how many rows and columns of the board or the list there is room for."""
        self.mode.cursor.fit(rows, cols)

    def scene(self) -> Scene:
        scene = self.mode.scene()
        messages = [line for line in (*scene.messages, self.ui.notice) if line]
        return scene._replace(messages=messages)

    # Input. A cell of None is anywhere off the board.

    def perform(self, action: Callable[[], object]) -> None:
        """Do what the player asked for, which replaces the last notice."""
        self.ui.notice = ""
        with self.showing_errors():
            action()

    def press_key(self, key: str) -> None:
        key = SYNONYMS.get(key, key)
        items = (item for menu in self.menus() for item in menu.items if item.key == key)
        if key and (item := next(items, None)):
            self.perform(item.action)
        elif key:
            self.perform(lambda: self.mode.press_key(key))

    def paste(self, text: str) -> None:
        self.perform(lambda: self.navigator.open(Source(text.encode(errors="replace"))))

    def paste_picture(self, data: bytes) -> None:
        self.perform(lambda: self.navigator.open(Source(data, "The pasted picture")))

    def press(self, button: Button, cell: Cell | None) -> None:
        self.drag(cell)
        self._click(self.mode.mouse.press(button), cell)

    def drag(self, cell: Cell | None) -> None:
        self.mode.mouse.cell = cell

    def release(self, cell: Cell | None) -> None:
        self.drag(cell)
        self._click(self.mode.mouse.release(), cell)

    def hover(self, cell: Cell | None) -> None:
        self.drag(cell)
        self.mode.hover(cell)

    def scroll(self, down: int, across: int) -> None:
        self.mode.cursor.scroll(down, across)

    def click_face(self) -> None:
        self.perform(self.mode.click_face)

    def click_graph(self, fraction: float) -> None:
        self.perform(lambda: self.mode.click_graph(fraction))

    def answer(self, choice: Choice | None) -> None:
        dialog, self.ui.dialog = self.ui.dialog, None
        if dialog is None or choice is None or choice.action is None:
            return
        with self.showing_errors():
            try:
                choice.action()
            except EXPECTED_ERRORS as error:
                if not dialog.fields or (isinstance(error, StorageError) and dialog.numeric):
                    raise  # Nothing that was typed is at fault.
                dialog.error, self.ui.dialog = _error_text(error), dialog

    def _click(self, gesture: Gesture | None, cell: Cell | None) -> None:
        if gesture is not None and cell is not None:
            self.perform(lambda: self.mode.click(gesture, cell))

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show a refused request or a file's error as a notice, and play on."""
        try:
            yield
        except EXPECTED_ERRORS as error:
            self.ui.notice = _error_text(error)
        self.ui.notice = self.session.take_warnings() or self.ui.notice

    # Time

    def seconds_to_next_tick(self) -> float | None:
        """How long the frontend may sleep; None if only input can change anything."""
        dues = (self.mode.due(), self.session.autosave.due)
        waits = (max(0.0, due - time.monotonic()) for due in dues if due is not None)
        return min(waits, default=None)

    def tick(self) -> None:
        with self.showing_errors():
            self.mode.tick()
            due = self.session.autosave.due
            if due is not None and due <= time.monotonic():
                self.session.autosave.save()

    def suspend(self) -> None:
        with self.showing_errors():
            self.mode.pause()
            self.session.autosave.save()

    def save_for_next_time(self) -> None:
        try:
            self.session.autosave.save(exiting=True)
        except StorageError as error:
            self.exit_messages.append(f"The game was not saved. {error}")


def _error_text(error: Exception) -> str:
    return wording.sentence(error.message) if isinstance(error, RequestError) else str(error)
