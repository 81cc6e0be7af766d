"""A finished game's figures and verdict, and its replay with the engine's review of each move."""

from __future__ import annotations

import bisect
from typing import Final

from minewire import wire

from . import wording
from .board import Cell, Highlight, Highlights
from .game import Game

# The end of a game

HARDEST_FIRST: Final = ("evil", "hard", "medium")


class Figures:
    """The figures are a finished game's statistics, and its board's difficulty."""

    def __init__(self, game: Game) -> None:
        self.stats = game.stats()
        self._rating = game.rate()
        self._ms = game.elapsed_ms

    @property
    def difficulty(self) -> wire.Difficulty | None:
        """Return the board's difficulty, or None if the engine's budget ran out first."""
        return self._rating["difficulty"] if self._rating["exact"] else None

    def speed(self) -> str:
        solved, bbbv = self.stats["solved_bbbv"], self.stats["bbbv"]
        parts = [f"Time {wording.seconds(self._ms)}"]
        if "bbbv_per_second" in self.stats:
            parts.append(f"3BV/s {wording.speed(self.stats['bbbv_per_second'])}")
        parts.append(f"3BV {solved}/{bbbv}" if solved < bbbv else f"3BV {bbbv}")
        parts.append(f"ZiNi {self.stats['zini']}")
        if "efficiency" in self.stats:
            parts.append(f"Efficiency {self.stats['efficiency']:.0%}")
        return "   ".join(parts)

    def board(self) -> str:
        """Return how long all of the board would have taken, and how hard it was."""
        parts = []
        if self.stats["solved_bbbv"] < self.stats["bbbv"] and self.stats.get("estimated_seconds"):
            parts.append(f"Estimated time {self.stats['estimated_seconds']:.1f} s.")
        if self.difficulty == "guess":
            parts.append("This board needs a guess.")
        elif self.difficulty is not None:
            rounds = self._rating["rounds"]
            counts = [f"{rounds[level]} {level}" for level in HARDEST_FIRST if rounds[level]]
            details = f" (rounds: {', '.join(counts)})" if counts else ""
            parts.append(f"This board is {self.difficulty.title()}{details}.")
        return " ".join(parts)


class Result:
    """A result is the engine's verdict on a finished game, with the cells that it means named."""

    def __init__(self, game: Game, *, curve: bool = False) -> None:
        self.figures = Figures(game)
        self.review = game.review("deep", curve=curve)
        self.verdict = self.review["verdict"]
        self.won = self.verdict["kind"] == "won"
        self.avoidable = is_avoidable(self.review)
        self._wrong_flags = list(map(Cell.of, self.verdict.get("wrong_flags", [])))
        self._better = self.review["moves"][-1].get("best") if self.avoidable else None

    def lines(self, ranking: str = "") -> list[str]:
        """Return the verdict and the figures. `ranking` says what a win did to the best times."""
        places = [f"The flag at {wording.place(cell)} was wrong." for cell in self._wrong_flags]
        if self._better is not None:
            places.append(better_move(self._better))
        mode = self.review.get("mode", "classic")
        notes = [ranking, self.figures.board(), "" if mode == "classic" else f"Mode: {mode}."]
        return [
            wording.joined(self.verdict["text"], *places),
            self.figures.speed(),
            wording.joined(*notes),
        ]

    def mistakes_and_luck(self) -> str:
        return wording.joined(self.review["mistakes_text"], self.review.get("luck_text", ""))

    def highlights(self) -> Highlights:
        """Mark the wrong flags behind a fatal chord, and a move better than the fatal one."""
        marks = dict.fromkeys(self._wrong_flags, Highlight("wrong"))
        if better := self._better:
            marks.setdefault(Cell.of(better), Highlight("guess" if better["risk"] else "safe"))
        return marks


def is_avoidable(review: wire.Review) -> bool:
    """Return whether the engine's verdict is that a mistake lost the game."""
    return review["verdict"]["kind"] == "mistake"


def better_move(move: wire.RatedMove) -> str:
    return f"{'Better' if move['risk'] else 'Safe'}: {wording.place(Cell.of(move))}."


# The replay

VERBS = {"open": "open", "chord": "chord on", "flag": "flag", "question": "mark", "none": "clear"}


class Replay:
    """A replay steps through a game. Position n comes after n moves, just before `moves[n]`."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves = game.history()
        self.result = Result(game, curve=True) if game.over else None
        review = self.result.review if self.result else None
        self._graded = {move["index"]: move for move in review["moves"]} if review else {}
        self.mistakes = [index for index, move in self._graded.items() if move["mistake"]]
        self.pauses = review["pauses"] if review else []
        """The pauses are listed longest first."""
        self.curve = review["curve"] if review else []
        self.mouse = game.mouse_path()
        self._mouse_times = [point["at_ms"] for point in self.mouse]
        self.frame = game.sibling("frame")
        """The frame is a copy of the game as it stood at `position`."""
        self.seek(0)

    @property
    def at_end(self) -> bool:
        return self.position == len(self.moves)

    @property
    def next_move(self) -> wire.PastMove | None:
        return None if self.at_end else self.moves[self.position]

    @property
    def graded(self) -> wire.GradedMove | None:
        """Return the next move, if it opens a cell and the game was reviewed."""
        return self._graded.get(self.position)

    @property
    def pause_rank(self) -> int | None:
        """Return the place in `pauses` of the wait before the next move, if it is one of them."""
        ranks = (rank for rank, pause in enumerate(self.pauses) if pause["index"] == self.position)
        return next(ranks, None)

    def ms_at(self, position: int) -> int:
        """Return the clock just after that many moves."""
        return self.moves[position - 1]["at_ms"] if position else 0

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, len(self.moves)))
        self.frame.copy(self.game, self.position)

    def mistake_after(self, direction: int) -> int | None:
        """Return the position of the next mistake forwards (1) or backwards (-1), if any."""
        ahead = (n for n in self.mistakes[::direction] if (n - self.position) * direction > 0)
        return next(ahead, None)

    def mouse_between(self, start_ms: int, end_ms: int) -> list[tuple[float, float]]:
        """Return the mouse's x and y, in cells, from its place at `start_ms` up to `end_ms`."""
        first, end = (bisect.bisect_right(self._mouse_times, ms) for ms in (start_ms, end_ms))
        return [(point["x"], point["y"]) for point in self.mouse[max(0, first - 1) : end]]

    def mouse_before_move(self) -> list[tuple[float, float]]:
        """Return the mouse's path over the whole wait for the next move."""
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
        """Return what the review says of the next move, and of the wait before it."""
        text = self.graded.get("text", "") if self.graded else ""
        if (rank := self.pause_rank) is None:
            return text
        pause = f"Pause {rank + 1} of {len(self.pauses)}" if rank else "Longest pause"
        return wording.joined(text, f"{pause}: {self.pauses[rank]['text']}.")
