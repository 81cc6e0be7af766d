"""Boards as text and as pictures."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._games import Games

MODES = ("ansi", "rgb_array")
METADATA: dict[str, Any] = {"render_modes": list(MODES), "render_fps": 4}

TILE_PIXELS = 24
GLYPH_SCALE = 2
GREY, LIGHT, SHADOW, FLOOR = "c6c6c6", "ffffff", "808080", "d4d4d4"
BLACK, RED = "000000", "f01818"
COUNT_INKS = ("0000ff", "007b00", RED, "00007b", "7b0000", "007b7b", BLACK, "606060")
INKS = {**dict(zip("12345678", COUNT_INKS)), "F": RED, "*": BLACK, "@": BLACK}
GLYPH_ORDER = "12345678F*"
GLYPHS = """
...##.. .#####. .#####. ##..##. ####### .#####. ####### .#####. ###.... ...#...
..###.. ##...## ##...## ##..##. ##..... ##..... .....## ##...## #####.. .#####.
.####.. .....## .....## ##..##. ######. ##..... ....##. ##...## ####### .#.###.
...##.. ...###. ..####. ####### .....## ######. ...##.. .#####. #####.. #######
...##.. .###... .....## ....##. .....## ##...## ..##... ##...## ###.... .#####.
...##.. ##..... ##...## ....##. ##...## ##...## ..##... ##...## #...... .#####.
.###### ####### .#####. ....##. .#####. .#####. ..##... .#####. #...... ...#...
"""


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode must be one of {MODES}, not {mode!r}")
    return mode


def frames(games: Games, mode: str) -> tuple[str | NDArray[np.uint8], ...]:
    return tuple(map(_text if mode == "ansi" else _picture, games.text_boards()))


def _text(board: list[str]) -> str:
    return "".join(f"{row}\n" for row in board)


def _picture(board: list[str]) -> NDArray[np.uint8]:
    return np.vstack([np.hstack([_tile(cell) for cell in row]) for row in board])


@cache
def _tile(cell: str) -> NDArray[np.uint8]:
    tile = _raised() if cell in "#F" else _flat(RED if cell == "@" else FLOOR)
    if cell in INKS:
        tile[_glyph("*" if cell == "@" else cell)] = _rgb(INKS[cell])
    return tile


def _raised() -> NDArray[np.uint8]:
    y, x = np.indices((TILE_PIXELS, TILE_PIXELS))
    tile = np.where((x + y < TILE_PIXELS)[..., None], _rgb(LIGHT), _rgb(SHADOW))
    tile[2:-2, 2:-2] = _rgb(GREY)
    return tile


def _flat(colour: str) -> NDArray[np.uint8]:
    tile = np.full((TILE_PIXELS, TILE_PIXELS, 3), _rgb(SHADOW))
    tile[1:, 1:] = _rgb(colour)
    return tile


def _glyph(cell: str) -> NDArray[np.bool_]:
    """Return the pixels of a tile that get ink."""
    rows = [line.split()[GLYPH_ORDER.index(cell)] for line in GLYPHS.strip().splitlines()]
    dots = np.array([[dot == "#" for dot in row] for row in rows])
    pixels = dots.repeat(GLYPH_SCALE, axis=0).repeat(GLYPH_SCALE, axis=1)
    return np.pad(pixels, (TILE_PIXELS - len(pixels)) // 2)


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour), np.uint8)
