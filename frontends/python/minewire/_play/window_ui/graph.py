"""A graph, drawn into part of a canvas."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from tkinter import font
from typing import NamedTuple

from ..interactive.scene import Graph
from . import art

LINE, AREA, RULE, MARK, POSITION = "#1060e0", "#cfe2fb", "#d8d8d8", "#e02010", "#000000"
TITLE = "#0a3c90"


class Plot(NamedTuple):
    """A plot is the rectangle of pixels that a graph is drawn in."""

    left: int
    top: int
    right: int
    bottom: int

    def x(self, graph: Graph, x: int) -> float:
        return self.left + (self.right - self.left) * (x / graph.length if graph.length else 0.5)

    def y(self, graph: Graph, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * graph.height_of(value)


def label_width() -> int:
    """Return the room that a graph needs to the left of its plot."""
    return font.nametofont("TkDefaultFont").measure(" 100% ")


def draw_graph(canvas: tk.Canvas, plot: Plot, graph: Graph) -> None:
    canvas.create_rectangle(*plot, fill=art.LIGHT, outline=RULE)
    canvas.create_text(plot.left - 4, plot.bottom, text=graph.labels[0], anchor="se")
    canvas.create_text(plot.left - 4, plot.top, text=graph.labels[1], anchor="ne")
    _draw_curve(canvas, plot, graph)
    for mark in graph.marks:
        x = plot.x(graph, mark)
        canvas.create_line(x, plot.top, x, plot.bottom, fill=MARK, width=2, tags="mark")
        canvas.create_polygon(x - 6, plot.bottom, x + 6, plot.bottom, x, plot.bottom - 9, fill=MARK)
    if graph.position is not None:
        x = plot.x(graph, graph.position)
        canvas.create_line(x, plot.top, x, plot.bottom, fill=POSITION)
        canvas.create_polygon(x - 5, plot.top, x + 5, plot.top, x, plot.top + 7, fill=POSITION)


def _draw_curve(canvas: tk.Canvas, plot: Plot, graph: Graph) -> None:
    points = [(plot.x(graph, x), plot.y(graph, value)) for x, value in graph.points]
    if len(points) > 1:
        floor = [(points[-1][0], plot.bottom), (points[0][0], plot.bottom)]
        canvas.create_polygon(points + floor, fill=AREA)
        canvas.create_line(points, fill=LINE, width=2, tags="curve")
    elif points:
        [(x, y)] = points
        canvas.create_oval(x - 3, y - 3, x + 3, y + 3, fill=LINE, outline=LINE, tags="curve")


class GraphCanvas(tk.Canvas):
    """This canvas shows the viewer's graph. A click or a drag along it goes to that move."""

    def __init__(self, master: tk.Misc, on_click: Callable[[float], None]) -> None:
        super().__init__(master, name="graph", background=art.GREY, highlightthickness=0, width=1)
        self._on_click = on_click
        self._drawn: tuple[Graph, Plot] | None = None
        for event in ("<ButtonPress-1>", "<B1-Motion>"):
            self.bind(event, self._click)

    def draw(self, graph: Graph) -> None:
        plot = self._plot()
        if self._drawn != (graph, plot):
            self._drawn = graph, plot
            self.delete("all")
            draw_graph(self, plot, graph)
            legend = "\n".join([*graph.title.split(), graph.reading])
            middle = (plot.right + self.winfo_width()) // 2 + 2, self.winfo_height() // 2
            self.create_text(*middle, text=legend, justify="center", fill=TITLE)

    def _plot(self) -> Plot:
        return Plot(
            label_width(), 1, self.winfo_width() - label_width() * 5 // 4, self.winfo_height() - 2
        )

    def _click(self, event: tk.Event[tk.Canvas]) -> None:
        plot = self._plot()
        self._on_click((event.x - plot.left) / max(1, plot.right - plot.left))
