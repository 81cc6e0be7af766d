"""Run the command line, and turn whatever goes wrong into one line."""

from __future__ import annotations

import io
import os
import signal
import sys
from contextlib import suppress

from minewire import Engine, EngineError

from ..errors import FrontendError, InputError, StorageError, UsageError
from ..interactive.controller import Controller
from ..model.wording import printable
from ..storage import best_times, files, history
from ..text_ui.app import play as play_text
from ..text_ui.console import print_lines, print_wrapped
from ..version import version
from . import start
from .arguments import PROGRAM, Arguments, Parser
from .frontends import default_ui, load_curses, load_window
from .importing import Importer, Progress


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
