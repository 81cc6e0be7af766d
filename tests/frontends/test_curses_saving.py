"""What the curses game keeps, and how it ends: options, the saved game, signals and failures."""

import json
import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from support import (
    ESCAPE_ATTACK,
    EXAMPLE,
    EXAMPLE_AFTER_OPENS,
    EXAMPLE_OPENS,
    FIXTURES,
    PLAY,
    fill_the_disk,
    missing,
    wait_until,
    wait_until_gone,
)
from terminal import RIGHT

DEEP = (FIXTURES / "deep-saved-game.json").read_text()
OFFER = "You left a game unfinished"


@pytest.fixture
def saved(home):
    home.mkdir()
    return home / "saved-game.json"


@pytest.fixture
def options(home):
    home.mkdir()
    return home / "options.txt"


def half_played(game):
    game.click_cells(EXAMPLE_OPENS)
    game.see_board(EXAMPLE_AFTER_OPENS)
    return game


def resumed(game):
    game.see(OFFER)
    game.type("\r")
    game.see_board(EXAMPLE_AFTER_OPENS)
    return game


def save_of_example(engine):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in EXAMPLE_OPENS:
        engine.open(*cell)
    return engine.save()


def saved_state(saved, engine):
    save = saved.exists() and json.loads(saved.read_text()).get("save")
    return engine.load(save) if save else {}


def test_options_are_remembered_and_unknown_lines_kept(terminal, options):
    options.write_text("# mine\nsound = loud\n")
    game = terminal()
    for label in ("Question marks", "Medium:"):
        game.click(game.see("Options"))
        game.click(game.see(label))
        game.see_no(label)
    game.type("2")
    game.quit()
    assert options.read_text().startswith("# mine\nsound = loud\nquestion_marks = no\n")
    game = terminal()
    game.see("16x16, 40 mines, no-guess")
    for symbol in "F#":
        game.click_cells([(0, 0)], RIGHT)
        game.see_cell(0, 0, symbol)


@pytest.mark.parametrize(
    ("arguments", "caption"),
    [
        ("", "5x5, 3 mines, no-guess "),
        ("-m 12", "9x9, 12 mines, no-guess "),
        ("--first-click any", "5x5, 3 mines "),
        ("--seed 1", "9x9, 10 mines "),
        ("-m 80", "9x9, 80 mines "),
    ],
)
def test_the_command_line_comes_before_the_options(terminal, options, arguments, caption):
    options.write_bytes(
        "Rows=5\r\n cols = 5 \r\nmines = 3 # few\r\nno_guess = YES".encode("utf-16")
    )
    terminal(*arguments.split()).see(caption)


def test_a_damaged_option_is_named_and_the_rest_used(terminal, options):
    options.write_text("rows = 12\nno_guess = perhaps\n")
    game = terminal()
    game.see("Line 2 of options.txt was skipped: expected yes or no.")
    game.see("12x9")


def test_a_rule_changed_in_mid_game_waits_for_the_next(terminal):
    game = half_played(terminal("--board", EXAMPLE))
    game.type("\x1bokkk\r")
    game.see("next game")
    game.see_board(EXAMPLE_AFTER_OPENS)
    game.type("n")
    game.see("win by flags")


ENDINGS = {
    "exit": lambda game: game.type("q"),
    "Ctrl-C": lambda game: game.type("\x03"),
    "SIGTERM": lambda game: game.process.terminate(),
    "hang-up": lambda game: game.hang_up(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_unfinished_game_is_saved_and_offered(terminal, watched, ending):
    game = half_played(terminal("--board", EXAMPLE, *watched.arguments()))
    ENDINGS[ending](game)
    assert game.wait_for_exit() == (130 if ending == "Ctrl-C" else 0)
    assert ending == "hang-up" or game.is_sane()
    wait_until_gone(watched.pid)
    game = resumed(terminal())
    game.type("u")
    game.see_cell(5, 5, "#")


def test_a_crash_loses_only_the_last_seconds(terminal, watched, saved, engine):
    game = half_played(terminal("--board", EXAMPLE, *watched.arguments()))
    game.wait(lambda: saved_state(saved, engine).get("board") == EXAMPLE_AFTER_OPENS)
    game.process.kill()
    wait_until_gone(watched.pid)
    resumed(terminal())


def test_a_finished_game_is_not_offered_again(terminal, saved, engine):
    saved.write_text(json.dumps(save_of_example(engine)))
    game = resumed(terminal())
    game.click_cells([(0, 4)])
    game.see("Lost by")
    assert not saved.exists()


def test_abandoning_a_game_leaves_another_running_games_save(terminal, saved, engine):
    saved.write_text(json.dumps(save_of_example(engine)))
    game = resumed(terminal())
    game.type("jfp")
    game.wait(
        lambda: saved_state(saved, engine).get("mines_left") == 9
    )  # Paused, it saves no more.
    saved.write_text("another game's")
    game.type("n")
    game.quit()
    assert saved.read_text() == "another game's"


def test_a_declined_game_is_kept_until_another_is_played(terminal, saved, engine):
    saved.write_text(before := json.dumps(save_of_example(engine)))
    game = terminal("--board", engine.export("tatham").strip())
    game.click(game.see("[ New game ]"))
    game.see_cell(0, 0, "1")
    game.quit()
    assert saved.read_text() == before


@pytest.mark.parametrize("ranked", [True, False])
def test_a_resumed_game_can_set_a_record_unless_it_came_from_a_file(
    terminal, saved, engine, ranked
):
    engine.new(rows=2, cols=2, mines=1)
    engine.open(0, 0)
    saved.write_text(json.dumps({"save": engine.save(), "ranked": ranked}))
    cells = engine.export("grid").replace("\n", "")
    game = terminal()
    game.click(game.see("[ Resume ]"))
    game.see_board(["1#", "##"])
    game.click_cells([divmod(index, 2) for index in (1, 2, 3) if cells[index] == "."])
    game.see("Won")
    game.quit()
    assert saved.with_name("best-times.txt").exists() == ranked


def test_unknown_keys_in_the_saved_game_are_kept(terminal, saved, engine):
    saved.write_text(json.dumps({"save": save_of_example(engine), "later": [1]}))
    resumed(terminal()).quit()
    document = json.loads(saved.read_text())
    assert (document["later"], document["ranked"]) == ([1], False)


@pytest.mark.parametrize("content", ['{"save": {"form', "[]", '{"format": 999}', DEEP], ids=len)
def test_an_unreadable_saved_game_is_set_aside(terminal, saved, content):
    saved.write_text(content)
    saved.with_name("saved-game.unreadable-1.json").write_text("older")
    game = terminal("--board", EXAMPLE)
    game.see("The saved game is unreadable")
    half_played(game).quit()
    assert saved.with_name("saved-game.unreadable-2.json").read_text() == content


def test_a_full_disk_costs_a_notice_and_keeps_the_old_save(terminal, saved, engine):
    saved.write_text(before := json.dumps(save_of_example(engine)))
    game = resumed(terminal(prepare=fill_the_disk))
    game.see("Cannot write saved-game.json")
    game.type("l ")
    game.see_cell(0, 1, "1")
    game.quit()
    assert b"The game was not saved. Cannot write saved-game.json" in game.output
    assert saved.read_text() == before


def test_an_export_to_a_full_disk_leaves_no_half_file(terminal, tmp_path):
    game = terminal("--board", EXAMPLE, prepare=fill_the_disk)
    game.click_cells([(0, 4)])
    game.type(f"ve{tmp_path / 'game.evf'}\r")
    game.see("Cannot write game.evf")
    assert not (tmp_path / "game.evf").exists()


def test_a_killed_engine_is_one_line_on_a_sane_terminal(terminal, watched, saved, engine):
    saved.write_text(json.dumps(save_of_example(engine)))
    game = resumed(terminal(*watched.arguments()))
    os.kill(watched.pid, signal.SIGKILL)
    assert game.wait_for_exit() == 1
    assert game.output.endswith(b"minewire-play: the engine died (killed by signal 9)\r\n")
    assert game.is_sane()
    resumed(terminal())


def test_ctrl_c_gets_away_from_an_engine_that_hangs(terminal, watched):
    game = terminal(*watched.arguments())
    game.see(":)")
    os.kill(watched.pid, signal.SIGSTOP)
    game.type(" ")
    game.see("The engine is thinking")
    game.type("\x03")
    assert game.wait_for_exit() == 130
    assert game.is_sane()
    wait_until_gone(watched.pid)


def test_ctrl_z_pauses_and_hands_back_a_sane_terminal(terminal):
    # This shell does not mend the terminal's modes itself, as bash would.
    shell = terminal("-i", command=["sh"], env={"PS1": "prompt> ", "ENV": ""})
    shell.see("prompt>")
    shell.type(shlex.join([*PLAY, "--board", str(EXAMPLE)]) + "\n")
    half_played(shell).type("\x1a")
    shell.see("Stopped")
    assert shell.is_sane()
    assert "2" not in "".join(shell.board())
    shell.type("fg\n")
    shell.wait(lambda: not shell.is_sane() and "Stopped" not in shell.text)
    shell.see("Paused")
    shell.click_cells([(0, 4)])
    shell.see_board(EXAMPLE_AFTER_OPENS)
    shell.type("q")
    shell.wait(shell.is_sane)


def test_an_idle_game_sleeps_until_something_happens(terminal):
    game = terminal()
    game.see("q exit")
    status = Path(f"/proc/{game.process.pid}/status")
    if not status.exists():
        missing("there is no /proc")

    def wake_ups():
        return [line for line in status.read_text().splitlines() if "ctxt_switches" in line]

    def sleeps_through_a_second():
        before = wake_ups()
        time.sleep(1)
        return wake_ups() == before

    wait_until(sleeps_through_a_second)


def test_escape_sequences_in_the_players_files_are_shown_and_not_obeyed(terminal, saved):
    saved.with_name("best-times.txt").write_text(f"3x3 8 safe 1.000 {ESCAPE_ATTACK}\n")
    saved.write_text(json.dumps({"format": 1, ESCAPE_ATTACK: ESCAPE_ATTACK}))
    game = terminal()
    game.see("unreadable")
    game.type("t")
    game.see(r"\x1b]0;owned\x07")
    assert ESCAPE_ATTACK.encode() not in game.output
