"""The controller, which passes a frontend's input to the mode on screen and returns the scene."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from typing import Any

from minewire import RequestError, wire

from .errors import InputError, StorageError
from .interactive import game_dialogs
from .interactive.controls import SYNONYMS, Choice, Item, Menu
from .interactive.mode import Mode, UiState
from .interactive.pointer import Button, Gesture
from .interactive.scene import Scene
from .model import wording
from .model.board import Cell, level_rules
from .model.wording import GUESSES, LEVELS, NEXT_GAME
from .modes.navigator import Navigator
from .session import Session
from .storage.import_export import Source

EXPECTED_ERRORS = (RequestError, InputError, StorageError)


class Controller:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.ui = UiState(session)
        self.navigator = Navigator(self.ui)
        self.more_options: Sequence[Item] = ()
        """The frontend adds these items of its own to the Options menu."""
        self.exit_messages: list[str] = []
        """These lines are printed after the game has handed the terminal back."""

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
        """Return how long the frontend may sleep, or None if only input can change anything."""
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


# The menu bar has the mode's own items, and those that every mode shares.

FIRST_CLICKS: dict[wire.FirstClick, str] = {
    "safe": "First click is safe",
    "opening": "First click opens an area",
    "any": "First click can lose",
}


def build_menus(ui: UiState, navigator: Navigator, more_options: Sequence[Item]) -> list[Menu]:
    mode = ui.modes[-1]
    last = [Item("Open file or ID...", "O", navigator.ask_to_open)]
    last += [Item("Back", "escape", ui.back)] if len(ui.modes) > 1 else []
    review = [Item("View this game", "v", navigator.view)] if mode is navigator.play else []
    review += [
        Item("History", "g", navigator.history),
        Item("Statistics", "s", navigator.statistics),
        Item("Analysis board", "a", navigator.analyse),
        Item("Practice", "x", navigator.practise),
    ]
    about = Item("About", "", partial(game_dialogs.about, ui))
    menus = [
        Menu("Game", [*mode.game_menu(), [*last, Item("Exit", "q", ui.exit)]]),
        Menu("Options", [*OptionsMenu(ui, navigator).groups(), *filter(None, [more_options])]),
        Menu("Solver", [mode.solver_menu()]),
        Menu("Review", [review]),
        Menu("Help", [[Item(mode.help_title, "?", partial(game_dialogs.mode_help, ui)), about]]),
    ]
    return [menu for menu in menus if menu.items]


class OptionsMenu:
    def __init__(self, ui: UiState, navigator: Navigator) -> None:
        self._ui = ui
        self._session = ui.session
        self._play = navigator.play

    def groups(self) -> list[list[Item]]:
        levels = [self._choice(text, **level_rules(name)) for name, text in LEVELS.items()]
        if self._is_set(no_guess=True, difficulty=None):
            levels.append(self._choice("No guessing, at any level", no_guess=True, difficulty=None))
        classic = level_rules("classic")
        return [
            levels,
            [self._choice(text, guesses=rule) for rule, text in GUESSES.items()],
            [self._choice(text, first_click=r, **classic) for r, text in FIRST_CLICKS.items()],
            [
                self._switch("Win by flags", "win_by_flags"),
                self._preference("Question marks", "question_marks"),
                self._preference("Left click chords", "left_click_chords"),
            ],
        ]

    def _choice(self, label: str, **rules: Any) -> Item:
        return Item(label, "", partial(self._change_rules, **rules), partial(self._is_set, **rules))

    def _switch(self, label: str, name: str) -> Item:
        is_on = partial(self._is_set, **{name: True})
        return Item(label, "", lambda: self._change_rules(**{name: not is_on()}), is_on)

    def _preference(self, label: str, name: str) -> Item:
        options = self._session.options
        return Item(label, "", partial(options.toggle, name), partial(options.is_on, name))

    def _is_set(self, **values: object) -> bool:
        return values.items() <= asdict(self._session.setup).items()

    def _change_rules(self, **changes: Any) -> None:
        if self._session.change_rules(**changes):
            self._play.begin()
        else:
            self._ui.notice = NEXT_GAME
        self._session.options.remember(**changes)
