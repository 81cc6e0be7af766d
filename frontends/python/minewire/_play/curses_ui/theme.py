"""Colours and glyphs, from the best that a terminal can do down to a VT100's."""

from __future__ import annotations

import curses
import locale
import os
import sys
from contextlib import suppress
from typing import NamedTuple

BOLD, REVERSE, UNDERLINE = curses.A_BOLD, curses.A_REVERSE, curses.A_UNDERLINE
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
DEFAULT = -1  # This stands for the terminal's default colour.


class Style(NamedTuple):
    """A style has (ink, paper) pairs for 256 colours and for 8, and attributes for monochrome."""

    rich: tuple[int, int]
    basic: tuple[int, int]
    plain: int = 0
    bold: bool = False

    def on(self, paper: Style) -> Style:
        """Return this style's ink on another's paper."""
        basic_ink = self.basic[0] if paper.basic[1] == DEFAULT else paper.basic[0]
        rich, basic = (self.rich[0], paper.rich[1]), (basic_ink, paper.basic[1])
        return Style(rich, basic, self.plain | paper.plain, self.bold)


def ink(rich: int, basic: int, plain: int = 0, *, bold: bool = True) -> Style:
    return Style((rich, DEFAULT), (basic, DEFAULT), plain, bold)


def paper(rich: int, basic: int = DEFAULT, plain: int = 0) -> Style:
    return Style((DEFAULT, rich), (BLACK, basic), plain)


TEXT = ink(DEFAULT, DEFAULT, bold=False)
STRONG = ink(DEFAULT, DEFAULT, BOLD)
FAINT = ink(245, DEFAULT, bold=False)
# A verdict's style depends on whether it is good news.
HEADLINES = {True: ink(34, GREEN, BOLD), False: ink(196, RED, BOLD)}
BAR = Style((16, 252), (BLACK, WHITE), REVERSE)
PANEL = Style((16, 252), (BLACK, WHITE))
SELECTED = Style((231, 25), (WHITE, BLUE), REVERSE, bold=True)
SELECTED_TITLE = SELECTED._replace(plain=BOLD)
BUTTON = Style((16, 248), (BLACK, CYAN))
ERROR = Style((160, 252), (RED, WHITE), BOLD)
COUNTER = Style((196, 16), (RED, DEFAULT), BOLD, bold=True)
FACE = Style((16, 220), (BLACK, YELLOW), REVERSE, bold=True)
GRAPH = Style((74, 236), (CYAN, DEFAULT))
GRAPH_MARK = Style((196, 52), (RED, DEFAULT), UNDERLINE)
GRAPH_POSITION = Style((221, 94), (YELLOW, BLUE), REVERSE)

# Two shades alternate in a chequer, which tells neighbouring cells apart.
COVERED = (paper(248), paper(249))
OPEN = (paper(254), paper(255))
CURSOR = paper(221, YELLOW, REVERSE)
BLOWN = paper(196, RED, REVERSE)
ROLES = {
    "safe": paper(83, GREEN, REVERSE),
    "guess": paper(215, MAGENTA, REVERSE),
    "count": paper(153, CYAN, BOLD | UNDERLINE),
    "mine": paper(211, RED, BOLD | UNDERLINE),
    "known_mine": paper(181, WHITE, BOLD),
    "known_safe": paper(151, WHITE, BOLD),
    "wrong": paper(196, RED, REVERSE),
    "move": paper(75, BLUE, REVERSE),
    "doubtful": paper(177, MAGENTA, BOLD | REVERSE),
}
ROLE_INK = ink(16, DEFAULT)
ODDS_INK = ink(16, DEFAULT, bold=False)
# Each band of odds has a highest percentage and two shades.
ODDS = (
    (0, (paper(77, GREEN), paper(83, GREEN))),
    (15, (paper(151, CYAN), paper(194, WHITE, UNDERLINE))),
    (35, (paper(187, CYAN), paper(230, WHITE, UNDERLINE))),
    (99, (paper(216, MAGENTA), paper(223, WHITE, UNDERLINE))),
    (100, (paper(203, RED), paper(210, RED))),
)
INKS = {
    "#": ink(244, DEFAULT, bold=False),
    "0": ink(250, DEFAULT, bold=False),
    "1": ink(21, BLUE),
    "2": ink(28, GREEN),
    "3": ink(196, RED),
    "4": ink(18, MAGENTA),
    "5": ink(88, YELLOW),
    "6": ink(30, CYAN),
    "7": ink(16, DEFAULT),
    "8": ink(242, DEFAULT),
    "F": ink(160, RED, BOLD),
    "?": ink(16, DEFAULT, BOLD),
    "*": ink(16, DEFAULT, BOLD),
    "@": ink(16, DEFAULT, BOLD),
    "X": ink(160, RED, BOLD),
}
FACES = {"playing": ":)", "held": ":o", "lost": "X(", "won": "B)"}
# The screen is composed in the glyphs on the left; the ones on the right stand in for them.
TO_ASCII = str.maketrans("·⚑✹✓┌┐└┘├┤─│━┃▲▼←→▁▂▃▄▅▆▇█", ".F*+++++++-|=#^vhl__..oo##")


def terminal_takes_unicode() -> bool:
    few_glyphs = os.environ.get("TERM", "").startswith(("vt", "linux"))
    return locale.nl_langinfo(locale.CODESET) == "UTF-8" and not _locale_was_c() and not few_glyphs


def _locale_was_c() -> bool:
    """Python turns the C locale into a UTF-8 one, though nobody said that the terminal is.

    It sets LC_CTYPE to do so. What tells that from the player's own LC_CTYPE is a UTF-8 mode that
    nobody asked for. From Python 3.15 that mode is always on, and the other variables have to tell.
    """
    name = os.environ.get("LC_CTYPE")
    if os.environ.get("PYTHONUTF8") or "utf8" in sys._xoptions:
        return False
    if sys.version_info >= (3, 15):
        chosen = os.environ.get("LC_ALL") or os.environ.get("LANG") or "C"
        return name in ("C.UTF-8", "C.utf8") and "utf" not in chosen.lower()
    return bool(sys.flags.utf8_mode) and name in ("C.UTF-8", "C.utf8", "UTF-8")


class Palette:
    """A palette turns styles into curses attributes. Create it after curses has started."""

    def __init__(self) -> None:
        self._pairs: dict[tuple[int, int], int] = {}
        self._colours = 0
        if not os.environ.get("NO_COLOR"):
            with suppress(curses.error):
                curses.start_color()
                curses.use_default_colors()
                self._colours = curses.COLORS

    def attributes(self, style: Style) -> int:
        if self._colours < 8:
            return style.plain
        # With millions of colours the numbers are RGB values, and only the first eight are names.
        colours = style.rich if self._colours == 256 else style.basic
        if colours not in self._pairs:
            number = len(self._pairs) + 1
            curses.init_pair(number, *colours)
            self._pairs[colours] = curses.color_pair(number)
        # On a terminal of eight colours, bold black is grey.
        return self._pairs[colours] | (BOLD if style.bold and colours[0] != BLACK else 0)
