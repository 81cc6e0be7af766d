"""The best-times file, through the text frontend."""

import datetime
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import ESCAPE_ATTACK, INSTANT_WIN, PLAY, ROOT, fill_the_disk, require, run_play

OTHER_FILES = (".minewire.lock", "history.sqlite")
SLOWER = "3x3 8 safe 12.345 2020-02-02"


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "best-times.txt"


def win(*arguments, before=(), **options):
    game = run_play(*INSTANT_WIN, *arguments, answers=[*before, "2 1 1"], **options)
    assert (game.returncode, game.stderr) == (0, "")
    assert "Congratulations!!!" in game.stdout
    return " ".join(game.stdout.split())


def records(**options):
    return [
        line.split()[:4] for line in run_play("--best-times", **options).stdout.splitlines()[1:]
    ]


def test_no_file_means_no_record_yet(home):
    assert run_play("--best-times", "--engine", "/nowhere").stdout == "No best times yet.\n"
    assert not home.exists()


def test_a_first_win_is_a_record_and_an_equal_one_is_not(home):
    assert "New best time!" in win()
    *fields, date = (home / "best-times.txt").read_text().splitlines()[1].split()
    assert fields == ["3x3", "8", "safe", "0.000"]
    assert datetime.date.fromisoformat(date) <= datetime.date.today()
    assert "Your best time is 0.000 s." in win()


def test_each_size_and_rule_has_its_own_record():
    win()
    win("--win-by-flags")
    win("-m", 0, "--first-click", "any")
    win("-m", 0, "--no-guess")
    assert [record[1:3] for record in records()] == [
        ["0", "any"],
        ["0", "no-guess"],
        ["8", "safe"],
        ["8", "safe+win-by-flags"],
    ]


def test_only_unassisted_wins_on_random_boards_count(engine, tmp_path):
    win("--seed", 1)
    assert "sets no best time" in win(before=["hint"])
    assert "sets no best time" in win(before=["1 0 0", "undo"])
    engine.new(rows=3, cols=3, mines=8)
    (tmp_path / "save").write_text(json.dumps(engine.save()))
    assert "Congratulations!!!" in run_play("--board", tmp_path / "save", answers=["2 1 1"]).stdout
    assert records() == []


def test_damaged_and_unknown_lines_are_skipped_and_kept(file):
    kept = b"# mine\n3x3 8 safe 1\n\xff\x00\x0c junk\n9x9 10 torus 5.000 2031-01-01 more\n"
    file.write_bytes(SLOWER.encode() + b"\n" + kept)
    assert "New best time! The old one was 12.345 s." in win()
    assert file.read_bytes().startswith(kept + b"3x3 8 safe 0.000 ")
    assert run_play("--best-times").stdout.splitlines()[2:] == [
        "9x9      10  torus    5.000  2031-01-01",
        "Line 2 of best-times.txt is damaged and was skipped.",
        "Line 3 of best-times.txt is damaged and was skipped.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_an_editor_saved_it(file, encoding):
    file.write_bytes("  3X3\t8  SAFE 12.345 \r\n\r\n3x3 8 safe 99.000".encode(encoding))
    assert records() == [["3x3", "8", "safe", "12.345"]]
    assert "The old one was 12.345 s." in win()


def test_escape_sequences_in_the_file_are_shown_and_not_obeyed(file):
    file.write_text(f"3x3 8 safe 1.000 {ESCAPE_ATTACK}\n")
    assert run_play("--best-times").stdout.endswith("\\x1b]0;owned\\x07\n")


def test_games_that_win_at_once_all_keep_their_records():
    def win_many(rows):
        answers = [answer for cols in range(2, 12) for answer in ("2 0 0", 1, f"{rows} {cols}", 0)]
        run_play("-r", rows, "-c", 1, "-m", 0, answers=answers)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(win_many, range(1, 5)))
    assert len(records()) == 40


def test_a_full_disk_costs_a_notice_and_no_record(file):
    file.write_text(f"{SLOWER}\n")
    assert "Cannot write best-times.txt: File too large" in win(preexec_fn=fill_the_disk)
    assert file.read_text() == f"{SLOWER}\n"
    assert {path.name for path in file.parent.iterdir()} == {file.name, *OTHER_FILES}


def test_a_read_only_folder_costs_a_notice(file):
    command = PLAY
    if os.geteuid() == 0:
        require("setpriv")
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *command]
    file.parent.chmod(0o555)
    assert "Cannot write best-times.txt: Permission denied" in win(command=command)


def test_a_file_beside_the_program_makes_it_portable(tmp_path, home):
    shutil.copy(ROOT / "frontends" / "play", tmp_path)
    (tmp_path / "best-times.txt").touch()
    env = {**os.environ, "PYTHONPATH": str(ROOT / "frontends" / "python")}
    win(command=[sys.executable, tmp_path / "play"], env=env)
    assert "3x3 8 safe 0.000" in (tmp_path / "best-times.txt").read_text()
    assert not (home / "best-times.txt").exists()


@pytest.mark.parametrize("xdg", ["", "relative/path"])
def test_the_default_folder_is_the_users_data_folder(tmp_path, monkeypatch, xdg):
    monkeypatch.delenv("MINEWIRE_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", xdg)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    win()
    data = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    assert (tmp_path / data / "minewire" / "best-times.txt").exists()
    assert (tmp_path / data / "minewire").stat().st_mode & 0o777 == 0o700


def test_a_file_that_is_cut_short_in_utf_16_is_named_and_kept(file):
    file.write_bytes(before := SLOWER.encode("utf-16")[:-1])
    assert "Cannot read best-times.txt: it is not valid utf-16" in win()
    assert file.read_bytes() == before
