"""Games of one size in one engine, mirrored in arrays with a row for each game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from .. import Engine
from .._client.errors import raise_if_refused
from ._settings import Settings

COVERED = 9
"""An observation has this value for a covered cell, and the count, 0 to 8, for an open one."""
MINE = 10
"""An observation has this value for the mine that lost the game."""

SEEDS = 2**53
# A win flags the mines, which to an agent are still covered.
CELL_VALUES = {str(count): count for count in range(9)} | {"F": COVERED}

Board = NDArray[np.int8]
Booleans = NDArray[np.bool_]
Reply = dict[str, Any]


def board_seed(seed: int | None, generator: np.random.Generator) -> int:
    """Use `reset`'s seed as the engine's, so that the engine's tools deal the same board."""
    return int(generator.random() * SEEDS) if seed is None else seed % SEEDS


class Games:
    """Each game's name in the engine is its index. A copy has an engine of its own."""

    time_limit: int | None = None
    """This second limit truncates as Gymnasium's `TimeLimit` does, even on a game's last step."""

    def __init__(self, count: int, settings: Settings) -> None:
        self._settings = settings
        self._names = [str(game) for game in range(count)]
        self._engine = Engine(settings.engine)
        self._new = {"cmd": "new", **settings.board_fields()}
        try:
            snapshot = self._ask({**self._new, "game": name} for name in self._names)[0]
        except BaseException:
            self.close()
            raise
        self._shape = rows, self._cols = snapshot["rows"], snapshot["cols"]
        self._cells: int = rows * self._cols
        self._safe_cells: int = snapshot["safe_left"]
        self._boards = np.full((count, self._cells), COVERED, np.int8)
        self._safe_left = np.full(count, self._safe_cells, np.int64)
        self._seeds = np.zeros(count, np.int64)
        self._steps = np.zeros(count, np.int64)
        self._lost = np.zeros(count, np.bool_)
        self.needs_reset = np.ones(count, np.bool_)

    def __getstate__(self) -> tuple[dict[str, Any], list[object]]:
        saves = self._ask({"cmd": "save", "game": name} for name in self._names)
        fields = {name: value for name, value in vars(self).items() if name != "_engine"}
        return fields, [reply["save"] for reply in saves]

    def __setstate__(self, state: tuple[dict[str, Any], list[object]]) -> None:
        fields, saves = state
        vars(self).update(fields)
        self._engine = Engine(self._settings.engine)
        self._ask(
            {"cmd": "load", "game": name, "save": save} for name, save in zip(self._names, saves)
        )

    def close(self) -> None:
        self._engine.close()

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, MINE, self._shape, np.int8)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self._cells)

    # Playing

    def reset(self, seeds: Mapping[int, int]) -> None:
        """Begin each of these games again, with its seed."""
        seeded = self._settings.layout is None
        self._ask(
            {**self._new, "game": self._names[game], "seed": seed if seeded else None}
            for game, seed in seeds.items()
        )
        games = np.fromiter(seeds, np.intp)
        self._seeds[games] = list(seeds.values())
        self._boards[games] = COVERED
        self._safe_left[games] = self._safe_cells
        self._steps[games] = 0
        self._lost[games] = self.needs_reset[games] = False

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float64], Booleans, Booleans]:
        """Return the rewards, terminations and truncations. Games that need a reset are skipped."""
        cells = self._checked(actions)
        playing = ~self.needs_reset
        opening = playing & (self._boards[np.arange(len(cells)), cells] == COVERED)
        # An error or Ctrl-C may leave the arrays behind the engine, so it ends every episode.
        self.needs_reset[:] = True
        self._open(np.flatnonzero(opening).tolist(), cells[opening].tolist())
        self._steps += playing

        terminated = playing & self._over()
        out_of_steps = self._steps >= (self._settings.max_episode_steps or self._cells)
        truncated = playing & ~terminated & out_of_steps
        if self.time_limit is not None:
            truncated |= playing & (self._steps >= self.time_limit)
        self.needs_reset = ~playing | terminated | truncated
        return self._rewards(playing, opening), terminated, truncated

    def _rewards(self, playing: Booleans, opening: Booleans) -> NDArray[np.float64]:
        rewards = np.zeros(len(playing))
        rewards[playing] = self._settings.wasted_reward
        rewards[opening] = self._settings.safe_reward
        rewards[opening & self._lost] = self._settings.loss_reward
        rewards[opening & self._won()] = self._settings.win_reward
        return rewards

    def _won(self) -> Booleans:
        return np.equal(self._safe_left, 0)

    def _over(self) -> Booleans:
        return self._won() | self._lost

    def _checked(self, actions: ArrayLike) -> NDArray[np.integer[Any]]:
        cells = np.asarray(actions)
        if cells.shape != (len(self._names),):
            raise ValueError(f"expected one action for each game, not the shape {cells.shape}")
        wrong = cells[(cells < 0) | (cells >= self._cells)] if cells.dtype.kind in "iu" else cells
        if wrong.size:
            raise ValueError(
                f"an action is an integer from 0 to {self._cells - 1}, not {wrong.tolist()[0]!r}"
            )
        return cells

    def _open(self, games: list[int], cells: list[int]) -> None:
        names, cols = self._names, self._cols
        replies = self._ask(
            {"cmd": "open", "game": names[game], "row": at // cols, "col": at % cols, "brief": True}
            for game, at in zip(games, cells)
        )
        for game, cell, reply in zip(games, cells, replies):
            self._mirror(game, cell, reply)

    def _mirror(self, game: int, cell: int, reply: Reply) -> None:
        board, cols = self._boards[game].data, self._cols
        if reply["status"] == "lost":
            board[cell] = MINE
            self._lost[game] = True
            return
        self._safe_left[game] = reply["safe_left"]
        for change in reply["changed"]:
            board[change["row"] * cols + change["col"]] = CELL_VALUES[change["cell"]]

    # Observing. Each result is a new array, which the caller may keep or change.

    def observations(self) -> Board:
        return self._boards.reshape(-1, *self._shape).copy()

    def action_masks(self) -> Booleans:
        return np.equal(self._boards, COVERED)

    def text_boards(self) -> list[list[str]]:
        """Return the protocol's boards, which show every mine once a game is over."""
        states = self._ask({"cmd": "state", "game": name} for name in self._names)
        return [state["board"] for state in states]

    def infos(self) -> dict[str, NDArray[Any]]:
        infos: dict[str, NDArray[Any]] = {
            "action_mask": self.action_masks().astype(np.int8),
            "safe_left": self._safe_left.copy(),
            "is_success": self._won(),
            "seed": self._seeds.copy(),
        }
        if self._settings.odds:
            infos["odds"], infos["odds_exact"] = self._odds()
        if self._settings.hint:
            infos["hint"] = self._hints()
        return infos

    def _odds(self) -> tuple[NDArray[np.float64], Booleans]:
        odds = np.zeros((len(self._names), *self._shape))
        exact = np.zeros(len(self._names), np.bool_)
        for game, analysis in self._ask_unfinished("analyze"):
            odds[game], exact[game] = analysis["probabilities"], analysis["exact"]
        return odds, exact

    def _hints(self) -> NDArray[np.int64]:
        actions = np.zeros(len(self._names), np.int64)
        for game, hint in self._ask_unfinished("hint"):
            actions[game] = hint["row"] * self._cols + hint["col"]
        return actions

    def _ask_unfinished(self, cmd: str) -> Iterable[tuple[int, Reply]]:
        games = np.flatnonzero(~self._over()).tolist()
        return zip(games, self._ask({"cmd": cmd, "game": self._names[game]} for game in games))

    def _ask(self, requests: Iterable[Mapping[str, object]]) -> list[Reply]:
        replies = self._engine.batch(requests)
        for reply in replies:
            raise_if_refused(reply)
        return replies
