"""The analysis board: any position, typed or pasted, with its odds, hints and win chance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from minewire import RequestError, wire

from ..errors import InputError
from ..interactive.advice import Advice
from ..interactive.controls import Item, size_dialog, total_dialog
from ..interactive.mode import BACK, HELP, Mode, UiState
from ..interactive.pointer import Gesture
from ..interactive.scene import Board, KeyHint, Scene
from ..model import wording
from ..model.board import Cell, Highlight, Highlights
from ..model.position import SIDES, Position

TYPED = {**{count: count for count in "012345678"}, " ": "#", "#": "#", "f": "F", "F": "F"}
CLICK_ORDER = "#012345678"
HELP_TEXT = """\
Type a position cell by cell, paste one, or open a file or a
screenshot with O. The odds and the win chance follow each change.
If it is only part of a board, say so in the Game menu.

0 to 8        an open cell with that count
Space or #    a covered cell
f             a flag, which the solver treats as covered
Enter         the next row; Backspace goes back a cell
Left click    the next count; a right click covers or flags
c             the size and the total of mines; < and > change it
n, u          clear the board, undo an edit
w             ask about this cell
i             a hint, or the next step of its proof; I for the last
Esc           go back"""


class AnalysisMode(Mode):
    help_title, help_text = "The analysis board", HELP_TEXT

    def __init__(self, ui: UiState, position: Position) -> None:
        super().__init__(ui)
        self._positions = [position]
        self._advice = Advice(self, position, lambda: not self._problem)
        self._advice.showing_odds = True
        self._analyse()

    def position(self) -> Position:
        return self._positions[-1]

    # Editing

    def show(self, position: Position) -> None:
        self._positions.append(position)
        self._analyse()

    def press_key(self, key: str) -> None:
        cell = self.cursor.cell
        if key in TYPED and self.cursor.aimed:
            self._set(cell, TYPED[key])
            self._advance(1)
        elif key == "backspace":
            self._advance(-1)
            self._set(self.cursor.cell, "#")
        elif key == "enter":
            self.cursor.go_to(Cell(cell.row + 1, 0))
        elif key in TYPED:
            self.cursor.go_to(cell)  # Show where the next key would act.
        else:
            self.cursor.press_key(key)

    def click(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor.click(cell)
        symbol = self.position().symbol(cell)
        if gesture == "mark":
            self._set(cell, "F" if symbol == "#" else "#")
        else:
            self._set(cell, CLICK_ORDER[(CLICK_ORDER.find(symbol) + 1) % len(CLICK_ORDER)])

    def _set(self, cell: Cell, symbol: str) -> None:
        if self.position().symbol(cell) != symbol or cell in self.position().doubtful:
            self.show(self.position().with_symbol(cell, symbol))

    def _advance(self, step: int) -> None:
        """Move along the rows, as in text."""
        setup, cell = self.position().setup, self.cursor.cell
        index = max(0, min(cell.row * setup.cols + cell.col + step, setup.rows * setup.cols - 1))
        self.cursor.go_to(Cell(*divmod(index, setup.cols)))

    def _undo(self) -> None:
        if len(self._positions) == 1:
            self.ui.notice = "There is no edit to undo."
            return
        self._positions.pop()
        self._analyse()

    def _resize(self, rows: int, cols: int, mines: int) -> None:
        self.show(self.position().resized(rows, cols, mines))

    def _add_mines(self, more: int) -> None:
        if self.position().cut:
            raise InputError(
                "The total of mines plays no part while the board goes on past a side."
            )
        self.show(replace(self.position(), mines=max(0, self.position().mines + more)))

    def _toggle_side(self, side: wire.Side) -> None:
        position = self.position().with_side_toggled(side)
        if position.cut:
            self.show(position)
        else:
            self.ui.dialog = total_dialog(position, self.show)

    def _ask_size(self) -> None:
        self.ui.dialog = size_dialog("Size and mines", self.position().setup, self._resize)

    # Solving

    def explain_loss(self, cell: Cell) -> None:
        """Show whether the player could have known that a picture's exploded cell was a mine."""
        self.cursor.go_to(cell)
        if not self._problem:
            self._advice.explain(cell)
            self.ui.notice = f"The game was lost at {wording.place(cell)}."

    def _analyse(self) -> None:
        position = self.position()
        self.cursor.resize(position.setup.rows, position.setup.cols)
        self._problem = ""
        self._impossible_count: Highlights = {}
        try:
            self._advice.refresh(position)
            if not self._advice.showing_odds:
                position.analyze()  # This raises an error if no layout fits the position.
        except RequestError as error:
            self._problem = wording.sentence(error.message)
            self._impossible_count = {Cell.of(error.cell): Highlight("wrong")} if error.cell else {}

    # Menus and the scene

    def game_menu(self) -> Sequence[Sequence[Item]]:
        return [
            [
                Item("Clear the board", "n", lambda: self.show(self.position().cleared())),
                Item("Undo", "u", self._undo),
            ],
            [
                Item("Size and mines...", "c", self._ask_size),
                Item("One mine more", ">", partial(self._add_mines, 1)),
                Item("One mine fewer", "<", partial(self._add_mines, -1)),
            ],
            list(map(self._side_item, SIDES)),
        ]

    def _side_item(self, side: wire.Side) -> Item:
        toggle = partial(self._toggle_side, side)
        return Item(f"Goes on past the {side}", "", toggle, lambda: side in self.position().cut)

    def solver_menu(self) -> Sequence[Item]:
        return self._advice.menu()

    def scene(self) -> Scene:
        position, advice, cursor = self.position(), self._advice, self.cursor
        doubtful = dict.fromkeys(position.doubtful, Highlight("doubtful"))
        look, has_odds = advice.looks(self._impossible_count, doubtful), advice.showing_odds
        board = Board(
            cursor.view, look, cursor.cell, position.mines_left, None, "playing", has_odds
        )
        messages = [self._problem] if self._problem else advice.messages()
        if doubtful and advice.walkthrough is None:
            cells = wording.plural(len(doubtful), "cell")
            messages.append(f"Not clear in the picture, so taken as covered: {cells}, in purple.")
        keys = [KeyHint("n", "clear", "n"), KeyHint("f", "flag"), KeyHint("Space", "cover")]
        keys += [KeyHint("0-8", "count"), KeyHint("c", "size", "c"), advice.key_hint()]
        caption = f"analysis: {position.describe()}"
        return Scene(caption, board, messages, [*keys, HELP, BACK])
