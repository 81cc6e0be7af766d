"""Taking over the terminal, waiting on it, and always handing it back."""

from __future__ import annotations

import curses
import os
import select
import signal
import sys
from contextlib import ExitStack, suppress

from .decoder import Decoder, Event

STDIN, STDOUT = 0, 1
# These modes report clicks and drags in the SGR form, and turn on bracketed paste.
REPORTS_ON = b"\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
REPORTS_OFF = b"\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l"
SIGNALS = {
    signal.SIGINT: "interrupt",
    signal.SIGHUP: "hang-up",
    signal.SIGTERM: "hang-up",
    signal.SIGQUIT: "hang-up",
    signal.SIGTSTP: "suspend",
    signal.SIGWINCH: "redraw",
    signal.SIGCONT: "redraw",
}


def why_unusable() -> str | None:
    """Return why curses cannot run here, if it cannot."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return "curses needs a terminal for both input and output"
    with suppress(curses.error):
        curses.setupterm()
        if curses.tigetstr("cup"):
            return None
    return f"curses cannot draw on this kind of terminal (TERM={os.environ.get('TERM', '')})"


class Terminal:
    """Signals arrive as events among the keys, so none cuts a move or a save in half."""

    def __enter__(self) -> Terminal:
        self._decoder = Decoder()
        self._signalled: list[Event] = []
        with ExitStack() as stack:
            # Signals are caught before curses starts, or it would install handlers of its own.
            self._catch_signals(stack)
            self.window = curses.initscr()
            stack.callback(self._hand_back)
            curses.noecho()
            curses.cbreak()
            curses.typeahead(-1)
            curses.def_prog_mode()
            self.reset()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def wait(self, seconds: float | None) -> list[Event]:
        """Return the next events, or an empty list once `seconds` have passed."""
        seconds = self._decoder.timeout or seconds
        ready, _, _ = select.select([STDIN, self._wakeup], [], [], seconds)
        if self._wakeup in ready:
            os.read(self._wakeup, 1024)
        signalled, self._signalled = self._signalled, []
        if STDIN in ready:
            return self._read() + signalled
        return signalled if ready else self._decoder.flush() + signalled

    def take_interrupt(self) -> bool:
        """Return whether Ctrl-C has been pressed since the last `wait`."""
        interrupted = "interrupt" in self._signalled
        if interrupted:
            self._signalled.remove("interrupt")
        return interrupted

    def reset(self) -> None:
        """Take the terminal's present size, and assume nothing of its modes or what it shows."""
        with suppress(OSError, curses.error):
            curses.reset_prog_mode()
            os.write(STDOUT, REPORTS_ON)
            width, height = os.get_terminal_size(STDOUT)
            curses.resize_term(height, width)
        self.window.clearok(True)

    def suspend(self) -> None:
        self._hand_back()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        with suppress(curses.error):
            self.window.refresh()
        self.reset()

    def _catch_signals(self, stack: ExitStack) -> None:
        self._wakeup, alarm = os.pipe()
        stack.callback(os.close, self._wakeup)
        stack.callback(os.close, alarm)
        os.set_blocking(alarm, False)
        stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(alarm))
        # The handlers are never removed, since both the system and the shell may signal a hang-up.
        for number in SIGNALS:
            signal.signal(number, self._note_signal)

    def _note_signal(self, number: int, _frame: object) -> None:
        self._signalled.append(SIGNALS[signal.Signals(number)])

    def _read(self) -> list[Event]:
        with suppress(OSError):
            if data := os.read(STDIN, 4096):
                return self._decoder.feed(data)
        return ["hang-up"]

    def _hand_back(self) -> None:
        # After a hang-up there is no terminal to restore.
        with suppress(OSError):
            os.write(STDOUT, REPORTS_OFF)
        with suppress(curses.error):
            curses.endwin()
