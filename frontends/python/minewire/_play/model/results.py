"""The end of a game: its figures, its luck, and whether a loss could have been avoided."""

from __future__ import annotations

from typing import Final

from minewire import wire

from . import wording
from .board import Cell
from .game import Game
from .highlights import Highlight, Highlights

HARDEST_FIRST: Final = ("evil", "hard", "medium")


def is_mistake(move: wire.GradedMove) -> bool:
    return move["grade"] in ("worse_guess", "needless_guess")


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
    """The engine's statistics and review of a finished game, in words."""

    def __init__(self, game: Game) -> None:
        self.figures = Figures(game)
        self.review = game.review()
        self._fatal = self.review["moves"][-1] if game.status == "lost" else None
        self._wrong_flags = []
        if self._fatal is not None and self._fatal["cmd"] == "chord":
            around = game.setup.around(Cell.of(self._fatal))
            self._wrong_flags = [cell for cell in around if game.symbol(cell) == "X"]

    @property
    def avoidable(self) -> bool:
        """The game was lost on a proved mine, or on a guess that there was no need to make."""
        fatal = self._fatal
        return fatal is not None and (fatal["grade"] == "needless_guess" or _was_certain(fatal))

    def verdict(self) -> str:
        """Why the game was lost; nothing for a win."""
        if self._fatal is None:
            return ""
        if len(self.review["moves"]) == 1:
            return "Bad luck: nothing could have warned you of a mine on the first move."
        flags = [f"The flag at {wording.place(cell)} was wrong." for cell in self._wrong_flags]
        return " ".join([_judge(self._fatal), *flags])

    def luck(self) -> str:
        luck = f"Luck {round(self.review['luck'] * 100, 1) + 0.0:+.1f} points."  # Never -0.0.
        mistakes = sum(map(is_mistake, self.review["moves"]))
        if not mistakes:
            return f"{luck} No mistakes."
        cost = wording.points(self.review["loss"])
        return f"{luck} {wording.plural(mistakes, 'mistake')} cost {cost}."

    def highlights(self) -> Highlights:
        """The wrong flags behind a fatal chord, and the move that was better than the fatal one."""
        marks = dict.fromkeys(self._wrong_flags, Highlight("wrong"))
        fatal = self._fatal
        if fatal is not None and is_mistake(fatal) and "best" in fatal:
            better = Highlight("safe" if fatal["grade"] == "needless_guess" else "guess")
            marks.setdefault(Cell.of(fatal["best"]), better)
        return marks


def risk_of(move: wire.GradedMove, noun: str = "risk") -> str:
    if _was_certain(move):
        return "a proved mine"
    about = "" if move["exact"] else "roughly "
    return f"{about}a {noun} of {wording.percent(move['risk'])}%"


def _was_certain(move: wire.GradedMove) -> bool:
    return move["risk"] == 1 and move["exact"]


def _judge(fatal: wire.GradedMove) -> str:
    better = wording.place(Cell.of(fatal["best"])) if "best" in fatal else "another cell"
    was_needless, risk = fatal["grade"] == "needless_guess", risk_of(fatal)
    if _was_certain(fatal):
        safe = f", and that {better} was safe" if was_needless else ""
        return f"Avoidable: the counts proved that there was a mine{safe}."
    if was_needless:
        return f"Avoidable: you took {risk} while {better} was provably safe."
    if fatal["grade"] == "worse_guess":
        return f"You had to guess and took {risk}, but {better} was a better guess."
    if abs(fatal["risk"] - 0.5) < 1e-9:
        return "Bad luck: it was a fifty-fifty, and no other move would have done better."
    return f"Bad luck: you had to guess, and yours was the best guess, {risk}."
