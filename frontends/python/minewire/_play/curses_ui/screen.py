"""Drawing on the terminal, at any size and with any text."""

from __future__ import annotations

import curses
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..interactive.scene import Span
from ..model.wording import printable
from .theme import TO_ASCII, Palette, Style


class Box(NamedTuple):
    top: int
    left: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        return self.top + self.height - 1

    @property
    def right(self) -> int:
        return self.left + self.width - 1

    def holds(self, y: int, x: int) -> bool:
        return self.top <= y <= self.bottom and self.left <= x <= self.right


def wrap(paragraphs: Iterable[str], width: int) -> list[str]:
    wrapped = (textwrap.wrap(printable(text), max(1, width)) for text in paragraphs)
    return [line for lines in wrapped for line in lines or [""]]


def scroll_thumb(span: Span, length: int) -> range:
    """Return the part of a scroll bar to thicken, which is empty if everything is in view."""
    if span.size == span.total:
        return range(0)
    size = max(1, length * span.size // span.total)
    start = round((length - size) * span.first / (span.total - span.size))
    return range(start, start + size)


class Screen:
    def __init__(self, window: curses.window, *, ascii_only: bool) -> None:
        self._window = window
        self.ascii_only = ascii_only
        self._palette = Palette()
        with suppress(curses.error):
            curses.curs_set(0)

    @property
    def height(self) -> int:
        return self._window.getmaxyx()[0]

    @property
    def width(self) -> int:
        return self._window.getmaxyx()[1]

    def clear(self) -> None:
        self._window.erase()

    def show(self, y: int, x: int) -> None:
        """Send the changes, and leave the terminal's cursor where a screen reader should look."""
        with suppress(curses.error):
            self._window.move(y, x)
        with suppress(curses.error):
            self._window.refresh()

    def put(self, y: int, x: int, text: str, style: Style) -> None:
        text = printable(text)[: max(0, self.width - x)]
        if self.ascii_only:
            text = text.translate(TO_ASCII).encode("ascii", "replace").decode()
        # curses raises off the screen, and after writing its last cell.
        with suppress(curses.error):
            self._window.addstr(y, x, text, self._palette.attributes(style))

    def centre(self, y: int, text: str, style: Style) -> int:
        """Draw centred text, and return the column where it starts."""
        x = max(0, (self.width - len(text)) // 2)
        self.put(y, x, text, style)
        return x

    def frame(self, box: Box, style: Style) -> None:
        """Draw a box's edge and blank its inside."""
        inside = box.width - 2
        self.put(box.top, box.left, f"┌{'─' * inside}┐", style)
        for y in range(box.top + 1, box.bottom):
            self.put(y, box.left, f"│{' ' * inside}│", style)
        self.put(box.bottom, box.left, f"└{'─' * inside}┘", style)
