"""From a terminal's bytes to keys and mouse events.

curses' own decoding merges quick clicks, loses two buttons held together, and on some terminals
stops at column 223. This reads the SGR and X10 mouse reports itself.
"""

from __future__ import annotations

import re
from typing import Literal, NamedTuple, Union

from ..interactive.pointer import Button


class Mouse(NamedTuple):
    action: Literal["press", "drag", "release"]
    y: int
    x: int
    button: Button = "left"
    """Only a press has a button, since an X10 release does not say which one it was."""


class Wheel(NamedTuple):
    down: int
    across: int


class Paste(NamedTuple):
    text: str


Event = Union[str, Mouse, Wheel, Paste]

PASTE_START = b"\x1b[200~"
ESCAPE_SECONDS, PASTE_SECONDS = 0.05, 2.0
TOKEN = re.compile(
    rb"""  \x1b\[200~ (?P<paste> .*? ) \x1b\[201~
         | \x1b\[< (?P<sgr> \d{1,5};-?\d{1,5};-?\d{1,5} ) (?P<end> [Mm] )
         | \x1b\[M (?P<x10> ... )
         | \x1b (?P<sequence> \[\[[A-E] | \[(?!M)[ -?]*[@-~] | O[@-~] )
         | \x1b (?P<alt> [a-z] )
         | (?P<char> [\xc2-\xf4][\x80-\xbf]{1,3} | . )""",
    re.VERBOSE | re.DOTALL,
)
UNFINISHED = re.compile(
    rb"""  \x1b ( O | \[\[ | \[M.{0,2} | \[[ -?]{0,32} | \[200~ (?! .*\x1b\[201~ ) .* )?
         | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2}""",
    re.VERBOSE | re.DOTALL,
)
BUTTONS: tuple[Button, ...] = ("left", "middle", "right")
WHEELS = (Wheel(-1, 0), Wheel(1, 0), Wheel(0, -1), Wheel(0, 1))
SHIFT, ALT, CTRL, MOTION, WHEEL, EXTRA_BUTTON = 4, 8, 16, 32, 64, 128
CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "escape", "\f": "redraw"}
CONTROLS |= {"\b": "backspace", "\x7f": "backspace"}
SPELLINGS = {
    "up": "[A OA",
    "down": "[B OB",
    "right": "[C OC",
    "left": "[D OD",
    "home": "[H OH [1~ [7~",
    "end": "[F OF [4~ [8~",
    "pageup": "[5~",
    "pagedown": "[6~",
    "backtab": "[Z",
    "enter": "OM",
    "f1": "OP [11~ [[A",
    "f2": "OQ [12~ [[B",
    "f10": "[21~",
}
SEQUENCES = {code.encode(): key for key, codes in SPELLINGS.items() for code in codes.split()}


class Decoder:
    def __init__(self) -> None:
        self._held = b""

    @property
    def timeout(self) -> float | None:
        """Return how long to wait for the rest of an unfinished sequence, if there is one."""
        if self._held.startswith(PASTE_START):
            return PASTE_SECONDS
        return ESCAPE_SECONDS if self._held else None

    def feed(self, data: bytes) -> list[Event]:
        data, self._held = self._held + data, b""
        events = []
        for token in TOKEN.finditer(data):
            if UNFINISHED.fullmatch(data, token.start()):
                self._held = data[token.start() :]
                break
            events.append(_event(token))
        return [event for event in events if event is not None]

    def flush(self) -> list[Event]:
        """Give up waiting for more bytes. A lone Esc byte is then the Esc key."""
        held, self._held = self._held, b""
        return ["escape"] if held == b"\x1b" else []


def _event(token: re.Match[bytes]) -> Event | None:
    if token["paste"] is not None:
        return Paste(token["paste"].decode(errors="replace"))
    if token["sgr"]:
        code, x, y = map(int, token["sgr"].split(b";"))
        return _mouse(code, y - 1, x - 1, released=token["end"] == b"m")
    if token["x10"]:
        code, x, y = (byte - 32 for byte in token["x10"])
        return _mouse(code, y - 1, x - 1, released=False)
    if token["sequence"]:
        return SEQUENCES.get(token["sequence"])
    if token["alt"]:
        return f"alt-{token['alt'].decode()}"
    char = token["char"].decode(errors="ignore")
    return char if char and char.isprintable() else CONTROLS.get(char)


def _mouse(code: int, y: int, x: int, *, released: bool) -> Event | None:
    # Some terminals report a release after each tilt of the wheel.
    if code < 0 or code & EXTRA_BUTTON or (code & WHEEL and released):
        return None
    if code & WHEEL:
        wheel = WHEELS[code & 3]
        return Wheel(wheel.across, wheel.down) if code & (SHIFT | ALT | CTRL) else wheel
    if code & MOTION:
        return Mouse("drag", y, x)
    if released or code & 3 == 3:
        return Mouse("release", y, x)
    return Mouse("press", y, x, BUTTONS[code & 3])
