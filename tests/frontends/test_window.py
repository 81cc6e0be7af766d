"""The window, on a virtual display, with real pointer and key events."""

import os
import signal

import pytest

from desktop import CANVAS, LEFT, MIDDLE, RIGHT, WHEEL_DOWN
from support import (
    EXAMPLE,
    EXAMPLE_AFTER_OPENS,
    EXAMPLE_OPENS,
    EXAMPLE_WIN,
    INSTANT_WIN,
    fill_the_disk,
    process_state,
    wait_until,
    wait_until_gone,
)

COVERED = ["#" * 9] * 9
CLOSE, CMD_Q = "eval [wm protocol . WM_DELETE_WINDOW]", "::tk::mac::Quit"


@pytest.fixture
def game(window, watched):
    game = window("--board", EXAMPLE, *watched.arguments())
    game.see_board(COVERED)
    return game


@pytest.fixture
def half_played(game):
    game.click_cells(EXAMPLE_OPENS)
    game.see_board(EXAMPLE_AFTER_OPENS)
    return game


def test_winning_by_quick_clicks(game, watched):
    game.click_cells(EXAMPLE_WIN)
    game.see("Won")
    game.see_face("won")
    assert all(figure in game.message() for figure in ("Time", "3BV", "3BV/s", "Efficiency"))
    assert game.counter("mines") == "000"
    game.quit()
    assert [move[1:] for move in watched.moves()] == EXAMPLE_WIN


def test_a_loss_shows_the_mines_and_the_face_starts_again(game):
    game.click_cells([(0, 0), (1, 0)], RIGHT)
    game.click_cells([(5, 5), (0, 4)])
    game.see("Lost by a mistake: ")
    game.see_face("lost")
    assert game.board()[:3] == ["X###@1000", "F####2000", "#*##*1000"]
    game.click_widget(".header.face")
    game.see_board(COVERED)
    game.see_face("playing")


def test_a_left_click_opens_where_it_is_released(game):
    game.point_at(0, 4)
    game.xdotool("mousedown", LEFT)
    game.see_face("held")
    assert game.board() == COVERED
    game.point_at(0, 0)
    game.xdotool("mouseup", LEFT)
    game.see_board(["1" + "#" * 8, *COVERED[1:]])


def test_a_right_click_cycles_the_marks(game):
    for symbol, mines in (("F", "009"), ("?", "010"), ("#", "010")):
        game.click_cells([(2, 2)], RIGHT)
        game.see_cell(2, 2, symbol)
        assert game.counter("mines") == mines


@pytest.mark.parametrize(
    "events",
    [
        f"click {LEFT}",
        f"click {MIDDLE}",
        f"mousedown {LEFT} mousedown {RIGHT} mouseup {LEFT} mouseup {RIGHT}",
        f"mousedown {RIGHT} mousedown {LEFT} mouseup {RIGHT} mouseup {LEFT}",
    ],
)
def test_each_way_to_chord_chords_once(game, watched, events):
    game.keys("space", "j", "f")
    game.point_at(0, 0)
    game.xdotool(*events.split())
    game.see_cell(1, 1, "2")
    game.quit()
    assert watched.moves() == [("open", 0, 0), ("flag", 1, 0), ("chord", 0, 0)]


def test_the_keyboard(game):
    game.keys("Return", "Down", "f", "k", "space", "p")
    game.see("Paused")
    game.see_board(COVERED)
    game.keys("p", "u")
    game.see_board(["1########", "F########", *COVERED[2:]])
    game.keys("m")
    game.wait(lambda: game.ask("focus") == ".menus")
    game.keys("Right")
    game.wait(lambda: "game" in game.ask("focus"))
    game.keys("Up", "Return")
    assert game.wait_for_exit() == (0, "")


def test_the_menus_and_remembered_options(game, window):
    game.choose("Help", "About")
    assert "Engine minewire" in game.dialog()
    game.answer("Escape")
    game.choose("Options", "Hard*")
    game.choose("Game", "Expert")
    game.see_board(["#" * 30] * 16)
    game.keys("plus")
    game.wait(lambda: game.tile_size() > 30)
    zoomed = game.tile_size()
    game.quit()
    game = window()
    assert game.ask("wm title .") == "minewire: 16x30, 99 mines, no-guess Hard"
    assert game.tile_size() == zoomed


def test_a_custom_size_is_asked_for_until_it_is_possible(game):
    game.keys("c")
    game.dialog()
    game.keys("4", "Tab", "1", "x", "2", "Tab", "4", "8", "Return")
    game.wait(lambda: "47" in game.ask(".dialog.error cget -text"))
    game.answer("BackSpace", "Return")
    game.see_board(["#" * 12] * 4)
    assert game.counter("mines") == "004"


def test_a_record_is_announced_and_listed(window):
    game = window(*INSTANT_WIN)
    game.click_cells([(1, 1)])
    game.see("New best time!")
    game.choose("Game", "Best times")
    assert "3x3       8  safe     0.000" in game.dialog()


def test_the_clock_is_the_engines_and_passes_999(window):
    game = window("--board", EXAMPLE, "--engine", "minewire --clock-step 1234000")
    game.click_cells([(0, 0), (0, 4)])
    game.see_face("lost")
    assert int(game.counter("clock")) in range(1234, 99999, 1234)


def test_the_board_id_goes_to_the_clipboard(game, engine):
    game.click_cells([(0, 4)])
    game.choose("Game", "Board ID")
    assert game.ask("clipboard get") in game.dialog()
    engine.import_(game.ask("clipboard get"))
    assert engine.export("grid").split() == EXAMPLE.read_text().split()


def test_a_hint_marks_its_cell_and_counts(half_played, engine):
    hint = engine.hint(board=EXAMPLE_AFTER_OPENS, mines=10, near=EXAMPLE_OPENS[-1])
    half_played.choose("Solver", "Hint*")
    half_played.see(hint["steps"][0]["text"])
    assert half_played.colour(hint["row"], hint["col"]) == "111 224 122"
    counts = {half_played.colour(one["row"], one["col"]) for one in hint["steps"][0]["counts"]}
    assert counts == {"181 216 255"}


def test_a_slow_engine_is_shown_to_be_working(game, watched, tmp_path):
    # The game cannot answer `send` while it waits, so it is asked beforehand to note what it shows.
    log = tmp_path / "shown"
    note = f"set f [open {log} a]; puts $f [lindex $args 0]; close $f"
    game.ask(f"trace add execution .message enter {{apply {{args {{{note}}}}}}}")
    with watched.stopped():
        game.keys("i")
        wait_until(lambda: log.exists() and "The engine is thinking" in log.read_text())
    game.see("Best guess:")


def test_keys_act_under_the_pointer_when_the_mouse_moved_last(game, watched):
    game.point_at(4, 2)
    game.keys("f", "l", "f")
    game.point_at(8, 0)
    game.keys("space", "r", "f")
    game.see_cell(8, 0, "F")
    game.xdotool("mousemove", 1279, 899)
    game.keys("space")  # Off the board, it only shows the cursor.
    game.quit()
    assert watched.moves() == [("flag", 4, 2), ("flag", 4, 3), ("open", 8, 0), ("flag", 8, 0)]


def test_hovering_shows_a_cells_exact_odds(half_played, engine):
    odds = engine.analyze(board=EXAMPLE_AFTER_OPENS, mines=10)["probabilities"]
    half_played.keys("o")
    for row, col in [(1, 1), (4, 0)]:
        half_played.point_at(row, col)
        half_played.see(f"This cell: {odds[row][col]:.1%} a mine.")


@pytest.mark.parametrize("cols", [9, 27])
def test_the_window_keeps_its_size_when_a_game_ends(window, tmp_path, cols):
    rows = ["*..", "...", "..."]
    (tmp_path / "board").write_text("\n".join(row.ljust(cols, ".") for row in rows))
    game = window("--board", tmp_path / "board")
    game.click_cells([(1, 1)])
    game.click_cells([(0, 1)], RIGHT)
    game.see_cell(0, 1, "F")
    size = game.size()
    game.click_cells([(1, 1)])
    game.see("was wrong")
    game.ask("update")
    assert game.size() == size


def test_the_window_keeps_its_size_for_the_history(window):
    game = window("--preset", "expert")
    size = game.size()
    for key, title in (("g", "history"), ("s", "statistics"), ("Escape", "history")):
        game.keys(key)
        game.shows(f"minewire: {title}")
        game.ask("update")
        assert game.size() == size


def test_the_keys_under_the_board_and_the_graph_can_be_clicked(half_played):
    game = half_played
    game.click_cells([(0, 4)])
    game.see("Lost by")
    game.click_widget(".keys.!label5")
    game.see("Move 4 of 4")
    game.wait(
        lambda: game.ask(".graph find withtag curve") and game.ask(".graph find withtag mark")
    )
    game.click_widget(".graph", x=5)
    game.see("Move 1 of 4")


def test_the_menus_follow_the_mode(half_played):
    game = half_played
    game.choose("Review", "View this game")
    game.see("Move 1 of 3")
    game.choose("Game", "End")
    game.see("The game is unfinished.")
    game.choose("Game", "Back")
    game.see("Paused")


def test_tiles_grow_with_the_window(game):
    game.ask("wm geometry . 900x850")
    game.wait(lambda: game.tile_size() > 60)
    game.click_cells(EXAMPLE_OPENS)
    game.see_board(EXAMPLE_AFTER_OPENS)


def test_a_huge_board_scrolls_and_only_the_view_is_drawn(window, watched):
    game = window("-r", 1024, "-c", 1024, "-m", 200_000, *watched.arguments())
    assert int(game.ask(f"llength [{CANVAS} find all]")) < 3000
    game.point_at(0, 0)
    game.xdotool("click", "--repeat", 5, "--delay", 1, WHEEL_DOWN)
    game.click_cells([(1, 1)], RIGHT)
    game.see_cell(1, 1, "F")
    game.keys("End", "f")
    game.quit()
    assert watched.moves() == [("flag", 6, 1), ("flag", 6, 1023)]


def test_suspending_and_minimising_pause(half_played):
    game = half_played
    game.process.send_signal(signal.SIGTSTP)
    wait_until(lambda: process_state(game.process.pid) == "T")
    game.process.send_signal(signal.SIGCONT)
    game.see_board(COVERED)
    game.keys("p")
    game.see_board(EXAMPLE_AFTER_OPENS)
    game.ask("wm withdraw .")
    game.see_board(COVERED)


@pytest.mark.parametrize("ending", [CLOSE, CMD_Q, signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_an_unfinished_game_is_saved_and_offered(half_played, watched, window, ending):
    if isinstance(ending, str):
        half_played.ask(ending)
    else:
        half_played.process.send_signal(ending)
    assert half_played.wait_for_exit() == (0, "")
    wait_until_gone(watched.pid)
    game = window()
    assert "9x9, 10 mines" in game.dialog()
    game.answer("Return")
    game.see_board(EXAMPLE_AFTER_OPENS)


def test_a_killed_engine_is_one_line_and_the_autosave_stays(half_played, watched, home):
    wait_until((home / "saved-game.json").exists)
    os.kill(watched.pid, signal.SIGKILL)
    assert half_played.wait_for_exit() == (
        1,
        "minewire-play: the engine died (killed by signal 9)\n",
    )
    assert (home / "saved-game.json").exists()


def test_a_full_disk_costs_a_notice(window):
    game = window(*INSTANT_WIN, preexec_fn=fill_the_disk)
    game.click_cells([(1, 1)])
    game.see("Cannot write best-times.txt")
    game.see("Cannot write history.sqlite")
    game.quit()
