"""The Gymnasium vector environment, beside a toy environment of Gymnasium's own."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import VectorEnv

from measure import ENGINE, Row, medians, one_core, seconds
from minewire.gym import MinesweeperVectorEnv

GAMES = 256
STEPS_PER_ROUND = 20
ROUNDS = 50


def timer(envs: VectorEnv[Any, Any, Any], choose: Callable[[], object]) -> Callable[[], float]:
    """Times a round of steps, without the choosing of their actions."""
    envs.reset(seed=0)
    envs.action_space.seed(0)
    return lambda: sum(seconds(envs.step, choose()) for _ in range(STEPS_PER_ROUND))


def steps_a_second(time: float) -> str:
    return f"{GAMES * STEPS_PER_ROUND / time:,.0f} steps/s"


def vector_steps() -> Iterator[Row]:
    """With random actions, at least as fast as a synchronous FrozenLake-v1."""
    random = np.random.default_rng(0)
    with (
        one_core(),
        closing(MinesweeperVectorEnv(GAMES, preset="beginner", engine=ENGINE)) as ours,
        closing(MinesweeperVectorEnv(GAMES, preset="beginner", engine=ENGINE)) as masked,
        closing(gymnasium.make_vec("FrozenLake-v1", GAMES, vectorization_mode="sync")) as lake,
    ):

        def covered_cells() -> object:
            masks = masked.action_masks()
            return (random.random(masks.shape) * masks).argmax(axis=1)

        *times, lake_time = medians(
            ROUNDS,
            timer(ours, ours.action_space.sample),
            timer(masked, covered_cells),
            timer(lake, lake.action_space.sample),
        )
    peer = f"`FrozenLake-v1`, synchronous, {steps_a_second(lake_time)}"
    for actions, time in zip(("random actions", "random covered cells"), times):
        work = f"{GAMES} beginner games, {actions}, one core"
        yield Row(work, steps_a_second(time), peer, f"{lake_time / time:.2f}× as fast")


BENCHMARKS = [vector_steps]
