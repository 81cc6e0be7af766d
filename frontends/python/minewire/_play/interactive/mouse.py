"""What the mouse's buttons mean, alone and together."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from ..model.board import Cell

Button = Literal["left", "middle", "right"]
Gesture = Literal["open", "mark", "chord"]


class Mouse:
    def __init__(self) -> None:
        self._held: set[Button] = set()
        self.cell: Cell | None = None
        """Where a button is held; None anywhere off the board."""
        self._put_off: Cell | None = None

    @property
    def pending(self) -> Gesture | None:
        """What letting go would do."""
        if "middle" in self._held or {"left", "right"} <= self._held:
            return "chord"
        return "open" if "left" in self._held else None

    def press(self, button: Button) -> Gesture | None:
        if button in self._held:
            self._held.clear()  # Its release was lost, so any other's may have been.
        self._held.add(button)
        return "mark" if self._held == {"right"} else None

    def release(self) -> Gesture | None:
        """The first button let go ends the gesture, so that two buttons chord only once."""
        is_late_mark = self._held == {"right"} and self._put_off and self._put_off == self.cell
        gesture = "mark" if is_late_mark else self.pending
        self._held.clear()
        self._put_off = None
        return gesture

    def put_off_mark(self) -> bool:
        """Make a right press wait for its release, in case it becomes a chord. False if it has."""
        self._put_off = self.cell if self._held else None
        return bool(self._held)

    def presses(
        self, cell: Cell, symbol: Callable[[Cell], str], *, left_chords: bool = True
    ) -> bool:
        """Whether letting go would try to open this cell."""
        if self.cell is None or self.pending is None or symbol(cell) not in "#?":
            return False
        if cell == self.cell or not cell.touches(self.cell):
            return cell == self.cell
        return self.pending == "chord" or (left_chords and symbol(self.cell).isdigit())
