"""The history's file."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support import EXAMPLE, EXAMPLE_AFTER_OPENS, FIXTURES, INSTANT_WIN, run_play, stored_games


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "history.sqlite"


def test_format_1_opens_whole(file, headless):
    shutil.copy(FIXTURES / "history-format-1.sqlite", file)
    player = headless()
    games = [
        (game.status, game.mines, game.kind, game.avoidable) for game in stored_games(file.parent)
    ]
    assert games == [
        ("playing", 10, "set board", False),
        ("lost", 10, "set board", True),
        ("won", 8, "", False),
    ]
    assert player.keys("g", "down", "enter").board == EXAMPLE_AFTER_OPENS
    assert player.keys("escape", "up", "enter", "p").board == EXAMPLE_AFTER_OPENS


def test_a_later_format_is_left_alone(file, headless):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    player = headless("--board", EXAMPLE).click((0, 4))
    assert "Cannot write history.sqlite: a later release wrote it, in format 2" in player.text
    assert "Cannot read history.sqlite" in player.keys("g").text
    assert file.read_bytes() == before


DAMAGED = (FIXTURES / "history-damaged-page.sqlite").read_bytes()
FORMAT_1 = (FIXTURES / "history-format-1.sqlite").read_bytes()
# The games can be listed without the third page, but none can be added.
BAD_INDEX = FORMAT_1[:8192] + b"\xff" * 4096 + FORMAT_1[12288:]


@pytest.mark.parametrize(
    ("content", "rescued"),
    [(DAMAGED, 286), (DAMAGED[:20_000], 13), (BAD_INDEX, 3), (b"not a database " * 20, 0)],
    ids=["a bad page", "cut short", "a bad index", "no database"],
)
def test_a_damaged_file_is_kept_and_a_new_one_has_what_could_be_read(
    file, headless, content, rescued
):
    file.write_bytes(content)
    player = headless(*INSTANT_WIN).click((1, 1))
    assert "damaged, and is kept as history.damaged-1.sqlite" in player.text
    assert f"has the {rescued} games that could still be read" in player.text
    assert file.with_name("history.damaged-1.sqlite").read_bytes() == content
    assert player.keys("g").scene.caption.startswith(f"history: {rescued + 1} game")
    assert "damaged" not in headless(*INSTANT_WIN).click((1, 1)).text


def test_a_file_that_its_first_writer_left_empty_has_no_games(file):
    file.touch()
    assert stored_games(file.parent) == []


def test_games_that_run_at_once_all_keep_their_games(file):
    answers = ["2 1 1", 1, "3 3", 8] * 10
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: run_play(*INSTANT_WIN, answers=answers), range(3)))
    assert len(stored_games(file.parent)) == 30


def test_ten_thousand_games_are_all_counted_and_only_those_in_view_are_laid_out(file, headless):
    player = headless(*INSTANT_WIN).click((1, 1))
    with closing(sqlite3.connect(file)) as database, database:
        [row] = database.execute("SELECT * FROM games")
        database.executemany(f"INSERT INTO games VALUES (NULL{', ?' * 15})", [row[1:]] * 9999)
    assert player.keys("s").scene.body.table.rows[0][2:5] == ["10000", "10000", "100.0%"]
    assert len(player.keys("g", "end").scene.body.table.rows) == 100


@pytest.mark.parametrize("name", ["game.evf", "game.RAWVF", "game.json"])
def test_an_exported_game_reads_back(headless, engine, tmp_path, name):
    player = headless("--board", EXAMPLE).click((5, 5), (0, 4))
    board = player.board
    assert "Exported to" in player.keys("g", "e").answer("OK", File=str(tmp_path / name)).text
    assert engine.import_((tmp_path / name).read_bytes())["board"] == board


@pytest.mark.parametrize(
    ("name", "cause"),
    [("old.json", "File exists"), ("game.doc", ".evf, .rawvf or .json"), ("no/g.json", "No such")],
)
def test_an_export_that_cannot_be_made_is_asked_for_again(headless, tmp_path, name, cause):
    (tmp_path / "old.json").write_text("old")
    player = headless(*INSTANT_WIN).click((1, 1)).keys("g", "e")
    player.answer("OK", File=str(tmp_path / name))
    assert cause in player.controller.ui.dialog.error
    assert (tmp_path / "old.json").read_text() == "old"


def test_deleting_the_saved_game_from_the_history_deletes_it_for_good(headless):
    headless("--board", EXAMPLE).click((5, 5)).exit()
    headless().answer("New game").keys("g", "d").answer("Delete")
    player = headless()
    assert (player.controller.ui.dialog, player.history()) == (None, [])
