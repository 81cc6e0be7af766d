"""The bars around the board: the menus, the counters and the face, the messages and the keys."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import font
from typing import Any

from ..interactive.controls import Item, Menu
from ..interactive.scene import Board, Face, KeyHint
from . import art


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
        # The action is deferred, since it may switch modes and so destroy this menu.
        # Python 3.9's `after_idle` needs a function with a name, which a `partial` lacks.
        item = self._items[index]
        self.after_idle(lambda: self._choose(item))


# Above the board


class Counter(tk.Canvas):
    """A counter shows three digits, or as many as its number needs."""

    def __init__(self, master: tk.Misc, name: str) -> None:
        super().__init__(master, name=name, background=art.BLACK, highlightthickness=0)
        self._shown: list[tk.PhotoImage] = []

    def show(self, number: int | None, cache: art.ImageCache) -> None:
        text = "---" if number is None else f"{number:03}"
        images = [cache.image(art.digit, char) for char in text]
        if images == self._shown:
            return
        self._shown, pad, width = images, cache.size // 16, images[0].width()
        self.configure(width=width * len(text) + 2 * pad, height=cache.size + 2 * pad)
        self.delete("all")
        for place, (char, image) in enumerate(zip(text, images)):
            self.create_image(pad + place * width, pad, image=image, anchor="nw", tags=f"={char}")


class Header(tk.Frame):
    def __init__(self, master: tk.Misc, on_click: Callable[[], None]) -> None:
        super().__init__(master, name="header", background=art.GREY, relief="sunken")
        self._mood: Face = "playing"
        self._on_click = on_click
        self._held = False
        self._mines, self._clock = Counter(self, "mines"), Counter(self, "clock")
        self._face = tk.Label(self, name="face", borderwidth=1, background=art.SHADOW)
        self._face.bind("<ButtonPress-1>", self._press)
        self._face.bind("<ButtonRelease-1>", self._release)
        self.columnconfigure((0, 2), weight=1, uniform="counters")

    def scale(self, tile: int) -> None:
        self._digits = art.ImageCache(self, round(tile * 1.15))
        self._faces = art.ImageCache(self, round(tile * 1.4))
        self.configure(borderwidth=max(2, tile // 12))
        for column, widget in enumerate((self._mines, self._face, self._clock)):
            side = ("w", "", "e")[column]
            widget.grid(row=0, column=column, sticky=side, padx=tile // 5, pady=tile // 6)

    def draw(self, board: Board) -> None:
        self._mines.show(board.mines_left, self._digits)
        self._clock.show(board.seconds, self._digits)
        self._mood = board.face
        self._draw_face()

    def _draw_face(self) -> None:
        mood = "held" if self._held else self._mood
        # The image hides the text, which is there for assistive tools.
        self._face.configure(image=self._faces.image(art.face, mood, not self._held), text=mood)

    def _press(self, _event: tk.Event[tk.Label]) -> None:
        self._held = True
        self._draw_face()

    def _release(self, event: tk.Event[tk.Label]) -> None:
        self._held = False
        self._draw_face()
        if 0 <= event.x < self._face.winfo_width() and 0 <= event.y < self._face.winfo_height():
            self._on_click()


# Below the board

# Each pair is the lines that a game's result takes, and the window's width in characters.
WIDE, NARROW = (5, 100), (6, 54)
GAP = 3
# Letters are wider in a fixed font, which is the default of a Tk that was built without Xft.
EXTRA_LINES_IN_FIXED_FONT = 2


def _text_width(characters: int) -> int:
    return characters * font.nametofont("TkDefaultFont").measure("0")


class MessageLabel(tk.Label):
    def __init__(self, master: tk.Misc) -> None:
        super().__init__(master, name="message", background=art.GREY, anchor="n", width=1)
        self._font = font.nametofont("TkDefaultFont")
        self._margins = self.winfo_reqheight() - self._font.metrics("linespace")
        self.bind("<Configure>", lambda event: self.configure(wraplength=event.width))

    @property
    def min_width(self) -> int:
        return _text_width(NARROW[1])

    def reserved_height(self, width: int) -> int:
        """Return the height to reserve, so that the window need not grow when a game ends."""
        lines, _ = WIDE if width >= _text_width(WIDE[1]) else NARROW
        if self._font.metrics("fixed"):
            lines += EXTRA_LINES_IN_FIXED_FONT
        return lines * self._font.metrics("linespace") + self._margins


class KeyBar(tk.Frame):
    def __init__(self, master: tk.Misc, press: Callable[[str], None]) -> None:
        super().__init__(master, name="keys", background=art.GREY)
        self._press = press
        self._shown: tuple[Sequence[KeyHint], int] = ((), 0)
        self._labels: list[tk.Label] = []

    def draw(self, hints: Sequence[KeyHint]) -> None:
        width = self.winfo_width()
        if self._shown == (hints, width):
            return
        self._shown = hints, width
        while len(self._labels) < len(hints):
            self._labels.append(self._new_label(len(self._labels)))
        for label in self._labels:
            label.place_forget()
        for label, hint in zip(self._labels, hints):
            label.configure(text=f"{hint.label} {hint.button or hint.meaning}")
            label.configure(relief="groove" if hint.key else "flat")
        self._place(self._labels[: len(hints)], width)

    def _new_label(self, index: int) -> tk.Label:
        label = tk.Label(self, background=art.GREY, foreground="#383838", padx=5, borderwidth=2)
        label.bind("<ButtonPress-1>", partial(self._click, index))
        return label

    def _click(self, index: int, _event: object) -> None:
        self._press(self._shown[0][index].key)

    def _place(self, labels: list[tk.Label], width: int) -> None:
        """Centre the labels on one line, or two if narrow, and drop the first on overflow."""
        room = 1 if width >= _text_width(WIDE[1]) else 2
        height = labels[0].winfo_reqheight() + GAP
        self.configure(height=room * height)
        while len(lines := _flow(labels, width)) > room:
            labels = labels[1:]
        for number, line in enumerate(lines, room - len(lines)):
            x = (width - _width(line)) // 2
            for label in line:
                label.place(x=x, y=number * height)
                x += _width([label])


def _flow(labels: list[tk.Label], width: int) -> list[list[tk.Label]]:
    lines = [labels[:1]]
    for label in labels[1:]:
        if _width([*lines[-1], label]) > width:
            lines.append([])
        lines[-1].append(label)
    return lines


def _width(labels: list[tk.Label]) -> int:
    return sum(label.winfo_reqwidth() + GAP for label in labels)
