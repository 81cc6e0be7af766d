"""Asks this machine's engine, and the one whose command is given, the same fixed requests.

Every reply must be the same to the last digit. `transcript check` would allow a number 1e-9.
"""

import base64
import sys
from collections import Counter
from pathlib import Path

from minewire import Engine

ROOT = Path(__file__).parents[2]
PICTURES = ["docs/images/viewer.png", "docs/images/window.png"]
CLOCK = ["--clock-step", "7"]
GAMES = [
    ({"preset": "beginner", "first_click": "any"}, 20),
    ({"preset": "intermediate", "first_click": "opening"}, 10),
    ({"preset": "expert"}, 20),
    ({"rows": 8, "cols": 8, "mines": 20}, 20),
    ({"rows": 20, "cols": 20, "mines": 100, "no_guess": True}, 2),
    ({"preset": "expert", "guesses": "fair"}, 3),
]


class Both:
    def __init__(self, here, there):
        self.engines = here, there
        self.counts = Counter()

    def ask(self, cmd, **fields):
        [expected], [actual] = (each.batch([{"cmd": cmd, **fields}]) for each in self.engines)
        if actual != expected or not expected["ok"]:
            sys.exit(f"{cmd} {str(fields)[:200]}\nhere:  {expected}\nthere: {actual}")
        self.counts[cmd] += 1
        return expected


def play_and_review(both, rules):
    state = both.ask("new", **rules)
    while "result" not in state:
        hint = both.ask("hint")
        if hint["kind"] != "safe":
            both.ask("analyze")
            both.ask("evaluate")
            # So small a budget makes the engine estimate, which is other code.
            both.ask("evaluate", budget=1000)
        state = both.ask("open", row=hint["row"], col=hint["col"])
    for cmd in ("review", "stats", "save"):
        both.ask(cmd)


def compare(both):
    for rules, games in GAMES:
        for seed in range(games):
            play_and_review(both, {**rules, "seed": seed})
    for seed, difficulty in enumerate(["easy", "medium", "hard", "evil"]):
        both.ask("generate", preset="expert", difficulty=difficulty, seed=seed)
    both.ask("generate", preset="expert", difficulty="evil", min_rounds=3, puzzles=True, seed=0)
    for picture in PICTURES:
        data = base64.b64encode((ROOT / picture).read_bytes()).decode()
        both.ask("inspect", data=data, encoding="base64")
    both.ask("new", rows=300, cols=300, mines=9000, first_click="opening", seed=2**40)
    both.ask("open", row=150, col=150)
    for cmd in ("analyze", "hint", "evaluate"):
        both.ask(cmd)


def main():
    with (
        Engine(["minewire", *CLOCK]) as here,
        Engine([*sys.argv[1:], *CLOCK], timeout=None) as there,
    ):
        both = Both(here, there)
        compare(both)
    print("The same replies to", ", ".join(f"{n} {cmd}" for cmd, n in both.counts.items()))


if __name__ == "__main__":
    main()
