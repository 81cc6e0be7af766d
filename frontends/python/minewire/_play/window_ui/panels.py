"""The window's parts, arranged for a scene."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import NamedTuple

from ..interactive.scene import Board, Scene
from ..model.wording import printable
from . import art
from .bars import Header, KeyBar, MessageLabel
from .canvases import BoardCanvas, PageCanvas
from .graph import GraphCanvas

TILE_POINTS = 22.5  # This is 30 pixels at 96 dots per inch.
# The header, messages and keys together are about seven tiles high, and a graph is two.
TILES_AROUND_BOARD, GRAPH_TILES = 7, 2
MIN_HEADER_TILES = 8
HEADER_ROW, BODY_ROW, GRAPH_ROW, MESSAGE_ROW, KEYS_ROW = range(5)


class Actions(NamedTuple):
    """The window's parts report the player's input through these callbacks."""

    click_face: Callable[[], None]
    click_graph: Callable[[float], None]
    press_key: Callable[[str], None]
    scroll: Callable[[int, int], None]


class Panels:
    def __init__(self, root: tk.Tk, actions: Actions) -> None:
        self._root = root
        self._header = Header(root, actions.click_face)
        self.board = BoardCanvas(root, actions.scroll)
        self.page = PageCanvas(root, actions.scroll)
        self.body: BoardCanvas | PageCanvas = self.board
        self.graph = GraphCanvas(root, actions.click_graph)
        self._message = MessageLabel(root)
        self.keys = KeyBar(root, actions.press_key)
        self._arranged_for: object = None
        self._sized_for: object = None
        self._board_size = ""
        """The player gave the window this size for the board, before a list replaced it."""
        self._page_size = 0, 0
        root.configure(background=art.GREY)
        root.columnconfigure(0, weight=1, minsize=self._message.min_width)
        root.rowconfigure(BODY_ROW, weight=1)

    def arrange(self, scene: Scene, zoom: int) -> tuple[int, int]:
        """Show the parts that the scene needs. Return how many rows and columns fit."""
        body = scene.body
        tile = round(self._root.winfo_fpixels(f"{TILE_POINTS}p") * zoom / 100)
        if not isinstance(body, Board):
            self._arrange_once("page", lambda: self._arrange_page(tile))
            return self.page.room(body)
        size = body.view.rows.total, body.view.cols.total, tile
        self._arrange_once((size, body.graph is None), lambda: self._arrange_board(body, tile))
        if size != self._sized_for:
            self._sized_for = size
            self._root.geometry("")  # Forget any size that the player gave it for another board.
        return self.board.room(body.view)

    def draw(self, scene: Scene, *, with_cursor: bool) -> None:
        if isinstance(scene.body, Board):
            self._header.draw(scene.body)
            self.board.draw(scene.body, with_cursor=with_cursor)
            if scene.body.graph:
                self.graph.draw(scene.body.graph)
        else:
            self.page.draw(scene.body)
        self.say("\n".join(map(printable, scene.messages)))
        self.keys.draw(scene.keys)

    def say(self, text: str) -> None:
        self._message.configure(text=text)

    def _arrange_once(self, arrangement: object, arrange: Callable[[], None]) -> None:
        if arrangement != self._arranged_for:
            self._arranged_for = arrangement
            for part in self._root.grid_slaves():
                part.grid_forget()
            arrange()

    def _arrange_board(self, board: Board, tile: int) -> None:
        if self.body is self.page:
            self._page_size = self._root.winfo_width(), self._root.winfo_height()
            self._root.geometry(self._board_size)
        self._header.scale(tile)
        self.board.scale(tile, board.view, TILES_AROUND_BOARD + GRAPH_TILES * bool(board.graph))
        self.body = self.board
        parts: dict[int, tk.Widget] = {HEADER_ROW: self._header, BODY_ROW: self.board}
        if board.graph:
            self.graph.configure(height=GRAPH_TILES * tile)
            parts[GRAPH_ROW] = self.graph
        width = self.board.canvas.winfo_reqwidth()
        self._grid(parts, tile, self._message.reserved_height(width))
        # The messages need some width, which a small board leaves as a margin.
        framed = max(width, MIN_HEADER_TILES * tile) + 2 * self.board.border
        for part in (self._header, self.board):
            part.grid_configure(padx=max(0, self._message.min_width - framed) // 2)

    def _arrange_page(self, tile: int) -> None:
        """The window keeps its size, unless the list needs more or had more the last time."""
        root, message_height = self._root, self._message.reserved_height(1 << 20) // 2
        size = root.winfo_width(), root.winfo_height()
        is_natural = size == (root.winfo_reqwidth(), root.winfo_reqheight())
        self._board_size = "" if is_natural else "{}x{}".format(*size)
        footer = message_height + self.keys.winfo_reqheight()
        canvas = self.page.canvas
        needed = canvas.winfo_reqwidth() + tile, canvas.winfo_reqheight() + footer + tile
        root.geometry("{}x{}".format(*map(max, size, needed, self._page_size)))
        self.body = self.page
        self._grid({BODY_ROW: self.page}, tile, message_height)

    def _grid(self, parts: dict[int, tk.Widget], tile: int, message_height: int) -> None:
        gap = tile // 8
        self._root.configure(padx=2 * gap, pady=gap)
        self._root.rowconfigure(MESSAGE_ROW, minsize=message_height + 2 * gap)
        for row, part in {**parts, MESSAGE_ROW: self._message, KEYS_ROW: self.keys}.items():
            part.grid(row=row, column=0, sticky="nsew", pady=gap)
