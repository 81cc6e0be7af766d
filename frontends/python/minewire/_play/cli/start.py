"""From the command line and the remembered options to the first game."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from minewire import Engine, EngineError, RequestError

from ..controller import Controller
from ..errors import UsageError
from ..model.board import Setup, level_rules
from ..model.game import Game
from ..model.records import StoredGame
from ..session import Session
from ..storage import best_times, files
from ..storage.import_export import Source
from ..text_ui.console import print_wrapped
from .arguments import Arguments

PROTOCOL = 1
COMMANDS_NEEDED = ("copy", "evaluate", "explain", "inspect", "rate", "stats")


def greet(engine: Engine) -> Game:
    """Check that the engine has all that the frontends need, and return its default game."""
    hello = engine.hello()
    if hello.get("protocol") != PROTOCOL:
        raise EngineError(f"the engine does not speak minewire's protocol {PROTOCOL}")
    if lacking := [name for name in COMMANDS_NEEDED if name not in hello["commands"]]:
        raise EngineError(f"the engine is older than this game: it lacks {', '.join(lacking)}")
    return Game(engine, hello)


def new_session(engine: Engine, arguments: Arguments, *, use_options: bool) -> Session:
    session = Session(greet(engine), files.data_folder(), best_times.default_path())
    standard = Setup(**session.game.preset_size("beginner"))
    # A seed has to mean the same board to everyone, whatever their options.
    use_options = use_options and arguments.seed is None
    preferred = session.options.setup(standard) if use_options else standard
    _deal(session, arguments, preferred, standard)
    return session


def open_in_text(session: Session, arguments: Arguments) -> None:
    if arguments.last:
        session.resume(_last_game(session))
    elif arguments.board is not None:
        source = Source.named(arguments.board, session.game.hello)
        found = source.inspect(session.game.engine)
        session.open(source, found)
        print_wrapped(*found["notes"])


def open_in_controller(controller: Controller, arguments: Arguments) -> None:
    session, navigator = controller.session, controller.navigator
    if arguments.last:
        navigator.open_stored(_last_game(session))
        controller.ui.notice = session.take_warnings()
        return
    if arguments.board is not None:
        navigator.open(Source.named(arguments.board, session.game.hello))
    # A player who opens a replay or a position is not offered the saved game.
    if controller.mode is navigator.play and not (session.game.over or controller.ui.dialog):
        with controller.showing_errors():
            navigator.offer_saved_game()


def _last_game(session: Session) -> StoredGame:
    for record in session.history.records(limit=1):
        return session.history.load(record)
    raise UsageError(f"--last: your history has no games yet. {session.take_warnings()}".strip())


def _deal(session: Session, arguments: Arguments, preferred: Setup, standard: Setup) -> None:
    """Deal the first game, without the remembered options if they make it impossible."""
    setup = replace(preferred, **_size(session.game, arguments), **_rules(arguments))
    try:
        session.new_game(setup, arguments.seed)
    except RequestError as error:
        if preferred == standard:
            raise UsageError(error.message) from error
        _deal(session, arguments, standard, standard)


def _size(game: Game, arguments: Arguments) -> dict[str, Any]:
    measures = {"rows": arguments.rows, "cols": arguments.cols, "mines": arguments.mines}
    given = {name: value for name, value in measures.items() if value is not None}
    if not given and arguments.preset is None:
        return {}
    return {**game.preset_size(arguments.preset or "beginner"), **given}


def _rules(arguments: Arguments) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    if arguments.first_click is not None:
        rules.update(first_click=arguments.first_click, **level_rules("classic"))
    if arguments.no_guess or arguments.difficulty:
        rules.update(no_guess=True, difficulty=arguments.difficulty)
    if arguments.guesses is not None:
        rules.update(guesses=arguments.guesses)
    if arguments.win_by_flags:
        rules.update(win_by_flags=True)
    return rules
