"""Levels, the rules for guesses, and the clicks that count."""

import pytest

from support import REPLAYS, run_play, stored_games

LEVELS = ["Easy", "Medium", "Hard", "Evil"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_dealt_remembered_and_named_at_the_end(headless, home, level):
    headless().choose(level)
    player = headless()
    assert [name for name in player.ticked() if name in ("Classic", *LEVELS)] == [level]
    player.click((4, 4)).win()
    assert f"This board is {level}" in player.text
    assert f"9x9 10 no-guess-{level.lower()} " in (home / "best-times.txt").read_text()
    assert stored_games(home)[0].difficulty == level.lower()


def test_a_larger_board_has_more_rounds_of_its_level(headless):
    player = headless("--preset", "expert", "--difficulty", "evil", "--seed", 1).click((8, 15))
    assert player.game.rate()["rounds"]["evil"] >= 3


def test_a_level_that_cannot_be_dealt_says_so_and_classic_comes_back(headless):
    player = headless("-r", 3, "-c", 4, "-m", 1, "--difficulty", "evil").click((1, 1))
    assert (player.game.status, "evil" in player.text) == ("ready", True)
    assert player.choose("Classic").click((1, 1)).game.status != "ready"


def test_levels_and_rules_have_their_own_best_times_and_statistics(headless):
    player = headless()
    for choice in ("Easy", "Medium", "Fair", "Classic"):
        assert "New best time!" in player.choose(choice).keys("n").click((4, 4)).win().text
    boards = [row[0] for row in player.keys("s").scene.body.table.rows]
    assert boards == ["Beginner Easy", "Beginner Medium", "Beginner Medium fair", "Beginner fair"]


def test_a_level_and_a_rule_survive_the_saved_game(headless):
    headless("--preset", "expert", "--difficulty", "hard", "--guesses", "kind").click((8, 8)).exit()
    player = headless().answer("Resume")
    assert player.scene.caption == "16x30, 99 mines, no-guess Hard, kind guesses"
    assert player.keys("n").scene.caption == "16x30, 99 mines, no-guess Hard, kind guesses"


@pytest.mark.parametrize(
    ("options", "ticked"),
    [
        ("no_guess = yes", "No guessing, at any level"),
        ("no_guess = no\ndifficulty = evil", "Classic"),
        ("difficulty = evil", "Evil"),
    ],
)
def test_options_from_a_release_or_an_editor_choose_one_level(headless, home, options, ticked):
    home.mkdir()
    (home / "options.txt").write_text(options)
    assert ticked in headless().ticked()


@pytest.mark.parametrize(("rule", "survived"), [("Strict", {False}), ("Kind", {True})])
def test_a_rule_decides_a_needless_guess(headless, rule, survived):
    player, outcomes = headless("--preset", "intermediate").choose("Easy").choose(rule), set()
    for _ in range(8):
        odds = player.keys("n").click((8, 8)).game.analyze()["probabilities"]
        risks = {(r, c): risk for r, row in enumerate(odds) for c, risk in enumerate(row)}
        # The cell that most cells are like lies far from the counts, where logic will get later.
        usual = max({*risks.values()} - {0, 1}, key=list(risks.values()).count)
        player.click(next(cell for cell, risk in risks.items() if risk == usual))
        outcomes.add(player.game.status != "lost")
    assert outcomes == survived


def test_the_text_game_lists_and_takes_levels_and_rules():
    answers = ["level", "level hard", "guesses nice", "guesses fair", "2 4 4", "level classic"]
    output = run_play(answers=answers).stdout
    assert "Evil: no guessing" in output
    assert "Fair: a guess that you have to make is safe" in output
    assert "New game: 9x9, 10 mines, no-guess Hard, fair guesses." in output
    assert "The new rule starts with the next game." in output


def test_wasted_clicks_count_against_efficiency(on_layout):
    player = on_layout("*..", "...", "...").click((1, 1))
    assert "flag" in player.click((1, 1)).text
    assert player.flag((1, 1)).click((2, 2), button="middle").text == ""
    stats = player.flag((0, 0)).click((0, 0), (2, 2)).game.stats()
    assert (stats["left"], stats["right"], stats["double"]) == (3, 2, 2)
    assert "Efficiency 14%" in player.text


def test_a_refused_chord_counts_in_the_text_game(tmp_path):
    (tmp_path / "board").write_text("*..\n...\n...")
    output = run_play("--board", tmp_path / "board", answers=["o 1 1", "c 1 1", "c 1 1", "o 2 2"])
    assert "Efficiency 25%" in output.stdout


def test_a_loss_gives_zini_and_the_estimated_time(headless):
    player = headless("--board", REPLAYS / "mode-6-loss.evf")
    stats = player.game.stats()
    assert f"ZiNi {stats['zini']} " in player.text
    assert f"Estimated time {stats['estimated_seconds']:.1f} s." in player.text
