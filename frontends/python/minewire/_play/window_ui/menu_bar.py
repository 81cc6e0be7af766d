"""The menus, as Tk's own menu bar."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from ..interactive.menus import Item, Menu


class MenuBar(tk.Menu):
    def __init__(self, root: tk.Tk, menus: Sequence[Menu], choose: Callable[[Item], None]):
        super().__init__(root, name="menus", tearoff=False, relief="flat")
        self._choose = choose
        self._ticks: list[tuple[tk.BooleanVar, Callable[[], bool]]] = []
        for menu in menus:
            self.add_cascade(label=menu.title, underline=0, menu=self._dropdown(menu))
        root.configure(menu=self)

    def draw(self) -> None:
        for tick, checked in self._ticks:
            tick.set(checked())

    def _dropdown(self, menu: Menu) -> tk.Menu:
        dropdown = tk.Menu(self, name=menu.title.lower(), tearoff=False)
        for group in menu.groups:
            if group is not menu.groups[0]:
                dropdown.add_separator()
            for item in group:
                self._add(dropdown, item)
        return dropdown

    def _add(self, dropdown: tk.Menu, item: Item) -> None:
        command = partial(self._choose, item)
        if item.checked is None:
            dropdown.add_command(label=item.label, accelerator=item.key, command=command)
            return
        tick = tk.BooleanVar(self)
        self._ticks.append((tick, item.checked))
        dropdown.add_checkbutton(
            label=item.label, accelerator=item.key, command=command, variable=tick
        )
