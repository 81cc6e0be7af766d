"""What `--board` opens: a board file, a replay, a saved game, or a board ID."""

from __future__ import annotations

import os
import re

from minewire import RequestError

from . import saved_game, storage
from .errors import UsageError
from .game import Game

BOARD_ID = re.compile(r"\s*\d+x\d+\w*:")
# A binary board 123 cells wide starts with a brace too, so a brace alone does not make a save.
SAVE = re.compile(r'\s*\{\s*"[a-z_]+"\s*:')


def open_board(game: Game, source: str, *, win_by_flags: bool) -> None:
    """Start `game` on a file's contents. The engine reads every format but the save's JSON."""
    try:
        data = _read(source, limit=game.hello["limits"]["line_bytes"])
        text = storage.decode(data)
        if SAVE.match(text):
            game.load(saved_game.parse(text)["save"], ranked=False)
        else:
            game.import_(data, win_by_flags=win_by_flags)
    except OSError as error:
        raise UsageError(f"{source}: {error.strerror}") from error
    except ValueError as error:
        raise UsageError(f"{source}: the saved game is damaged: {error}") from error
    except RequestError as error:
        raise UsageError(f"{source}: {error}") from error


def _read(source: str, limit: int) -> bytes:
    if BOARD_ID.match(source) and not os.path.exists(source):
        return os.fsencode(source)
    with open(source, "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise UsageError(f"{source}: at over {limit >> 20} MiB, this is too large to be a board")
    return data
