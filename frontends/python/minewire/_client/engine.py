"""The `Engine` class, with a method for each command."""

from __future__ import annotations

import base64
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, Union, cast, overload

from .. import wire
from .connection import Connection
from .errors import raise_if_refused
from .process import PROGRAM

Place = Union[wire.Cell, tuple[SupportsIndex, SupportsIndex]]
"""A cell is given as a (row, col) pair, or as any mapping with `row` and `col`, such as a hint."""


class Engine:
    """A running engine. Use it in a `with` block, or call `close`.

    `command` is a program's path, or a list of a program and its arguments. The program "minewire"
    is looked for in MINEWIRE_ENGINE, then where this package's scripts are, then on PATH.
    `timeout` is how many seconds each reply may take, or None for no limit.

    Each method about a game takes `game`, its name, so that one engine can host many.
    """

    while_waiting: Callable[[], None] | None = None
    """This hook runs every tenth of a second while a reply is late. It must not use the engine."""

    def __init__(
        self,
        command: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] = PROGRAM,
        *,
        timeout: float | None = 60.0,
    ) -> None:
        words = [command] if isinstance(command, (str, os.PathLike)) else command
        if not words:
            raise ValueError("the engine's command is empty")
        self._connection = Connection([os.fspath(word) for word in words], timeout)

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        """Return the engine's process ID."""
        return self._connection.process.pid

    def close(self) -> None:
        """End the engine and wait for it. Closing twice is harmless."""
        self._connection.close()

    def request(self, cmd: str, **fields: object) -> dict[str, Any]:
        """Send any command, without the fields that are None. A refusal raises `RequestError`."""
        request: dict[str, object] = {"cmd": cmd}
        for name, value in fields.items():
            if value is not None:
                request[name] = value
        [reply] = self._connection.exchange([request], self.while_waiting)
        raise_if_refused(reply)
        return reply

    def batch(self, requests: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """Send any number of requests without waiting, and return their replies in order.

        The requests after a refused one are still carried out, so a refusal is not raised: it
        stands in the list with `ok` false.
        """
        return self._connection.exchange(list(map(dict, requests)), self.while_waiting)

    # Playing

    def hello(self) -> wire.Hello:
        """Return the engine's version, commands, presets and limits."""
        return cast(wire.Hello, self.request("hello"))

    def new(
        self,
        preset: wire.Preset | None = None,
        *,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        first_click: wire.FirstClick | None = None,
        no_guess: bool | None = None,
        layout: Sequence[str] | None = None,
        win_by_flags: bool | None = None,
        guesses: wire.Guesses | None = None,
        difficulty: wire.Level | None = None,
        min_rounds: SupportsIndex | Literal["auto"] | None = None,
        start: Place | None = None,
        game: str | None = None,
    ) -> wire.Snapshot:
        """Start a game from a preset, from `rows`, `cols` and `mines`, or from a `layout`."""
        size = {"preset": preset, "rows": rows, "cols": cols, "mines": mines, "layout": layout}
        rules = {"first_click": first_click, "no_guess": no_guess, "win_by_flags": win_by_flags}
        level = {"difficulty": difficulty, "min_rounds": min_rounds, "start": _cell_fields(start)}
        reply = self.request("new", **size, seed=seed, **rules, guesses=guesses, **level, game=game)
        return cast(wire.Snapshot, reply)

    def open(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        brief: bool | None = None,
        lenient: bool | None = None,
        game: str | None = None,
    ) -> wire.MoveReply:
        """Open a covered cell.

        A `brief` reply leaves out the end of a game. A `lenient` move that can do nothing on its
        cell is counted as a wasted click, and not refused.
        """
        reply = self.request("open", row=row, col=col, brief=brief, lenient=lenient, game=game)
        return cast(wire.MoveReply, reply)

    def flag(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        mark: wire.Mark | None = None,
        *,
        brief: bool | None = None,
        lenient: bool | None = None,
        game: str | None = None,
    ) -> wire.MoveReply:
        """Set a covered cell's `mark`, or without one, place or remove a flag."""
        reply = self.request(
            "flag", row=row, col=col, mark=mark, brief=brief, lenient=lenient, game=game
        )
        return cast(wire.MoveReply, reply)

    def chord(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        brief: bool | None = None,
        lenient: bool | None = None,
        game: str | None = None,
    ) -> wire.MoveReply:
        """Open the unflagged neighbours of a count that has all its flags."""
        reply = self.request("chord", row=row, col=col, brief=brief, lenient=lenient, game=game)
        return cast(wire.MoveReply, reply)

    def undo(self, *, game: str | None = None) -> wire.MoveReply:
        """Take back the last move that changed a cell."""
        return cast(wire.MoveReply, self.request("undo", game=game))

    def state(self, *, game: str | None = None) -> wire.Snapshot:
        """Return the game as it stands."""
        return cast(wire.Snapshot, self.request("state", game=game))

    def restart(self, *, game: str | None = None) -> wire.Snapshot:
        """Begin again on the same mines."""
        return cast(wire.Snapshot, self.request("restart", game=game))

    def pause(self, *, game: str | None = None) -> wire.Snapshot:
        """Stop the clock until `resume` or the next move."""
        return cast(wire.Snapshot, self.request("pause", game=game))

    def resume(self, *, game: str | None = None) -> wire.Snapshot:
        """Start a paused clock again."""
        return cast(wire.Snapshot, self.request("resume", game=game))

    def history(self, *, game: str | None = None) -> list[wire.PastMove]:
        """Return the accepted moves so far."""
        return cast(list[wire.PastMove], self.request("history", game=game)["moves"])

    def mouse_path(self, *, game: str | None = None) -> list[wire.MousePoint]:
        """Return the mouse's path in an imported replay. The list is empty for any other game."""
        reply = self.request("history", mouse=True, game=game)
        return cast(list[wire.MousePoint], reply.get("mouse", []))

    def copy(
        self, to: str, *, at: SupportsIndex | None = None, game: str | None = None
    ) -> wire.Snapshot:
        """Copy a game under the name `to`: all of it, or only its first `at` moves."""
        return cast(wire.Snapshot, self.request("copy", to=to, at=at, game=game))

    def close_game(self, *, game: str | None = None) -> None:
        """Free one game. This is the protocol's `close`."""
        self.request("close", game=game)

    def quit(self) -> None:
        """Ask the engine to exit, and wait for it."""
        self.request("quit")
        self.close()

    # Solving

    def analyze(
        self,
        *,
        board: Sequence[str] | None = None,
        mines: SupportsIndex | None = None,
        data: str | bytes | None = None,
        format: wire.Format | None = None,
        index: SupportsIndex | None = None,
        cut: Sequence[wire.Side] | None = None,
        echo: bool | None = None,
        percents: bool | None = None,
        budget: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Analysis:
        """Return the odds and proofs of a game, of `board` with `mines`, or of a file's `data`.

        `cut` has the sides beyond which the board may go on. With `echo`, the reply also has the
        `board` and `mines` that were read from `data`, and with `percents` the figures to draw.
        """
        position = {"board": board, "mines": mines, "cut": cut, **_file_fields(data, format, index)}
        extras = {"echo": echo, "percents": percents}
        reply = self.request("analyze", **position, **extras, budget=budget, game=game)
        return cast(wire.Analysis, reply)

    def hint(
        self,
        *,
        board: Sequence[str] | None = None,
        mines: SupportsIndex | None = None,
        data: str | bytes | None = None,
        format: wire.Format | None = None,
        index: SupportsIndex | None = None,
        cut: Sequence[wire.Side] | None = None,
        near: Place | None = None,
        effort: wire.Effort | None = None,
        budget: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Hint:
        """Return the simplest safe move nearest to `near`, or the best guess if no cell is safe."""
        position = {"board": board, "mines": mines, "cut": cut, **_file_fields(data, format, index)}
        reply = self.request(
            "hint", **position, near=_cell_fields(near), effort=effort, budget=budget, game=game
        )
        return cast(wire.Hint, reply)

    def explain(
        self,
        row: SupportsIndex,
        col: SupportsIndex,
        *,
        board: Sequence[str] | None = None,
        mines: SupportsIndex | None = None,
        data: str | bytes | None = None,
        format: wire.Format | None = None,
        index: SupportsIndex | None = None,
        cut: Sequence[wire.Side] | None = None,
        budget: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Explanation:
        """Return whether a covered cell is safe, a mine or unknown, with the proof."""
        position = {"board": board, "mines": mines, "cut": cut, **_file_fields(data, format, index)}
        reply = self.request("explain", row=row, col=col, **position, budget=budget, game=game)
        return cast(wire.Explanation, reply)

    def evaluate(
        self,
        *,
        board: Sequence[str] | None = None,
        mines: SupportsIndex | None = None,
        data: str | bytes | None = None,
        format: wire.Format | None = None,
        index: SupportsIndex | None = None,
        cut: Sequence[wire.Side] | None = None,
        top: SupportsIndex | None = None,
        cells: Iterable[Place] | None = None,
        effort: wire.Effort | None = None,
        budget: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Evaluation:
        """Return the chance of winning, with the `top` moves or a rating of each of `cells`."""
        position = {"board": board, "mines": mines, "cut": cut, **_file_fields(data, format, index)}
        moves = {"top": top, "cells": None if cells is None else list(map(_cell_fields, cells))}
        reply = self.request(
            "evaluate", **position, **moves, effort=effort, budget=budget, game=game
        )
        return cast(wire.Evaluation, reply)

    def review(
        self,
        *,
        curve: bool | None = None,
        effort: wire.Effort | None = None,
        budget: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Review:
        """Return a finished game's verdict and each move's grade. `budget` is per move."""
        return cast(
            wire.Review,
            self.request("review", curve=curve, effort=effort, budget=budget, game=game),
        )

    def stats(self, *, game: str | None = None) -> wire.Stats:
        """Return 3BV, ZiNi, clicks and rates. A game that is not over becomes `assisted`."""
        return cast(wire.Stats, self.request("stats", game=game))

    # Dealing and rating

    def generate(
        self,
        preset: wire.Preset | None = None,
        *,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        first_click: wire.FirstClick | None = None,
        no_guess: bool | None = None,
        win_by_flags: bool | None = None,
        guesses: wire.Guesses | None = None,
        difficulty: wire.Level | None = None,
        min_rounds: SupportsIndex | Literal["auto"] | None = None,
        start: Place | None = None,
        puzzles: bool | None = None,
        game: str | None = None,
    ) -> wire.Generated:
        """Deal the board that `new` would, and rate it, without starting a game."""
        size = {"preset": preset, "rows": rows, "cols": cols, "mines": mines, "seed": seed}
        rules = {"first_click": first_click, "no_guess": no_guess, "win_by_flags": win_by_flags}
        level = {"difficulty": difficulty, "min_rounds": min_rounds, "start": _cell_fields(start)}
        reply = self.request(
            "generate", **size, **rules, guesses=guesses, **level, puzzles=puzzles, game=game
        )
        return cast(wire.Generated, reply)

    def rate(
        self,
        *,
        layout: Sequence[str] | None = None,
        start: Place | None = None,
        data: str | bytes | None = None,
        format: wire.Format | None = None,
        mines: SupportsIndex | None = None,
        index: SupportsIndex | None = None,
        puzzles: bool | None = None,
        game: str | None = None,
    ) -> wire.Rating:
        """Rate the difficulty of a game's board, a `layout` from `start`, or a file's `data`."""
        file = {**_file_fields(data, format, index), "mines": mines}
        board = {"layout": layout, "start": _cell_fields(start)}
        return cast(wire.Rating, self.request("rate", **board, **file, puzzles=puzzles, game=game))

    # Saving, importing and exporting

    def save(self, *, game: str | None = None) -> wire.Save:
        """Return the whole game, as a JSON object for `load`."""
        return cast(wire.Save, self.request("save", game=game)["save"])

    def load(self, save: wire.Save, *, game: str | None = None) -> wire.Snapshot:
        """Restore a saved game. One that was being played comes back paused."""
        return cast(wire.Snapshot, self.request("load", save=save, game=game))

    def inspect(
        self,
        data: str | bytes,
        format: wire.Format | None = None,
        *,
        mines: SupportsIndex | None = None,
        index: SupportsIndex | None = None,
        game: str | None = None,
    ) -> wire.Inspection:
        """Return what a file holds, with `notes` on how it was read. No game is changed."""
        file = {**_file_fields(data, format, index), "mines": mines}
        return cast(wire.Inspection, self.request("inspect", **file, game=game))

    def import_(
        self,
        data: str | bytes,
        format: wire.Format | None = None,
        *,
        mines: SupportsIndex | None = None,
        index: SupportsIndex | None = None,
        win_by_flags: bool | None = None,
        no_guess: bool | None = None,
        game: str | None = None,
    ) -> wire.Imported:
        """Start a game from a board, replay or save, given as text or as its raw bytes."""
        file = {**_file_fields(data, format, index), "mines": mines}
        rules = {"win_by_flags": win_by_flags, "no_guess": no_guess}
        return cast(wire.Imported, self.request("import", **file, **rules, game=game))

    @overload
    def export(self, format: wire.TextFormat, *, game: str | None = None) -> str: ...

    @overload
    def export(self, format: wire.BinaryFormat, *, game: str | None = None) -> bytes: ...

    def export(self, format: wire.Format, *, game: str | None = None) -> str | bytes:
        """Return the game's layout, position or replay as a file's text, or as its bytes."""
        reply = self.request("export", format=format, game=game)
        data: str = reply["data"]
        return base64.b64decode(data) if reply.get("encoding") == "base64" else data


def _file_fields(
    data: str | bytes | None, format: wire.Format | None, index: SupportsIndex | None
) -> dict[str, object]:
    fields: dict[str, object] = {"data": data, "format": format, "index": index}
    if isinstance(data, bytes):
        fields.update(data=base64.b64encode(data).decode(), encoding="base64")
    return fields


def _cell_fields(cell: Place | None) -> dict[str, object] | None:
    """Keep only `row` and `col`, so that a hint or a rated move can stand for its cell."""
    if cell is None:
        return None
    row, col = (cell["row"], cell["col"]) if isinstance(cell, Mapping) else cell
    return {"row": row, "col": col}
