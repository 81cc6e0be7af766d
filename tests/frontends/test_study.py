"""Verdicts, questions about a cell, pauses, the pace and practice."""

import re

import pytest

from desktop import CANVAS
from support import EXAMPLE, EXAMPLE_OPENS, EXAMPLE_WIN, REVIEWS, run_play, stored_games

PROVED_MINE, SEALED = REVIEWS / "proved-mine-loss.json", REVIEWS / "sealed-zero-cost.json"


def review_of(engine, file):
    engine.import_(file.read_bytes())
    return engine.review(curve=True)


@pytest.mark.parametrize("file", [PROVED_MINE, SEALED])
def test_an_end_leads_with_the_engines_verdict_and_only_the_viewer_has_luck(headless, engine, file):
    review, player = review_of(engine, file), headless("--board", file)
    verdict, figures, *_ = player.scene.messages
    assert verdict.startswith(review["verdict"]["text"])
    assert re.match(r"Time \S+ s   3BV/s ", figures)
    assert "Luck:" not in player.text
    assert review["verdict"]["text"] in " ".join(run_play("--board", file).stdout.split())
    assert review["mistakes_text"] in player.keys("v", "end").text
    assert ("Luck:" in player.text) == (not player.game.setup.no_guess)


def test_the_viewer_does_not_take_an_honest_win_for_an_assisted_one(headless):
    player = headless("--board", EXAMPLE).click(*EXAMPLE_WIN)
    verdict = player.scene.messages[0]
    assert "help" not in verdict
    assert player.keys("v", "end").scene.messages[0] == verdict


def test_the_viewer_proves_the_mine_that_was_opened(headless):
    player = headless("--board", PROVED_MINE).keys("v")
    assert "Move 79 of 79: open row 13, col 15. This move opened a proved mine." in player.text
    assert re.search(r"A mine: row 13, col 15\. Step (\d+) of \1:", player.keys("I").text)


def test_the_graph_is_the_engines_curve_and_shows_pace_where_that_is_flat(headless, engine):
    for file, fields in [(SEALED, ("win_chance", "pace")), (PROVED_MINE, ("pace", "win_chance"))]:
        curve, player = review_of(engine, file)["curve"], headless("--board", file).keys("v")
        for field in fields:
            assert player.scene.body.graph.points == [(at["index"], at[field]) for at in curve]
            player.keys("c")


# Effort


def efforts(watched):
    """Return each command that takes an effort, with the efforts that it was sent with."""
    searches = (one for one in watched.requests() if one["cmd"] in ("hint", "evaluate", "review"))
    return {(one["cmd"], one.get("effort", "fast")) for one in searches}


def test_a_waiting_player_gets_the_deep_search(frontend, watched):
    game = frontend("--board", EXAMPLE, *watched.arguments())
    game.click_cells([(5, 5)])
    game.see_cell(5, 5, "0")
    game.keys("o", "i")
    game.shows("Safe: row")
    game.keys("a", "i")
    game.shows("analysis: .*Safe: row")
    game.keys("Escape", "p", "o")
    game.shows("assisted")
    game.click_cells([(0, 4)])
    game.shows("Lost by")
    game.keys("v", "x")
    game.shows("practice: ")
    game.quit()
    assert efforts(watched) == {("hint", "deep"), ("evaluate", "deep"), ("review", "deep")}


def test_the_text_game_gets_the_deep_search(watched):
    run_play("--board", EXAMPLE, *watched.arguments(), answers=["2 5 5", "hint", "2 0 4"])
    assert efforts(watched) == {("hint", "deep"), ("review", "deep")}


def test_an_import_and_practice_of_the_history_review_fast(slow_replay, terminal, watched):
    run_play("--import", slow_replay, *watched.arguments())
    assert efforts(watched) == {("review", "fast")}
    game = terminal(*watched.arguments())
    game.keys("x")
    game.shows("of your game of")
    game.quit()
    assert efforts(watched) == {("review", "fast"), ("hint", "deep")}


# Asking about a cell


@pytest.mark.parametrize("keys", [[], ["a"], ["v", "end"]], ids=["game", "analysis", "viewer"])
@pytest.mark.parametrize(
    ("cell", "answer"), [((2, 3), "Safe"), ((2, 4), "A mine"), ((4, 0), "Not proved")]
)
def test_any_cell_can_be_asked_about(headless, keys, cell, answer):
    player = headless("--board", EXAMPLE).click(*EXAMPLE_OPENS).keys(*keys, "W")
    player.answer("OK", Row=str(cell[0]), Col=str(cell[1]))
    assert f"{answer}: row {cell[0]}, col {cell[1]}." in player.text
    assert player.game.assisted


def test_a_cell_off_the_board_is_asked_for_again(headless):
    player = headless().keys("W").answer("OK", Row="9")
    assert "off the board" in player.controller.ui.dialog.error


def test_after_a_question_come_a_hint_and_a_bot_that_open_no_mine(headless):
    player = headless("--board", EXAMPLE).click((5, 5))
    assert "Safe: " in player.keys("w", "i").text
    player.keys("W").answer("OK", Row="2", Col="4").keys("b")
    assert player.cells("safe") == [player.controller.mode.cursor.cell] != [(2, 4)]


def test_a_key_and_a_click_ask(frontend):
    game = frontend("--board", EXAMPLE)
    game.click_cells([(5, 5)])
    game.see_cell(5, 5, "0")
    game.keys("Home", "w")
    game.shows("Not proved: row 5, col 0")
    game.keys("v", "End")
    game.shows("The game is unfinished")
    game.click_cells([(2, 4)])
    game.shows("A mine: row 2, col 4")


def test_the_windows_rulers_number_the_cells_in_view(window):
    game = window("-r", 100, "-c", 3, "-m", 9)
    assert game.rulers()[:2] + game.rulers()[-3:] == ["0", "1", "0", "1", "2"]
    game.keys(*["Next"] * 6)
    game.wait(lambda: game.rulers()[-4:] == ["99", "0", "1", "2"])


# Pauses and practice


def test_the_viewer_steps_from_the_longest_pause_on(headless, slow_replay):
    player = headless("--board", slow_replay).keys("v", "z")
    assert "Move 3 of 4: open row 5, col 3. Longest pause: 9.0 s, with " in player.text
    assert player.cells("safe")
    assert "Pause 2 of 3: 1.0 s" in player.keys("z").text
    assert "Pause 3 of 3: 0.2 s" in player.keys("Z", "Z").text
    assert "Mode: upk." in player.keys("end").text


def test_the_mouse_of_an_imported_game_is_drawn_over_its_pause(slow_replay, headless, window):
    run_play("--import", slow_replay)
    path = headless("--last").keys("z").scene.body.path
    assert path == [(3.5, 2.5), (1.5, 7.5), (3.5, 5.5)]
    game = window("--last")
    game.keys("z")
    game.see("Longest pause")
    line = game.ask(f"{CANVAS} coords [lindex [{CANVAS} find withtag path] 0]").split()
    x, y = (float(end) - float(start) for start, end in zip(line[:2], line[2:4]))
    assert (x, y) == (-2 * game.tile_size(), 5 * game.tile_size())


def test_a_pause_is_found_and_practised(frontend, slow_replay):
    game = frontend("--board", slow_replay)
    game.keys("v", "z")
    game.shows("Longest pause: 9.0 s")
    game.keys("x")
    game.shows(r"You took 9\.0 s here, at move 3 of this game\. Pick a safe cell\.")
    game.keys("Home", "space")
    game.shows("0 of 1 right.*Wrong.*Not proved: row 2, col 0")
    game.keys("Right", "Right", "Right", "Down", "Down", "Down", "space")
    game.shows(r"0 of 1 right.*Right\. Safe: row 5, col 3")


def test_practice_goes_through_the_history_and_then_puzzles(headless, slow_replay, home):
    run_play("--import", slow_replay)
    player, origins = headless().keys("x"), []
    for _ in range(5):
        origins.append(re.split(r" here| puzzle", player.text)[0])
        safe = player.game.engine.analyze(board=player.board, mines=player.mines)["safe_cells"]
        assert player.click((safe[0]["row"], safe[0]["col"])).text.startswith("Right. Safe: ")
        player.keys("n")
    assert origins == [
        "You made a mistake",
        "You took 9.0 s",
        "You took 1.0 s",
        "A fresh Medium",
        "A fresh Hard",
    ]
    assert player.scene.caption.endswith("5 of 5 right")
    assert len(stored_games(home)) == 1


def test_the_game_on_screen_is_not_practised_again_from_the_history(headless):
    player = headless("--board", EXAMPLE).click((5, 5), (0, 4)).keys("x")
    assert "at move 2 of this game" in player.text
    assert "A fresh" in player.keys("n").text


def test_an_answer_after_a_hint_does_not_count_and_the_game_in_play_stays_fair(headless):
    player = headless("--difficulty", "hard", "--preset", "expert").click((8, 8)).keys("x")
    assert "A fresh Hard puzzle" in player.text
    assert player.keys("i", " ").text.startswith("Right.")
    assert player.scene.caption.endswith("0 of 1 right")
    assert not player.keys("escape").game.assisted


def test_a_worse_guess_is_practised_by_its_win_chance(on_layout):
    player = on_layout("*........*").click((0, 1), (0, 0))
    [better] = player.cells("guess")
    assert "No cell is safe" in player.keys("x").text
    assert re.match(r"It wins \S+%, and row 0, col \d wins", player.click((0, 0)).text)
    assert player.click(better).text.startswith("Right: it wins")
