"""A mirror of one of the engine's games, kept up to date from its replies."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from minewire import Engine, RequestError, wire

from .board import Cell, Setup

# A third of the engine's budget pays for nearly every deep search, and bounds the wait.
BUDGET_DIVISOR = 3
WASTED_CLICKS = ("already_open", "flagged", "not_open", "flag_mismatch")


def interactive_budget(hello: wire.Hello) -> int:
    return hello["limits"]["budget"] // BUDGET_DIVISOR


class Game:
    """This class mirrors one of the engine's games. Call `new`, `import_` or `copy` first."""

    cut = ()
    """A game has no cut sides. The field exists so that a game can stand for a `Position`."""
    setup: Setup
    board: list[list[str]]
    status: wire.Status
    mines_left: int
    safe_left: int
    solution: list[str]
    """The solution is empty until the game is over."""
    assisted: bool
    ranked: bool
    """The engine chose the board and the player has not seen it, so a win may be a best time."""
    paused: bool
    """The clock is stopped and the board must be hidden."""
    waiting: bool
    """The board came with cells open, and its clock waits for the player's first move."""

    def __init__(self, engine: Engine, hello: wire.Hello, name: str = "") -> None:
        self.engine = engine
        self.hello = hello
        self.name = name

    def sibling(self, name: str) -> Game:
        """Return another game in the same engine."""
        return Game(self.engine, self.hello, name)

    @contextmanager
    def scratch(self) -> Iterator[Game]:
        """Yield a temporary game to load a file into, so that the one on screen is unchanged."""
        game = self.sibling("scratch")
        yield game
        self.engine.close_game(game=game.name)

    @property
    def over(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def safe_start(self) -> bool:
        """Return whether nothing is open yet and the first open cannot lose."""
        return self.status == "ready" and self.setup.first_click != "any"

    @property
    def running(self) -> bool:
        return self.status == "playing" and not self.paused and not self.waiting

    @property
    def elapsed_ms(self) -> int:
        """Return the engine's clock, carried forward from its last reply."""
        since = time.monotonic() - self._clock_read_at if self.running else 0
        return self._clock_ms + int(since * 1000)

    def symbol(self, cell: Cell) -> str:
        return self.board[cell.row][cell.col]

    def preset_size(self, name: str) -> dict[str, Any]:
        """Return a preset's size as fields of a `Setup`, without any that an engine may add."""
        size = self.hello["presets"][name]
        return {"rows": size["rows"], "cols": size["cols"], "mines": size["mines"]}

    # Starting

    def new(self, setup: Setup, seed: int | None = None) -> None:
        snapshot = self.engine.new(
            rows=setup.rows,
            cols=setup.cols,
            mines=setup.mines,
            seed=seed,
            first_click=None if setup.no_guess else setup.first_click,
            no_guess=setup.no_guess or None,
            difficulty=setup.difficulty,
            min_rounds="auto" if setup.difficulty else None,
            guesses=setup.guesses,
            win_by_flags=setup.win_by_flags,
            game=self.name,
        )
        self._begin(snapshot, ranked=True)

    def import_(
        self,
        data: bytes | str,
        index: int | None = None,
        *,
        ranked: bool = False,
        win_by_flags: bool = False,
    ) -> None:
        """Start from any file that the engine reads, a save included."""
        snapshot = self.engine.import_(
            data, index=index, win_by_flags=win_by_flags or None, game=self.name
        )
        self._begin(snapshot, ranked=ranked)

    def copy(self, source: Game, moves: int | None = None) -> None:
        """Become a copy of `source`, or of its first `moves`."""
        self._begin(self.engine.copy(self.name, at=moves, game=source.name))
        self.waiting, self.paused = self.status == "playing", False
        source._refresh_assisted()

    def restart(self) -> None:
        self._begin(self.engine.restart(game=self.name))

    # Playing

    def open(self, cell: Cell) -> None:
        self._click(partial(self.engine.open, *cell, game=self.name))

    def flag(self, cell: Cell, mark: wire.Mark | None = None) -> None:
        self._click(partial(self.engine.flag, *cell, mark, game=self.name))

    def chord(self, cell: Cell) -> None:
        self._click(partial(self.engine.chord, *cell, game=self.name))

    def _click(self, send: Callable[..., wire.MoveReply]) -> None:
        """Send a click. One that is refused as wasted is sent again as `lenient`, to be counted."""
        try:
            self._apply(send())
        except RequestError as error:
            if error.code in WASTED_CLICKS and self.running:
                send(lenient=True)
            raise

    def undo(self) -> None:
        self._apply(self.engine.undo(game=self.name))
        self._refresh_assisted()

    def pause(self) -> None:
        self._show(self.engine.pause(game=self.name))

    def resume(self) -> None:
        self._show(self.engine.resume(game=self.name))

    # Asking

    def hint(self, near: Cell | None = None) -> wire.Hint:
        hint = self.engine.hint(near=near, effort="deep", **self._solver_fields())
        self._refresh_assisted()
        return hint

    def explain(self, cell: Cell) -> wire.Explanation:
        explanation = self.engine.explain(*cell, **self._solver_fields())
        self._refresh_assisted()
        return explanation

    def analyze(self) -> wire.Analysis:
        analysis = self.engine.analyze(percents=True, **self._solver_fields())
        self._refresh_assisted()
        return analysis

    def evaluate(self, top: int) -> wire.Evaluation:
        evaluation = self.engine.evaluate(top=top, effort="deep", **self._solver_fields())
        self._refresh_assisted()
        return evaluation

    def _solver_fields(self) -> dict[str, Any]:
        return {"budget": interactive_budget(self.hello), "game": self.name}

    def review(self, effort: wire.Effort, *, curve: bool = False) -> wire.Review:
        """Use "deep" for the one game on screen, and "fast" when going through many games."""
        return self.engine.review(curve=curve, effort=effort, game=self.name)

    def stats(self) -> wire.Stats:
        return self.engine.stats(game=self.name)

    def rate(self) -> wire.Rating:
        return self.engine.rate(game=self.name)

    def history(self) -> list[wire.PastMove]:
        return self.engine.history(game=self.name)

    def mouse_path(self) -> list[wire.MousePoint]:
        return self.engine.mouse_path(game=self.name)

    def save(self) -> wire.Save:
        return self.engine.save(game=self.name)

    def export(self, format: wire.Format) -> bytes:
        data = self.engine.export(format, game=self.name)
        return data.encode() if isinstance(data, str) else data

    # Mirroring

    def _begin(self, snapshot: wire.Snapshot, *, ranked: bool = False) -> None:
        self.ranked = ranked and snapshot["origin"] == "random"
        self.setup = Setup.of(snapshot)
        self._show(snapshot)
        if self.running:
            self.pause()
            self.waiting, self.paused = True, False

    def _show(self, snapshot: wire.Snapshot) -> None:
        self.board = [list(row) for row in snapshot["board"]]
        self.assisted = snapshot["assisted"]
        self._note(snapshot, paused=snapshot["paused"])

    def _apply(self, move: wire.MoveReply) -> None:
        for change in move["changed"]:
            self.board[change["row"]][change["col"]] = change["cell"]
        self._note(move, paused=False)

    def _note(self, progress: wire.Progress, *, paused: bool) -> None:
        self.status = progress["status"]
        self.mines_left = progress["mines_left"]
        self.safe_left = progress["safe_left"]
        self.solution = progress["result"]["solution"] if "result" in progress else []
        self.paused, self.waiting = paused, False
        self._clock_ms = progress["elapsed_ms"]
        self._clock_read_at = time.monotonic()

    def _refresh_assisted(self) -> None:
        """The engine never clears `assisted`, so a game that has it need not ask again."""
        self.assisted = self.assisted or self.engine.state(game=self.name)["assisted"]
