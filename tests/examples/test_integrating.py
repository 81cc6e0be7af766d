"""This test follows docs/integrating.md: it saves each file, and runs each command."""

import re

import pytest
from running import run

from support import ROOT, require

PAGE = ROOT / "docs" / "integrating.md"
BLOCK = re.compile(r"(?:as `(?P<file>\S+)`:\n\n)?^```\w+\n(?P<body>.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.M)


def check_commands(console, folder):
    commands = COMMAND.findall(console)
    assert commands, f"this block is neither a file nor commands:\n{console}"
    for command, shown in commands:
        finished = run(["sh", "-c", command], cwd=folder)
        assert (finished.stdout, finished.stderr, finished.returncode) == (shown, "", 0), command


@pytest.mark.usefixtures("engine_on_path")
def test_every_command_prints_what_the_page_shows(tmp_path):
    require("python3")
    for block in BLOCK.finditer(PAGE.read_text()):
        if block["file"]:
            (tmp_path / block["file"]).write_text(block["body"])
        else:
            check_commands(block["body"], tmp_path)
    assert '"status":"won"' in (tmp_path / "game.transcript").read_text()
