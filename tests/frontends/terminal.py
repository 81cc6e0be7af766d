"""A pseudo-terminal with a screen emulator, and a driver that plays the curses game in it."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
from contextlib import suppress
from typing import ClassVar

import pyte

from support import PATIENCE, PLAY, wait_until

LEFT, MIDDLE, RIGHT, DRAG, WHEEL_DOWN = 0, 1, 2, 32, 65
UP, DOWN, FORWARD, F10 = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[21~"
KEYS = {"Up": UP, "Down": DOWN, "Right": FORWARD, "Left": "\x1b[D", "Home": "\x1b[H"}
KEYS |= {"End": "\x1b[F", "Return": "\r", "Tab": "\t", "space": " ", "BackSpace": "\x7f"}
KEYS |= {"Escape": "\x1b\x1b[99~"}  # The meaningless sequence keeps Esc from being read as Alt.
TO_WIRE = str.maketrans("·.⚑✹ ", "##F*0")


class Screen(pyte.Screen):
    """This screen adds the three sequences that ncurses uses and pyte lacks."""

    @property
    def display(self):
        """pyte is slow to work this out, so it is kept until a line changes."""
        if self.dirty:
            self._display = super().display
            self.dirty.clear()
        return self._display

    def draw(self, data):
        super().draw(data)
        self._last = data[-1]

    def repeat(self, count):
        self.draw(self._last * count)

    def scroll_up(self, count):
        self._at_top_margin(self.delete_lines, count)

    def scroll_down(self, count):
        self._at_top_margin(self.insert_lines, count)

    def _at_top_margin(self, change, count):
        y, x = self.cursor.y, self.cursor.x
        self.cursor.y = self.margins.top if self.margins else 0
        change(count)
        self.cursor.y, self.cursor.x = y, x


class Stream(pyte.ByteStream):
    csi: ClassVar = {**pyte.Stream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.Stream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, *arguments, size=(24, 80), env=(), command=PLAY, prepare=lambda: None):
        def in_child():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            # A suite that runs as a background job inherits these as ignored.
            for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
                signal.signal(number, signal.SIG_DFL)
            prepare()

        self._master, slave = pty.openpty()
        self.screen = Screen(size[1], size[0])
        self._stream = Stream(self.screen)
        self.output = b""
        self.resize(*size)
        self._modes = termios.tcgetattr(self._master)
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
            env={**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **dict(env)},
            start_new_session=True,
            preexec_fn=in_child,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        assert b"Traceback" not in self.output, self.output.decode(errors="replace")

    # Input

    def type(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())

    def keys(self, *names):
        """Press keys by their xdotool names, as for the window."""
        self.type("".join(KEYS.get(name, name) for name in names))

    def paste(self, text):
        self.wait(lambda: 2004 << 5 in self.screen.mode)
        self.type(f"\x1b[200~{text}\x1b[201~".replace("\n", "\r"))

    def fill_in(self, text):
        """Type into a dialog, and press Enter."""
        self.type(f"{text}\r")

    def press(self, button, place):
        self.type(f"\x1b[<{button};{place[1] + 1};{place[0] + 1}M")

    def release(self, button, place):
        self.type(f"\x1b[<{button};{place[1] + 1};{place[0] + 1}m")

    def click(self, place, button=LEFT):
        self.press(button, place)
        self.release(button, place)

    def click_cells(self, cells, button=LEFT):
        for place in [self.place(*cell) for cell in cells]:
            self.click(place, button)

    def resize(self, height, width):
        self.screen.resize(height, width)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def quit(self):
        self.type("q")
        assert self.wait_for_exit() == 0

    # Reading the screen

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def wait(self, condition):
        return wait_until(condition, lambda: self.text, self.read)

    def see(self, text):
        """Wait for some text, and return its place."""
        self.wait(lambda: text in self.text)
        y = next(y for y, line in enumerate(self.screen.display) if text in line)
        return y, self.screen.display[y].index(text)

    def shows(self, pattern):
        """Wait for a regular expression to match, with any run of blanks taken as one space."""
        return self.wait(lambda: re.search(pattern, " ".join(self.text.split())))

    def see_no(self, text):
        self.wait(lambda: text not in self.text)

    def see_board(self, rows):
        self.wait(lambda: self.board() == rows)

    def see_cell(self, row, col, symbol):
        self.wait(lambda: "".join(self.board()[row : row + 1])[col : col + 1] == symbol)

    def board(self):
        """Return the cells in view, in the protocol's characters."""
        if (frame := self._frame()) is None:
            return []
        top, left, bottom, right, width = frame
        lines = self.screen.display[top + 1 : bottom]
        cells = [[line[x : x + width] for x in range(left + 1, right, width)] for line in lines]
        return ["".join(cell.strip() or " " for cell in row).translate(TO_WIRE) for row in cells]

    def place(self, row, col):
        """Return where a cell's character is, counting from the view's top left corner."""
        top, left, _, _, width = self.wait(self._frame)
        return top + 1 + row, left + 1 + col * width + (width == 3)

    def style(self, row, col):
        y, x = self.place(row, col)
        return self.screen.buffer[y][x]

    def letters(self):
        """Return the letters on the counts of a hint's step, in row order."""
        return re.findall(r"[0-8]([A-E])", " ".join(self.board()))

    def wait_for_exit(self):
        if self._master is not None:
            self.wait(lambda: self.process.poll() is not None)
            while self.read():
                pass
        return self.process.wait(PATIENCE)

    def is_sane(self):
        """Return whether the mouse is off, the cursor shows, and echo and line editing are on."""
        modes = {mode >> 5 for mode in self.screen.mode}
        restored = termios.tcgetattr(self._master) == self._modes
        return (
            restored
            and not self.screen.cursor.hidden
            and not modes & {1000, 1002, 1006, 1049, 2004}
        )

    def _frame(self):
        lines = self.screen.display
        edges = [re.search(r"[┌└+].*[┐┘+]", line) for line in lines]
        found = [(y, edge) for y, edge in enumerate(edges) if edge]
        if len(found) != 2 or not (size := re.search(r"\d+x(\d+),", lines[0])):
            return None
        (top, _), (bottom, edge) = found
        width = 3 if len(edge[0]) - 2 == 3 * int(size[1]) else 2
        return top, edge.start(), bottom, edge.end() - 1, width

    def read(self):
        data = b""
        if select.select([self._master], [], [], 0.02)[0]:
            with suppress(OSError):
                data = os.read(self._master, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return data
