"""These tests ask the example bot for moves, as `minewire match` does."""

import json
import subprocess
import sys

import pytest
from running import EXAMPLES

from minewire import Engine


@pytest.fixture
def ask():
    """Start the bot with no site packages. It must answer each line before it gets the next."""
    command = [sys.executable, "-I", "-S", EXAMPLES / "python" / "simple_bot.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:

        def ask(board, mines):
            request = {"cmd": "hint", "board": board, "mines": mines}
            print(json.dumps(request), file=bot.stdin, flush=True)
            cells = json.loads(bot.stdout.readline())["cells"]
            return [(cell["row"], cell["col"]) for cell in cells]

        yield ask
    assert bot.returncode == 0


def test_it_opens_all_that_single_counts_prove_safe(ask):
    assert ask(["1#1##", "111##"], 2) == [(0, 3), (1, 3)]


def test_it_guesses_the_first_cell_that_is_not_a_known_mine(ask):
    assert ask(["###", "###"], 1) == [(0, 0)]
    assert ask(["1###"], 2) == [(0, 2)]


def test_it_plays_whole_games_and_wins_some(ask):
    endings = []
    with Engine() as engine:
        for seed in range(20):
            game = engine.new("beginner", seed=seed)
            while game["status"] in ("ready", "playing"):
                cells = ask(game["board"], game["mines"])
                opens = engine.batch({"cmd": "open", "row": row, "col": col} for row, col in cells)
                game = engine.state()
                assert opens[0]["ok"]
                assert len(cells) == 1 or game["status"] != "lost"
            endings.append(game["status"])
    assert set(endings) == {"won", "lost"}
