"""How often the solver wins, beside the best published rates."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator

from measure import ENGINE, Row

# Training and tuning use only seeds below this one.
FIRST_SEED = 2_000_000_000


def selfplay(preset: str, rule: str, games: int, record: str) -> Row:
    arguments = f"--preset {preset} --first-click {rule} --games {games} --seed {FIRST_SEED}"
    command = [ENGINE, "selfplay", "--json", *arguments.split()]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    low, high = report["adjusted_interval"]
    ours = f"{report['adjusted_win_rate']:.2%} ({low:.2%} to {high:.2%})"
    speed = f"{games / report['seconds'] / report['threads']:,.0f} games a second a core"
    result = f"won {report['win_rate']:.2%}; {speed}"
    return Row(f"{preset.title()}, `{rule}`, {games:,} games", ours, record, result)


def expert() -> Iterator[Row]:
    """Luck-adjusted, above 41.13% under `safe` and 54.3% under `opening`."""
    yield selfplay("expert", "safe", 100_000, "JSMinesweeper 41.13%")
    yield selfplay("expert", "opening", 50_000, "JSMinesweeper 54.3%")


def smaller_presets() -> Iterator[Row]:
    """Luck-adjusted, no lower than the published rates."""
    yield selfplay("intermediate", "safe", 100_000, "MineSweeperProb 78.23%")
    yield selfplay("intermediate", "opening", 100_000, "MineSweeperProb 89.08%")
    yield selfplay("beginner", "safe", 100_000, "MineSweeperProb 91.70%")
    yield selfplay("beginner", "opening", 100_000, "MineSweeperProb 97.17%")


BENCHMARKS = [expert, smaller_presets]
