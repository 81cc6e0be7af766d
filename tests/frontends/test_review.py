"""The history, viewer, statistics, analysis board and hints, in curses and in the window."""

import re

import pytest

from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, INSTANT_WIN

# After 5,5 each of these is a needless guess, and the last one is a mine.
MOVES = [*EXAMPLE_OPENS, (1, 0)]
COVERED = ["#" * 9] * 9


@pytest.fixture
def past_games(headless):
    """Store, in this order, two wins, a loss, and a game that was left unfinished."""
    for _ in range(2):
        headless(*INSTANT_WIN).click((1, 1))
    headless("--board", EXAMPLE).click(*MOVES)
    headless("--board", EXAMPLE).click(*EXAMPLE_OPENS).keys("n")


def test_a_loss_is_studied_and_tried_again(frontend, engine):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in MOVES:
        engine.open(*cell)
    fatal = engine.review()["moves"][-1]
    game = frontend("--board", EXAMPLE)
    game.click_cells(MOVES)
    game.shows(r"Lost by a mistake: move 4 .* Time \d\S+ s 3BV/s")
    game.keys("v")
    game.shows(re.escape(f"Move 4 of 4: open row 1, col 0. {fatal['text']}"))
    game.shows(f"Safe: row {fatal['best']['row']}, col {fatal['best']['col']}")
    game.wait(lambda: "A" in game.letters())
    game.keys("Home")
    game.shows("Move 1 of 4")
    game.see_board(COVERED)
    game.keys("Right", "Right", "Left")
    game.shows("Move 2 of 4")
    game.keys("End", "p")
    game.shows("Move 4 of 4")
    game.keys("n")
    game.shows("no later mistake")
    game.keys("t")
    game.shows("assisted")
    game.see_board(EXAMPLE_AFTER_OPENS)
    game.click_cells([(0, 1)])
    game.see_cell(0, 1, "1")


def test_a_replay_file_plays_by_itself(frontend, engine, tmp_path):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in MOVES:
        engine.open(*cell)
    (tmp_path / "game.evf").write_bytes(engine.export("evf"))
    game = frontend()
    game.keys("O")
    game.fill_in(str(tmp_path / "game.evf"))
    game.shows("Lost by")
    game.keys("v", "Home", "Up")
    game.shows("Move 1 of 4.*Speed 2x")
    game.keys("space")
    game.see_cell(1, 0, "@")
    game.shows("viewer: .*Lost by a mistake.*Luck: ")


def test_the_history_opens_exports_deletes_and_resumes(past_games, frontend, engine, tmp_path):
    game = frontend()
    game.keys("g")
    game.shows("4 games.* unfinished .* lost, mistake .* won .* won")
    game.keys("Down", "Return")
    game.shows("viewer: .*Move 4 of 4")
    game.keys("Escape", "e")
    game.fill_in(str(tmp_path / "loss.rawvf"))
    game.shows("Exported to")
    assert engine.import_((tmp_path / "loss.rawvf").read_bytes())["status"] == "lost"
    game.keys("d")
    game.shows("for good")
    game.fill_in("")
    game.shows(r"3 games(?!.*lost)")
    game.keys("Home", "r")
    game.shows("Paused")
    game.keys("p")
    game.see_board(EXAMPLE_AFTER_OPENS)


def test_last_opens_the_latest_game(headless, frontend):
    headless(*INSTANT_WIN).click((1, 1))
    headless("--board", EXAMPLE).click(*MOVES)
    frontend("--last").shows("viewer: 9x9.*Move 4 of 4")


def test_the_statistics(past_games, frontend):
    game = frontend(*INSTANT_WIN)
    game.keys("s")
    game.shows(
        r"3x3/8 2 2 0 100\.0% 2 2 0/0 Beginner any set board 2 0 1 0\.0% 0 0 1/1 .*Top times"
    )
    game.shows(r" 1 0\.000 \d{4}-.* 2 0\.000 \d{4}-")
    game.shows("Seconds, first win to last.*3BV/s, first win to last")
    game.keys("Down")
    game.shows("lost 1 and left 1 unfinished.*behind 1 of the losses")
    game.keys("Escape")
    game.see_board(["###"] * 3)


def test_a_position_is_typed_cell_by_cell(frontend):
    game = frontend("-r", 2, "-c", 3, "-m", 2)
    game.keys("a", "Return", "1", "4")
    game.shows("analysis: 2x3.*No layout fits: the count at row 1, col [01]")
    game.keys("BackSpace", "2", "1")
    game.shows("Win chance 100%.*1 cell proved safe")
    game.keys("i")
    game.shows("Safe: row 0, col 1")
    game.keys("c")
    game.fill_in("2\t3\t3")
    game.shows("counts allow a total of 2")
    game.keys("u")
    game.shows("2 mines.*Win chance 100%")


def test_a_pasted_position_is_analysed_and_a_pasted_id_played(frontend):
    game = frontend()
    game.paste("# #\n1 1\n")
    game.shows("How many mines")
    game.fill_in("1")
    game.shows(r"analysis: 2x2, 1 mine.*Win chance 50\.0%.*Best guesses: \(0,[01]\) wins 50\.0%")
    game.keys("Escape")
    game.paste("4x3:0,2,u401")
    game.see_board(["####", "112#", "001#"])


def test_a_paste_says_how_it_was_read(frontend, engine):
    text = "Can anyone help me with this one?\n\n#########\n" + "1########\n" * 8
    [note] = engine.inspect(text)["notes"]
    game = frontend()
    game.paste(text)
    game.shows("How many mines")
    game.fill_in("")  # The usual total for the size is offered.
    game.shows("analysis: 9x9, 10 mines")
    game.shows(re.escape(note[:30]))


def test_a_hint_is_walked_through_step_by_step(frontend, engine):
    rows = ["1#2#1#"]
    steps = engine.hint(board=rows, mines=2, near=(0, 0))["steps"]
    assert len(steps) > 1
    game = frontend()
    game.paste("6x1x2\n1H2H1H\n")
    game.shows("analysis")
    for number, step in enumerate(steps, 1):
        game.keys("i")
        game.shows(f"Step {number} of {len(steps)}: {re.escape(step['text'])}")
        letters = list("ABC"[: len(step["counts"])])
        game.wait(lambda letters=letters: sorted(game.letters()) == letters)
    game.keys("i")
    game.shows("Step 1 of")
    game.keys("I")
    game.shows(f"Step {len(steps)} of")
