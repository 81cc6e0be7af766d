"""What a key does on the board. A key is its character, or a name such as "up" or "f1"."""

from __future__ import annotations

from collections.abc import Sequence

from .buttons import Gesture
from .controller import Controller
from .menus import Menu

# A narrow screen drops these from the front: the help tells the rest.
MAIN_KEYS = (
    ("Arrows", "move"),
    ("Space", "open"),
    ("f", "flag"),
    ("i", "hint"),
    ("n", "new"),
    ("m", "menu"),
    ("?", "help"),
    ("q", "exit"),
)
SYNONYMS = {"h": "left", "j": "down", "k": "up", "l": "right", "enter": " ", "f1": "?", "f2": "n"}
GESTURES: dict[str, Gesture] = {" ": "open", "f": "mark"}
LEAP = 5


def press_key(controller: Controller, menus: Sequence[Menu], key: str) -> None:
    key = SYNONYMS.get(key, key)
    actions = {item.key: item.action for menu in menus for item in menu.items if item.key}
    if key in actions:
        actions[key]()
    elif key in GESTURES:
        controller.play(GESTURES[key])
    elif step := _steps(controller).get(key):
        controller.move_cursor(*step)


def uses_cursor(controller: Controller, key: str) -> bool:
    return SYNONYMS.get(key, key) in GESTURES.keys() | _steps(controller)


def _steps(controller: Controller) -> dict[str, tuple[int, int]]:
    page, width = controller.viewport.rows.count, controller.game.setup.cols
    return {
        **{"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)},
        **{"K": (-LEAP, 0), "J": (LEAP, 0), "H": (0, -LEAP), "L": (0, LEAP)},
        **{"pageup": (-page, 0), "pagedown": (page, 0), "home": (0, -width), "end": (0, width)},
    }
