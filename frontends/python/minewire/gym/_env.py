"""The environment of one game."""

from __future__ import annotations

from typing import Any

import gymnasium

from ._games import Board, Booleans, Games, board_seed
from ._rendering import METADATA, check_mode, frames
from ._settings import Settings


class MinesweeperEnv(gymnasium.Env[Board, Any]):
    """An observation is the board, and the action `row * cols + col` opens that cell.

    docs/gym.md lists the settings.
    """

    metadata = METADATA

    def __init__(self, *, render_mode: str | None = None, **settings: Any) -> None:
        self.render_mode = check_mode(render_mode)
        self._games = Games(1, Settings(**settings))
        self.observation_space = self._games.observation_space()
        self.action_space = self._games.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        if options:
            raise ValueError(f"reset takes no options, but got {list(options)}")
        super().reset(seed=seed)
        self._games.reset({0: board_seed(seed, self.np_random)})
        return self._games.observations()[0], self._info()

    def step(self, action: Any) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        if self._games.needs_reset[0]:
            raise gymnasium.error.ResetNeeded("no episode is in play: call reset before step")
        [reward], [terminated], [truncated] = self._games.step([action])
        board = self._games.observations()[0]
        return board, float(reward), bool(terminated), bool(truncated), self._info()

    def action_masks(self) -> Booleans:
        """Return a mask that is true for each action that opens a covered cell."""
        return self._games.action_masks().ravel()

    def render(self) -> Any:
        """Return the board as text or as a picture, according to `render_mode`."""
        return frames(self._games, self.render_mode)[0] if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def _info(self) -> dict[str, Any]:
        infos = self._games.infos()
        return {key: each.item() if each.ndim == 1 else each[0] for key, each in infos.items()}
