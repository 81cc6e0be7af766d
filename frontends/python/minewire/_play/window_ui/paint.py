"""A small painter with smooth edges, which Tk's canvas lacks on X11.

A shape is a function from a point to its distance outside the shape, negative inside, in units of
the picture's height. So one description is sharp at every size.
"""

from __future__ import annotations

import math
from collections.abc import Callable

Point = tuple[float, float]
Shape = Callable[[float, float], float]


def disc(centre: Point, radius: float) -> Shape:
    return lambda x, y: math.hypot(x - centre[0], y - centre[1]) - radius


def stroke(width: float, *points: Point) -> Shape:
    """A line through the points, with round ends."""
    segments = list(zip(points, points[1:]))
    return lambda x, y: min(_from_segment(x, y, *ends) for ends in segments) - width / 2


def arc(width: float, centre: Point, radius: float, start: int, end: int) -> Shape:
    """Angles are in degrees, clockwise from three o'clock."""
    angles = [math.radians(start + (end - start) * step / 8) for step in range(9)]
    points = [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]
    return stroke(width, *points)


def polygon(*corners: Point) -> Shape:
    """The corners are convex and clockwise."""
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
