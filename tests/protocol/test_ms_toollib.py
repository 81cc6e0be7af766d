"""Statistics and EVF files, against ms-toollib, the library behind Metasweeper."""

import base64
import os
import random
import subprocess
from pathlib import Path

import ms_toollib
import pytest
from piping import Piped

from support import ENGINE

DATA = Path(os.environ.get("MINEWIRE_TEST_DATA", "missing"))


@pytest.fixture
def engine():
    with Piped("--clock-step", 130) as piped:
        yield piped


def ours(engine):
    state, stats = engine.ask(cmd="state"), engine.ask(cmd="stats")
    figures = [stats[name] for name in ["bbbv", "zini", "human_zini", "openings", "islands"]]
    return state["status"], state["elapsed_ms"], *figures


def theirs(evf, folder):
    path = folder / "game.evf"
    path.write_bytes(evf)
    video = ms_toollib.EvfVideo(str(path))
    video.parse()
    video.analyse()
    video.current_time = 1e9
    # The stored outcome must be the one that the events lead to.
    won = video.bbbv_solved == video.bbbv
    assert video.is_completed == won
    status = "won" if won else "lost"
    return status, video.rtime_ms, video.bbbv, video.zini, video.hzini, video.op, video.isl


def exported(engine):
    return base64.b64decode(engine.ask(cmd="export", format="evf")["data"])


def play_to_the_end(engine, chance):
    """Follow hints, with flags, question marks and chords thrown in."""
    while (hint := engine.ask(cmd="hint"))["ok"]:
        engine.ask(cmd="open", row=hint["row"], col=hint["col"])
        for cell in engine.ask(cmd="analyze").get("mine_cells", [])[:9]:
            engine.ask(cmd="flag", mark=chance.choice(["flag", "flag", "question"]), **cell)
        engine.ask(cmd="chord", row=hint["row"], col=hint["col"])


def test_our_games_are_read_back_with_the_same_figures(engine, tmp_path):
    chance, outcomes = random.Random(1), set()
    for seed in range(40):
        rows, cols = chance.randint(6, 12), chance.randint(6, 16)
        mines = int(rows * cols * chance.uniform(0.08, 0.25))
        engine.ask(cmd="new", rows=rows, cols=cols, mines=mines, seed=seed)
        play_to_the_end(engine, chance)
        assert theirs(exported(engine), tmp_path) == ours(engine), seed
        outcomes.add(ours(engine)[0])
    assert outcomes == {"won", "lost"}


@pytest.mark.skipif(not DATA.is_dir(), reason="needs MINEWIRE_TEST_DATA")
def test_real_replays_are_read_back_with_the_same_figures(engine, tmp_path):
    paths = sorted((DATA / "replays").glob("*.?[vm][fv]"))
    assert len(paths) == len((DATA / "replays" / "expected.tsv").read_text().splitlines()) - 1
    for path in paths:
        engine.ask(
            cmd="import", data=base64.b64encode(path.read_bytes()).decode(), encoding="base64"
        )
        converted = subprocess.check_output([ENGINE, "convert", path, "--to", "evf"])
        for evf in [exported(engine), converted]:
            assert theirs(evf, tmp_path) == ours(engine), path.name
