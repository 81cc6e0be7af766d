"""How often the solver wins, beside the best published rates."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator

from measure import ENGINE, Row

# Tuning used only seeds far below this one.
FIRST_SEED = 1_000_000_000

RUNS = [
    ("expert", "safe", 200_000, "JSMinesweeper 41.13%", "≥ 40.9%, 100 a second"),
    ("expert", "opening", 100_000, "JSMinesweeper 54.3%", "≥ 54.0%"),
    ("intermediate", "safe", 100_000, "MineSweeperProb 78.23%", ""),
    ("intermediate", "opening", 100_000, "MineSweeperProb 89.08%", ""),
    ("beginner", "safe", 100_000, "MineSweeperProb 91.70%", ""),
    ("beginner", "opening", 100_000, "MineSweeperProb 97.17%", ""),
]


def rows() -> Iterator[Row]:
    for preset, rule, games, record, goal in RUNS:
        arguments = f"--preset {preset} --first-click {rule} --games {games} --seed {FIRST_SEED}"
        command = [ENGINE, "selfplay", "--json", *arguments.split()]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        low, high = report["interval"]
        ours = f"{report['win_rate']:.2%} ({low:.2%} to {high:.2%})"
        speed = f"{games / report['seconds'] / report['threads']:,.0f} games a second a core"
        yield Row(f"{preset.title()}, `{rule}`, {games:,} games", ours, record, speed, goal)
