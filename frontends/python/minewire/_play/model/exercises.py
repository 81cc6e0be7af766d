"""Positions to practise: a player's mistakes and pauses, and fresh puzzles."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from minewire import wire

from .board import Cell
from .game import Game
from .position import Position

# A shorter wait is the hand's, and there is nothing in it to practise.
MIN_PAUSE_MS = 500
PUZZLE_LEVELS: tuple[wire.Level, ...] = ("medium", "hard", "evil")


class Exercise(NamedTuple):
    position: Position
    origin: str
    """Where it comes from, as a sentence."""
    near: Cell
    """Where the player had just been."""


def from_game(
    game: Game, name: str, effort: wire.Effort, first: int | None = None
) -> Iterator[Exercise]:
    """A finished game's mistakes, and then its pauses. The move at index `first` comes first."""
    review = game.review(effort)
    moves = review["moves"]
    reasons = {move["index"]: "You made a mistake" for move in moves if move["mistake"]}
    for pause in review["pauses"]:
        if pause["think_ms"] >= MIN_PAUSE_MS:
            reasons.setdefault(pause["index"], f"You took {pause['think_ms'] / 1000:.1f} s")
    # The position is that after the open before, since the flags in between give the answer away.
    opens_before = {move["index"]: before for before, move in zip(moves, moves[1:])}
    copy = game.sibling("exercise")
    for index in sorted(reasons, key=lambda index: index != first):
        if before := opens_before.get(index):
            copy.copy(game, before["index"] + 1)
            origin = f"{reasons[index]} here, at move {index + 1} of {name}."
            yield Exercise(Position.of(copy), origin, Cell.of(before))


def puzzles(game: Game, level: wire.Level | None) -> Iterator[Exercise]:
    """Without end: of that level, or of each in turn if it has no puzzles."""
    for wanted in itertools.cycle([level] if level in PUZZLE_LEVELS else PUZZLE_LEVELS):
        dealt = game.engine.generate("intermediate", difficulty=wanted, puzzles=True)
        for puzzle in dealt["puzzles"]:
            if puzzle["difficulty"] == wanted and puzzle["safe_cells"]:
                position = Position(game, puzzle["board"], puzzle["mines"])
                yield Exercise(
                    position, f"A fresh {puzzle['difficulty'].title()} puzzle.", Cell(0, 0)
                )
                break  # Another position of the same board would show this one's answer.
