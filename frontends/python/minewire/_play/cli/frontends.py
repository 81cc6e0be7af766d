"""Which frontends can run here.

Python can be built without curses or without Tk, so each is imported only when it is needed.
"""

from __future__ import annotations

import signal
from collections.abc import Callable
from functools import partial

from ..errors import FrontendError
from ..interactive.controller import Controller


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
