"""The entry point, which picks a frontend and reports any failure in one line."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minewire import Engine, EngineError

from ..controller import Controller
from ..errors import FrontendError, InputError, StorageError, UsageError
from ..model.wording import printable
from ..storage import best_times, files, history
from ..text_ui.app import play as play_text
from ..text_ui.console import print_lines, print_wrapped
from ..version import version
from . import start
from .arguments import PROGRAM, Arguments, Parser
from .importing import Importer, Progress


def main() -> int:
    _make_streams_safe()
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
        # Standard output has failed. Without this, Python would report it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0 if isinstance(error, BrokenPipeError) else _fail(f"cannot go on: {error.strerror}")
    return 0


def _make_streams_safe() -> None:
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
        print_lines(f"{PROGRAM} {version()}")
    elif arguments.best_times:
        print_lines(*best_times.BestTimes(best_times.default_path()).table())
    elif arguments.import_folder is not None:
        with Engine(arguments.engine) as engine:
            _import(engine, arguments.import_folder)
    else:
        with Engine(arguments.engine) as engine:
            _play(engine, arguments)


def _import(engine: Engine, folder: str) -> None:
    progress = Progress()
    games = history.History(files.data_folder() / history.FILE_NAME, progress.say)
    Importer(start.greet(engine), games, progress).run(folder)


def _play(engine: Engine, arguments: Arguments) -> None:
    ui = arguments.ui or default_ui()
    session = start.new_session(engine, arguments, use_options=ui != "text")
    if ui == "text":
        start.open_in_text(session, arguments)
        play_text(session)
        return
    controller = Controller(session)
    play = load_curses(ascii_only=arguments.ascii) if ui == "curses" else load_window()
    start.open_in_controller(controller, arguments)
    play(controller)
    print_lines(*controller.exit_messages)
    print_wrapped(session.take_warnings())


# Python can be built without curses or Tk, so each frontend is imported only when it is needed.


def default_ui() -> str:
    return "text" if _why_curses_cannot_run() else "curses"


def load_curses(*, ascii_only: bool) -> Callable[[Controller], None]:
    if reason := _why_curses_cannot_run():
        raise FrontendError(f"{reason}; try --ui text or --ui window")
    from ..curses_ui.app import play

    return partial(play, ascii_only=ascii_only)


def load_window() -> Callable[[Controller], None]:
    try:
        from ..window_ui.app import play
    except ImportError as error:
        raise FrontendError("this Python has no Tk; try --ui curses or --ui text") from error
    return play


def _why_curses_cannot_run() -> str | None:
    # Windows can have a curses module, but has no such signals and no select() on a console.
    if not hasattr(signal, "SIGHUP"):
        return "the curses game needs a Unix terminal"
    try:
        from ..curses_ui.terminal import why_unusable
    except ImportError:
        return "this Python has no curses module"
    return why_unusable()
