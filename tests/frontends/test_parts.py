"""The small parts of the shared layer, each on its own."""

from types import SimpleNamespace

import pytest

from minewire._play.interactive.pointer import Cursor, Mouse
from minewire._play.interactive.scene import Graph
from minewire._play.model import wording
from minewire._play.model.analysis import Walkthrough
from minewire._play.model.board import Cell
from minewire._play.model.records import GameRecord, summarise
from minewire._play.modes.viewer import Playback


@pytest.fixture
def cursor():
    cursor = Cursor(100, 100)
    cursor.fit(10, 10)
    return cursor


def test_the_view_follows_the_cursor_with_a_margin(cursor):
    for key in ("J", "J", "end", "right"):
        cursor.press_key(key)
    assert cursor.cell == (10, 99)
    assert (cursor.view.rows.shown, cursor.view.cols.shown) == (range(3, 13), range(90, 100))


def test_scrolling_takes_the_cursor_along(cursor):
    cursor.scroll(30, -5)
    assert (cursor.cell, cursor.view.cell_at(0, 0)) == ((30, 0), (30, 0))


def test_the_cursor_stays_under_the_pointer_until_a_key_moves_it(cursor):
    cursor.hover(Cell(9, 4))
    cursor.scroll(3, 0)
    assert cursor.cell == (12, 4)
    cursor.press_key("left")
    assert (cursor.cell, cursor.follows_pointer) == ((12, 3), False)
    cursor.hover(None)
    assert not cursor.aimed


def test_two_buttons_chord_once_and_press_the_neighbours():
    mouse = Mouse()
    mouse.cell = Cell(1, 1)
    assert mouse.press("left") is None
    assert [mouse.presses(Cell(1, col), lambda _: "#") for col in (1, 2)] == [True, False]
    assert mouse.press("right") is None
    assert [mouse.presses(Cell(1, col), lambda _: "#") for col in (2, 3)] == [True, False]
    assert [mouse.release(), mouse.release()] == ["chord", None]


def test_playback_keeps_the_games_own_time_at_any_speed():
    times = [0, 0, 1000, 5000, 5100]
    replay = SimpleNamespace(position=1, at_end=False, moves=times[1:], ms_at=times.__getitem__)
    clock = SimpleNamespace(now=0)
    playback = Playback(replay, lambda: clock.now)
    playback.start()
    clock.now = 0.5
    assert (playback.advance(), playback.elapsed_ms) == (1, 500)
    playback.change_speed(1)
    clock.now = 0.75
    replay.position = playback.advance()
    assert (replay.position, playback.due) == (2, 2.75)
    clock.now = 9
    assert (playback.advance(), playback.playing) == (4, False)


def test_a_graph_holds_each_value_until_the_next():
    graph = Graph("", [(1, 10), (3, 30)], 3, 10, 50, ("", ""))
    assert graph.heights(8) == [None, None, 0, 0, 0, 0, 0.5, 0.5]
    assert graph.heights(2) == [0, 0.5]


def test_an_estimate_never_looks_like_a_certainty():
    chances = [0, 1e-9, 0.4126, 1 - 1e-9, 1]
    assert list(map(wording.chance, chances)) == ["0%", "0.1%", "41.3%", "99.9%", "100%"]


def record(status, ms=1000, **fields):
    return GameRecord(0, 9, 9, 10, "safe", status, True, False, ms, 0)._replace(**fields)


def test_statistics_count_every_start_and_keep_assisted_ones_apart():
    oldest_first = [
        *(record("won", ms, bbbv_per_second=1000 / ms) for ms in (4000, 1000, 2000)),
        record("lost", avoidable=True),
        record("lost"),
        record("won", 5, assisted=True),
        record("won", 5, ranked=False),
        record("won", 8000),
        record("playing"),
        record("won", 9000),
    ]
    fair, assisted, set_board = summarise(reversed(oldest_first))
    assert (fair.games, fair.losses, fair.unfinished, fair.avoidable_losses) == (8, 2, 1, 1)
    assert (fair.streak, fair.best_streak) == (1, 3)
    assert [game.ms for game in fair.fastest()] == [1000, 2000, 4000, 8000, 9000]
    assert (fair.time_trend(), fair.speed_trend()) == ([4, 1, 2, 8, 9], [0.25, 1, 0.5])
    assert (assisted.kind, assisted.games, set_board.kind) == ("assisted", 1, "set board")


def test_a_long_trend_is_averaged_and_only_ten_times_are_listed():
    [row] = summarise(record("won", ms) for ms in range(120_000, 0, -1000))
    assert row.time_trend() == [1.5 + 2 * n for n in range(60)]
    assert len(row.fastest()) == 10


def cells(*cols):
    return [{"row": 0, "col": col} for col in cols]


def walk(*flagged, wrong_flags=()):
    steps = [
        {"counts": cells(5), "mines": cells(0), "safe": [], "text": "one"},
        {"counts": cells(6, 5), "mines": cells(1), "safe": [], "text": "two"},
        {"counts": cells(7), "mines": [], "safe": cells(2, 3), "text": "three"},
    ]
    steps = [{**step, "flagged": step["text"] in flagged} for step in steps]
    proof = {"steps": steps, "wrong_flags": cells(*wrong_flags)}
    return Walkthrough(Cell(0, 2), "safe", "", proof)


def roles(walkthrough):
    return {cell.col: " ".join(mark).strip() for cell, mark in walkthrough.highlights().items()}


def test_a_walkthrough_letters_each_steps_counts_and_keeps_earlier_mines():
    walkthrough = walk()
    walkthrough.advance()
    assert walkthrough.text() == "Safe: row 0, col 2. Step 2 of 3: Two."
    assert roles(walkthrough) == {0: "known_mine", 1: "mine", 2: "safe", 6: "count A", 5: "count B"}
    walkthrough.advance()
    assert not walkthrough.has_more
    walkthrough.advance()
    assert "Step 1 of 3" in walkthrough.text()


def test_steps_that_only_prove_flagged_mines_are_passed_over():
    assert "Step 1 of 2: Two." in walk("one").text()
    assert walk("one", "two").text() == "Safe: row 0, col 2. Three."


def test_a_wrong_flag_is_called_wrong():
    walkthrough = walk(wrong_flags=[3])
    assert walkthrough.text().endswith("The flag at row 0, col 3 is wrong.")
    assert roles(walkthrough)[3] == "wrong"
