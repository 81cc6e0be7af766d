"""The messages under a board or a list, and the line of keys."""

from __future__ import annotations

import re

from ..interactive.scene import KeyHint, Scene
from . import theme
from .screen import Box, Screen, wrap


class Footer:
    """The footer's last line shows the keys, unless the messages need that line too."""

    def __init__(self, screen: Screen, scene: Scene, free_lines: tuple[int, int]) -> None:
        self._screen = screen
        self._scene = scene
        self._first, earliest = free_lines
        self._last = screen.height - 1
        self._lines = self._wrapped(self._last - self._first)
        if len(self._lines) > screen.height - self._first:
            self._first = max(earliest, screen.height - len(self._lines))

    def key_at(self, y: int, x: int) -> str:
        return next((hint.key for hint, box in self._keys() if box.holds(y, x)), "")

    def draw(self) -> None:
        screen, success = self._screen, self._scene.success
        headline = "" if success is None else re.split(r"(?<=[:.]) ", self._scene.messages[0])[0]
        for y, line in zip(range(self._first, screen.height), self._lines):
            screen.put(y, 0, " " * screen.width, theme.TEXT)
            x = screen.centre(y, line, theme.TEXT)
            if y == self._first and success is not None and line.startswith(headline):
                screen.put(y, x, headline, theme.HEADLINES[success])
        for hint, box in self._keys():
            screen.put(box.top, box.left, hint.label, theme.STRONG)
            screen.put(box.top, box.left + len(hint.label) + 1, hint.meaning, theme.FAINT)

    def _wrapped(self, room: int) -> list[str]:
        """Wrap each message by itself if there is room, and otherwise run messages together."""
        width = self._screen.width - 2
        messages = self._scene.messages
        joins = range(1, len(messages) + 1)
        layouts = [wrap(["  ".join(messages[:n]), *messages[n:]], width) for n in joins]
        fitting = (lines for lines in layouts if len(lines) <= room)
        return next(fitting, min(layouts, key=len, default=[]))

    def _keys(self) -> list[tuple[KeyHint, Box]]:
        if self._first + len(self._lines) > self._last:
            return []
        hints = list(self._scene.keys)
        while sum(map(_width, hints)) - 2 > self._screen.width:
            hints.pop(0)
        x, placed = (self._screen.width - sum(map(_width, hints)) + 2) // 2, []
        for hint in hints:
            placed.append((hint, Box(self._last, x, 1, _width(hint) - 1)))
            x += _width(hint)
        return placed


def _width(hint: KeyHint) -> int:
    """Return a key hint's width, including the gap after it."""
    return len(hint.label) + (len(hint.meaning) + 3 if hint.meaning else 1)
