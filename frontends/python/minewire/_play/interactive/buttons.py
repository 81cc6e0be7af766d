"""What the mouse's buttons mean, alone and together."""

from __future__ import annotations

from typing import Literal

Button = Literal["left", "middle", "right"]
Gesture = Literal["open", "mark", "chord"]


class Buttons:
    def __init__(self) -> None:
        self._held: set[Button] = set()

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
        gesture = self.pending
        self._held.clear()
        return gesture
