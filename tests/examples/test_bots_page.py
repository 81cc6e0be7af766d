"""These tests follow docs/bots.md as a reader would."""

import json
import re
import sys

import pytest
from running import output, run

from support import ROOT, require

PAGE = (ROOT / "docs" / "bots.md").read_text()

ENGINE_ANSWER = """
import minewire
def answer(board, mines):
    with minewire.Engine() as engine:
        found = engine.analyze(board=board, mines=mines)
    proved = [(claim, cell) for claim in ("safe", "mine") for cell in found[f"{claim}_cells"]]
    return [(claim, cell) for claim, cell in proved if board[cell["row"]][cell["col"]] == "#"][-1]
"""


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.M | re.S)


@pytest.mark.usefixtures("engine_on_path")
def test_the_commands_run_and_a_split_match_is_one_long_match(tmp_path):
    require("python3", "parallel")
    (tmp_path / "frontends").symlink_to(ROOT / "frontends")
    printed = []
    for block in blocks("sh"):
        finished = run(["sh", "-ec", block], cwd=tmp_path)
        assert finished.returncode == 0, finished.stderr
        printed.append(finished.stdout)
    first, compared, worst, merged, joined, _, _ = printed
    assert "forfeits: 0" in first
    assert "to bot 1" in compared
    assert "to bot 1" in joined
    assert "The costliest moves" in worst

    whole = ["minewire", "match", "--bot", "python3 old.py", "--games", 100, "--seed", 0]
    assert merged.splitlines()[:-1] == output(whole, cwd=tmp_path)[:-1]  # all but the time a move
    labelled = [json.loads(line) for line in (tmp_path / "guesses.jsonl").read_text().splitlines()]
    assert labelled
    assert all(f"`{field}`" in PAGE for field in labelled[0])


@pytest.mark.usefixtures("engine_on_path")
def test_the_puzzles_scorer_gives_the_engine_full_marks_and_a_guesser_fewer(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "frontends" / "python"))
    output(["sh", "-ec", blocks("sh")[-1]], cwd=tmp_path)
    (guesser,) = blocks("python")
    solver = guesser.replace("marks = ", ENGINE_ANSWER + "marks = ")
    for script, is_perfect in [(guesser, False), (solver, True)]:
        marks = [line.split() for line in output([sys.executable, "-c", script], cwd=tmp_path)]
        assert [level for level, *_ in marks] == ["hard:", "medium:"]
        assert [right == total for _, right, _, total in marks] == [is_perfect] * 2
