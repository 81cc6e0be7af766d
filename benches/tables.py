"""Prints the tables of docs/performance.md. Start it through benches/run."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence

import bot_speed
import client_speed
import deal_speed
import gym_speed
import picture_speed
import pipe_speed
import solver_speed
import strength
import wasm_speed
from measure import Benchmark

PARTS: Mapping[str, Sequence[Benchmark]] = {
    "protocol": pipe_speed.BENCHMARKS,
    "client": client_speed.BENCHMARKS,
    "bots": bot_speed.BENCHMARKS,
    "gym": gym_speed.BENCHMARKS,
    "solver": solver_speed.BENCHMARKS,
    "dealing": deal_speed.BENCHMARKS,
    "pictures": picture_speed.BENCHMARKS,
    "webassembly": wasm_speed.BENCHMARKS,
    "strength": strength.BENCHMARKS,
}
HEADINGS = ["Work", "minewire", "Beside", "Result"]


def usage() -> str:
    lines = [
        "usage: benches/run [PART | BENCHMARK]...",
        "",
        "The parts, with their benchmarks and goals:",
    ]
    for part, benchmarks in PARTS.items():
        lines += [part, *(f"  {each.__name__:16} {each.__doc__ or ''}" for each in benchmarks)]
    return "\n".join(lines)


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_table(part: str, benchmarks: Iterable[Benchmark]) -> None:
    print(f"\n## {part.title()}\n")
    print_row(HEADINGS)
    print_row(["---"] * len(HEADINGS))
    for benchmark in benchmarks:
        for row in benchmark():
            print_row(row)


def main() -> None:
    chosen = set(sys.argv[1:] or PARTS)
    if chosen - {*PARTS, *(each.__name__ for part in PARTS.values() for each in part)}:
        sys.exit(usage())
    for part, benchmarks in PARTS.items():
        if wanted := [each for each in benchmarks if chosen & {part, each.__name__}]:
            print_table(part, wanted)


if __name__ == "__main__":
    main()
