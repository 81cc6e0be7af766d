"""The pictures (tiles, faces and digits), and a painter with the smooth edges that Tk lacks on X11.

A shape is a function from a point to its distance outside the shape, negative inside, in units of
the picture's height. One description is therefore sharp at every size.
"""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable

from ..interactive.scene import Face

# The painter

Point = tuple[float, float]
Shape = Callable[[float, float], float]


def disc(centre: Point, radius: float) -> Shape:
    return lambda x, y: math.hypot(x - centre[0], y - centre[1]) - radius


def stroke(width: float, *points: Point) -> Shape:
    """Return a line through the points, with round ends."""
    segments = list(zip(points, points[1:]))
    return lambda x, y: min(_from_segment(x, y, *ends) for ends in segments) - width / 2


def arc(width: float, centre: Point, radius: float, start: int, end: int) -> Shape:
    """Angles are in degrees, clockwise from three o'clock."""
    angles = [math.radians(start + (end - start) * step / 8) for step in range(9)]
    points = [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]
    return stroke(width, *points)


def polygon(*corners: Point) -> Shape:
    """Return a convex polygon, whose corners must be given clockwise."""
    edges = []
    for (x0, y0), (x1, y1) in zip(corners, (*corners[1:], corners[0])):
        length = math.hypot(x1 - x0, y1 - y0)
        edges.append((x0, y0, (y1 - y0) / length, (x0 - x1) / length))
    return lambda x, y: max([(x - x0) * out_x + (y - y0) * out_y for x0, y0, out_x, out_y in edges])


def _from_segment(x: float, y: float, start: Point, end: Point) -> float:
    x, y, run, rise = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    along = max(0.0, min(1.0, (x * run + y * rise) / (run * run + rise * rise)))
    return math.hypot(x - along * run, y - along * rise)


class Picture:
    """Colours are written as Tk writes them: #rrggbb."""

    def __init__(self, width: int, height: int, colour: str) -> None:
        self.width, self.height = width, height
        self._pixels = bytearray(bytes.fromhex(colour[1:]) * width * height)

    def fill(self, colour: str, *shapes: Shape) -> None:
        rgb = bytes.fromhex(colour[1:])
        for shape in shapes:
            for y in range(self.height):
                self._fill_row(y, shape, rgb)

    def ppm(self) -> bytes:
        return b"P6 %d %d 255\n" % (self.width, self.height) + self._pixels

    def _fill_row(self, y: int, shape: Shape, rgb: bytes) -> None:
        x, scale = 0, self.height
        while x < self.width:
            outside = shape((x + 0.5) / scale, (y + 0.5) / scale) * scale
            # No edge is nearer than the distance, so the pixels up to there are all alike.
            run = min(max(1, int(abs(outside) - 0.5)), self.width - x)
            start, cover = (y * self.width + x) * 3, min(1.0, 0.5 - outside)
            if cover == 1:
                self._pixels[start : start + run * 3] = rgb * run
            elif cover > 0:
                under = self._pixels[start : start + 3]
                mixed = [round(old + (new - old) * cover) for old, new in zip(under, rgb)]
                self._pixels[start : start + 3] = mixed
            x += run


# The pictures

GREY, LIGHT, SHADOW, FLOOR = "#c6c6c6", "#ffffff", "#808080", "#d4d4d4"
BLACK, RED, YELLOW, UNLIT = "#000000", "#f01818", "#ffdf20", "#280404"
# Each segment of a digit has two ends, and the characters that light it.
SEGMENTS = (
    ((0.13, 0.12), (0.47, 0.12), "02356789"),
    ((0.12, 0.13), (0.12, 0.49), "045689"),
    ((0.48, 0.13), (0.48, 0.49), "01234789"),
    ((0.13, 0.50), (0.47, 0.50), "2345689-"),
    ((0.12, 0.51), (0.12, 0.87), "0268"),
    ((0.48, 0.51), (0.48, 0.87), "013456789"),
    ((0.13, 0.88), (0.47, 0.88), "0235689"),
)


class ImageCache:
    """The cache paints each picture once and keeps it, since Tk drops an unreferenced image."""

    def __init__(self, master: tk.Misc, size: int) -> None:
        self.size = size
        self._master = master
        self._images: dict[tuple[object, ...], tk.PhotoImage] = {}

    def image(self, painter: Callable[..., Picture], *subject: object) -> tk.PhotoImage:
        key = (painter.__name__, self.size, *subject)
        if key not in self._images:
            data = painter(self.size, *subject).ppm()
            self._images[key] = tk.PhotoImage(master=self._master, data=data)
        return self._images[key]


def tile(size: int, symbol: str, raised: bool, colour: str) -> Picture:
    picture = _raised(size, colour, size // 9) if raised else _flat(size, colour)
    if symbol in ("F", "wrong flag"):
        _draw_flag(picture)
    if symbol in ("*", "@", "X"):
        _draw_mine(picture)
    if symbol in ("X", "wrong flag"):
        picture.fill(RED, stroke(0.09, (0.2, 0.2), (0.84, 0.84)))
        picture.fill(RED, stroke(0.09, (0.2, 0.84), (0.84, 0.2)))
    return picture


def face(size: int, mood: Face, raised: bool) -> Picture:
    picture = _raised(size, GREY, size // 14) if raised else _flat(size, GREY)
    picture.fill(BLACK, disc((0.5, 0.5), 0.36))
    picture.fill(YELLOW, disc((0.5, 0.5), 0.33))
    for x in (0.39, 0.61):
        _draw_eye(picture, mood, x)
    if mood == "held":
        picture.fill(BLACK, arc(0.035, (0.5, 0.64), 0.07, 0, 360))
    elif mood == "lost":
        picture.fill(BLACK, arc(0.04, (0.5, 0.78), 0.18, 220, 320))
    else:
        picture.fill(BLACK, arc(0.04, (0.5, 0.51), 0.19, 35, 145))
    return picture


def digit(size: int, char: str) -> Picture:
    picture = Picture(round(size * 0.6), size, BLACK)
    for (x0, y0), (x1, y1), lit_by in SEGMENTS:
        # Half the segment's thickness goes in x for a horizontal one, and in y for a vertical one.
        x, y = (0.058, 0.0) if y0 == y1 else (0.0, 0.058)
        upper = (x0 + x + y, y0 + y - x), (x1 - x + y, y1 - y - x)
        lower = (x1 - x - y, y1 - y + x), (x0 + x - y, y0 + y + x)
        picture.fill(RED if char in lit_by else UNLIT, polygon((x0, y0), *upper, (x1, y1), *lower))
    return picture


def _raised(size: int, colour: str, bevel_pixels: int) -> Picture:
    picture = Picture(size, size, LIGHT)
    near = max(1, bevel_pixels) / size
    far = 1 - near
    picture.fill(SHADOW, polygon((1, 0), (1, 1), (0, 1)))
    picture.fill(colour, polygon((near, near), (far, near), (far, far), (near, far)))
    return picture


def _flat(size: int, colour: str) -> Picture:
    picture = Picture(size, size, "#999999")
    line = max(1, size // 32) / size
    picture.fill(colour, polygon((line, line), (1, line), (1, 1), (line, 1)))
    return picture


def _draw_flag(picture: Picture) -> None:
    picture.fill(BLACK, stroke(0.06, (0.55, 0.24), (0.55, 0.72)))
    picture.fill(BLACK, polygon((0.45, 0.67), (0.63, 0.67), (0.76, 0.79), (0.28, 0.79)))
    picture.fill(RED, polygon((0.58, 0.17), (0.58, 0.56), (0.21, 0.365)))


def _draw_mine(picture: Picture) -> None:
    mid = 0.52
    picture.fill(BLACK, disc((mid, mid), 0.25))
    for x, y in ((0.35, 0), (0, 0.35), (0.23, 0.23), (0.23, -0.23)):
        picture.fill(BLACK, stroke(0.065, (mid - x, mid - y), (mid + x, mid + y)))
    picture.fill(LIGHT, disc((0.44, 0.44), 0.06))


def _draw_eye(picture: Picture, mood: Face, x: float) -> None:
    if mood == "lost":
        for lean in (-0.05, 0.05):
            picture.fill(BLACK, stroke(0.035, (x - lean, 0.36), (x + lean, 0.46)))
    elif mood == "won":
        picture.fill(BLACK, stroke(0.04, (x - 0.19, 0.37), (x + 0.19, 0.37)))
        picture.fill(BLACK, stroke(0.14, (x - 0.03, 0.43), (x + 0.03, 0.43)))
    else:
        picture.fill(BLACK, disc((x, 0.41), 0.055 if mood == "held" else 0.043))
