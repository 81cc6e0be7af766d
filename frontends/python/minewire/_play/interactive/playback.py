"""The timing of a replay that is playing by itself."""

from __future__ import annotations

import time
from collections.abc import Callable

from ..model.replay import Replay

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
# A program's moves can all have one time, and would flash past.
SHORTEST_GAP_MS = 20


class Playback:
    def __init__(self, replay: Replay, clock: Callable[[], float] = time.monotonic) -> None:
        self._replay = replay
        self._clock = clock
        self.speed: float = 1
        self.due: float | None = None
        """When the next move comes; None while stopped."""

    @property
    def playing(self) -> bool:
        return self.due is not None

    @property
    def elapsed_ms(self) -> int:
        """The replayed game's clock."""
        position = self._replay.position
        last_move = self._replay.ms_at(position)
        if self.due is None:
            return last_move
        to_go = max(0, self.due - self._clock()) * 1000 * self.speed
        return max(last_move, round(self._replay.ms_at(position + 1) - to_go))

    def start(self) -> None:
        if not self._replay.at_end:
            self.due = self._clock() + self._gap(self._replay.position)

    def stop(self) -> None:
        self.due = None

    def change_speed(self, steps: int) -> None:
        old = self.speed
        self.speed = SPEEDS[max(0, min(SPEEDS.index(old) + steps, len(SPEEDS) - 1))]
        if self.due is not None:
            self.due = self._clock() + (self.due - self._clock()) * old / self.speed

    def advance(self) -> int:
        """The position to show now. If drawing fell behind, it is several moves on."""
        position = self._replay.position
        while self.due is not None and self.due <= self._clock():
            position += 1
            self.due = (
                self.due + self._gap(position) if position < len(self._replay.moves) else None
            )
        return position

    def _gap(self, position: int) -> float:
        ms = self._replay.ms_at(position + 1) - self._replay.ms_at(position)
        return max(ms, SHORTEST_GAP_MS) / 1000 / self.speed
