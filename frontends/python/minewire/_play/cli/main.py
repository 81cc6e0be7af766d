"""Choose a frontend, run it, and turn whatever goes wrong into one line."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minewire import Engine, EngineError

from .. import text_ui
from ..errors import FrontendError, InputError, StorageError, UsageError
from ..interactive.controller import Controller
from ..model.wording import printable
from ..storage import best_times
from ..version import version
from . import start
from .arguments import PROGRAM, Arguments, Parser


def main() -> int:
    _tolerate_any_text()
    parser = Parser()
    arguments = parser.parse()
    try:
        _run(arguments)
        sys.stdout.flush()
    except (InputError, UsageError) as error:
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
    if arguments.version:
        print(PROGRAM, version())
        return
    if arguments.best_times:
        text_ui.say(*best_times.BestTimes(best_times.default_path()).table())
        return
    ui = arguments.ui or ("text" if _obstacle_to_curses() else "curses")
    with Engine(arguments.engine) as engine:
        session = start.new_session(engine, arguments, use_options=ui != "text")
        if ui == "text":
            start.open_in_text(session, arguments)
            text_ui.play(session)
            return
        controller = Controller(session)
        play = _curses(ascii_only=arguments.ascii) if ui == "curses" else _window()
        start.open_in_controller(controller, arguments)
        play(controller)
        text_ui.say(*controller.parting_words)


# Python can be built without curses or without Tk, so each is imported only when it is needed.


def _obstacle_to_curses() -> str | None:
    # Windows can have a curses module, but has no such signals and no select() on a console.
    if not hasattr(signal, "SIGHUP"):
        return "the curses game needs a Unix terminal"
    try:
        from ..curses_ui.terminal import obstacle
    except ImportError:
        return "this Python has no curses module"
    return obstacle()


def _curses(*, ascii_only: bool) -> Callable[[Controller], None]:
    if obstacle := _obstacle_to_curses():
        raise FrontendError(f"{obstacle}; try --ui text or --ui window")
    from ..curses_ui.app import play

    return partial(play, ascii_only=ascii_only)


def _window() -> Callable[[Controller], None]:
    try:
        from ..window_ui.app import play
    except ImportError as error:
        raise FrontendError("this Python has no Tk; try --ui curses or --ui text") from error
    return play
