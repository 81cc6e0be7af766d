"""The vector environment, held to Gymnasium's own vectorisation of single environments."""

import copy
import pickle
from contextlib import ExitStack, closing

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from minewire import EngineDiedError, RequestError
from minewire.gym import COVERED, MinesweeperVectorEnv
from support import ENGINE

pytestmark = pytest.mark.filterwarnings("error")

GAMES = 4
SMALL = {"rows": 3, "cols": 4, "mines": 2}
REWARDS = {"win_reward": 5, "loss_reward": -3, "safe_reward": 0.5, "wasted_reward": -0.25}


@pytest.fixture
def make():
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(
            closing(gymnasium.make_vec("minewire/Minesweeper-v0", GAMES, **settings))
        )


def play_alike(envs, others, steps):
    """Give both environments the same random actions, and return the first one's results."""
    envs.action_space.seed(0)
    results = []
    for _ in range(steps):
        actions = envs.action_space.sample()
        results.append(envs.step(actions))
        assert data_equivalence(results[-1], others.step(actions), exact=True)
        assert results[-1][0] in envs.observation_space
    return results


@pytest.mark.parametrize("seed", [5, [9, 9, 2, 2**60]], ids=str)
def test_it_plays_as_single_environments_do(make, seed):
    settings = {**SMALL, **REWARDS, "odds": True, "hint": True, "render_mode": "ansi"}
    ours, singles = make(**settings), make(**settings, vectorization_mode="sync")
    assert isinstance(ours, MinesweeperVectorEnv)
    assert data_equivalence(ours.reset(seed=seed), singles.reset(seed=seed), exact=True)
    results = play_alike(ours, singles, 100)
    assert {reward for result in results for reward in result[1]} == {0, *REWARDS.values()}
    assert ours.render() == singles.render()
    assert np.array_equal(ours.action_masks(), singles.call("action_masks"))


def test_a_reset_mask_resets_only_its_games(make):
    ours, singles = make(**SMALL, odds=True), make(**SMALL, odds=True, vectorization_mode="sync")
    results = []
    for envs in (ours, singles):
        envs.reset(seed=1)
        envs.step(np.zeros(GAMES, int))
        results.append(envs.reset(seed=20, options={"reset_mask": np.arange(GAMES) == 2}))
    assert data_equivalence(*results, exact=True)
    boards, infos = results[0]
    assert (boards == COVERED).all(axis=(1, 2)).tolist() == [False, False, True, False]
    assert infos["_action_mask"].tolist() == [False, False, True, False]
    play_alike(ours, singles, 20)


@pytest.mark.parametrize("seed", [5, [5, 9, 2, 1]], ids=str)
def test_reset_seeds_np_random_as_it_does_the_first_single_environment(make, seed):
    ours, singles = make(), make(vectorization_mode="sync")
    ours.reset(seed=seed)
    singles.reset(seed=seed)
    assert ours.np_random_seed == singles.np_random_seed[0] == 5
    assert ours.np_random.random() == singles.np_random[0].random()


@pytest.mark.parametrize("limit", [None, -1, 1, 3, 6, 9])
def test_it_truncates_when_single_environments_do(make, limit):
    settings = {"layout": ["*..", "..*"], "max_episode_steps": limit}
    ours, singles = make(**settings), make(**settings, vectorization_mode="sync")
    ours.reset(seed=0)
    singles.reset(seed=0)
    # The first game stalls, and the others lose on their steps 1, 3 and 6.
    stalled = []
    for step in range(1, 11):
        actions = [1, 0, int(step != 3), int(step != 6)]
        result = ours.step(actions)
        assert data_equivalence(result, singles.step(actions), exact=True)
        stalled.append(result[3][0])
    assert stalled.index(True) + 1 == (limit if limit in (1, 3) else 6)


def test_the_class_itself_may_raise_the_step_limit():
    with closing(MinesweeperVectorEnv(layout=["*..", "..*"], max_episode_steps=9)) as envs:
        envs.reset()
        assert [envs.step([1])[3][0] for _ in range(9)] == [False] * 8 + [True]


def test_the_action_mask_works_in_sample(make):
    envs = make(layout=["..*."])
    envs.reset()
    mask = envs.step([0, 0, 3, 3])[4]["action_mask"]
    envs.action_space.seed(0)
    samples = np.array([envs.action_space.sample(mask=mask) for _ in range(60)])
    assert [set(column) for column in samples.T] == [{2, 3}, {2, 3}, {0, 1, 2}, {0, 1, 2}]
    assert envs.action_space.sample(tuple(mask)) in envs.action_space
    assert envs.action_space == make(layout=["..*."], vectorization_mode="sync").action_space


def test_a_truncated_game_begins_again_on_the_next_step(make):
    envs = make(layout=["*..", "..*"], max_episode_steps=2)
    envs.reset()
    steps = [envs.step([1] * GAMES) for _ in range(5)]
    assert [step[3][0] for step in steps] == [False, True, False, False, True]
    assert [step[0][0, 0, 1] for step in steps] == [2, 2, COVERED, 2, 2]


def test_all_games_share_one_engine_that_close_ends(make, tmp_path):
    starts = tmp_path / "starts"
    envs = make(engine=["sh", "-c", 'echo >> "$0"; exec "$1"', starts, ENGINE])
    envs.reset()
    assert starts.read_text() == "\n"
    envs.close()
    with pytest.raises(EngineDiedError):
        envs.reset()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_plays_on_alike(make, clone):
    envs = make(**SMALL)
    envs.reset(seed=0)
    for action in range(GAMES * 3):
        if envs.step([action] * GAMES)[2].any():
            break
    else:
        pytest.fail("the copy should hold a finished game")
    with closing(clone(envs)) as twin:
        play_alike(envs, twin, 30)


def test_gymnasiums_vector_wrappers_work(make):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(make(rows=2, cols=2, mines=3))
    envs.reset()
    assert envs.step(np.zeros(GAMES, int))[4]["episode"]["r"].tolist() == [1] * GAMES


def test_bad_input_is_named(make):
    envs = make(**SMALL)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0] * GAMES)
    with pytest.raises(ValueError, match="expected 4 seeds"):
        envs.reset(seed=[1, 2])
    with pytest.raises(ValueError, match="reset_mask must be 4 booleans"):
        envs.reset(options={"reset_mask": [0, 1, 2, 3]})
    with pytest.raises(ValueError, match="mines"):
        envs.reset(options={"mines": 3})
    envs.reset()
    with pytest.raises(ValueError, match="one action for each game"):
        envs.step([0])
    with pytest.raises(ValueError, match="from 0 to 11, not 12"):
        envs.step([0, 1, 12, 3])
    with pytest.raises(ValueError, match="num_envs"):
        MinesweeperVectorEnv(0)
    with pytest.raises(ValueError, match="max_episode_steps"):
        make(max_episode_steps=0)


def test_a_refused_move_ends_the_episode():
    with closing(MinesweeperVectorEnv(1, rows=2, cols=5, mines=3, no_guess=True)) as envs:
        _, first = envs.reset(seed=0)
        with pytest.raises(RequestError, match="no board that needs no guess"):
            envs.step([0])
        boards, *_, second = envs.step([0])
    assert (boards == COVERED).all()
    assert first["seed"] != second["seed"]
