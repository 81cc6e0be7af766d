"""Choose a frontend, run it, and turn whatever goes wrong into one line."""

from __future__ import annotations

import io
import os
import signal
import sys
from contextlib import suppress

from minewire import Engine, EngineError

from . import text_ui
from .arguments import PROGRAM, Arguments, Parser
from .interactive.controller import Controller
from .shared import best_times
from .shared.errors import FrontendError, StorageError, UsageError
from .shared.game import Game
from .shared.session import Session
from .shared.wording import printable
from .start import start_session


def main() -> int:
    _tolerate_any_text()
    parser = Parser()
    arguments = parser.parse()
    try:
        _run(arguments)
        sys.stdout.flush()
    except UsageError as error:
        parser.error(str(error))
    except (EngineError, FrontendError, StorageError) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        # The output is gone. Without this, Python would report that again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if isinstance(error, BrokenPipeError) else _fail(f"cannot go on: {error.strerror}")
    return 0


def _tolerate_any_text() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        elif stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 (it stays open for good)


def _fail(message: str) -> int:
    with suppress(OSError):
        print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)
    return 1


def _run(arguments: Arguments) -> None:
    if arguments.best_times:
        text_ui.say(*best_times.BestTimes(best_times.default_path()).table())
        return
    ui = arguments.ui or ("text" if _obstacle_to_curses() else "curses")
    with Engine(arguments.engine) as engine:
        session = start_session(Game(engine), arguments, use_options=ui != "text")
        if ui == "text":
            text_ui.play(session)
        elif ui == "curses":
            text_ui.say(*_play_in_curses(session, ascii_only=arguments.ascii))
        else:
            text_ui.say(*_play_in_window(session))


# Python can be built without curses or without Tk, so each is imported only when it is needed.


def _obstacle_to_curses() -> str | None:
    try:
        from .curses_ui.terminal import obstacle
    except ImportError:
        return "this Python has no curses module"
    return obstacle()


def _play_in_curses(session: Session, *, ascii_only: bool) -> list[str]:
    if obstacle := _obstacle_to_curses():
        raise FrontendError(f"{obstacle}; try --ui text or --ui window")
    from .curses_ui.app import play

    controller = Controller(session)
    play(controller, ascii_only=ascii_only)
    return controller.parting_words


def _play_in_window(session: Session) -> list[str]:
    try:
        from .window_ui.app import play
    except ImportError as error:
        raise FrontendError("this Python has no Tk; try --ui curses or --ui text") from error
    controller = Controller(session)
    play(controller)
    return controller.parting_words
