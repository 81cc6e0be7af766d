"""A game's moves, and the position after any number of them."""

from __future__ import annotations

from minewire import wire

from .game import Game
from .results import Result, is_mistake

# Besides the positions around each guess, the curve evaluates about this many, evenly spaced.
CURVE_SAMPLES = 80


class Replay:
    """Position n is the one after n moves, in which `moves[n]` was played."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves = game.history()
        self.result = Result(game) if game.over else None
        graded = self.result.review["moves"] if self.result else []
        self.guesses = {move["index"]: move for move in graded if move["grade"] != "safe"}
        self.mistakes = [index for index, move in self.guesses.items() if is_mistake(move)]
        self.frame = game.sibling("frame")
        """The game as it stood at `position`."""
        self.seek(0)

    @property
    def at_end(self) -> bool:
        return self.position == len(self.moves)

    @property
    def next_move(self) -> wire.PastMove | None:
        return None if self.at_end else self.moves[self.position]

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


class WinCurve:
    """The win chance over a replay. It is filled in a position at a time, between key presses."""

    def __init__(self, replay: Replay) -> None:
        self._game = replay.game
        self._probe = replay.game.sibling("curve")
        self.chances: dict[int, float] = {}
        last = len(replay.moves)
        evenly = range(0, last, max(1, last // CURVE_SAMPLES))
        around_guesses = (index + step for index in replay.guesses for step in (0, 1))
        self._pending = sorted({*evenly, *around_guesses, last}, reverse=True)

    @property
    def complete(self) -> bool:
        return not self._pending

    def extend(self) -> None:
        self.chance_at(self._pending.pop())

    def chance_at(self, position: int) -> float:
        if position not in self.chances:
            self._probe.copy(self._game, position)
            if self._probe.over:
                self.chances[position] = float(self._probe.status == "won")
            else:
                self.chances[position] = self._probe.evaluate(top=1)["win_chance"]
        return self.chances[position]
