"""What the viewer says about a move."""

from __future__ import annotations

from minewire import wire

from . import wording
from .board import Cell
from .replay import Replay
from .results import is_mistake, risk_of

VERBS = {"open": "open", "chord": "chord on", "flag": "flag", "question": "mark", "none": "clear"}


def next_move(replay: Replay, *, graded: bool) -> str:
    move = replay.next_move
    if move is None:
        return "The game is unfinished."
    number = f"Move {replay.position} of {len(replay.moves)}"
    guess = replay.guesses.get(replay.position) if graded else None
    if guess and is_mistake(guess):
        return f"{number}, a mistake: {_mistake(guess)}"
    action = f"{VERBS[move.get('mark', move['cmd'])]} {wording.place(Cell.of(move))}"
    return f"{number}: {action}." + (f" A good guess, at {risk_of(guess)}." if guess else "")


def better_guess(mistake: wire.GradedMove) -> str:
    chances = mistake["win_chance"] + mistake["loss"], mistake["win_chance"]
    better, played = map(wording.chance, chances)
    return f"Better: {wording.place(Cell.of(mistake['best']))}, which wins {better}, not {played}."


def _mistake(move: wire.GradedMove) -> str:
    risk = risk_of(move, "needless risk" if move["grade"] == "needless_guess" else "risk")
    return f"{risk} cost {wording.points(move['loss'])}."
