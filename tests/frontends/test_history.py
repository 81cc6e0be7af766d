"""The history's file."""

import csv
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from minewire._play.model.records import GameRecord, StoredGame
from minewire._play.storage.history import History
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


def rows_of(file, columns="*"):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(f"SELECT {columns} FROM games ORDER BY id")]


def test_format_1_is_migrated_whole_by_the_first_write_and_not_by_a_read(file, headless):
    shutil.copy(FIXTURES / "history-format-1.sqlite", file)
    old_rows, old_games = rows_of(file), stored_games(file.parent)
    player = headless(*INSTANT_WIN).keys("g", "s", "escape", "escape")
    assert file.read_bytes() == FORMAT_1
    player.click((1, 1))
    assert rows_of(file, ", ".join(old_rows[0]))[:-1] == old_rows
    assert stored_games(file.parent)[1:] == old_games
    assert rows_of(file)[-1]["efficiency"] == 1


def test_a_later_format_is_left_alone(file, headless):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 3")
    before = file.read_bytes()
    player = headless("--board", EXAMPLE).click((0, 4))
    assert "Cannot write history.sqlite: a later release wrote it, in format 3" in player.text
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
        database.executemany(
            f"INSERT INTO games VALUES (NULL{', ?' * (len(row) - 1)})", [row[1:]] * 9999
        )
    assert player.keys("s").scene.body.table.rows[0][2:6] == ["10000", "10000", "0", "100.0%"]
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


@pytest.fixture
def listed(file, headless):
    """Open a history of five games, each with a different time."""
    games = [
        (9, "won", 30_000, 1.5, "=1+1"),
        (9, "lost", 1000, 9.0, "007"),
        (16, "won", 50_000, 2.5, 'Zoë, "Z"'),
        (9, "won", 20_000, 0.5, "@a\n"),
        (9, "playing", 4000, None, None),
    ]
    for day, (side, status, ms, speed, name) in enumerate(games, 1):
        game = GameRecord(
            day * 86400, side, side, 10, "safe", status, True, False, ms, 0, 33, speed
        )
        History(file, pytest.fail).add(StoredGame(game._replace(player=name), "{}"))
    return headless().keys("g")


@pytest.mark.parametrize(
    ("keys", "seconds", "summary"),
    [
        ("", [4, 20, 50, 1, 30], "All boards, any result, by date: 5 games."),
        ("b", [4, 20, 1, 30], "Beginner, any result"),
        ("bb", [50], "16x16/10, any result"),
        ("bbbf", [20, 50, 30], "All boards, won"),
        ("ff", [1], "lost"),
        ("bbfff", [], "unfinished, by date: 0 games."),
        ("o", [20, 30, 50, 1, 4], "by time"),
        ("oo", [50, 30, 20, 1, 4], "by 3BV/s"),
    ],
)
def test_the_list_is_filtered_and_sorted(listed, keys, seconds, summary):
    rows = listed.keys(*keys).scene.body.table.rows
    assert [(float(row[3]), row[4]) for row in rows] == [(time, "33") for time in seconds]
    assert summary in listed.text


def test_the_list_is_exported_as_csv_in_which_a_name_stays_text(listed, tmp_path):
    listed.keys("o", "c").answer("OK", File=str(tmp_path / "games.csv"))
    with open(tmp_path / "games.csv", encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    assert [row["player"] for row in rows] == ["'@a\\n", "'=1+1", 'Zoë, "Z"', "'007", ""]
    figures = [rows[1][name] for name in ("result", "seconds", "3bv", "3bv_per_second")]
    assert figures == ["won", "30.000", "33", "1.500"]
