"""The solver: probabilities beside ms-toollib, hints, reviews, and work past the budget."""

from __future__ import annotations

import importlib
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import ENGINE, ROOT, Piped, Row, line, medians, micro, milli, one_core, run_on, seconds
from minewire import Engine, wire
from workloads import expert_hints, expert_positions, expert_replays

Grid = list[list[int]]
PeerSolver = Callable[[Grid, int], tuple[list[list[float]], object]]


def library_benchmark(checkout: Path = ROOT) -> str:
    command = ["cargo", "bench", "--quiet", "--bench", "odds", "--no-run", "--message-format=json"]
    built = subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=True).stdout
    targets = [json.loads(message) for message in built.splitlines()]
    return next(str(t["executable"]) for t in targets if t.get("target", {}).get("name") == "odds")


def probabilities() -> Iterator[Row]:
    """Within 1e-9 of ms-toollib and 30× as fast; the pipe's time is given beside the library's."""
    solve: PeerSolver = importlib.import_module("ms_toollib").cal_probability_onboard
    library, positions = library_benchmark(), expert_positions()
    boards = [[cells[at : at + 30] for at in range(0, 480, 30)] for cells in positions]
    grids = [[[10 if c == "#" else int(c) for c in row] for row in board] for board in boards]
    requests = [line(cmd="analyze", board=board, mines=99) for board in boards]
    with one_core(), Piped(ENGINE) as engine:
        yield agreement([engine.ask(request) for request in requests], grids, solve)
        ours, piped, peer = medians(
            15,
            partial(in_library, library, positions),
            lambda: statistics.median(seconds(engine.ask, request) for request in requests),
            lambda: statistics.median(seconds(solve, grid, 99) for grid in grids),
        )
    beside, result = f"ms-toollib {micro(peer)}", f"{peer / ours:.0f}× as fast"
    yield Row("Probabilities in the library", micro(ours), beside, result)
    beside, result = f"the library {micro(ours)}", f"{piped / ours:.1f}×"
    yield Row("Probabilities through the pipe", micro(piped), beside, result)


def baseline() -> Iterator[Row]:
    """With MINEWIRE_BASELINE at a checkout of 0.2.0: at least 1.6× as fast."""
    if not (checkout := os.environ.get("MINEWIRE_BASELINE")):
        return
    libraries, positions = map(library_benchmark, [ROOT, Path(checkout)]), expert_positions()
    timers = [partial(in_library, library, positions) for library in libraries]
    with one_core():
        ours, other = medians(41, *timers)
    beside, result = f"the baseline {micro(other)}", f"{other / ours:.2f}× as fast"
    yield Row("Probabilities in the library", micro(ours), beside, result)


def in_library(library: str, positions: list[str]) -> float:
    done = subprocess.run(
        [library], input="\n".join(positions), capture_output=True, text=True, check=True
    )
    return statistics.median(map(float, done.stdout.split()))


def agreement(replies: list[bytes], grids: list[Grid], solve: PeerSolver) -> Row:
    worst = 0.0
    for reply, grid in zip(map(json.loads, replies), grids):
        assert reply["exact"]
        for cells, ours, theirs in zip(grid, reply["probabilities"], solve(grid, 99)[0]):
            worst = max(worst, 0, *(abs(a - b) for c, a, b in zip(cells, ours, theirs) if c == 10))
    work = f"Largest difference over {len(grids):,} positions"
    return Row(work, "", "ms-toollib", f"{worst:.1e}")


def hint_steps() -> Iterator[Row]:
    """At least 97% of steps use three counts or fewer."""
    with Engine([ENGINE]) as engine:
        hints = [hint for hint in expert_hints(engine, 200) if hint["kind"] == "safe"]
    sizes = [len(step["counts"]) for hint in hints for step in hint["steps"]]
    share = sum(size <= 3 for size in sizes) / len(sizes)
    work = f"Steps that use three counts or fewer, of {len(sizes):,} in 200 expert games"
    yield Row(work, f"{share:.2%}")


def evaluate() -> Iterator[Row]:
    """A median of at most 5 ms, and of 50 ms with the effort `deep`."""
    efforts: list[wire.Effort] = ["fast", "deep"]
    with one_core(), Engine([ENGINE]) as engine:
        guesses = (hint for hint in expert_hints(engine, 200) if hint["kind"] == "guess")
        rows = [[seconds(partial(engine.evaluate, effort=it)) for it in efforts] for _ in guesses]
    for effort, times in zip(efforts, zip(*rows)):
        work = f"`evaluate`, `{effort}`, at {len(times):,} expert guesses: median, and worst"
        yield Row(work, f"{milli(statistics.median(times))}, {milli(max(times))}")


def selfplay() -> Iterator[Row]:
    """At least 150 expert games a second, and 20 with the effort `deep`."""
    for effort, games in [("fast", 2000), ("deep", 500)]:
        arguments = f"--preset expert --effort {effort} --games {games} --seed 1 --threads 1"
        with one_core():
            taken = run_on(Path("/dev/null"), [ENGINE, "selfplay", *arguments.split()])
        yield Row(f"`selfplay` on expert, `{effort}`", f"{games / taken:,.0f} games a second")


def review() -> Iterator[Row]:
    """At least 10,000 expert replays a minute."""
    with one_core(), tempfile.TemporaryDirectory() as scratch:
        replays = expert_replays(Path(scratch))
        repeats = 500 // len(replays)
        taken = run_on(Path("/dev/null"), [ENGINE, "review", *map(str, replays * repeats)])
    work = f"`minewire review` of {len(replays)} expert replays, {repeats} times over"
    yield Row(work, f"{60 * len(replays) * repeats / taken:,.0f} a minute")


def review_budget() -> Iterator[Row]:
    """A lower budget never makes a review slower."""
    with one_core(), Engine([ENGINE]) as engine:
        engine.new(rows=1024, cols=1024, mines=209_715, seed=1, first_click="opening", start=(3, 3))
        layout = engine.export("grid").split()
        cells = [(row, col) for row in range(0, 1024, 13) for col in range(0, 1024, 13)]
        cells.sort(key=lambda cell: layout[cell[0]][cell[1]] == "*")
        engine.batch({"cmd": "open", "row": row, "col": col, "brief": True} for row, col in cells)
        whole, low = medians(
            3, partial(seconds, engine.review), lambda: seconds(lambda: engine.review(budget=1000))
        )
    work = "`review` of wild guesses on 1,024×1,024, with a budget of 1,000"
    yield Row(work, f"{low:.2f} s", f"the whole budget {whole:.2f} s", f"{low / whole:.2f}×")


def lattice(cmd: str, rows: int, cols: int) -> bytes:
    """A count in every other cell of every other row: the frontier that is hardest to count."""
    board = ["".join("3" if r % 2 and c % 2 else "#" for c in range(cols)) for r in range(rows)]
    return line(cmd=cmd, board=board, mines=rows * cols * 9 // 32, effort="deep")


def worst_cases() -> Iterator[Row]:
    """About two seconds, and under 1 GiB."""
    hopeless = [(2, 5, 1), (2, 1001, 401), (200, 200, 19_000), (1024, 1024, 400_000)]
    deals = [
        line(cmd="new", rows=rows, cols=cols, mines=mines, no_guess=True, seed=1)
        for rows, cols, mines in hopeless
    ]
    rounds = [(5, 5, 4, 3), (9, 9, 10, 20), (30, 30, 400, 50), (1024, 1024, 200_000, 9999)]
    levels = [
        line(cmd="generate", rows=r, cols=c, mines=m, difficulty="evil", min_rounds=n, seed=1)
        for r, c, m, n in rounds
    ]
    lattices = [(11, 1023), (15, 41), (21, 21), (31, 31), (1023, 1023)]
    cases = {
        "Giving up on a no-guess board": [[new, line(cmd="open", row=0, col=0)] for new in deals],
        "Giving up on a level": [[request] for request in levels],
        "A hint past the budget": [[lattice("hint", *size)] for size in lattices],
        "`evaluate` past the budget": [[lattice("evaluate", *size)] for size in lattices],
    }
    for work, scripts in cases.items():
        times, memories = zip(*map(cost, scripts))
        worst = f"{max(times):.2f} s, {max(memories):.0f} MiB"
        yield Row(f"{work}, worst of {len(scripts)}", worst)


def cost(script: list[bytes]) -> tuple[float, float]:
    with one_core(), Piped(ENGINE) as engine:
        return sum(seconds(engine.ask, request) for request in script), engine.memory("VmHWM")


BENCHMARKS = [
    probabilities,
    baseline,
    hint_steps,
    evaluate,
    selfplay,
    review,
    review_budget,
    worst_cases,
]
