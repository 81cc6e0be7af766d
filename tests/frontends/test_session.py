"""No game is lost, and no verdict misleads: the shared layer, with a real engine and files."""

import json
import re
import time

import pytest

from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, EXAMPLE_WIN

COVERED = ["#" * 9] * 9
# A first open of this board neither wins nor loses.
DENSE = ("-r", 9, "-c", 9, "-m", 70)


@pytest.fixture
def saved(home):
    return home / "saved-game.json"


@pytest.fixture
def half_played(headless):
    return lambda: headless("--board", EXAMPLE).click(*EXAMPLE_OPENS)


@pytest.fixture
def lost_replay(engine, tmp_path):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in [(5, 5), (0, 4)]:
        engine.open(*cell)
    (tmp_path / "lost.rawvf").write_text(engine.export("rawvf"))
    return tmp_path / "lost.rawvf"


@pytest.mark.parametrize("keys", ["n", "r", "3", "nn2"])
def test_undo_brings_back_a_displaced_game(half_played, saved, keys):
    player = half_played().autosave().keys(*keys)
    assert "Press u to bring back" in player.text
    assert (player.history(), saved.exists()) == (["playing"], False)
    player.keys("u")
    assert player.board == EXAMPLE_AFTER_OPENS
    assert player.game.running
    assert not player.game.assisted
    player.click(*EXAMPLE_WIN[3:])
    assert player.history() == ["won"]


def test_undo_first_takes_back_the_new_games_own_moves(half_played):
    player = half_played().keys("n").flag((0, 0)).keys("u")
    assert player.board == COVERED
    assert player.keys("u").board == EXAMPLE_AFTER_OPENS


@pytest.mark.parametrize(("keys", "ranked"), [("nu", True), ("ru", True), ("rfuu", False)])
def test_a_game_that_comes_back_is_ranked_unless_its_board_was_tried(headless, keys, ranked):
    player = headless(*DENSE).click((4, 4)).keys(*keys)
    assert (player.game.status, player.game.ranked) == ("playing", ranked)


def test_the_statistics_count_games_that_were_given_up_but_not_the_one_in_play(headless):
    player = headless(*DENSE)
    for key in "nr":
        player.click((4, 4)).keys(key)
    player.keys("n").click((4, 4)).autosave()
    assert [row[1:6] for row in player.keys("s").scene.body.table.rows] == [
        ["", "2", "0", "2", "0.0%"]
    ]


def test_chording_by_left_click_can_be_turned_off(on_layout):
    on_layout("*..").choose("Left click chords")
    player = on_layout("*..", "...", "...").click((1, 1)).flag((0, 0)).click((1, 1))
    assert player.board == ["F##", "#1#", "###"]
    assert player.click((1, 1), button="middle").game.status == "won"


def test_a_refused_size_leaves_the_game_alone(half_played):
    player = half_played().keys("c").answer("OK", Mines="999")
    assert "80" in player.controller.ui.dialog.error
    assert (player.board, player.history()) == (EXAMPLE_AFTER_OPENS, [])


def test_playing_on_in_an_opened_replay_leaves_the_saved_game(
    half_played, headless, saved, lost_replay
):
    half_played().exit()
    before = saved.read_bytes()
    player = headless("--board", lost_replay).keys("u").click((0, 0)).autosave()
    player.exit()
    assert saved.read_bytes() == before
    assert player.history() == ["playing", "playing"]


def test_an_idle_game_leaves_anothers_exit_save(half_played, headless, saved):
    idle = half_played().autosave()
    headless(*DENSE).answer("New game").click((4, 4)).exit()
    before = saved.read_bytes()
    idle.autosave().keys("p").autosave().keys("n")
    assert saved.read_bytes() == before


def test_a_saved_game_that_another_replaces_is_still_in_the_history(headless, engine, saved):
    engine.new(layout=["*..*"])
    engine.open(0, 1)
    saved.parent.mkdir()
    saved.write_text(json.dumps(engine.save()))
    player = headless(*DENSE).answer("New game").click((4, 4)).autosave()
    assert json.loads(saved.read_text())["save"]["mines"] == 70
    assert player.keys("g", "down", "enter", "p").board == ["#1##"]


def test_two_games_that_resume_one_save_both_keep_their_moves(half_played, headless):
    half_played().exit()
    players = [headless().answer("Resume") for _ in range(2)]
    for player, cell in zip(players, [(0, 1), (0, 2)]):
        player.flag(cell).exit()
    assert players[0].history() == ["playing", "playing"]


def test_a_loss_stays_in_the_history_when_it_is_undone(half_played):
    player = half_played().click((0, 4)).keys("u").click(*EXAMPLE_WIN[3:])
    games = player.session.history.records()
    assert [(game.status, game.assisted) for game in games] == [("won", True), ("lost", False)]


def test_undoing_every_open_leaves_nothing_stored(half_played, saved):
    player = half_played().autosave().keys("u", "u", "u")
    assert (player.history(), saved.exists()) == ([], False)


@pytest.mark.parametrize("depth", range(900, 1001, 20))
def test_a_deep_value_in_the_saved_game_is_kept_or_set_aside(half_played, headless, saved, depth):
    half_played().exit()
    deep = "[" * depth + "]" * depth
    saved.write_text(f'{{"later":{deep},{saved.read_text()[1:]}')
    player = headless()
    if player.controller.ui.dialog:
        player.answer("Resume").exit()
    assert any(deep in path.read_text() for path in saved.parent.glob("saved-game*.json"))


def test_a_board_id_waits_for_the_first_move(headless):
    player = headless("--board", "4x3:0,2,u401")
    time.sleep(0.05)
    assert player.board == ["####", "112#", "001#"]
    assert player.controller.seconds_to_next_tick() is None
    assert player.keys("i").game.engine.state()["elapsed_ms"] == player.game.elapsed_ms < 50
    assert player.flag((0, 0)).game.running


def test_a_file_of_several_games_asks_which(headless, two_games):
    player = headless("--board", two_games).answer("OK", Game="3")
    assert player.controller.ui.dialog.error == "Choose a game from 1 to 2."
    assert player.answer("OK", Game="2").board == ["@##"]


def test_a_pasted_position_that_no_layout_fits_is_shown_to_be_put_right(headless):
    player = headless()
    player.controller.paste("3x2x1\nHHH\n151\n")
    assert (player.board, player.cells("wrong")) == (["###", "151"], [(1, 1)])


def test_an_opened_loss_has_its_verdict_and_a_hint_does_not_wipe_it(headless, lost_replay):
    player = headless("--board", lost_replay)
    assert "Lost by a mistake: " in player.text
    assert "Lost by a mistake: " in player.keys("i", "o", "b").text
    assert player.history() == []


def test_a_lost_chord_shows_the_wrong_flag(on_layout):
    player = on_layout("*..", "...", "...").click((1, 1)).flag((0, 1)).click((1, 1))
    assert "trusted a wrong flag" in player.text
    assert "The flag at row 0, col 1 was wrong." in player.text
    assert (0, 1) in player.cells("wrong")


def test_a_fifty_fifty_that_nothing_could_decide_is_bad_luck(headless):
    player = headless("--seed", 211).click((0, 0), (7, 0))
    assert "Lost by bad luck: move 2 was a fifty-fifty" in player.text
    assert not player.session.history.records()[0].avoidable


def test_an_avoidable_loss_shows_the_cell_that_was_safe(half_played, engine):
    player = half_played().click((1, 0))
    [(row, col)] = player.cells("safe")
    assert f"Safe: row {row}, col {col}." in player.text
    proved = engine.analyze(board=EXAMPLE_AFTER_OPENS, mines=10)["safe_cells"]
    assert {"row": row, "col": col} in proved


@pytest.mark.parametrize("keys", ["I", "iI", "II", "aI", "vLI"])
def test_capital_i_skips_to_a_hints_last_step(half_played, keys):
    player = half_played().keys(*keys)
    assert re.search(r"Step (\d+) of \1:", player.text)
    assert player.game.assisted


def test_the_odds_come_with_the_win_chance_and_the_best_guesses(on_layout):
    player = on_layout("*..", "...", "..*").click((1, 1)).keys("o")
    evaluation = player.game.evaluate(3)
    assert f"Win chance {evaluation['win_chance']:.1%}" in player.text
    assert set(player.cells("guess")) == {(one["row"], one["col"]) for one in evaluation["moves"]}
    best = evaluation["moves"][0]
    assert f"guesses: ({best['row']},{best['col']}) wins {best['win_chance']:.1%}" in player.text


@pytest.mark.parametrize(("rule", "percent"), [("safe", None), ("opening", None), ("any", 25)])
def test_the_odds_before_the_first_open_allow_for_its_rule(headless, rule, percent):
    player = headless("-r", 4, "-c", 4, "-m", 4, "--first-click", rule).keys("o")
    assert {player.scene.body.look(cell).percent for cell in player.scene.body.view.cells()} == {
        percent
    }
    assert ("The first open is safe anywhere." in player.text) == (percent is None)


def test_the_analysis_board_makes_a_game_assisted_and_the_viewer_refuses_to(headless):
    player = headless(*DENSE).click((4, 4)).keys("v")
    assert "Finish the game first" in player.text
    assert not player.keys("g", "escape", "s", "escape").game.assisted
    assert player.keys("a", "escape").game.assisted
    assert player.autosave().session.history.records()[0].assisted


@pytest.mark.parametrize("rows", ["0", "1025"])
def test_the_analysis_board_refuses_an_impossible_size(headless, rows):
    player = headless().keys("a", "c").answer("OK", Rows=rows)
    assert player.controller.ui.dialog.error == "Rows must be from 1 to 1024."


def test_an_impossible_count_is_marked_on_the_analysis_board(headless):
    assert headless().keys("a", "down", "right", "8", "0").cells("wrong") in ([(1, 1)], [(1, 2)])
