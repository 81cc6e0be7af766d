"""A data folder as the earlier releases wrote it."""

import shutil

import pytest

from support import FIXTURES, run_play

FILES = {
    "best-times.txt": "# minewire best times: ROWSxCOLS MINES RULES SECONDS DATE\n"
    "9x9 10 safe 12.345 2026-03-14\n16x30 99 no-guess+win-by-flags 141.020 2026-03-15\n",
    "options.txt": "rows = 16\ncols = 30\nmines = 99\nno_guess = yes\nwin_by_flags = yes\n",
    "saved-game.json": '{"ranked":true,"save":{"format":1,"rows":16,"cols":16,"mines":40,'
    '"origin":"random","seed":"2505901933309710","first_click":"safe","no_guess":false,"start":"",'
    '"win_by_flags":false,"assisted":false,"elapsed_ms":"2012",'
    '"layout":"hAQhjRAhwEAEAQACQABAQAAAgEQCIAAABMgJQAkEgQU=","moves":"AwCoBQA=",'
    '"checksum":"38d23741152c0729"}}\n',
}


@pytest.fixture(autouse=True)
def released(home):
    home.mkdir()
    for name, text in FILES.items():
        (home / name).write_text(text)
    shutil.copy(FIXTURES / "history-format-1.sqlite", home / "history.sqlite")


def test_the_saved_game_goes_on_beside_the_history(headless):
    player = headless().answer("Resume")
    assert (player.scene.caption, player.text) == ("16x16, 40 mines", "")
    assert (player.game.ranked, player.game.mines_left) == (True, 39)
    assert player.game.elapsed_ms >= 2012
    assert sorted(player.history()) == ["lost", "playing", "playing", "won"]


def test_the_options_deal_the_same_kind_of_game_and_it_meets_the_old_best_time(headless):
    player = headless().answer("New game")
    assert player.scene.caption == "16x30, 99 mines, no-guess, win by flags"
    assert player.session.best_times.enter(player.game.setup, 200_000) == 141_020


def test_a_best_time_at_a_level_leaves_the_old_ones(headless, home):
    headless("--preset", "beginner", "--difficulty", "easy").answer("New game").click((4, 4)).win()
    assert (home / "best-times.txt").read_text().startswith(FILES["best-times.txt"])
    assert len(run_play("--best-times").stdout.splitlines()) == 4
