"""Menus and keys. A key is its character, or a name such as "up" or "f1"."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

SYNONYMS = {"h": "left", "j": "down", "k": "up", "l": "right", "f1": "?", "f2": "n", "=": "+"}
KEY_LABELS = {" ": "Space", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Item(NamedTuple):
    label: str
    key: str
    action: Callable[[], object]
    checked: Callable[[], bool] | None = None

    @property
    def key_label(self) -> str:
        return KEY_LABELS.get(self.key, self.key.title() if len(self.key) > 1 else self.key)


class Menu(NamedTuple):
    title: str
    groups: Sequence[Sequence[Item]]

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group]
