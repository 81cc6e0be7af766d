"""The command line."""

from __future__ import annotations

import argparse
import shlex
import sys
from typing import NoReturn, get_args

from minewire import wire

from ..model.wording import GUESSES, printable

PROGRAM = "minewire-play"
# These options decide where the mines go, so they conflict with a given board.
DEALING_OPTIONS = (
    "preset",
    "rows",
    "cols",
    "mines",
    "seed",
    "first_click",
    "no_guess",
    "difficulty",
    "guesses",
)


class Arguments(argparse.Namespace):
    version: bool
    ui: str | None
    ascii: bool
    engine: list[str]
    best_times: bool
    import_folder: str | None
    preset: wire.Preset | None
    rows: int | None
    cols: int | None
    mines: int | None
    seed: int | None
    board: str | None
    last: bool
    first_click: wire.FirstClick | None
    no_guess: bool
    difficulty: wire.Level | None
    guesses: wire.Guesses | None
    win_by_flags: bool


class Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        description = "Play Minesweeper on the minewire engine."
        super().__init__(prog=PROGRAM, description=description, allow_abbrev=False)
        self._add_general()
        self._add_board()
        self._add_rules()

    def parse(self) -> Arguments:
        arguments = self.parse_args(namespace=Arguments())
        no_guess = "--difficulty" if arguments.difficulty else arguments.no_guess and "--no-guess"
        if no_guess and arguments.first_click not in (None, "opening"):
            self.error(f"{no_guess} boards start with an opening: leave out --first-click")
        if arguments.board is not None or arguments.last:
            option = "--last" if arguments.last else "--board"
            for name in DEALING_OPTIONS:
                if getattr(arguments, name) is not self.get_default(name):
                    self.error(f"{option} fixes the mines: leave out --{name.replace('_', '-')}")
        return arguments

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def _add_general(self) -> None:
        add = self.add_argument
        add("--version", action="store_true", help="print the version and exit")
        add(
            "--ui",
            choices=("curses", "text", "window"),
            help="the frontend (default: curses, or text without a usable terminal)",
        )
        add("--ascii", action="store_true", help="draw the curses game in ASCII only")
        add(
            "--engine",
            type=split_command,
            default="minewire",
            metavar="COMMAND",
            help="how to start the engine, such as 'minewire --record game.txt'",
        )
        add("--best-times", action="store_true", help="print the best times and exit")
        add(
            "--import",
            dest="import_folder",
            metavar="FOLDER",
            help="add every replay in a folder to your history, and exit",
        )

    def _add_board(self) -> None:
        group = self.add_argument_group("the board")
        add = group.add_argument
        add("--preset", choices=get_args(wire.Preset), help="a standard size (default: beginner)")
        add("-r", "--rows", type=_whole_number, help="rows, in place of the preset's")
        add("-c", "--cols", type=_whole_number, help="columns, in place of the preset's")
        add("-m", "--mines", type=_whole_number, help="mines, in place of the preset's")
        add("--seed", type=_whole_number, help="the same seed and first open give the same board")
        add = group.add_mutually_exclusive_group().add_argument
        add(
            "--board", metavar="FILE", help="open a board, replay, save, position, screenshot or ID"
        )
        add("--last", action="store_true", help="open the latest game in your history")

    def _add_rules(self) -> None:
        add = self.add_argument_group("the rules").add_argument
        add(
            "--first-click",
            choices=get_args(wire.FirstClick),
            help="the first cell opened is no mine (default), is a zero, or can be anything",
        )
        add("--no-guess", action="store_true", help="deal boards that logic alone can clear")
        add(
            "--difficulty",
            choices=get_args(wire.Level),
            help="no-guess boards that need one number at a time, two at once, three, or more",
        )
        add("--guesses", choices=list(GUESSES), help=f"{'. '.join(GUESSES.values())}.")
        add("--win-by-flags", action="store_true", help="flagging exactly the mines wins too")


def _whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number, not {text!r}")
    return int(text)


def split_command(text: str, platform: str = sys.platform) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if platform == "win32":  # Backslashes and apostrophes are parts of paths there.
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{str(error).lower()} in {text!r}") from error
    if not words:
        raise argparse.ArgumentTypeError("the command is empty")
    return words
