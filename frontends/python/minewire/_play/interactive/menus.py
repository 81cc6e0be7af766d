"""The menus, and the keys that go with them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from minewire import wire

from . import dialogs
from .controller import Controller


class Item(NamedTuple):
    label: str
    key: str
    action: Callable[[], None]
    checked: Callable[[], bool] | None = None


class Menu(NamedTuple):
    title: str
    groups: Sequence[Sequence[Item]]

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group]


def build_menus(controller: Controller, more_options: Sequence[Item] = ()) -> list[Menu]:
    return [
        _game_menu(controller),
        Menu("Options", _options(controller, more_options)),
        _solver_menu(controller),
        _help_menu(controller),
    ]


def _game_menu(controller: Controller) -> Menu:
    presets = controller.game.hello["presets"]
    starts = [
        Item("New", "n", controller.new_game),
        Item("Same board again", "r", controller.restart),
    ]
    sizes = [
        _size(controller, "Beginner", "1", presets["beginner"]),
        _size(controller, "Intermediate", "2", presets["intermediate"]),
        _size(controller, "Expert", "3", presets["expert"]),
        Item("Custom...", "c", partial(dialogs.custom_size, controller)),
    ]
    during = [
        Item("Undo", "u", controller.undo),
        Item("Pause", "p", controller.toggle_pause, lambda: controller.game.paused),
    ]
    after = [
        Item("Best times", "t", partial(dialogs.best_times, controller)),
        Item("Board ID", "d", partial(dialogs.board_id, controller)),
    ]
    return Menu("Game", [starts, sizes, during, after, [Item("Exit", "q", controller.leave)]])


def _size(controller: Controller, label: str, key: str, size: wire.Size) -> Item:
    measures = {"rows": size["rows"], "cols": size["cols"], "mines": size["mines"]}
    start = partial(controller.new_game, **measures)
    return Item(label, key, start, partial(_is_set, controller, **measures))


def _options(controller: Controller, more: Sequence[Item]) -> list[list[Item]]:
    options = controller.session.options
    first_clicks = [
        _first_click(controller, "First click is safe", "safe"),
        _first_click(controller, "First click opens an area", "opening"),
        _first_click(controller, "First click can lose", "any"),
    ]
    switches = [
        _rule_switch(controller, "No-guess boards", "no_guess"),
        _rule_switch(controller, "Win by flags", "win_by_flags"),
        Item(
            "Question marks",
            "",
            lambda: options.remember(question_marks=not options.question_marks),
            lambda: options.question_marks,
        ),
    ]
    return [group for group in (switches, first_clicks, [*more]) if group]


def _first_click(controller: Controller, label: str, rule: wire.FirstClick) -> Item:
    rules = {"first_click": rule, "no_guess": False}
    choose = partial(controller.change_rules, **rules)
    return Item(label, "", choose, partial(_is_set, controller, **rules))


def _rule_switch(controller: Controller, label: str, name: str) -> Item:
    is_on = partial(_is_set, controller, **{name: True})
    return Item(label, "", lambda: controller.change_rules(**{name: not is_on()}), is_on)


def _is_set(controller: Controller, **values: object) -> bool:
    return values.items() <= asdict(controller.session.setup).items()


def _solver_menu(controller: Controller) -> Menu:
    items = [
        Item("Hint", "i", controller.hint),
        Item("Show the odds", "o", controller.toggle_odds, lambda: controller.coach.showing_odds),
        Item("Watch the bot", "b", controller.toggle_bot, lambda: controller.watching_bot),
    ]
    return Menu("Solver", [items])


def _help_menu(controller: Controller) -> Menu:
    items = [
        Item("How to play", "?", partial(dialogs.how_to_play, controller)),
        Item("About", "", partial(dialogs.about, controller)),
    ]
    return Menu("Help", [items])
