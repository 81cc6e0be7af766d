"""The menu bar: the mode's own items, and those that every mode has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from minewire import wire

from ..model.board import level_rules
from ..model.wording import GUESSES, LEVELS, NEXT_GAME
from . import game_dialogs
from .menu_model import Item, Menu
from .modes.base import UiState
from .navigator import Navigator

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
