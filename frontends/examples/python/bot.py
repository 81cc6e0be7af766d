#!/usr/bin/env python3
"""Plays many games at once in one engine, taking its hints, and counts the wins."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from minewire import Engine, EngineError, RequestError


def ask_all(engine: Engine, requests: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Send the requests as one batch, and raise the first refusal, which `batch` only returns."""
    replies = engine.batch(requests)
    for reply in replies:
        if not reply["ok"]:
            raise RequestError(reply["error"]["code"], reply["error"]["message"])
    return replies


def move_in_each(engine: Engine, games: list[str]) -> dict[str, str]:
    """Open the hinted cell in every game, and return their statuses by name."""
    hints = ask_all(engine, ({"cmd": "hint", "game": game} for game in games))
    opens = (
        {"cmd": "open", "game": game, "row": hint["row"], "col": hint["col"]}
        for game, hint in zip(games, hints)
    )
    # Replies come in the order of their requests, so they need no `id`.
    return {game: reply["status"] for game, reply in zip(games, ask_all(engine, opens))}


def count_wins(engine: Engine, preset: str, seeds: range) -> int:
    ask_all(engine, ({"cmd": "new", "game": str(n), "preset": preset, "seed": n} for n in seeds))
    playing = [str(seed) for seed in seeds]
    wins = 0
    while playing:
        statuses = move_in_each(engine, playing)
        wins += sum(status == "won" for status in statuses.values())
        playing = [game for game in playing if statuses[game] == "playing"]
    return wins


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("preset", help="beginner, intermediate or expert")
    parser.add_argument("seed", type=int, help="the first game's seed; the others count up from it")
    parser.add_argument("--games", type=int, default=1000, help="how many (default: %(default)s)")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    try:
        with Engine() as engine:
            wins = count_wins(engine, arguments.preset, seeds)
    except EngineError as error:
        sys.exit(f"bot: {error}")
    print(f"won {wins} of {len(seeds)}")


if __name__ == "__main__":
    main()
