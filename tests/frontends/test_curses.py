"""The curses game, in a pseudo-terminal: keys, mouse, menus, sizes and terminals."""

import re

import pytest

from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, EXAMPLE_WIN, INSTANT_WIN
from terminal import DOWN, DRAG, F10, FORWARD, LEFT, MIDDLE, RIGHT, UP, WHEEL_DOWN

COVERED = ["#" * 9] * 9


@pytest.fixture
def game(terminal, watched):
    game = terminal("--board", EXAMPLE, *watched.arguments())
    game.see_board(COVERED)
    return game


def keys_to_open(cells):
    return "".join(f"HHKK{'j' * row}{'l' * col} " for row, col in cells)


def without_ticks(board):
    return [re.sub("[✓+]", "#", row) for row in board]


def test_winning_by_keyboard(game):
    game.type(keys_to_open(EXAMPLE_WIN))
    game.see("Won")
    game.see(" B) ")
    game.wait(
        lambda: re.search(r"Time \d+\.\d{3} s   3BV/s .* 3BV \d+ .* Efficiency \d+%", game.text)
    )
    assert "".join(game.board()).count("F") == 10
    game.quit()
    assert game.is_sane()


def test_winning_by_quick_clicks(game, watched):
    game.click_cells(EXAMPLE_WIN)
    game.see("Won")
    game.quit()
    assert [move[1:] for move in watched.moves()] == EXAMPLE_WIN


def test_a_loss_shows_the_mines_the_one_that_blew_and_the_wrong_flags(game):
    game.click_cells([(0, 0), (1, 0)], RIGHT)
    game.click_cells([(5, 5), (0, 4)])
    for text in ("Lost by", " X( ", "Lost by a mistake: "):
        game.see(text)
    assert without_ticks(game.board())[:3] == ["X###@1000", "F####2000", "#*##*1000"]
    row, col = map(int, game.shows(r"Safe: row (\d), col (\d)").groups())
    assert game.board()[row][col] == "✓"
    game.type("u")
    game.see_cell(0, 4, "#")
    game.see("assisted")


def test_arrows_and_one_key_that_opens_or_chords(game):
    game.type(f"\r{DOWN}f{UP}\r{FORWARD}")
    game.see("row 0, col 1")
    game.see(" 009 ")
    assert [row[:3] for row in game.board()[:2]] == ["11#", "F2#"]


def test_a_left_click_opens_where_it_is_released(game):
    game.press(LEFT, game.place(0, 4))
    game.see(" :o ")
    game.press(DRAG, game.place(0, 0))
    game.see_board(["0" + "#" * 8, *COVERED[1:]])  # A pressed cell is blank.
    game.release(LEFT, game.place(0, 0))
    game.see_cell(0, 0, "1")
    game.see(" :) ")


def test_a_click_released_off_the_board_does_nothing(game, watched):
    game.press(LEFT, game.place(0, 4))
    game.release(LEFT, (23, 0))
    game.quit()
    assert watched.moves() == []


def test_a_right_click_cycles_the_marks(game):
    for symbol in "F?#":
        game.click_cells([(2, 2)], RIGHT)
        game.see_cell(2, 2, symbol)


@pytest.mark.parametrize(
    ("pressed", "released"),
    [
        ([LEFT], [LEFT]),
        ([MIDDLE], [MIDDLE]),
        ([LEFT, RIGHT], [LEFT, RIGHT]),
        ([LEFT, RIGHT], [RIGHT, LEFT]),
        ([RIGHT, LEFT], [LEFT, RIGHT]),
    ],
)
def test_each_way_to_chord_chords_once(game, watched, pressed, released):
    place = game.place(0, 0)
    game.type(" jf")
    for button in pressed:
        game.press(button, place)
    for button in released:
        game.release(button, place)
    game.see_cell(1, 1, "2")
    game.quit()
    assert watched.moves() == [("open", 0, 0), ("flag", 1, 0), ("chord", 0, 0)]


def test_the_old_form_of_mouse_report(game):
    y, x = game.place(8, 0)
    game.type(b"".join(b"\x1b[M" + bytes([32 + code, 33 + x, 33 + y]) for code in (0, 3)))
    game.see_cell(8, 0, "1")


def test_the_face_starts_a_new_game_and_r_the_same_one(game):
    game.click_cells([(0, 4)])
    game.see(" X( ")
    game.type("r")
    game.see_board(COVERED)
    game.click_cells(EXAMPLE_OPENS)
    game.see_board(EXAMPLE_AFTER_OPENS)
    game.click(game.see(":)"))
    game.see_board(COVERED)


def test_pause_hides_the_board(game):
    game.click_cells(EXAMPLE_OPENS)
    game.type("p")
    game.see("Paused")
    game.see_board(COVERED)
    game.click_cells([(0, 4)])
    game.see_board(EXAMPLE_AFTER_OPENS)


def test_the_clock_runs_by_itself(game):
    game.type(" ")
    game.wait(lambda: re.search(r":\) ─+ 0(0[1-9]|[1-9]\d) ", game.text))


def test_the_clock_is_the_engines_and_passes_999(terminal):
    game = terminal("--board", EXAMPLE, "--engine", "minewire --clock-step 1234000")
    game.click_cells([(0, 0), (0, 4)])
    game.see("Lost by")
    seconds = game.wait(lambda: re.search(r"Time (\d{4,})\.000 s", game.text))[1]
    assert int(seconds) % 1234 == 0
    game.see(f" {seconds} ")


def test_a_record_is_announced_and_listed(terminal):
    game = terminal(*INSTANT_WIN)
    game.click_cells([(1, 1)])
    game.see("New best time!")
    assert "3BV/s" not in game.text
    game.type("t")
    game.see("3x3       8  safe     0.000")


def test_the_menus_by_mouse(game):
    game.click(game.see("Game"))
    for label in ("New", "Same board again", "Beginner", "Custom", "Undo", "Best times", "Exit"):
        game.see(label)
    game.click(game.see("Intermediate"))
    game.see("16x16, 40 mines")
    game.click(game.see("Help"))
    game.click(game.see("About"))
    game.see("the minewire developers")
    game.wait(lambda: re.search(r"Frontend \d.*\n.*Engine minewire \d", game.text))
    game.click(game.see("[ OK ]"))
    game.see_no("About")


def test_a_click_that_closes_a_menu_is_no_move(game, watched):
    place = game.place(8, 8)
    game.type("m")
    game.see("Exit")
    game.click(place)
    game.quit()
    assert watched.moves() == []


def test_the_menus_by_keyboard(game):
    game.type(f"{F10}h\r")
    game.see("Open every cell that is not a mine.")
    game.type("\x1b")
    game.see_board(COVERED)
    game.type(f"\x1bg{UP}\r")
    assert game.wait_for_exit() == 0


def test_a_custom_size_is_asked_for_until_it_is_possible(game):
    game.type("c4\t12\t48\r")
    game.see("47")
    game.type("\x7f\x7f\r")
    game.see("Mines needs a number.")
    game.type("5\r")
    game.see_board(["#" * 12] * 4)
    game.see(" 005 ")


def test_the_board_id_is_shown_once_the_game_is_over(game, terminal):
    game.type("d")
    game.see("finish the game first")
    game.type("llll d")
    game.see("9x9:")
    game.type("\r")
    game.quit()
    friend = terminal("--board", re.findall(rb"9x9:[\w,]+", game.output)[-1].decode())
    friend.click_cells(EXAMPLE_OPENS)
    friend.see_board(EXAMPLE_AFTER_OPENS)


def test_expert_fits_80_by_24(terminal):
    game = terminal("--preset", "expert")
    game.see_board(["#" * 30] * 16)
    game.see("q exit")
    game.click_cells([(15, 29)], RIGHT)
    game.see_cell(15, 29, "F")


def test_the_mouse_works_past_column_223(terminal):
    game = terminal("-r", 2, "-c", 140, size=(12, 300), env={"TERM": "screen-256color"})
    game.click_cells([(1, 139)], RIGHT)
    game.see_cell(1, 139, "F")


def test_a_huge_board_scrolls(terminal, watched):
    game = terminal("-r", 1024, "-c", 1024, "-m", 200_000, *watched.arguments())
    for _ in range(10):
        game.press(WHEEL_DOWN, game.place(0, 0))
    game.see("row 30, col 0")
    game.type("\x1b[F")
    game.see("row 30, col 1023")
    game.click_cells([(5, 38)], RIGHT)
    game.see_cell(5, 38, "F")
    game.quit()
    assert watched.moves() == [("flag", 33, 1023)]


@pytest.mark.parametrize(
    ("overlay", "sign"), [("", "⚑"), ("m", "Exit"), ("?", "[ OK ]"), ("c", "[ OK ]")]
)
def test_any_resize_redraws_cleanly(terminal, overlay, sign):
    game, never_resized = twins = [terminal("--preset", "expert") for _ in range(2)]
    for twin in twins:
        twin.see(":)")
        twin.type("jjlf" + overlay)
        twin.see(sign)
    for size in [(1, 1), (2, 200), (60, 3), (8, 20), (9, 31), (50, 132), (24, 80)]:
        drawn = len(game.output)
        game.resize(*size)
        game.wait(lambda drawn=drawn: b"\x1b[2J" in game.output[drawn:])
    game.wait(lambda: not never_resized.read() and game.text == never_resized.text)


def test_a_screen_too_small_says_so(game):
    game.resize(5, 40)
    game.see("Too small")
    game.quit()


def test_the_counts_have_their_classic_colours(game):
    game.click_cells(EXAMPLE_OPENS)
    game.see_board(EXAMPLE_AFTER_OPENS)
    colours = [game.style(*cell).fg for cell in [(0, 5), (1, 5), (3, 4)]]
    assert colours == ["0000ff", "008700", "ff0000"]


@pytest.mark.parametrize(
    ("arguments", "env", "in_colour", "in_ascii"),
    [
        ([], {"TERM": "xterm"}, True, False),
        ([], {"NO_COLOR": "1"}, False, False),
        ([], {"TERM": "vt100"}, False, True),
        ([], {"LC_ALL": "C"}, True, True),
        ([], {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}, True, True),
        ([], {"LC_ALL": "", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": "1"}, True, False),
        (["--ascii"], {}, True, True),
    ],
)
def test_plainer_terminals(terminal, arguments, env, in_colour, in_ascii):
    game = terminal("--board", EXAMPLE, *arguments, env=env)
    game.click_cells([(1, 0)], RIGHT)
    game.click_cells([(5, 5), (0, 4)])
    game.see("Lost by")
    game.see_cell(2, 1, "*")
    assert without_ticks(game.board())[:2] == ["####@1000", "F####2000"]
    assert (game.style(0, 5).fg != "default") == in_colour
    game.type("uiom")
    game.see("Exit")
    game.quit()
    assert game.output.isascii() == in_ascii


def test_without_colour_the_cursor_still_shows(terminal):
    game = terminal(env={"NO_COLOR": "1"})
    game.see_board(COVERED)
    game.type("l")
    game.wait(lambda: game.style(0, 1).reverse and not game.style(0, 0).reverse)


def test_a_hint_marks_its_cell_and_counts(game, engine):
    engine.new(layout=EXAMPLE.read_text().split())
    engine.open(5, 5)
    hint = engine.hint(near=(5, 5))
    counts = hint["steps"][0]["counts"]
    game.click_cells([(5, 5)])
    game.type("i")
    game.see(f"Safe: row {hint['row']}, col {hint['col']}. ")
    assert game.style(hint["row"], hint["col"]).bg == "5fff5f"
    assert {game.style(one["row"], one["col"]).bg for one in counts} == {"afd7ff"}
    game.type(" ")
    game.see_no("Safe:")


def test_the_odds_follow_the_game(terminal, tmp_path):
    (tmp_path / "board").write_text(".*...*")
    game = terminal("--board", tmp_path / "board")
    game.see_board(["######"])
    game.type("o")
    game.see_board(["33%" * 6])
    game.type(" ll")
    game.see_board(["1*" + "25%" * 4])
    game.see("This cell: 25.0%")
    game.type("f")
    game.see_board(["1*F25" + "25%" * 3])
    game.type("o")
    game.see_board(["1#F###"])


def test_the_odds_that_most_cells_share_are_given_once(game):
    game.click_cells([(5, 5)])
    game.type("o")
    game.see("Plain cells: 15.4%")
    game.wait(lambda: game.board()[1:2] == ["####✓2000"])


@pytest.mark.parametrize(("arguments", "odds"), [([], "₃₃³³"), (["--ascii"], "33%33%")])
def test_neighbouring_odds_stay_apart_at_80_columns(terminal, arguments, odds):
    game = terminal("--preset", "expert", *arguments)
    game.keys("a", "Return", "Up", "1")
    game.see(odds)


def test_the_bot_clears_a_no_guess_board_past_a_wrong_flag(terminal):
    game = terminal("-r", 5, "-c", 5, "-m", 4, "--no-guess", "--seed", 1)
    game.click_cells([(row, col) for row in range(5) for col in range(5)], RIGHT)
    game.type("b")
    game.see("Won")
    assert "best time" not in game.text


def test_a_no_guess_board_that_cannot_be_found_is_explained(terminal, engine):
    engine.new(rows=2, cols=4, mines=1, no_guess=True)
    [refusal] = engine.batch([{"cmd": "open", "row": 0, "col": 0}])
    game = terminal("-r", 2, "-c", 4, "-m", 1, "--no-guess")
    game.click_cells([(0, 0)])
    game.see(refusal["error"]["message"][1:40])
    game.see_board(["####", "####"])


def test_a_slow_engine_is_shown_to_be_working(game, watched):
    with watched.stopped():
        game.type("i")
        game.see("The engine is thinking")
    game.see("Best guess:")
    game.see_no("thinking")
