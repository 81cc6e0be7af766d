"""The end of a game: its figures, its place in the best times, and whose fault a loss was."""

from __future__ import annotations

from minewire import wire

from . import wording
from .best_times import BestTimes
from .errors import StorageError
from .game import Game


def figures(game: Game, result: wire.Result) -> str:
    solved, ms = result["solved_bbbv"], game.elapsed_ms
    bbbv = f"{solved}/{result['bbbv']}" if solved < result["bbbv"] else solved
    parts = [f"Time {wording.seconds(ms)}", f"3BV {bbbv}"]
    if ms > 0:
        parts.append(f"3BV/s {solved * 1000 / ms:.2f}")
    if result["clicks"] > 0:
        parts.append(f"Efficiency {solved / result['clicks']:.0%}")
    return "   ".join(parts)


def conclude(game: Game, result: wire.Result, best_times: BestTimes) -> str:
    """Enter a win in the best times, or review a loss. Return a line about it, if there is one."""
    if game.status == "lost":
        return _judge_loss(game.review())
    if not game.ranked:
        return ""
    if result["assisted"]:
        return "A game with hints, odds or undo sets no best time."
    try:
        previous = best_times.enter(game.setup, game.elapsed_ms)
    except StorageError as error:
        return str(error)
    if previous is None:
        return "New best time!"
    if game.elapsed_ms < previous:
        return f"New best time! The old one was {wording.seconds(previous)}."
    return f"Your best time is {wording.seconds(previous)}."


def _judge_loss(review: wire.Review) -> str:
    if len(review["moves"]) == 1:
        return "Bad luck: nothing could have warned you of a mine on the first move."
    return _verdict(review["moves"][-1], exact=review["exact"])


def _verdict(fatal: wire.GradedMove, *, exact: bool) -> str:
    if fatal["risk"] == 1 and exact:
        return "Avoidable: the counts proved that there was a mine."
    risk = f"{'a' if exact else 'roughly a'} risk of {wording.percent(fatal['risk'])}%"
    if fatal["grade"] == "needless_guess":
        return f"Avoidable: you took {risk} while another cell was provably safe."
    if fatal["grade"] == "worse_guess":
        return f"You had to guess, but there was a better guess than yours, {risk}."
    return f"Bad luck: you had to guess, and yours was the best guess, {risk}."
