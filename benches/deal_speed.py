"""Dealing: no-guess boards and levels beside Simon Tatham's Mines, and the rules for guesses."""

from __future__ import annotations

import json
import random
import statistics
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from measure import ENGINE, Piped, Row, line, medians, micro, milli, one_core, run_on, seconds

PRESETS = ("beginner", "intermediate", "expert")
LEVELS = ("easy", "medium", "hard", "evil")
RULES = ("fair", "strict", "kind")
MIDDLE = {"row": 4, "col": 4}


def generate(board: str, count: int) -> float:
    arguments = f"generate {board} --no-guess --seed 0 --count {count} --to tatham"
    return run_on(Path("/dev/null"), [ENGINE, *arguments.split()])


def tatham(mines: int, count: int) -> float:
    command = ["/usr/games/sgt-mines", "--generate", str(count), f"30x16n{mines}"]
    return run_on(Path("/dev/null"), command)


def no_guess() -> Iterator[Row]:
    """At least 20× as fast as Mines on expert. Dense and large boards are found."""
    with one_core():
        for mines, count in [(99, 1000), (130, 300), (170, 60)]:
            ours, peer = medians(
                3,
                partial(generate, f"--preset expert -m {mines}", count),
                partial(tatham, mines, count),
            )
            rates = f"{count / ours:,.0f} a second", f"Mines {count / peer:,.0f}"
            yield Row(f"No-guess boards, 16×30/{mines}", *rates, f"{peer / ours:.1f}× as fast")
        for rows, cols, mines in [(16, 30, 200), (100, 100, 2000)]:
            mean = generate(f"-r {rows} -c {cols} -m {mines}", 100) / 100
            yield Row(f"A no-guess board, {rows}×{cols}/{mines:,}, mean of 100", milli(mean))


def median_deal(engine: Piped, board: Mapping[str, object]) -> float:
    def deal(seed: int) -> None:
        assert json.loads(engine.ask(line(cmd="new", **board, seed=seed, start=MIDDLE)))["ok"]

    return statistics.median(seconds(deal, seed) for seed in range(201))


def levels() -> Iterator[Row]:
    """A median of at most 5 of Mines' expert boards for a preset, and 40 for three evil rounds."""
    boards: dict[str, Mapping[str, object]] = {
        f"{level.title()} on {preset}": {"preset": preset, "difficulty": level}
        for preset in PRESETS
        for level in LEVELS
    }
    evil = {"difficulty": "evil", "min_rounds": 3}
    boards["Three evil rounds on expert"] = {"preset": "expert", **evil}
    boards["Three evil rounds on 20×30/130"] = {"rows": 20, "cols": 30, "mines": 130, **evil}
    with one_core(), Piped(ENGINE) as engine:
        for work, board in boards.items():
            ours, peer = median_deal(engine, board), tatham(99, 200) / 200
            yield Row(f"{work}, median", milli(ours), f"Mines {milli(peer)}", f"{ours / peer:.2f}×")


def open_times(engine: Piped, board: Mapping[str, object], seed: int) -> Iterator[float]:
    """The time of each open of a player who follows hints, but guesses wildly one time in ten."""
    choices = random.Random(seed)
    reply = json.loads(engine.ask(line(cmd="new", **board, seed=seed)))
    while reply["status"] in ("ready", "playing"):
        cell = json.loads(engine.ask(line(cmd="hint")))
        if choices.random() < 0.1:
            cell = {"row": choices.randrange(16), "col": choices.randrange(30)}
        request = line(cmd="open", row=cell["row"], col=cell["col"], brief=True, lenient=True)
        yield seconds(engine.ask, request)
        reply = json.loads(engine.ask(line(cmd="state")))


def guesses() -> Iterator[Row]:
    """Under 1 ms at the 99th percentile on expert, and about two seconds on the largest board."""
    with one_core(), Piped(ENGINE) as engine:

        def percentile(rule: str) -> float:
            board = {"preset": "expert", "guesses": rule}
            times = [time for seed in range(300) for time in open_times(engine, board, seed)]
            return statistics.quantiles(times, n=100)[-1]

        classic = percentile("chance")
        for rule in RULES:
            work = f"An open on expert under `{rule}`, 99th percentile"
            yield Row(work, micro(percentile(rule)), f"`chance` {micro(classic)}")
        slowest = max(time for rule in RULES for time in wild_opens(engine, rule))
        yield Row("A guess on 1,024×1,024 under a rule, worst of 60", f"{slowest:.2f} s")


def wild_opens(engine: Piped, rule: str) -> Iterator[float]:
    size = {"rows": 1024, "cols": 1024, "mines": 209_715}
    engine.ask(line(cmd="new", **size, first_click="opening", guesses=rule, seed=1, start=MIDDLE))
    for place in range(50, 1024, 50):
        yield seconds(engine.ask, line(cmd="open", row=place, col=place, brief=True))
        if json.loads(engine.ask(line(cmd="flag", row=1023, col=0))).get("error"):
            engine.ask(line(cmd="undo"))


BENCHMARKS = [no_guess, levels, guesses]
