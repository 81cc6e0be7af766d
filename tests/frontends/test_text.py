"""The text frontend, through pipes."""

import json
import os
import re
import signal
import subprocess

import pytest

from support import (
    EXAMPLE,
    EXAMPLE_WIN,
    PATIENCE,
    PLAY,
    opens,
    run_play,
    stored_games,
    wait_until_gone,
)
from terminal import Terminal

ASK_MOVE, ASK_CELL = "Flag(1) or Open(2):", "row, col:"
ASK_AGAIN = "Do you want to play again (1-yes, 2-no):"


def play_example(*answers):
    game = run_play("--board", EXAMPLE, answers=answers)
    assert (game.returncode, game.stderr) == (0, "")
    return game.stdout


def test_a_whole_game_to_the_letter(tmp_path):
    (tmp_path / "board").write_text("*..\n...\n")
    arguments = ["--board", tmp_path / "board", "--engine", "minewire --clock-step 0"]
    output = run_play(*arguments, answers=["1", "0 0", "2", "0, 2", "2 1 0", "2"]).stdout
    lines = [line.rstrip() for line in output.splitlines()[10:]]
    assert lines.pop(-4).startswith("Won")
    assert lines == [
        ASK_CELL,
        "",
        *grid("! |   |  ", "  |   |  "),
        "Mines left: 0   Time: 0",
        ASK_MOVE,
        ASK_CELL,
        "",
        *grid("! | 1 | 0", "  | 1 | 0"),
        "Mines left: 0   Time: 0",
        ASK_MOVE,
        "",
        *grid("! | 1 | 0", "1 | 1 | 0"),
        "Mines left: 0   Time: 0",
        "Congratulations!!!",
        *grid("* | 1 | 0", "1 | 1 | 0"),
        "Time 0.000 s   3BV 2   ZiNi 2   Efficiency 67%",
        "This board needs a guess.",
        ASK_AGAIN,
    ]


def grid(first, second):
    rule = "  -------------"
    return ["    0   1   2", rule, f"0 | {first} |", rule, f"1 | {second} |", rule]


def test_winning_the_worked_example(home):
    assert "Congratulations!!!" in play_example(*opens(EXAMPLE_WIN), 2)
    assert [path.name for path in home.iterdir()] == ["history.sqlite"]


def test_losing_the_worked_example():
    ending = play_example(2, "0 4", 2).split("You lose!!!")[1]
    assert "0 | 1 | 1 | 0 | 1 | * | 1 | 0 | 0 | 0 |" in ending
    assert ending.count("*") == 10
    assert ending.rstrip().endswith(ASK_AGAIN)


@pytest.mark.parametrize(
    "answers",
    [
        [2, "8 0"],
        [2, "8,0"],
        [" 2 ", "8, 0\r"],
        ["2 8 0"],
        ["2, 8,0"],
        ["O (8, 0)"],
        ["open", "8\t0"],
    ],
)
def test_ways_to_write_a_move(answers):
    assert "8 | 1 |" in play_example(*answers)


def test_flagging_a_flag_removes_it():
    _, flagged, cleared = play_example("1 0 0", "1 0 0").split(ASK_MOVE)[:3]
    assert ("0 | ! |" in flagged, "Mines left: 9" in flagged) == (True, True)
    assert ("!" in cleared, "Mines left: 10" in cleared) == (False, True)


def test_chord_and_undo():
    *_, chorded, undone, _ = play_example("o 0 0", "f 1 0", "chord 0 0", "undo").split(ASK_MOVE)
    assert "0 | 1 | 1 |" in chorded
    assert "0 | 1 |   |" in undone


@pytest.mark.parametrize(
    ("answers", "explanation"),
    [
        ([2, "9 0"], "off the board"),
        ([2, "0 -1"], "off the board"),
        (["2 0 0", "2 0 0"], "already open"),
        (["1 0 0", "2 0 0"], "flag"),
        (["3"], "not a move"),
        ([""], "not a move"),
        (["\udcff\x1b[2J"], "not a move"),
        ([2, "four five", "0 0"], "two numbers"),
        ([2, "4", "9" * 5000 + " 1", "0 0"], "two numbers"),
    ],
)
def test_a_mistake_is_explained_and_the_game_goes_on(answers, explanation):
    *_, explained, next_move, _ = play_example(*answers, "2 8 0").split(ASK_MOVE)
    assert explanation in explained
    assert "8 | 1 |" in next_move


@pytest.mark.parametrize(
    "answers", [[], [2], ["2 0 4"], ["2 0 4", 1], ["2 0 4", 1, "3 3"], ["quit", "2 0 0"]]
)
def test_the_input_may_end_at_any_prompt(answers):
    assert play_example(*answers).endswith((": \n", "? \n"))


def test_playing_again_asks_until_the_board_is_possible():
    output = play_example("2 0 4", "maybe", 1, "0 5", "2, 3", 6, "many", 5, "2 0 0", 2)
    assert output.count("How many rows, cols?") == 2
    assert output.count("How many mines?") == 3
    assert output.count(ASK_AGAIN) == 3
    assert "Congratulations!!!" in output


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (11, 12), (100, 19)])
def test_the_grid_is_aligned_at_any_size(rows, cols):
    heading, *lines = run_play("-r", rows, "-c", cols, "-m", 0).stdout.splitlines()[2:-2]
    assert len(lines) == 2 * rows + 1
    assert len({len(line) for line in lines}) == 1
    bars = [x for x, char in enumerate(lines[1]) if char == "|"]
    assert [int(heading[left:right]) for left, right in zip(bars, bars[1:])] == list(range(cols))


@pytest.mark.parametrize(("rows", "cols"), [(16, 30), (101, 1001)])
def test_a_wide_board_is_compact_with_its_numbers_written_downwards(rows, cols):
    lines = run_play("-r", rows, "-c", cols, "-m", 0).stdout.splitlines()[2:-2]
    heading, first_row = lines[: -rows - 2], lines[-rows - 1]
    places = [x for x, char in enumerate(first_row) if char == "."]
    assert [int("".join(line[x] for line in heading)) for x in places] == list(range(cols))


def test_expert_fits_80_columns():
    moves = ["2 8 15", "hint", *opens((0, col) for col in range(30))]
    output = run_play("--preset", "expert", "--seed", 1, answers=moves).stdout
    assert "You lose!!!" in output
    assert max(map(len, output.splitlines())) <= 80


def test_a_hint_marks_its_cell_counts_and_mines(engine):
    engine.new(layout=EXAMPLE.read_text().split())
    engine.open(5, 5)
    hint = engine.hint(near=(5, 5))
    shown = play_example("2 5 5", "hint").split(ASK_MOVE)[2]
    step = hint["steps"][0]
    assert step["text"] in " ".join(shown.split())
    assert shown.count("|[ ]") == 1
    assert len(re.findall(r"\|[A-Z]\d", shown)) == len(step["counts"])
    assert shown.count("| * ") == len(step["mines"])


@pytest.mark.parametrize("before", [[], ["hint"]])
def test_hint_last_skips_to_the_end_of_the_proof(before):
    shown = play_example("2 5 5", "2 0 0", *before, "hint last").split(ASK_MOVE)[-2]
    assert re.search(r"Step (\d+) of \1:", shown)


@pytest.mark.parametrize(
    ("layout", "moves", "verdict"),
    [
        ("*.\n..", [(0, 0)], "Lost by bad luck: move 1 was the first open"),
        ("*.\n..", [(1, 1), (0, 0)], "Lost by bad luck: move 2 was a forced guess"),
        (".*...*", [(0, 0), (0, 1)], "Why row 0, col 1 was a mine: A is row 0, col 0. A shows 1"),
        ("*.....\n......", [(1, 1), (0, 0)], "It gave nothing away, though."),
        ("*........*", [(0, 1), (0, 0)], "Better: row 0, col "),
    ],
)
def test_a_loss_is_judged(tmp_path, layout, moves, verdict):
    (tmp_path / "board").write_text(layout)
    output = run_play("--board", tmp_path / "board", answers=opens(moves)).stdout
    assert verdict in " ".join(output.split())


def test_any_cell_can_be_asked_about(home):
    shown = play_example("2 5 5", "why 6 3", "w 0 0", "why", "5 5").split(ASK_MOVE)
    assert "A mine: row 6, col 3. " in shown[2]
    assert ("Not proved: row 0, col 0." in shown[3], "0 |[ ]|" in shown[3]) == (True, True)
    assert "already open" in shown[4]
    assert stored_games(home)[0].assisted


def test_a_finished_game_from_a_file_is_shown_as_it_ended_and_then_played_again(engine, tmp_path):
    engine.new(layout=["*.."])
    engine.flag(0, 2)
    engine.open(0, 0)
    (tmp_path / "save").write_text(json.dumps(engine.save()))
    output = run_play("--board", tmp_path / "save", answers=["2 0 2"]).stdout
    ended, again = output.split("That game is over")
    assert ("0 | * |   | X |" in ended, "You lose!!!" in ended) == (True, True)
    assert "Congratulations!!!" in again


def test_finished_and_abandoned_games_go_into_the_history(home):
    play_example("2 0 4", 1, "9 9", 70, "2 0 0", "new", "9 9", 70, "2 0 0", "quit")
    statuses = [game.status for game in stored_games(home)]
    assert statuses == ["playing", "playing", "lost"]
    assert "0 | " in run_play("--last").stdout.split("Mines left: 70")[0]


def test_a_reader_that_goes_away_ends_the_game_quietly(watched):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PLAY, *watched.arguments()], **pipes) as game:
        game.stdout.close()
        assert game.wait(PATIENCE) == 0
        assert game.stderr.read() == b""
    wait_until_gone(watched.pid)


def test_a_killed_engine_is_one_line(terminal, watched):
    game = terminal("--ui", "text", *watched.arguments())
    game.see(ASK_MOVE)
    os.kill(watched.pid, signal.SIGKILL)
    game.type("2 0 0\n")
    assert game.wait_for_exit() == 1
    assert game.text.rstrip().endswith("\nminewire-play: the engine died (killed by signal 9)")


@pytest.mark.parametrize(
    "end", [lambda game: game.type("\x03"), Terminal.hang_up, lambda game: game.process.terminate()]
)
def test_any_ending_keeps_the_game_and_leaves_no_orphan(terminal, watched, home, end):
    game = terminal("--ui", "text", "--board", EXAMPLE, *watched.arguments())
    game.type("2 8 0\n")
    game.see("8 | 1 |")
    end(game)
    game.wait_for_exit()
    wait_until_gone(watched.pid)
    assert len(stored_games(home)) == 1


def test_a_slow_engine_is_said_to_be_working(terminal, watched):
    game = terminal("--ui", "text", "--board", EXAMPLE, *watched.arguments())
    game.see(ASK_MOVE)
    with watched.stopped():
        game.type("hint\n")
        game.see("The engine is thinking...")
    game.see("[ ]")
