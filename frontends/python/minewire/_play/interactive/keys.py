"""What a key does on the board. A key is its character, or a name such as "up" or "f1"."""

from __future__ import annotations

from collections.abc import Sequence

from .controller import Controller
from .menus import Menu

# The most useful first, since a narrow screen drops the last.
MAIN_KEYS = (
    ("Space", "open"),
    ("f", "flag"),
    ("?", "help"),
    ("q", "exit"),
    ("n", "new"),
    ("i", "hint"),
    ("m", "menu"),
    ("arrows", "move"),
)
SYNONYMS = {"h": "left", "j": "down", "k": "up", "l": "right", "enter": " ", "f1": "?", "f2": "n"}
LEAP = 5


def press_key(controller: Controller, menus: Sequence[Menu], key: str) -> None:
    key = SYNONYMS.get(key, key)
    actions = {item.key: item.action for menu in menus for item in menu.items if item.key}
    if step := _steps(controller).get(key):
        controller.move_cursor(*step)
    elif key in (" ", "f"):
        controller.play("open" if key == " " else "mark")
    elif key in actions:
        actions[key]()


def _steps(controller: Controller) -> dict[str, tuple[int, int]]:
    page, width = controller.viewport.rows.count, controller.game.setup.cols
    return {
        **{"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)},
        **{"K": (-LEAP, 0), "J": (LEAP, 0), "H": (0, -LEAP), "L": (0, LEAP)},
        **{"pageup": (-page, 0), "pagedown": (page, 0), "home": (0, -width), "end": (0, width)},
    }
