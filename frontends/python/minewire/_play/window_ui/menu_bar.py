"""The menus, as Tk's own menu bar."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..interactive.menu_model import Item, Menu


class MenuBar(tk.Menu):
    def __init__(self, root: tk.Tk, choose: Callable[[Item], None]) -> None:
        super().__init__(root, name="menus", tearoff=False, relief="flat")
        self._choose = choose
        self._items: list[Item] = []
        self._ticks: list[tk.BooleanVar] = []
        root.configure(menu=self)

    def draw(self, menus: Sequence[Menu]) -> None:
        items = [item for menu in menus for item in menu.items]
        if [item.label for item in items] != [item.label for item in self._items]:
            self._rebuild(menus)
        self._items = items
        for item, tick in zip(items, self._ticks):
            tick.set(item.checked is not None and item.checked())

    def drop_down(self) -> None:
        """Open the menus for the keyboard. Only X11's menu bar has a key of its own for that."""
        self.tk_popup(self.master.winfo_rootx(), self.master.winfo_rooty())
        self.activate(0)

    def _rebuild(self, menus: Sequence[Menu]) -> None:
        self.delete(0, "end")
        for dropdown in list(self.children.values()):
            dropdown.destroy()
        self._ticks = []
        for menu in menus:
            self.add_cascade(label=menu.title, underline=0, menu=self._dropdown(menu))

    def _dropdown(self, menu: Menu) -> tk.Menu:
        dropdown = tk.Menu(self, name=menu.title.lower(), tearoff=False)
        for group in menu.groups:
            if group is not menu.groups[0]:
                dropdown.add_separator()
            for item in group:
                self._add(dropdown, item)
        return dropdown

    def _add(self, dropdown: tk.Menu, item: Item) -> None:
        command = partial(self._invoke, len(self._ticks))
        self._ticks.append(tk.BooleanVar(self))
        options: dict[str, Any] = {"label": item.label, "accelerator": item.key_label}
        if item.checked is None:
            dropdown.add_command(command=command, **options)
        else:
            dropdown.add_checkbutton(command=command, variable=self._ticks[-1], **options)

    def _invoke(self, index: int) -> None:
        # Not at once: the item may bring in another mode, and with it destroy this very menu.
        self.after_idle(self._choose, self._items[index])
