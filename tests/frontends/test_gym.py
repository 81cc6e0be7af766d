"""The Gymnasium environment of one game, and docs/gym.md."""

import copy
import doctest
import pickle
import subprocess
import sys
from contextlib import ExitStack

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import minewire.gym
from minewire import EngineDiedError, RequestError
from minewire.gym import COVERED, MINE
from support import ROOT

pytestmark = pytest.mark.filterwarnings("error")

LAYOUT = ["*...", "...*"]
REWARDS = {"win_reward": 5, "loss_reward": -3, "safe_reward": 0.5, "wasted_reward": -0.25}
C = COVERED


@pytest.fixture
def make():
    """Make environments without Gymnasium's wrappers, which could hide a fault."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            gymnasium.make("minewire/Minesweeper-v0", **settings).unwrapped
        )


def play_hints(env, info):
    steps = [env.step(info["hint"])]
    while not steps[-1][2]:
        steps.append(env.step(steps[-1][4]["hint"]))
    return steps


def test_the_documented_examples_run():
    assert doctest.testmod(minewire.gym) == (0, 3)
    results = doctest.testfile(str(ROOT / "docs" / "gym.md"), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"preset": "expert", "odds": True, "hint": True, "render_mode": "rgb_array"},
        {"no_guess": True, "render_mode": "ansi"},
        {"rows": 2, "cols": 7, "mines": 13, "first_click": "any"},
        {"rows": 1, "cols": 1, "mines": 0},
        {"layout": LAYOUT},
    ],
    ids=str,
)
def test_check_env_passes_with_no_warning(make, settings):
    check_env(make(**settings))


def test_a_win_and_its_rewards(make):
    env = make(layout=LAYOUT, **REWARDS)
    env.reset()
    steps = [env.step(action) for action in (1, 1, 2, 3, 4, 5, 6)]
    assert [step[1:4] for step in steps] == [
        (reward, reward == 5, False) for reward in (0.5, -0.25, 0.5, 0.5, 0.5, 0.5, 5)
    ]
    assert [step[4]["safe_left"] for step in steps] == [5, 5, 4, 3, 2, 1, 0]
    assert [step[4]["is_success"] for step in steps] == [False] * 6 + [True]
    assert steps[0][0].tolist() == [[C, 1, C, C], [C, C, C, C]]
    assert steps[-1][0].tolist() == [[C, 1, 1, 1], [1, 1, 1, C]]


def test_a_loss_shows_the_agent_only_the_mine_that_it_opened(make):
    env = make(layout=LAYOUT, render_mode="ansi", odds=True, hint=True, **REWARDS)
    env.reset()
    env.step(1)
    board, *outcome, info = env.step(7)
    assert board.tolist() == [[C, 1, C, C], [C, C, C, MINE]]
    assert outcome == [-3, True, False]
    assert (info["is_success"], info["odds_exact"], info["hint"]) == (False, False, 0)
    assert env.render() == "*1##\n###@\n"


def test_the_masks_are_the_covered_cells(make):
    env = make(layout=["..*."])
    assert env.reset()[1]["action_mask"].tolist() == [1, 1, 1, 1]
    mask = env.step(0)[4]["action_mask"]
    assert mask.tolist() == env.action_masks().tolist() == [0, 0, 1, 1]
    assert {env.action_space.sample(mask) for _ in range(60)} == {2, 3}


def test_an_agent_that_stalls_is_truncated(make):
    env = make(layout=LAYOUT)
    env.reset()
    assert [env.step(1)[2:4] for _ in range(8)] == [(False, False)] * 7 + [(False, True)]


RULES = [
    {},
    {"first_click": "opening"},
    {"no_guess": True},
    {"difficulty": "medium", "min_rounds": 2},
    {"guesses": "strict"},
]


@pytest.mark.parametrize("guesses", ["fair", "strict", "kind"])
def test_under_a_rule_for_guesses_the_hint_wins_a_dense_board(make, guesses):
    env = make(rows=5, cols=5, mines=12, guesses=guesses, hint=True)
    for seed in range(5):
        _, info = env.reset(seed=seed)
        terminated = False
        while not terminated:
            _, _, terminated, _, info = env.step(info["hint"])
        assert info["is_success"]


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_each_episode_is_the_engines_game_of_its_seed(make, engine, rule):
    env = make(rows=8, cols=11, mines=12, odds=True, hint=True, **rule)
    seeds = []
    for seed in (7, None, None):
        board, info = env.reset(seed=seed)
        seeds.append(info["seed"])
        game = engine.new(rows=8, cols=11, mines=12, seed=info["seed"], **rule)
        while "result" not in game:
            assert board.tolist() == [[int(c.replace("#", "9")) for c in r] for r in game["board"]]
            assert info["odds"].tolist() == engine.analyze()["probabilities"]
            assert info["odds_exact"]
            hint = engine.hint()
            assert divmod(info["hint"], 11) == (hint["row"], hint["col"])
            engine.open(hint["row"], hint["col"])
            game = engine.state()
            board, reward, terminated, _, info = env.step(info["hint"])
        assert (terminated, reward) == (True, game["status"] == "won")
    assert seeds[0] == 7
    assert len(set(seeds)) == 3


def test_a_seed_may_be_larger_than_the_engines(make):
    assert make().reset(seed=2**64 + 5)[1]["seed"] == 5


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("moves", [0, 2])
def test_a_copy_plays_on_alike_and_outlives_its_original(clone, moves):
    with gymnasium.make("minewire/Minesweeper-v0", preset="intermediate", hint=True) as env:
        _, info = env.reset(seed=3)
        for _ in range(moves):
            info = env.step(info["hint"])[4]
        twin = clone(env)
        expected = play_hints(env, info), play_hints(env, env.reset()[1])
    with twin:
        assert data_equivalence(
            (play_hints(twin, info), play_hints(twin, twin.reset()[1])), expected, exact=True
        )


def test_the_picture_has_a_different_tile_for_each_kind_of_cell(make):
    # The middle cells of these blocks show each count from 0 to 8.
    ring = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]
    mines = {(row, 3 * count + col) for count in range(9) for row, col in ring[:count]}
    layout = ["".join(".*"[(row, col) in mines] for col in range(27)) for row in range(3)]
    env = make(layout=layout, render_mode="rgb_array")
    env.reset()
    for action in [*range(28, 54, 3), 3]:
        env.step(action)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((3 * 24, 27 * 24, 3), np.uint8)

    env.render_mode = "ansi"
    cells = "".join(env.render().split())
    tiles = [tile.tobytes() for row in np.vsplit(picture, 3) for tile in np.hsplit(row, 27)]
    assert set(cells) == set("012345678#*@")
    assert len(set(zip(cells, tiles))) == len(set(tiles)) == len(set(cells))


@pytest.mark.parametrize("action", [-1, 8, 1.0, True, "1", None, (0, 1), 2**70])
def test_a_bad_action_is_refused_and_changes_nothing(make, action):
    env = make(layout=LAYOUT)
    env.reset()
    with pytest.raises(ValueError, match="action"):
        env.step(action)
    assert env.step(np.uint8(1))[4]["safe_left"] == 5


def test_a_step_needs_an_episode_in_play(make):
    env = make(layout=LAYOUT)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"preset": "exprt"}, RequestError, "expert"),
        ({"rows": 3, "cols": 3, "mines": 9}, RequestError, "mines"),
        ({"colums": 3}, TypeError, "colums"),
        ({"render_mode": "svg"}, ValueError, "rgb_array"),
        ({"max_episode_steps": 0}, ValueError, "max_episode_steps"),
    ],
)
def test_a_bad_setting_is_named(settings, error, cause):
    with pytest.raises(error, match=cause):
        minewire.gym.MinesweeperEnv(**settings)


def test_an_option_is_not_silently_ignored(make):
    with pytest.raises(ValueError, match="mines"):
        make().reset(options={"mines": 20})


def test_close_ends_the_engine(make):
    env = make()
    env.close()
    with pytest.raises(EngineDiedError):
        env.reset()


def test_only_the_gym_module_needs_the_extra():
    """With -S, Python has no site packages."""
    # The hook prints the message alone, since Python 3.15 adds its own advice to a traceback.
    hook = "import sys; sys.excepthook = lambda _, error, __: print(error, file=sys.stderr)"
    script = f"{hook}; import minewire; print('client'); import minewire.gym"
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-c", script],
        cwd=ROOT / "frontends" / "python",
        capture_output=True,
        text=True,
    )
    assert done.stdout == "client\n"
    assert done.stderr.endswith("needs gymnasium: install minewire with its extra, minewire[gym]\n")
