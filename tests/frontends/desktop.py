"""A virtual X display, and a driver that plays the game in a window.

xdotool sends real pointer and key events. Tk's `send` reads the running game's widgets from another
process, which it does only on a display that needs a cookie.
"""

import ast
import os
import re
import struct
import subprocess
import sys
from contextlib import contextmanager

from support import PATIENCE, PLAY, wait_until

LEFT, MIDDLE, RIGHT, WHEEL_DOWN = 1, 2, 3, 5
CANVAS = ".board.canvas"
PROBE = """
import sys, tkinter
tk = tkinter.Tk()
tk.withdraw()
for script in sys.stdin:
    try:
        print(ascii(tk.eval("send minewire {%s}" % script)), flush=True)
    except tkinter.TclError:
        print("''", flush=True)
"""


@contextmanager
def virtual_display(folder):
    """Start Xvfb, and yield the environment variables that lead to it."""
    cookie = folder / "Xauthority"
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
    cookie.write_bytes(b"\xff\xff" + b"".join(struct.pack(">H", len(f)) + f for f in fields))
    command = ["Xvfb", "-displayfd", "1", "-auth", cookie, "-noreset", "-dpi", "96"]
    command += ["-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "XAUTHORITY": str(cookie)}
        finally:
            server.terminate()


class Window:
    def __init__(self, display, *arguments, **options):
        self.env = {**os.environ, **display}
        piped = {"stdout": subprocess.PIPE, "text": True, "env": self.env}
        command = [*PLAY, "--ui", "window", *map(str, arguments)]
        self.process = subprocess.Popen(command, stderr=subprocess.STDOUT, **piped, **options)
        self._probe = subprocess.Popen(
            [sys.executable, "-c", PROBE], stdin=subprocess.PIPE, **piped
        )

    def __enter__(self):
        self.xdotool("mousemove", 1279, 899)  # No menu can drop down under the pointer here.
        self.wait(lambda: self.ask("winfo viewable .message") == "1" and self.ask("focus"))
        return self

    def __exit__(self, *exception):
        for process in (self.process, self._probe):
            process.kill()
            process.communicate()

    # Input

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, timeout=PATIENCE)

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def paste(self, text):
        self.ask(f"clipboard clear; clipboard append [binary decode hex {text.encode().hex()}]")
        self.keys("ctrl+v")

    def fill_in(self, text):
        """Type into a dialog, and press Enter."""
        self.dialog()
        self.type(text)
        self.answer("Return")

    def point_at(self, row, col):
        self.xdotool("mousemove", *self.place(row, col))

    def click_cells(self, cells, button=LEFT):
        clicks = [
            ("mousemove", *self.place(*cell), "click", "--delay", 0, button) for cell in cells
        ]
        self.xdotool(*(word for click in clicks for word in click))

    def click_widget(self, path, x=10, y=10):
        self.wait(lambda: self.ask(f"winfo viewable {path}") == "1")
        left, top = self._corner(path)
        self.xdotool("mousemove", left + x, top + y, "click", LEFT)

    def choose(self, title, label):
        bar = ".#menus"
        self.click_widget(bar, x=int(self.ask(f"{bar} xposition {title}")) + 10)
        menu = self.ask(f"{bar} entrycget {title} -menu")
        self.wait(lambda: self.ask(f"winfo viewable {menu}") == "1")
        self.click_widget(menu, x=40, y=int(self.ask(f"{menu} yposition {{{label}}}")) + 8)

    def answer(self, *keys):
        """Type into the dialog, and wait for the board to have the keyboard again."""
        self.dialog()
        self.keys(*keys)
        self.wait(lambda: self.ask("focus") == ".")

    def quit(self):
        self.keys("q")
        assert self.wait_for_exit() == (0, "")

    # Reading the screen

    def ask(self, script):
        print(script, file=self._probe.stdin, flush=True)
        return ast.literal_eval(self._probe.stdout.readline())

    def wait(self, condition):
        return wait_until(condition, lambda: "\n".join([*self.board(), self.message()]))

    def see(self, text):
        self.wait(lambda: text in self.message())

    def shows(self, pattern):
        """Wait for a regular expression to match, with any run of blanks taken as one space."""
        return wait_until(lambda: re.search(pattern, self._all_text()), self._all_text)

    def letters(self):
        """Return the letters on the counts of a hint's step."""
        return self._texts(CANVAS, "letter").split()

    def size(self):
        return self.ask("list [winfo width .] [winfo height .]")

    def see_board(self, rows):
        self.wait(lambda: self.board() == rows)

    def see_cell(self, row, col, symbol):
        self.wait(lambda: self.board()[row][col] == symbol)

    def see_face(self, mood):
        self.wait(lambda: self.ask(".header.face cget -text") == mood)

    def dialog(self):
        """Wait for a dialog to have the keyboard, and return its text."""
        self.wait(lambda: self.ask("focus").startswith(".dialog"))
        return self.ask(".dialog.text get 1.0 end")

    def message(self):
        return self.ask(".message cget -text")

    def counter(self, name):
        return "".join(symbol for _, _, symbol in self._pictures(f".header.{name}"))

    def board(self):
        """Return the cells in view, in the protocol's characters."""
        rows = {}
        for y, _, symbol in self._pictures(CANVAS):
            rows[y] = rows.get(y, "") + symbol
        return list(rows.values())

    def rulers(self):
        return self._texts(CANVAS, "ruler").split()

    def screenshot(self, path, *options):
        """Save a picture of the whole screen. The options are ImageMagick's."""
        self.ask("update")
        command = ["import", "-window", "root", *options, path]
        subprocess.run(command, env=self.env, check=True, timeout=PATIENCE)

    def tile_size(self):
        return int(
            self.ask(f"image width [{CANVAS} itemcget [lindex [{CANVAS} find all] 0] -image]")
        )

    def colour(self, row, col):
        """Return the colour of a tile's face, a little inside its top left corner."""
        item = f"[lindex [{CANVAS} find all] {2 * (row * len(self.board()[0]) + col)}]"
        return self.ask(f"[{CANVAS} itemcget {item} -image] get 5 5")

    def place(self, row, col):
        self.ask("update")  # A change of screen may not have moved the board yet.
        (y, x, _), size = self._pictures(CANVAS)[0], self.tile_size()
        left, top = self._corner(CANVAS)
        return left + x + col * size + size // 2, top + y + row * size + size // 2

    def wait_for_exit(self):
        return self.process.wait(PATIENCE), self.process.stdout.read()

    def _all_text(self):
        page = self._texts(".page.canvas", "all") if self.ask("grid info .page") else ""
        parts = [self.ask("wm title ."), page, self.message(), self.ask(".dialog.text get 1.0 end")]
        return " ".join(" ".join(parts).split())

    def _texts(self, canvas, tag):
        text = f'if {{[{canvas} type $item] ne "text"}} continue; {canvas} itemcget $item -text'
        return self.ask(f"join [lmap item [{canvas} find withtag {tag}] {{{text}}}]")

    def _corner(self, path):
        return map(int, self.ask(f"list [winfo rootx {path}] [winfo rooty {path}]").split())

    def _pictures(self, canvas):
        """Return each picture's y, x and character, which is in its tag after an equals sign."""
        entry = f"concat [{canvas} coords $item] [join [{canvas} gettags $item]]"
        listing = self.ask(f"join [lmap item [{canvas} find all] {{{entry}}}] \\n")
        found = re.findall(r"^(\S+) (\S+) =(.)", listing, re.MULTILINE)
        return sorted((int(float(y)), int(float(x)), symbol) for x, y, symbol in found)
