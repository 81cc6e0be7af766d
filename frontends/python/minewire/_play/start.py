"""From the command line and the remembered options to the first game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from minewire import RequestError

from .arguments import Arguments
from .shared import best_times, options, saved_game, storage
from .shared.board_file import open_board
from .shared.errors import UsageError
from .shared.game import Game, Setup
from .shared.session import Session


def start_session(game: Game, arguments: Arguments, *, use_options: bool) -> Session:
    folder = storage.data_folder()
    remembered = options.Options(folder / options.FILE_NAME)
    standard = Setup(**game.hello["presets"]["beginner"])
    # A seed has to mean the same board to everyone, whatever their options.
    preferred = remembered.setup(standard) if use_options and arguments.seed is None else standard
    setup = _start_game(game, arguments, preferred, standard)
    if arguments.board is not None:
        open_board(game, arguments.board, win_by_flags=setup.win_by_flags)
    return Session(
        game,
        setup,
        remembered,
        best_times.BestTimes(best_times.default_path()),
        saved_game.SavedGame(folder / saved_game.FILE_NAME, game),
    )


def _start_game(game: Game, arguments: Arguments, preferred: Setup, standard: Setup) -> Setup:
    """Remembered options give way if they make the game impossible."""
    setup = replace(preferred, **_size(game, arguments), **_rules(arguments))
    try:
        game.new(setup, arguments.seed)
    except RequestError as error:
        if preferred == standard:
            raise UsageError(error.message) from error
        return _start_game(game, arguments, standard, standard)
    return setup


def _size(game: Game, arguments: Arguments) -> dict[str, Any]:
    measures = {"rows": arguments.rows, "cols": arguments.cols, "mines": arguments.mines}
    given = {name: value for name, value in measures.items() if value is not None}
    if not given and arguments.preset is None:
        return {}
    return {**game.hello["presets"][arguments.preset or "beginner"], **given}


def _rules(arguments: Arguments) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    if arguments.first_click is not None:
        rules.update(first_click=arguments.first_click, no_guess=False)
    if arguments.no_guess:
        rules.update(no_guess=True)
    if arguments.win_by_flags:
        rules.update(win_by_flags=True)
    return rules
