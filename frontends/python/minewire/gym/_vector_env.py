"""The environment of many games in one engine."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import MultiDiscrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._games import Board, Booleans, Games, board_seed
from ._rendering import METADATA, check_mode, frames
from ._settings import Settings, check_step_limit


class BatchedActions(MultiDiscrete):
    """Gymnasium's `sample` takes only a tuple of masks, and `info` has them as rows of an array."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        return super().sample(
            None if mask is None else tuple(mask),
            None if probability is None else tuple(probability),
        )


class MinesweeperVectorEnv(VectorEnv[Board, ArrayLike, NDArray[Any]]):
    """Plays as a `SyncVectorEnv` of `MinesweeperEnv`s would, and takes the same settings.

    The step after a game's last ignores its action and begins its next episode.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, *, render_mode: str | None = None, **settings: Any
    ) -> None:
        # Gymnasium 1.1 closes an environment when it is dropped, even one whose start failed.
        self.closed = True
        if num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, not {num_envs}")
        self.num_envs = num_envs
        self.render_mode = check_mode(render_mode)
        self._games = Games(num_envs, Settings(**settings))
        self.closed = False
        self._generators = [np.random.default_rng() for _ in range(num_envs)]
        self._has_been_reset = False
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = actions = self._games.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = BatchedActions(np.full(num_envs, actions.n))

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Board, dict[str, Any]]:
        """Game `i` gets the seed `seed + i`, or `seed[i]`. A `reset_mask` option picks games."""
        seeds = self._seed_for_each(seed)
        mask = self._reset_mask(options or {})
        chosen = {game: seeds[game] for game in range(self.num_envs) if mask[game]}
        given = {game: each for game, each in chosen.items() if each is not None}
        for game, each in given.items():
            self._generators[game], _ = seeding.np_random(each)
        super().reset(seed=next(iter(given.values()), None))
        self._reset(chosen)
        self._has_been_reset = True
        return self._games.observations(), self._infos(mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Board, NDArray[np.float64], Booleans, Booleans, dict[str, Any]]:
        if not self._has_been_reset:
            raise gymnasium.error.ResetNeeded("no episode is in play: call reset before step")
        ended_before = np.flatnonzero(self._games.needs_reset).tolist()
        rewards, terminated, truncated = self._games.step(actions)
        self._reset(dict.fromkeys(ended_before))
        infos = self._infos(np.ones(self.num_envs, np.bool_))
        return self._games.observations(), rewards, terminated, truncated, infos

    def action_masks(self) -> Booleans:
        """Return a row for each game, true for each action that opens a covered cell."""
        return self._games.action_masks()

    def render(self) -> tuple[Any, ...] | None:
        """Return each board as text or as a picture, according to `render_mode`."""
        return frames(self._games, self.render_mode) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        self._games.close()

    def _seed_for_each(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, (Sequence, np.ndarray)):
            return [operator.index(seed) + game for game in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise ValueError(f"expected {self.num_envs} seeds, one for each game, not {len(seed)}")
        return [None if each is None else operator.index(each) for each in seed]

    def _reset_mask(self, options: dict[str, Any]) -> Booleans:
        if options.keys() - {"reset_mask"}:
            raise ValueError(f"reset's only option is reset_mask, but it got {list(options)}")
        mask = np.asarray(options.get("reset_mask", [True] * self.num_envs))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, one for each game")
        return mask

    def _reset(self, seeds: dict[int, int | None]) -> None:
        self._games.reset(
            {game: board_seed(seed, self._generators[game]) for game, seed in seeds.items()}
        )

    def _infos(self, mask: Booleans) -> dict[str, Any]:
        """Gymnasium wants `_key` beside each key to say which games have it, and 0 for the rest."""
        infos = self._games.infos()
        if not mask.all():
            for values in infos.values():
                values[~mask] = 0
        return infos | {f"_{key}": mask.copy() for key in infos}


def make_vector_env(max_episode_steps: int | None = None, **settings: Any) -> MinesweeperVectorEnv:
    """The entry point of `gymnasium.make_vec`.

    In its other modes `max_episode_steps` never reaches an environment, but adds a `TimeLimit`
    around it, unless it is -1. It has the same effect here.
    """
    time_limit = None if max_episode_steps == -1 else max_episode_steps
    check_step_limit(time_limit)
    envs = MinesweeperVectorEnv(**settings)
    envs._games.time_limit = time_limit
    return envs
