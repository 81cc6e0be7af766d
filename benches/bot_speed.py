"""Matches between bots, and the rate of labelled positions."""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

from measure import ENGINE, ROOT, Row, one_core
from strength import FIRST_SEED

EXAMPLE_BOT = [sys.executable, str(ROOT / "frontends" / "examples" / "python" / "simple_bot.py")]


def timed(*arguments: str) -> tuple[bytes, float]:
    """What a subcommand prints on one core, and the seconds that it takes."""
    command = [ENGINE, *arguments, "--seed", str(FIRST_SEED), "--threads", "1"]
    with one_core():
        started = time.perf_counter()
        printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
        return printed, time.perf_counter() - started


def play(preset: str, games: int, *bots: list[str]) -> tuple[list[dict[str, Any]], float]:
    options = [word for bot in bots for word in ("--bot", shlex.join(bot))]
    printed, seconds = timed("match", "--json", "--preset", preset, "--games", str(games), *options)
    return json.loads(printed)["bots"], seconds


def match_rate() -> Iterator[Row]:
    """With minewire as the bot, at least 20 expert games a second a core."""
    games = 300
    _, seconds = play("expert", games, [ENGINE])
    yield Row(
        "`match` on expert, with `minewire` as the bot", f"{games / seconds:.0f} games a second"
    )


def example_match() -> Iterator[Row]:
    """The example bot beside the engine."""
    games = 500
    (engine, example), _ = play("intermediate", games, [ENGINE], EXAMPLE_BOT)
    low, high = (100 * end for end in example["difference_interval"])
    yield Row(
        f"Luck-adjusted rate in a match of {games} intermediate games",
        f"{engine['adjusted_win_rate']:.1%}",
        f"the example bot {example['adjusted_win_rate']:.1%}",
        f"{100 * example['difference']:.1f} points ({low:.1f} to {high:.1f})",
    )


def positions() -> Iterator[Row]:
    """Labelled expert positions a second."""
    for which, games in (("all", 15), ("guesses", 200)):
        arguments = f"selfplay --preset expert --games {games} --positions {which}"
        printed, seconds = timed(*arguments.split())
        rate = len(printed.splitlines()) / seconds
        yield Row(f"`selfplay --positions {which}` on expert", f"{rate:,.0f} positions a second")


BENCHMARKS = [match_rate, example_match, positions]
