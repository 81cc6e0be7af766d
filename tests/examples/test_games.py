"""The examples play real games to the end."""

import itertools

import pytest
from running import LARGEST_SEED, ONE_BUILD, for_examples, output, run, selfplay_wins

from minewire import Engine


def ending(preset, seed, **rules):
    """Play the same game through the Python client, and return what an example should print."""
    with Engine() as engine:
        game = engine.new(preset, seed=seed, **rules)
        while "result" not in game:
            hint = engine.hint()
            game = engine.open(hint["row"], hint["col"])
        summary = f"{game['status']}: seed {seed}, 3BV {game['result']['bbbv']}"
        return [*engine.state()["board"], summary]


@for_examples("c", "shell")
def test_a_no_guess_game_is_won_and_its_seed_keeps_every_digit(example):
    printed = output(example, "beginner", LARGEST_SEED)
    assert printed[-1].startswith(f"won: seed {LARGEST_SEED},")
    assert printed == ending("beginner", LARGEST_SEED, no_guess=True)


@pytest.mark.parametrize("seed", ["0", "007", "2026"])
def test_c_wins_at_expert(c, seed):
    printed = output(c, "expert", seed)
    assert printed[-1].startswith("won")
    assert printed == ending("expert", int(seed), no_guess=True)


@ONE_BUILD
@pytest.mark.parametrize(("status", "wins"), [("won", 1), ("lost", 0)])
def test_typescript_keeps_the_same_board_as_the_engine(typescript, status, wins):
    seeds = itertools.count(LARGEST_SEED, -1)
    seed = next(seed for seed in seeds if selfplay_wins("expert", seed, games=1) == wins)
    printed = output(typescript, "expert", seed)
    assert printed[-1].startswith(status)
    assert [line for line in printed if not line.startswith("Guessing")] == ending("expert", seed)


def test_the_bot_wins_as_many_of_1000_games_as_selfplay(python):
    wins = selfplay_wins("beginner", 7, games=1000)
    assert output(python, "beginner", 7) == [f"won {wins} of 1000"]


def test_the_bot_takes_a_preset_and_a_number_of_games(python):
    wins = selfplay_wins("expert", 500, games=20)
    assert output(python, "expert", 500, "--games", 20) == [f"won {wins} of 20"]


@for_examples("typescript", "c", "shell", "python")
@pytest.mark.parametrize("arguments", [[], ["beginner", "seven"]], ids=["none", "bad-seed"])
def test_wrong_arguments_get_the_usage(example, arguments):
    finished = run(example, *arguments)
    assert finished.returncode == 2
    assert finished.stderr.startswith("usage: ")
