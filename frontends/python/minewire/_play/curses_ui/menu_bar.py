"""The menu bar and its drop-down menus."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..interactive.controls import SYNONYMS, Item, Menu
from . import theme
from .decoder import Mouse
from .screen import Box, Screen


class MenuBar:
    def __init__(
        self,
        screen: Screen,
        menus: Callable[[], Sequence[Menu]],
        perform: Callable[[Callable[[], object]], None],
    ) -> None:
        self._screen = screen
        self._build_menus = menus
        self._perform = perform
        self._open_menus: Sequence[Menu] = ()
        self.is_open = False
        self._current = 0
        self._selected = 0

    @property
    def focus(self) -> tuple[int, int]:
        box = self._dropdown()
        return box.top + 1 + self._lines().index(self._item), box.left + 1

    def wants_key(self, key: str) -> bool:
        return self.is_open or key in ("m", "f10") or key in self._initials

    def wants_mouse(self, mouse: Mouse) -> bool:
        return self.is_open or (mouse.action == "press" and mouse.y == 0)

    def key(self, key: str) -> None:
        key, items = SYNONYMS.get(key, key), self._menu.items
        if key in self._initials or not self.is_open:
            self._open(self._initials.get(key, 0))
        elif key in ("left", "right"):
            self._open(self._current + (1 if key == "right" else -1))
        elif key in ("up", "down"):
            self._selected = (self._selected + (1 if key == "down" else -1)) % len(items)
        elif key in ("escape", "m", "f10"):
            self.is_open = False
        elif key in (" ", "enter"):
            self._choose(self._item)
        elif matches := [item for item in items if item.key == key]:
            self._choose(matches[0])

    def mouse(self, mouse: Mouse) -> None:
        titles = [n for n, box in enumerate(self._titles()) if box.holds(mouse.y, mouse.x)]
        item = self._item_at(mouse.y, mouse.x) if self.is_open else None
        if item is not None:
            self._selected = self._menu.items.index(item)
            if mouse.action == "release":
                self._choose(item)
        elif titles and not (self.is_open and titles == [self._current]):
            self._open(titles[0])
        elif mouse.action == "press" and self.is_open:
            self.is_open = self._dropdown().holds(mouse.y, mouse.x)

    def draw(self, caption: str) -> None:
        screen, titles = self._screen, self._titles()
        while caption and titles[-1].right + len(caption) + 3 > screen.width:
            caption = caption.partition(", ")[2]  # The size goes first, since the board shows it.
        screen.put(0, 0, f"{caption} ".rjust(screen.width), theme.BAR)
        for menu, box in zip(self._menus, titles):
            style = theme.SELECTED_TITLE if self.is_open and menu is self._menu else theme.BAR
            screen.put(0, box.left, f" {menu.title} ", style)
        if self.is_open:
            self._draw_dropdown()

    @property
    def _menus(self) -> Sequence[Menu]:
        """Return the menus, which change with the mode but never while one is open."""
        return self._open_menus if self.is_open else self._build_menus()

    @property
    def _initials(self) -> dict[str, int]:
        return {f"alt-{menu.title[0].lower()}": n for n, menu in enumerate(self._menus)}

    @property
    def _menu(self) -> Menu:
        return self._menus[self._current]

    @property
    def _item(self) -> Item:
        return self._menu.items[self._selected]

    def _open(self, index: int) -> None:
        self._open_menus = self._menus
        self.is_open, self._current, self._selected = True, index % len(self._menus), 0

    def _choose(self, item: Item) -> None:
        self.is_open = False
        self._perform(item.action)

    def _titles(self) -> list[Box]:
        boxes: list[Box] = []
        for menu in self._menus:
            boxes.append(Box(0, boxes[-1].right + 1 if boxes else 0, 1, len(menu.title) + 2))
        return boxes

    def _lines(self) -> list[Item | None]:
        """Return the items, with None between groups.

        A short screen scrolls to the selected item.
        """
        lines = [line for group in self._menu.groups for line in (None, *group)][1:]
        room = max(1, self._screen.height - 3)
        first = max(0, lines.index(self._item) + 1 - room)
        return lines[first : first + room]

    def _dropdown(self) -> Box:
        width = max(len(item.label + item.key_label) for item in self._menu.items) + 9
        left = min(self._titles()[self._current].left, max(0, self._screen.width - width))
        return Box(1, left, len(self._lines()) + 2, width)

    def _item_at(self, y: int, x: int) -> Item | None:
        box = self._dropdown()
        inside = box.holds(y, x) and box.top < y < box.bottom
        return self._lines()[y - box.top - 1] if inside else None

    def _draw_dropdown(self) -> None:
        box = self._dropdown()
        self._screen.frame(box, theme.PANEL)
        for y, item in enumerate(self._lines(), box.top + 1):
            if item is None:
                self._screen.put(y, box.left, f"├{'─' * (box.width - 2)}┤", theme.PANEL)
                continue
            tick = "✓" if item.checked and item.checked() else " "
            text = f" {tick} {item.label}{item.key_label:>{box.width - 6 - len(item.label)}} "
            style = theme.SELECTED if item is self._item else theme.PANEL
            self._screen.put(y, box.left + 1, text, style)
