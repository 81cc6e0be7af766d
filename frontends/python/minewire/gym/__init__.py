"""Minesweeper for Gymnasium. Importing this module registers `minewire/Minesweeper-v0`.

>>> import gymnasium, minewire.gym
>>> with gymnasium.make("minewire/Minesweeper-v0", layout=["*..", "..*"]) as env:
...     board, info = env.reset()
...     board, reward, terminated, truncated, info = env.step(1)
>>> board.tolist()
[[9, 2, 9], [9, 9, 9]]

docs/gym.md is the reference.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"minewire.gym needs {error.name}: install minewire with its extra, minewire[gym]",
        name=error.name,
    ) from None

from ._env import MinesweeperEnv
from ._games import COVERED, MINE
from ._vector_env import MinesweeperVectorEnv

__all__ = ["COVERED", "MINE", "MinesweeperEnv", "MinesweeperVectorEnv"]

gymnasium.register(
    "minewire/Minesweeper-v0",
    entry_point="minewire.gym:MinesweeperEnv",
    vector_entry_point="minewire.gym._vector_env:make_vector_env",
)
