"""A game's moves, what the review says of them, and the position after any number of them."""

from __future__ import annotations

import bisect

from minewire import wire

from . import wording
from .board import Cell
from .game import Game
from .results import Result

VERBS = {"open": "open", "chord": "chord on", "flag": "flag", "question": "mark", "none": "clear"}


class Replay:
    """Position n is the one after n moves, in which `moves[n]` was played."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves = game.history()
        self.result = Result(game, curve=True) if game.over else None
        review = self.result.review if self.result else None
        self._graded = {move["index"]: move for move in review["moves"]} if review else {}
        self.mistakes = [index for index, move in self._graded.items() if move["mistake"]]
        self.pauses = review["pauses"] if review else []
        """Longest first."""
        self.curve = review["curve"] if review else []
        self.mouse = game.mouse_path()
        self._mouse_times = [point["at_ms"] for point in self.mouse]
        self.frame = game.sibling("frame")
        """The game as it stood at `position`."""
        self.seek(0)

    @property
    def at_end(self) -> bool:
        return self.position == len(self.moves)

    @property
    def next_move(self) -> wire.PastMove | None:
        return None if self.at_end else self.moves[self.position]

    @property
    def graded(self) -> wire.GradedMove | None:
        """The next move, if it opens a cell and the game was reviewed."""
        return self._graded.get(self.position)

    @property
    def pause_rank(self) -> int | None:
        """The place in `pauses` of the wait before the next move, if it is one of them."""
        ranks = (rank for rank, pause in enumerate(self.pauses) if pause["index"] == self.position)
        return next(ranks, None)

    def ms_at(self, position: int) -> int:
        """The clock just after that many moves."""
        return self.moves[position - 1]["at_ms"] if position else 0

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, len(self.moves)))
        self.frame.copy(self.game, self.position)

    def mistake_after(self, direction: int) -> int | None:
        """The nearest position before a mistake, forwards (1) or backwards (-1) from here."""
        ahead = (n for n in self.mistakes[::direction] if (n - self.position) * direction > 0)
        return next(ahead, None)

    def mouse_between(self, start_ms: int, end_ms: int) -> list[tuple[float, float]]:
        """The pointer's x and y, in cells, from where it was at the one time up to the other."""
        first, end = (bisect.bisect_right(self._mouse_times, ms) for ms in (start_ms, end_ms))
        return [(point["x"], point["y"]) for point in self.mouse[max(0, first - 1) : end]]

    def mouse_before_move(self) -> list[tuple[float, float]]:
        """Its path over the whole wait for the next move."""
        if (move := self.next_move) is None:
            return []
        since = (
            move["at_ms"] - self.graded["think_ms"] if self.graded else self.ms_at(self.position)
        )
        return self.mouse_between(since, move["at_ms"])

    def name_move(self) -> str:
        if (move := self.next_move) is None:
            return "The game is unfinished."
        action = f"{VERBS[move.get('mark', move['cmd'])]} {wording.place(Cell.of(move))}"
        return f"Move {self.position + 1} of {len(self.moves)}: {action}."

    def comment(self) -> str:
        """What the review says of the next move, and of the wait before it."""
        text = self.graded.get("text", "") if self.graded else ""
        if (rank := self.pause_rank) is None:
            return text
        pause = f"Pause {rank + 1} of {len(self.pauses)}" if rank else "Longest pause"
        return wording.joined(text, f"{pause}: {self.pauses[rank]['text']}.")
