"""The command line, which all three frontends share."""

import json
import os
import shlex
import subprocess

import pytest

from support import ESCAPE_ATTACK, EXAMPLE, EXAMPLE_OPENS, FIXTURES, REPLAYS, opens, run_play


@pytest.mark.parametrize(
    ("arguments", "game"),
    [
        ("", "9x9, 10 mines"),
        ("-m 7 -c 16 -r 10", "10x16, 7 mines"),
        ("--rows 16 --mines 7 --cols 10", "16x10, 7 mines"),
        ("-c 20", "9x20, 10 mines"),
        ("-m 1 --preset expert", "16x30, 1 mine"),
        ("--no-guess --win-by-flags", "9x9, 10 mines, no-guess, win by flags"),
        ("--difficulty evil --guesses fair", "9x9, 10 mines, no-guess Evil, fair guesses"),
    ],
)
def test_the_game_asked_for(arguments, game):
    assert run_play(*arguments.split()).stdout.startswith(f"Minesweeper: {game}.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-r nine", "whole number"),
        ("-r -1", "whole number"),
        ("-r 0", "rows"),
        ("-c 2000", "1024"),
        ("-m 81", "80"),
        ("-m 75 --first-click opening", "72"),
        ("--seed 99999999999999999999", "seed"),
        ("--preset hard", "expert"),
        ("--ui web", "window"),
        ("--colour", "--colour"),
        ("--no-guess --first-click any", "--first-click"),
        ("--difficulty hard --first-click safe", "--first-click"),
        ("--board x --guesses kind", "--guesses"),
        ("--import nowhere", "nowhere: No such folder"),
        ("--board nowhere.txt", "nowhere.txt: No such file"),
        ("--board 1#1", "1#1: No such file"),
        ("--board /dev/zero", "too large"),
        ("--board x --seed 0", "--seed"),
        ("--board 3x3:1,1,uzz", "no board ID"),
        ("--board x --last", "not allowed"),
        ("--last --preset expert", "--preset"),
        ("--last", "no games yet"),
        ("--engine ''", "empty"),
        ('--engine "\'"', "quotation"),
    ],
)
def test_wrong_arguments_get_the_usage_before_the_screen_is_taken(terminal, arguments, cause):
    game = terminal(*shlex.split(arguments), env={"NO_COLOR": "1"})
    assert game.wait_for_exit() == 2
    usage, error = game.output.decode().split("minewire-play: error:")
    assert "usage:" in usage
    assert cause in error.replace(",", "")
    assert b"\x1b[?" not in game.output


def test_a_seed_gives_the_engines_board_for_it(engine):
    engine.new(rows=1, cols=9, mines=8, seed=5, first_click="any")
    solution = engine.open(0, 0)["result"]["solution"][0]
    arguments = ["-r", 1, "-c", 9, "-m", 8, "--seed", 5, "--first-click", "any"]
    assert f"0 | {' | '.join(solution)} |" in run_play(*arguments, answers=["2 0 0"]).stdout


def test_both_versions_agree(engine):
    assert run_play("--version").stdout == f"minewire-play {engine.hello()['version']}\n"


def test_a_played_game_can_be_recorded_as_a_transcript(tmp_path):
    transcript = tmp_path / "game.txt"
    run_play("--engine", f"minewire --record {transcript}", answers=opens([(4, 4), (0, 0)]))
    assert '"cmd":"open"' in transcript.read_text()
    subprocess.run([os.environ["MINEWIRE_ENGINE"], "transcript", "check", transcript], check=True)


@pytest.mark.parametrize("ui", ["text", "curses", "window"])
def test_a_missing_engine_is_one_line(terminal, ui):
    game = terminal("--ui", ui, "--engine", "/nowhere/minewire")
    assert game.wait_for_exit() == 1
    assert game.output.decode().splitlines() == [
        "minewire-play: cannot start the engine /nowhere/minewire: No such file or directory"
    ]


def test_without_a_usable_terminal_the_default_is_text(terminal):
    terminal(env={"TERM": "dumb"}).see("Flag(1) or Open(2):")
    terminal(env={"TERM": "no-such-terminal"}).see("Flag(1) or Open(2):")


@pytest.mark.parametrize(
    ("ui", "module", "cause", "others"),
    [
        ("window", "", "display", "--ui curses or --ui text"),
        ("window", "tkinter", "no Tk", "--ui curses or --ui text"),
        ("curses", "", "needs a terminal", "--ui text or --ui window"),
        ("curses", "curses", "no curses", "--ui text or --ui window"),
    ],
)
def test_a_frontend_that_cannot_run_names_the_others(tmp_path, ui, module, cause, others):
    (tmp_path / f"{module}.py").write_text("raise ImportError")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    game = run_play("--ui", ui, env=env)
    [line] = game.stderr.splitlines()
    assert (game.returncode, cause in line, others in line) == (1, True, True)
    assert "Flag(1) or Open(2):" in run_play(env=env).stdout


BOARD_FILES = {
    "grid in UTF-16": lambda engine: engine.export("grid").encode("utf-16"),
    "hex MBF": lambda engine: engine.export("mbf").encode(),
    "binary MBF": lambda engine: bytes.fromhex(engine.export("mbf")),
    "Tatham's ID": lambda engine: engine.export("tatham").encode(),
    "save": lambda engine: json.dumps(engine.save(), indent=2).encode("utf-8-sig"),
    "wrapped save": lambda engine: json.dumps({"save": engine.save()}).encode("utf-16"),
}


@pytest.mark.parametrize("kind", BOARD_FILES)
def test_board_opens_any_file(engine, tmp_path, kind):
    engine.import_(EXAMPLE.read_text())
    (tmp_path / "board").write_bytes(BOARD_FILES[kind](engine))
    game = run_play("--board", tmp_path / "board", answers=opens(EXAMPLE_OPENS))
    assert "8 | 1 |   |   | 1 | 0 | 0 | 0 | 0 | 0 |" in game.stdout


def test_the_text_game_says_how_a_file_was_read(engine):
    file = REPLAYS / "two-games.evfs"
    [note] = engine.inspect(file.read_bytes())["notes"]
    assert note in " ".join(run_play("--board", file).stdout.split())


def test_a_binary_board_that_starts_like_json_is_no_save(tmp_path):
    (tmp_path / "board").write_bytes(b'{"\x00\x01\x00\x00')
    assert "34x123, 1 mine" in run_play("--board", tmp_path / "board").stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("*..\n..\n...\n", "line 2"),
        ('{"format": 1, "mo', "damaged"),
        ('{"format": 999}', "format"),
        ('{"save":' + "[" * 100_000, "JSON cannot be read"),
    ],
    ids=["ragged", "cut short", "newer", "deep"],
)
def test_a_bad_board_file_gets_its_cause(tmp_path, content, cause):
    (tmp_path / "board").write_text(content)
    game = run_play("--board", tmp_path / "board")
    assert game.returncode == 2
    assert cause in game.stderr.splitlines()[-1]


def test_escape_sequences_are_shown_and_not_obeyed(tmp_path):
    board = tmp_path / ESCAPE_ATTACK
    board.write_text(f"*..\n{ESCAPE_ATTACK}\n")
    shout = shlex.join(["sh", "-c", f"echo '{ESCAPE_ATTACK}' >&2"])
    for arguments in (["--board", board], ["--engine", shout], [ESCAPE_ATTACK]):
        errors = run_play(*arguments).stderr
        assert r"\x1b]0;owned\x07" in errors
        assert ESCAPE_ATTACK not in errors


@pytest.mark.parametrize("board", [FIXTURES / "bidi.rawvf", "\u202eboard"])
def test_bidi_controls_do_not_reach_the_terminal(board):
    game = run_play("--board", board)
    assert (game.returncode, game.stderr.isascii()) == (2, True)
