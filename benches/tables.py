"""Prints the tables of docs/performance.md. Start it through benches/run."""

from __future__ import annotations

import sys
from collections.abc import Iterable

import pipe_speed
import solver_speed
import strength
from measure import Row


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parts = {"protocol": pipe_speed.rows, "solver": solver_speed.rows, "strength": strength.rows}
    chosen = sys.argv[1:] or list(parts)
    if not set(chosen) <= set(parts):
        sys.exit(f"usage: benches/run [{' | '.join(parts)}]...")
    for name in chosen:
        print(f"\n## {name.title()}\n")
        print_row(["Work", "minewire", "Beside", "Result", "Goal"])
        print_row(["---"] * len(Row._fields))
        for row in parts[name]():
            print_row(row)


if __name__ == "__main__":
    main()
