"""`minewire-play --import`."""

import json
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import pytest

from support import ESCAPE_ATTACK, EXAMPLE, FIXTURES, INSTANT_WIN, REPLAYS, run_play, stored_games


@pytest.fixture
def folder(tmp_path, two_games):
    """Make a folder of three games, of which two are in a set in a subfolder."""
    (tmp_path / "replays" / "2024").mkdir(parents=True)
    shutil.copy(REPLAYS / "mode-6-loss.evf", tmp_path / "replays")
    shutil.copy(two_games, tmp_path / "replays" / "2024")
    return tmp_path / "replays"


def imported(folder):
    done = run_play("--import", folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_games_keep_their_date_and_program_and_set_no_best_time(folder, home, engine):
    assert imported(folder) == "Imported 3 games. Duplicates: 0. Passed over: 0."
    games = stored_games(home)
    found = engine.inspect((REPLAYS / "mode-6-loss.evf").read_bytes())
    when = datetime.fromisoformat(found["played_at"]).timestamp()
    assert (when, found["player"], found["program"]) in [
        (game.played_at, game.player, game.program) for game in games
    ]
    assert {(game.kind, game.ranked) for game in games} == {("imported", False)}
    assert "strong_no_guess" in [game.mode for game in games]
    assert not (home / "best-times.txt").exists()


def test_a_replay_with_no_date_has_its_files(tmp_path, home, engine):
    engine.new(layout=["*.."])
    engine.open(0, 2)
    (tmp_path / "game").write_text(engine.export("rawvf"))
    os.utime(tmp_path / "game", (86400, 86400))
    imported(tmp_path / "game")
    assert [game.played_at for game in stored_games(home)] == [86400]


def test_no_game_is_added_twice_whatever_its_format_or_origin(folder, headless, engine):
    (folder / "ours.evf").write_bytes(headless(*INSTANT_WIN).click((1, 1)).game.export("evf"))
    engine.import_((REPLAYS / "mode-6-loss.evf").read_bytes())
    (folder / "converted.rawvf").write_text(engine.export("rawvf"))
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in [(5, 5), (0, 0)]:
        engine.open(*cell)
    (folder / "unfinished.json").write_text(json.dumps(engine.save()))
    assert imported(folder) == "Imported 4 games. Duplicates: 2. Passed over: 0."
    assert imported(folder) == "Imported 0 games. Duplicates: 6. Passed over: 0."


def test_two_imports_at_once_add_each_game_once(folder, home):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(imported, [folder] * 2))
    assert len(stored_games(home)) == 3


def test_a_history_of_format_1_keeps_its_games_and_knows_them(folder, home):
    home.mkdir()
    shutil.copy(FIXTURES / "history-format-1.sqlite", home / "history.sqlite")
    before = stored_games(home)
    with closing(sqlite3.connect(home / "history.sqlite")) as database:
        for number, save in database.execute("SELECT id, save FROM games"):
            (folder / f"{number}.json").write_text(save)
    assert imported(folder) == "Imported 3 games. Duplicates: 3. Passed over: 0."
    assert [game for game in stored_games(home) if not game.imported] == before


def test_bad_files_are_reported_and_passed_over(folder):
    (folder / "cut.evf").write_bytes((REPLAYS / "mode-2.evf").read_bytes()[:60])
    shutil.copy(EXAMPLE, folder / f"board{ESCAPE_ATTACK}")
    os.mkfifo(folder / "pipe")
    (folder / "gone").symlink_to("nowhere")
    (folder / ".DS_Store").touch()
    done = run_play("--import", folder)
    assert done.stdout == "Imported 3 games. Duplicates: 0. Passed over: 4.\n"
    board, *others = done.stderr.splitlines()
    assert board.endswith("board\\x1b]0;owned\\x07: it holds a layout, and no played game")
    names = [os.path.basename(line.split(": ")[0]) for line in others]
    assert names == ["cut.evf", "gone", "mode-6-loss.evf", "pipe"]
    assert "11 mines" in others[2]  # This line is a note on how the file was read.


def test_a_terminal_gets_a_progress_bar_that_is_gone_at_the_end(folder, terminal):
    game = terminal("--import", folder)
    assert game.wait_for_exit() == 0
    assert b"[" + b"#" * 20 + b" " * 20 + b"] 1/2" in game.output
    assert game.text.rstrip().endswith("\nImported 3 games. Duplicates: 0. Passed over: 0.")
    assert "]" not in game.text


def test_imported_games_are_listed_apart_and_viewed(folder, headless):
    imported(folder)
    player = headless().keys("s")
    assert {row[1] for row in player.scene.body.table.rows} == {"imported"}
    assert player.keys("g", "enter").scene.caption.startswith("viewer")
