#!/usr/bin/env python3
"""An MCP server, on stdio, that lets a language model play Minesweeper and grades its game."""

from __future__ import annotations

import sys
from collections import Counter
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from pydantic import Field

from minewire import Engine, EngineError, RequestError, wire

RULES = """Minesweeper: open every cell that has no mine. The first cell that you open is safe.
In the grid, # is covered, F is your flag, and a digit counts the mines in the 8 cells around it.
After a loss, @ is the mine that you opened, * is another mine and X is a wrong flag.
Rows and columns count from 0, as labelled. Call new_game first, and grade_game at the end."""

# The engine's own messages for these errors name its commands, which the model cannot send.
ADVICE = {
    "no_game": "there is no game yet: call new_game first",
    "game_over": "the game is over: call grade_game, or new_game for another",
}

# The grid's labels have room for two digits.
Side = Annotated[int, Field(ge=1, le=100)]


def draw(game: wire.Snapshot) -> str:
    """Draw the board with its rows and columns labelled, since a model miscounts bare rows."""
    lines = ["   " + "".join(f"{f'c{col}':>4}" for col in range(game["cols"]))]
    for row, cells in enumerate(game["board"]):
        lines.append(f"r{row:<2}" + "".join(f"{cell:>4}" for cell in cells))
    lines.append(f"Status: {game['status']}. Unflagged mines: {game['mines_left']}.")
    return "\n".join(lines)


def describe_guess(move: wire.GradedMove) -> str:
    text = f"r{move['row']} c{move['col']}: {move.get('text', move['grade'])}"
    if move["mistake"] and "best" in move:
        text += f" r{move['best']['row']} c{move['best']['col']} was better."
    return text


class Server(MCPServer):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """Report unknown arguments and the engine's errors, which the SDK would hide."""
        known = {tool.name: tool.input_schema["properties"] for tool in await self.list_tools()}
        if name in known and (unknown := sorted(arguments.keys() - known[name])):
            takes = ", ".join(known[name]) or "none"
            raise ToolError(f"{name} has no argument {unknown[0]}: it takes {takes}")
        try:
            return await super().call_tool(name, arguments, context)
        except UnexpectedToolError as crash:
            error = crash.__cause__
            if isinstance(error, RequestError) and error.code in ADVICE:
                raise ToolError(ADVICE[error.code]) from error
            if isinstance(error, EngineError):
                raise ToolError(str(error)) from error
            raise


class Game:
    """Each method is a tool. None of them reveals a covered cell before the game is over.

    The SDK runs plain functions on threads, in any order. These are async and never wait, so calls
    that a model sends together run one at a time, in the order in which they were sent.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    async def new_game(
        self,
        preset: wire.Preset | None = None,
        rows: Side | None = None,
        cols: Side | None = None,
        mines: int | None = None,
        no_guess: bool | None = None,
        seed: int | None = None,
    ) -> str:
        """Start a game: beginner, another preset, or a board of any rows, cols and mines.

        With no_guess, logic alone can win it. A seed repeats a board.
        """
        game = self.engine.new(
            preset, rows=rows, cols=cols, mines=mines, no_guess=no_guess, seed=seed
        )
        return draw(game)

    async def open_cell(self, row: int, col: int) -> str:
        """Open a covered cell. A mine loses the game, and a 0 opens its neighbours too."""
        self.engine.open(row, col)
        return draw(self.engine.state())

    async def toggle_flag(self, row: int, col: int) -> str:
        """Flag a covered cell as a mine, or remove its flag. A win needs no flags."""
        self.engine.flag(row, col)
        return draw(self.engine.state())

    async def grade_game(self) -> str:
        """Grade each move of a finished game, by what could be known when it was made."""
        review = self.engine.review(effort="deep")
        grades = Counter(move["grade"] for move in review["moves"])
        totals = ", ".join(f"{count} {grade}" for grade, count in grades.items())
        lines = [
            review["verdict"]["text"],
            f"Moves: {totals}.",
            review["mistakes_text"],
            review.get("luck_text", ""),
            *(describe_guess(move) for move in review["moves"] if move["grade"] != "safe"),
        ]
        return "\n".join(filter(None, lines))


def main() -> None:
    try:
        with Engine() as engine:
            server = Server("minewire", instructions=RULES, version=engine.hello()["version"])
            game = Game(engine)
            for tool in (game.new_game, game.open_cell, game.toggle_flag, game.grade_game):
                server.add_tool(tool, structured_output=False)
            server.run()
    except EngineError as error:
        sys.exit(f"mcp_server: {error}")


if __name__ == "__main__":
    main()
