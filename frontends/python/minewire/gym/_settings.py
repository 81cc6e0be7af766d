"""The keyword arguments that both environments take."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .. import wire

BOARD_FIELDS = (
    *("preset", "rows", "cols", "mines", "layout"),
    *("first_click", "no_guess", "difficulty", "min_rounds", "guesses"),
)


def check_step_limit(steps: int | None) -> None:
    if steps is not None and steps < 1:
        raise ValueError(f"max_episode_steps must be at least 1, not {steps}")


@dataclass(frozen=True)
class Settings:
    """The settings that describe the board are fields of `new`, and the engine checks them."""

    preset: wire.Preset | None = None
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    first_click: wire.FirstClick | None = None
    no_guess: bool | None = None
    difficulty: wire.Level | None = None
    min_rounds: int | Literal["auto"] | None = None
    layout: Sequence[str] | None = None
    guesses: wire.Guesses | None = None

    win_reward: float = 1.0
    loss_reward: float = 0.0
    safe_reward: float = 0.0
    wasted_reward: float = 0.0
    max_episode_steps: int | None = None

    odds: bool = False
    hint: bool = False
    engine: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = "minewire"

    def __post_init__(self) -> None:
        check_step_limit(self.max_episode_steps)

    def board_fields(self) -> dict[str, object]:
        return {name: value for name in BOARD_FIELDS if (value := getattr(self, name)) is not None}
