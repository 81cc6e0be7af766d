"""These tests check docs/own-board.md, whose blocks of code form one program."""

import re
from typing import get_args

from minewire import wire
from support import ROOT

PAGE = (ROOT / "docs" / "own-board.md").read_text(encoding="utf-8")


def test_each_block_prints_what_the_page_shows(capsys):
    blocks = re.findall(r"^```python\n(.*?)^```\n\n```text\n(.*?)^```$", PAGE, re.M | re.S)
    assert len(blocks) == PAGE.count("```python") > 0
    program = {}
    for code, shown in blocks:
        exec(code, program)
        assert capsys.readouterr().out == shown
    assert set(program["FRENCH"]) == set(get_args(wire.Rule))


def test_the_table_names_every_cause():
    tables = "".join(re.findall(r"^\|.*", PAGE, re.M))
    names = get_args(wire.Cause)
    assert [name for name in names if f"`{name}`" not in tables] == []
