"""The end of a game: its figures, and the engine's verdict."""

from __future__ import annotations

from typing import Final

from minewire import wire

from . import wording
from .board import Cell
from .game import Game
from .highlights import Highlight, Highlights

HARDEST_FIRST: Final = ("evil", "hard", "medium")


class Figures:
    """The statistics of a finished game, and how hard its board was."""

    def __init__(self, game: Game) -> None:
        self.stats = game.stats()
        self._rating = game.rate()
        self._ms = game.elapsed_ms

    @property
    def difficulty(self) -> wire.Difficulty | None:
        """None if the engine's budget ran out before it knew."""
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
        """How long all of the board would have taken, and how hard it was."""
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
    """What the engine says of a finished game. Its sentences name no cells, so these are added."""

    def __init__(self, game: Game, *, curve: bool = False) -> None:
        self.figures = Figures(game)
        self.review = game.review("deep", curve=curve)
        self.verdict = self.review["verdict"]
        self.won = self.verdict["kind"] == "won"
        self.avoidable = is_avoidable(self.review)
        self._wrong_flags = list(map(Cell.of, self.verdict.get("wrong_flags", [])))
        self._better = self.review["moves"][-1].get("best") if self.avoidable else None

    def lines(self, ranking: str = "") -> list[str]:
        """`ranking` is what a win did to the best times."""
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
        """The wrong flags behind a fatal chord, and the move that was better than the fatal one."""
        marks = dict.fromkeys(self._wrong_flags, Highlight("wrong"))
        if better := self._better:
            marks.setdefault(Cell.of(better), Highlight("guess" if better["risk"] else "safe"))
        return marks


def is_avoidable(review: wire.Review) -> bool:
    """Return whether the engine's verdict is that a mistake lost the game."""
    return review["verdict"]["kind"] == "mistake"


def better_move(move: wire.RatedMove) -> str:
    return f"{'Better' if move['risk'] else 'Safe'}: {wording.place(Cell.of(move))}."
