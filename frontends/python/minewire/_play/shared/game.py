"""A mirror of the engine's game, kept up to date from its replies."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import NamedTuple

from minewire import Engine, EngineError, wire

PROTOCOL = 1
# A tenth of the engine's budget keeps the solver within about a fifth of a second.
BUDGET_DIVISOR = 10


class Cell(NamedTuple):
    row: int
    col: int

    @classmethod
    def of(cls, cell: wire.Cell) -> Cell:
        return cls(cell["row"], cell["col"])


@dataclass(frozen=True)
class Setup:
    """A board's size and the rules to play it by."""

    rows: int
    cols: int
    mines: int
    first_click: wire.FirstClick = "safe"
    no_guess: bool = False
    win_by_flags: bool = False


class Game:
    """The game on show. Call `new`, `load` or `import_` first."""

    setup: Setup
    board: list[list[str]]
    status: wire.Status
    mines_left: int
    result: wire.Result | None
    paused: bool
    assisted: bool
    ranked: bool
    """The engine chose the board and the player has not seen it, so a win may be a best time."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.hello = engine.hello()
        if self.hello.get("protocol") != PROTOCOL:
            raise EngineError(f"the engine does not speak minewire's protocol {PROTOCOL}")

    @property
    def over(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def running(self) -> bool:
        return self.status == "playing" and not self.paused

    @property
    def elapsed_ms(self) -> int:
        """The engine's clock, carried forward from its last reply."""
        since = time.monotonic() - self._clock_read_at if self.running else 0
        return self._clock_ms + int(since * 1000)

    def symbol(self, cell: Cell) -> str:
        return self.board[cell.row][cell.col]

    def new(self, setup: Setup, seed: int | None = None) -> None:
        snapshot = self.engine.new(
            rows=setup.rows,
            cols=setup.cols,
            mines=setup.mines,
            seed=seed,
            first_click=None if setup.no_guess else setup.first_click,
            no_guess=setup.no_guess or None,
            win_by_flags=setup.win_by_flags,
        )
        self._begin(snapshot)

    def load(self, save: wire.Save, *, ranked: bool) -> None:
        self._begin(self.engine.load(save), ranked=ranked)

    def import_(self, data: bytes, *, win_by_flags: bool) -> None:
        self._begin(self.engine.import_(data, win_by_flags=win_by_flags))

    def restart(self) -> None:
        self._begin(self.engine.restart())

    def open(self, cell: Cell) -> None:
        self._apply(self.engine.open(*cell))

    def flag(self, cell: Cell, mark: wire.Mark | None = None) -> None:
        self._apply(self.engine.flag(*cell, mark))

    def chord(self, cell: Cell) -> None:
        self._apply(self.engine.chord(*cell))

    def undo(self) -> None:
        self._apply(self.engine.undo())
        self.assisted = True

    def pause(self) -> None:
        self._show(self.engine.pause())

    def resume(self) -> None:
        self._show(self.engine.resume())

    def hint(self) -> wire.Hint:
        hint = self.engine.hint(budget=self._budget)
        self.assisted = True
        return hint

    def analyze(self) -> wire.Analysis:
        analysis = self.engine.analyze(budget=self._budget)
        self.assisted = True
        return analysis

    def review(self) -> wire.Review:
        return self.engine.review(budget=self._budget)

    @property
    def _budget(self) -> int:
        return self.hello["limits"]["budget"] // BUDGET_DIVISOR

    def _begin(self, snapshot: wire.Snapshot, *, ranked: bool = True) -> None:
        self.ranked = ranked and snapshot["origin"] == "random"
        self.setup = Setup(
            snapshot["rows"],
            snapshot["cols"],
            snapshot["mines"],
            snapshot["first_click"],
            snapshot["no_guess"],
            snapshot["win_by_flags"],
        )
        self._show(snapshot)

    def _show(self, snapshot: wire.Snapshot) -> None:
        self.board = [list(row) for row in snapshot["board"]]
        self.paused = snapshot["paused"]
        self.assisted = snapshot["assisted"]
        self._note(snapshot)

    def _apply(self, move: wire.MoveReply) -> None:
        for change in move["changed"]:
            self.board[change["row"]][change["col"]] = change["cell"]
        self.paused = False
        self._note(move)

    def _note(self, progress: wire.Progress) -> None:
        self.status = progress["status"]
        self.mines_left = progress["mines_left"]
        self.result = progress.get("result")
        self._clock_ms = progress["elapsed_ms"]
        self._clock_read_at = time.monotonic()
