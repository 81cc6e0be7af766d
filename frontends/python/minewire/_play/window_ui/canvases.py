"""The window's body: a board or a list, on a canvas that holds only what is in view."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import font
from typing import Any, NamedTuple

from ..interactive.scene import Board, Look, Page, Table, View
from ..model.board import Cell
from ..model.wording import printable
from . import art
from .graph import Plot, draw_graph, label_width


class ScrolledCanvas(tk.Frame):
    """The canvas holds only what is in view, so scrolling is a request to its owner."""

    def __init__(
        self, master: tk.Misc, name: str, colour: str, scroll: Callable[[int, int], None]
    ) -> None:
        super().__init__(master, name=name, background=colour, relief="sunken", borderwidth=3)
        self.view = View()
        self._scroll = scroll
        self.canvas = tk.Canvas(self, name="canvas", background=colour, highlightthickness=0)
        self.canvas.grid(row=0, column=0, sticky="nsew")
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        self._bars = (
            tk.Scrollbar(self, orient="vertical", command=partial(self._on_bar, 1, 0)),
            tk.Scrollbar(self, orient="horizontal", command=partial(self._on_bar, 0, 1)),
        )
        self._bars[0].grid(row=0, column=1, sticky="ns")
        self._bars[1].grid(row=1, column=0, sticky="ew")
        self.show_view(self.view)

    def show_view(self, view: View) -> None:
        self.view = view
        for bar, span in zip(self._bars, view):
            bar.set(*span.fractions)
            if span.size < span.total:
                bar.grid()
            else:
                bar.grid_remove()

    def _on_bar(self, down: int, across: int, how: str, amount: str, unit: str = "") -> None:
        span = self.view.rows if down else self.view.cols
        if how == "moveto":
            cells = round(float(amount) * span.total) - span.first
        else:
            cells = int(amount) * (span.size if unit == "pages" else 1)
        self._scroll(down * cells, across * cells)


# A board, of which only the changed tiles are redrawn

MAX_TILE_PIXELS = 128
INKS = {"1": "#0000f0", "2": "#007b00", "3": "#e80000", "4": "#00007b", "5": "#7b0000"}
INKS |= {"6": "#007b7b", "7": "#000000", "8": "#707070", "?": "#000000"}
ROLES = {"safe": "#6fe07a", "guess": "#ffb347", "count": "#b5d8ff", "move": "#6aaeff"}
ROLES |= {"mine": "#ff9cb4", "known_mine": "#dcb8c0", "known_safe": "#b8e0b8", "wrong": "#ff6a5a"}
ROLES |= {"doubtful": "#cf9cf0"}
# Each band of odds has a highest percentage and a colour.
ODDS = ((0, "#a8ecac"), (15, "#ccdcc0"), (35, "#dcd8b0"), (99, "#f0b888"), (100, "#f07868"))
CURSOR, PATH, RULER = "#1060e0", "#c000c0", "#484848"
MIN_RULER_PIXELS = 9


class Geometry(NamedTuple):
    tile: int = 0
    top: int = 0
    left: int = 0
    rows: int = 0
    cols: int = 0


class BoardCanvas(ScrolledCanvas):
    def __init__(self, master: tk.Misc, scroll: Callable[[int, int], None]) -> None:
        super().__init__(master, "board", art.GREY, scroll)
        self._counts, self._odds, self._letters, self._ruler = (
            font.nametofont("TkDefaultFont").copy() for _ in range(4)
        )
        self._geometry = Geometry()
        self._drawn: dict[tuple[int, int], Look] = {}
        self._ruled: object = None

    def scale(self, tile: int, view: View, lines_around: int) -> None:
        """Ask for room for the whole board at this size, or for most of the screen."""
        self._min_tile = tile
        self._ruler.configure(size=-max(MIN_RULER_PIXELS, round(tile * 0.36)))
        # The rulers take a margin above the tiles and to their left.
        top, left = self._ruler.metrics("linespace"), self._ruler.measure(f"{view.rows.total - 1} ")
        self._margins = top, left
        cols = min(view.cols.total, (self.winfo_screenwidth() * 19 // 20 - left) // tile - 1)
        rows = min(view.rows.total, (self.winfo_screenheight() * 9 // 10) // tile - lines_around)
        self.canvas.configure(width=max(1, cols) * tile + left, height=max(1, rows) * tile + top)
        self.border = max(2, tile // 10)
        self.configure(borderwidth=self.border)

    def room(self, view: View) -> tuple[int, int]:
        (height, width), tile = self._area(), self._tile_size(view)
        return height // tile, width // tile

    def cell_at(self, x: int, y: int) -> Cell | None:
        tile, top, left, _, _ = self._geometry
        return self.view.cell_at((y - top) // tile, (x - left) // tile) if tile else None

    def draw(self, board: Board, *, with_cursor: bool) -> None:
        self.show_view(board.view)
        self._lay_out()
        for cell in self.view.cells():
            place, look = self._place(cell), board.look(cell)
            if self._drawn.get(place) != look:
                self._drawn[place] = look
                self._draw_tile(place, look)
        self._draw_cursor(board.cursor if with_cursor else None)
        self._draw_rulers()
        self._draw_path(board.path)

    def _area(self) -> tuple[int, int]:
        """Return the height and the width that the rulers leave for tiles."""
        top, left = self._margins
        return self.canvas.winfo_height() - top, self.canvas.winfo_width() - left

    def _tile_size(self, view: View) -> int:
        """Tiles grow to fill a large window; in a small one the board scrolls."""
        height, width = self._area()
        filling = min(width // view.cols.total, height // view.rows.total, MAX_TILE_PIXELS)
        return max(self._min_tile, filling)

    def _place(self, cell: Cell) -> tuple[int, int]:
        tile, top, left, _, _ = self._geometry
        down, across = cell.row - self.view.rows.first, cell.col - self.view.cols.first
        return left + across * tile, top + down * tile

    def _lay_out(self) -> None:
        tile, rows, cols = self._tile_size(self.view), self.view.rows.size, self.view.cols.size
        (height, width), (top, left) = self._area(), self._margins
        top, left = top + (height - rows * tile) // 2, left + (width - cols * tile) // 2
        geometry = Geometry(tile, top, left, rows, cols)
        if tile != self._geometry.tile:
            self._tiles = art.ImageCache(self, tile)
            self._counts.configure(size=-round(tile * 0.7), weight="bold")
            self._odds.configure(size=-round(tile * 0.42))
            self._letters.configure(size=-round(tile * 0.4), weight="bold")
        if geometry != self._geometry:
            self._geometry = geometry
            self._create_items()

    def _create_items(self) -> None:
        half = self._geometry.tile // 2
        self._drawn.clear()
        self._lettered: set[tuple[int, int]] = set()
        self.canvas.delete("all")
        self._items = {
            (x, y): (
                self.canvas.create_image(x, y, anchor="nw"),
                self.canvas.create_text(x + half, y + half),
            )
            for x, y in map(self._place, self.view.cells())
        }
        self.canvas.create_rectangle(0, 0, 0, 0, outline=CURSOR, tags="cursor")

    def _draw_tile(self, place: tuple[int, int], look: Look) -> None:
        image_item, text_item = self._items[place]
        raised, picture = look.symbol in "#F?" and not look.pressed, _picture(look)
        image = self._tiles.image(art.tile, picture, raised, _colour(look, raised))
        self.canvas.itemconfigure(image_item, image=image, tags=f"={look.symbol}")
        if look.percent is not None and not picture:
            self.canvas.itemconfigure(text_item, text=look.percent, font=self._odds, fill=art.BLACK)
        else:
            text, ink = _text(look) if not picture else ("", "")
            self.canvas.itemconfigure(text_item, text=text, font=self._counts, fill=ink)
        flag_odds = str(look.percent) if picture == "F" and look.percent else ""
        self._draw_letter(place, text_item, look.letter or flag_odds)

    def _draw_letter(self, place: tuple[int, int], count_item: int, letter: str) -> None:
        """Draw a letter in the tile's corner, and move the count aside for it."""
        (x, y), tile, tag = place, self._geometry.tile, f"letter{count_item}"
        aside = tile // 6 if letter else 0
        self.canvas.coords(count_item, x + tile // 2 + aside, y + tile // 2 + aside // 2)
        if place in self._lettered:
            self.canvas.delete(tag)
            self._lettered.remove(place)
        if letter:
            self._lettered.add(place)
            style: dict[str, Any] = {"font": self._letters, "anchor": "nw", "tags": ("letter", tag)}
            self.canvas.create_text(x + tile // 12, y + 1, text=letter, **style)

    def _draw_cursor(self, cell: Cell | None) -> None:
        self.canvas.itemconfigure("cursor", state="hidden" if cell is None else "normal")
        if cell is not None:
            (x, y), tile = self._place(cell), self._geometry.tile
            inset = max(1, tile // 20)
            self.canvas.coords("cursor", x + inset, y + inset, x + tile - inset, y + tile - inset)
            self.canvas.itemconfigure("cursor", width=2 * inset)

    def _draw_rulers(self) -> None:
        """Number the rows and columns.

        If the numbers would touch, only every fifth column has one.
        """
        if self._ruled == (self._geometry, self.view):
            return
        self._ruled = self._geometry, self.view
        (tile, top, left, _, _), (rows, cols) = self._geometry, self.view
        self.canvas.delete("ruler")
        write = partial(self.canvas.create_text, font=self._ruler, fill=RULER, tags="ruler")
        for down, row in enumerate(rows.shown):
            write(left - 2, top + down * tile + tile // 2, text=row, anchor="e")
        step = 1 if self._ruler.measure(f"{cols.shown[-1]} ") <= tile else 5
        for across, col in enumerate(cols.shown):
            if col % step == 0:
                write(left + across * tile + tile // 2, top, text=col, anchor="s")

    def _draw_path(self, path: Sequence[tuple[float, float]]) -> None:
        """Draw a replay's mouse path, with a dot at its end."""
        self.canvas.delete("path")
        tile, (left, top) = self._geometry.tile, self._place(Cell(0, 0))
        points = [(left + x * tile, top + y * tile) for x, y in path]
        if len(points) > 1:
            self.canvas.create_line(points, fill=PATH, width=max(2, tile // 15), tags="path")
        for x, y in points[-1:]:
            radius = max(3, tile // 8)
            box = x - radius, y - radius, x + radius, y + radius
            self.canvas.create_oval(box, fill=PATH, outline=art.LIGHT, tags="path")


def _picture(look: Look) -> str:
    if look.symbol in "#?" and look.role in ("mine", "known_mine"):
        return "*"
    if look.symbol == "F" and (look.role == "wrong" or look.percent == 0):
        return "wrong flag"
    return look.symbol if look.symbol in "F*@X" else ""


def _text(look: Look) -> tuple[str, str]:
    if look.role == "doubtful" and look.symbol == "#":
        return "?", art.BLACK
    if look.role == "wrong":
        return (look.symbol if look.symbol.isdigit() else "!"), art.BLACK
    return (look.symbol, INKS[look.symbol]) if look.symbol in INKS else ("", "")


def _colour(look: Look, raised: bool) -> str:
    if look.symbol == "@":
        return art.RED
    if look.role == "wrong" and look.symbol in "FX":
        return art.YELLOW  # Their red crosses would be lost on red.
    if look.role is not None:
        return ROLES[look.role]
    if look.percent is not None:
        return next(colour for limit, colour in ODDS if look.percent <= limit)
    return art.GREY if raised else art.FLOOR


# A list, with any details and graphs below it

STRIPE, SELECTED, HEADINGS = "#f1f4f8", "#1060e0", "#e2e2e2"
LINES, CHARACTERS = 17, 88
DETAILS_LINES, MIN_ROWS = 12, 3


class PageCanvas(ScrolledCanvas):
    def __init__(self, master: tk.Misc, scroll: Callable[[int, int], None]) -> None:
        super().__init__(master, "page", art.LIGHT, scroll)
        self._plain = font.nametofont("TkDefaultFont")
        self._bold = self._plain.copy()
        self._bold.configure(weight="bold")
        self._line = self._plain.metrics("linespace") * 4 // 3
        self._char = self._plain.measure("0")
        self.canvas.configure(width=CHARACTERS * self._char, height=LINES * self._line)

    def room(self, page: Page) -> tuple[int, int]:
        lines = self.canvas.winfo_height() // self._line - 1
        return max(MIN_ROWS, lines - DETAILS_LINES) if page.details else lines, 1

    def cell_at(self, _x: int, y: int) -> Cell | None:
        return self.view.cell_at(y // self._line - 1, 0)

    def draw(self, page: Page) -> None:
        self.show_view(page.view)
        self.canvas.delete("all")
        width = self.canvas.winfo_width()
        self._draw_table(page.table, 0, width)
        if page.details:
            top = (page.view.rows.size + 1) * self._line + self._line // 2
            left = sum(column.width + 2 for column in page.details.columns) * self._char
            self._draw_table(page.details, top, left)
            self._draw_graphs(page, Plot(left + 2 * label_width(), top, width - self._line, 0))

    def _draw_table(self, table: Table, top: int, width: int) -> None:
        self._draw_band(top, width, HEADINGS)
        self._draw_row(table, [column.title for column in table.columns], top, width, "heading")
        for index, row in enumerate(table.rows):
            y, selected = top + (index + 1) * self._line, index == table.selected
            self._draw_band(y, width, SELECTED if selected else STRIPE if index % 2 else art.LIGHT)
            self._draw_row(table, row, y, width, "selected" if selected else "row")
        self.canvas.itemconfigure("heading", font=self._bold)
        self.canvas.itemconfigure("selected", fill=art.LIGHT)

    def _draw_band(self, y: int, width: int, colour: str) -> None:
        self.canvas.create_rectangle(0, y, width, y + self._line, fill=colour, width=0)

    def _draw_row(self, table: Table, fields: Sequence[str], y: int, width: int, tag: str) -> None:
        """The columns share the width, each with a character's margin on both sides."""
        unit = width / sum(column.width + 2 for column in table.columns)
        x, middle = unit, y + self._line // 2
        for column, field in zip(table.columns, fields):
            text, end = printable(field), x + column.width * unit
            if column.side == "<":
                self.canvas.create_text(x, middle, text=text, anchor="w", tags=tag)
            else:
                self.canvas.create_text(end, middle, text=text, anchor="e", tags=tag)
            x = end + 2 * unit

    def _draw_graphs(self, page: Page, area: Plot) -> None:
        height = (self.canvas.winfo_height() - area.top) // max(1, len(page.graphs))
        for index, graph in enumerate(page.graphs):
            top = area.top + index * height
            title = area.left, top + self._line // 2
            self.canvas.create_text(*title, text=graph.title, anchor="w", font=self._bold)
            plot = area._replace(top=top + self._line, bottom=top + height - self._line // 2)
            draw_graph(self.canvas, plot, graph)
