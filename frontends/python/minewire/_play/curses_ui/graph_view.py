"""A graph, as columns of block characters."""

from __future__ import annotations

from ..interactive.scene import Graph
from . import theme
from .screen import Box, Screen

BLOCKS = " ▁▂▃▄▅▆▇█"
LEVELS = len(BLOCKS) - 1


def draw_graph(screen: Screen, box: Box, graph: Graph) -> None:
    """Its labels go to the left of `box`, and its reading to the right."""
    heights = graph.heights(box.width)
    styles = {_column(graph, mark, box): theme.GRAPH_MARK for mark in graph.marks}
    if graph.position is not None:
        column = _column(graph, graph.position, box)
        heights[column], styles[column] = graph.height_at(graph.position), theme.GRAPH_POSITION
    for x, height in enumerate(heights):
        filled = 0 if height is None else 1 + round(height * (box.height * LEVELS - 1))
        for line in range(box.height):
            block = BLOCKS[max(0, min(filled - line * LEVELS, LEVELS))]
            screen.put(box.bottom - line, box.left + x, block, styles.get(x, theme.GRAPH))
    _draw_labels(screen, box, graph)


def _draw_labels(screen: Screen, box: Box, graph: Graph) -> None:
    name = graph.title.split()[0]
    labels = zip((box.bottom, box.top), graph.labels) if box.height > 1 else [(box.top, name)]
    for y, label in labels:
        screen.put(y, max(0, box.left - len(label) - 1), f"{label} ", theme.FAINT)
    if graph.reading:
        screen.put(box.top, box.right + 1, f" {name}", theme.FAINT)
        screen.put(min(box.top + 1, box.bottom), box.right + 1, f" {graph.reading:4}", theme.STRONG)


def _column(graph: Graph, x: int, box: Box) -> int:
    return (2 * x + 1) * box.width // (2 * graph.length + 2)
