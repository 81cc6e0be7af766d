"""The mine counter, the face and the clock."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from ..interactive.scene import Board, Face
from . import art


class Counter(tk.Canvas):
    """Three digits, or as many as the number needs."""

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
