"""These tests play the MCP server through the SDK's own client, over stdio."""

import asyncio
import os
import re
import sys

import pytest
from running import EXAMPLES, error_line

from minewire import Engine
from support import PATIENCE, ROOT

pytestmark = pytest.mark.skipif(sys.version_info < (3, 10), reason="the MCP SDK needs Python 3.10")

SERVER = [sys.executable, str(EXAMPLES / "python" / "mcp_server.py")]


@pytest.fixture(autouse=True)
def client_on_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "frontends" / "python"))


async def text(client, tool, *, is_error=False, **arguments):
    result = await client.call_tool(tool, arguments)
    [content] = result.content
    assert result.is_error == is_error, content.text
    return content.text


def read_grid(picture):
    """Return the board, after checking that its labels count from 0 and line up with its cells."""
    heading, *rows, _ = picture.splitlines()
    labels = list(re.finditer(r"\S+", heading))
    assert [label[0] for label in labels] == [f"c{col}" for col in range(len(labels))]
    assert [row.split()[0] for row in rows] == [f"r{row}" for row in range(len(rows))]
    return ["".join(row[label.end() - 1] for label in labels) for row in rows]


async def check_tools(client):
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert set(tools) == {"new_game", "open_cell", "toggle_flag", "grade_game"}
    assert all(tool.description for tool in tools.values())
    assert tools["open_cell"].input_schema["required"] == ["row", "col"]
    assert "count from 0" in client.instructions


async def check_a_win(client, engine):
    shown = await text(client, "new_game", no_guess=True, seed=1)
    while "Status: won" not in shown:
        hint = engine.hint(board=read_grid(shown), mines=10)
        shown = await text(client, "open_cell", row=hint["row"], col=hint["col"])
    grade = await text(client, "grade_game")
    assert re.match(r"Won by logic alone\.\nMoves: \d+ safe\.\nNo mistakes", grade)


async def check_a_needless_loss(client, engine):
    await text(client, "new_game", preset="expert", no_guess=True, seed=7)
    engine.new("expert", no_guess=True, seed=7)
    engine.open(8, 15)
    assert read_grid(await text(client, "open_cell", row=8, col=15)) == engine.state()["board"]
    row, col = (mine := engine.analyze()["mine_cells"][0])["row"], mine["col"]

    assert read_grid(await text(client, "toggle_flag", **mine))[row][col] == "F"
    assert "flag" in await text(client, "open_cell", **mine, is_error=True)
    await text(client, "toggle_flag", **mine)
    assert read_grid(await text(client, "open_cell", **mine))[row][col] == "@"
    grade = await text(client, "grade_game")
    assert grade.startswith("Lost by a mistake: move 4 opened a proved mine.\n")
    assert "\nMoves: 1 safe, 1 needless_guess.\n" in grade
    assert re.search(rf"r{row} c{col}: .* proved mine\. r\d+ c\d+ was better", grade)


async def check_the_grade_is_the_deep_review(client, engine):
    await text(client, "new_game", preset="intermediate", seed=45)
    engine.new("intermediate", seed=45)
    for col in (5, 6):
        await text(client, "open_cell", row=5, col=col)
        engine.open(5, col)
    review = engine.review(effort="deep")
    verdict, _, mistakes, luck, _ = (await text(client, "grade_game")).splitlines()
    assert verdict == review["verdict"]["text"]
    assert (mistakes, luck) == (review["mistakes_text"], review["luck_text"])


async def check_refusals(client):
    for tool, arguments in [("open_cell", {"row": 0, "col": 0}), ("grade_game", {})]:
        assert "call new_game first" in await text(client, tool, **arguments, is_error=True)
    assert "expert" in await text(client, "new_game", preset="hard", is_error=True)
    assert "no argument width" in await text(client, "new_game", width=5, is_error=True)
    assert "mines" in await text(client, "new_game", rows=2, cols=2, mines=4, is_error=True)
    await text(client, "new_game", rows=2, cols=2, mines=0)
    await text(client, "open_cell", row=0, col=0)
    assert "call grade_game" in await text(client, "open_cell", row=1, col=1, is_error=True)
    await text(client, "new_game")
    assert "row 9 is off the board" in await text(client, "open_cell", row=9, col=0, is_error=True)
    assert "won or lost" in await text(client, "grade_game", is_error=True)


async def check_a_custom_board(client):
    shown = await text(client, "new_game", rows=3, cols=100, mines=7)
    assert read_grid(shown) == ["#" * 100] * 3
    assert "mines: 7." in shown


async def check_calls_sent_together(client):
    calls = [text(client, "new_game", rows=1, cols=60, mines=1)]
    calls += [text(client, "toggle_flag", row=0, col=col) for col in range(60)]
    boards = [read_grid(shown) for shown in await asyncio.gather(*calls)]
    assert boards == [[("F" * flags).ljust(60, "#")] for flags in range(61)]


def test_a_client_plays_and_is_graded():
    """All the checks share one session, since the SDK is slow to start."""
    from mcp import Client, StdioServerParameters

    async def session(engine):
        server = StdioServerParameters(command=SERVER[0], args=SERVER[1:], env=dict(os.environ))
        async with Client(server) as client:
            await check_tools(client)
            await check_refusals(client)
            assert client.server_info.version == engine.hello()["version"]
            await check_a_custom_board(client)
            await check_calls_sent_together(client)
            await check_a_win(client, engine)
            await check_a_needless_loss(client, engine)
            await check_the_grade_is_the_deep_review(client, engine)

    with Engine() as engine:
        asyncio.run(asyncio.wait_for(session(engine), PATIENCE))


def test_a_missing_engine_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("MINEWIRE_ENGINE", str(tmp_path / "absent"))
    assert error_line(SERVER).startswith("mcp_server: cannot start the engine")
