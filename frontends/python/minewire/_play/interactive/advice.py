"""The solver's hint, its word on one cell, and its odds, as they stand on a board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from minewire import RequestError, wire

from ..model.analysis import GUESSES_LISTED, Odds, Walkthrough
from ..model.board import Cell, Highlights
from ..model.game import Game
from ..model.position import Position
from .controls import Item, numbers_dialog
from .mode import Mode
from .scene import KeyHint, Look


class Advice:
    def __init__(self, mode: Mode, board: Game | Position, may_ask: Callable[[], bool]) -> None:
        """`may_ask` runs before each of the player's questions, and returns False to refuse it."""
        self._mode = mode
        self._may_ask = may_ask
        self.showing_odds = False
        self._forget(board)

    def _forget(self, board: Game | Position) -> None:
        self._board = board
        self.walkthrough: Walkthrough | None = None
        self._is_hint = False
        self._odds: Odds | None = None

    def refresh(self, board: Game | Position) -> None:
        """Drop the old board's advice, and get the new board's odds if they are shown."""
        self._forget(board)
        if self.showing_odds and not board.over:
            self._odds = Odds(board.analyze(), self._evaluate(), safe_start=board.safe_start)

    def hint(self) -> Walkthrough:
        """Ask for the simplest move near the cursor, and show the first step of its proof."""
        self.walkthrough = Walkthrough.of_hint(self._board.hint(self._mode.cursor.cell))
        self._is_hint = True
        return self.walkthrough

    def explain(self, cell: Cell) -> Walkthrough:
        """Ask whether a cell is safe or a mine, and show the first step of the proof."""
        self.walkthrough = Walkthrough.of_cell(cell, self._board.explain(cell))
        self._is_hint = False
        return self.walkthrough

    # What the player asks

    def menu(self) -> list[Item]:
        return [
            Item("Hint, or its next step", "i", self._ask_for_hint),
            Item("Last step of the hint", "I", partial(self._ask_for_hint, last_step=True)),
            Item("Ask about this cell", "w", lambda: self.ask_about(self._mode.cursor.cell)),
            Item("Ask about any cell...", "W", self._ask_which_cell),
            Item("Show the odds", "o", self._toggle_odds, lambda: self.showing_odds),
        ]

    def ask_about(self, cell: Cell) -> None:
        """Asking again about the same cell gives the next step."""
        if not self._may_ask():
            return
        if self.walkthrough is not None and self.walkthrough.cell == cell:
            self.walkthrough.advance()
        else:
            self.explain(cell)

    def _ask_which_cell(self) -> None:
        def ask(row: int, col: int) -> None:
            self.ask_about(Cell(row, col))
            self._mode.cursor.go_to(Cell(row, col))

        row, col = map(str, self._mode.cursor.cell)
        self._mode.ui.dialog = numbers_dialog("Ask about a cell", {"Row": row, "Col": col}, ask)

    def _ask_for_hint(self, *, last_step: bool = False) -> None:
        """Step through the proof on the board. If it is about a cell and has ended, get a hint."""
        if not self._may_ask():
            return
        shown = self.walkthrough
        if shown is not None and (self._is_hint or shown.has_more):
            shown.advance()
        else:
            shown = self.hint()
        if last_step:
            shown.skip_to_end()
        self._mode.cursor.go_to(shown.cell)

    def _toggle_odds(self) -> None:
        if self._may_ask():
            self.showing_odds = not self.showing_odds
            self.refresh(self._board)

    # The scene

    def looks(self, over: Highlights, under: Highlights | None = None) -> Callable[[Cell], Look]:
        """Return how to draw each cell. A proof hides the odds, which would give its steps away."""
        odds = None if self.walkthrough else self._odds
        shown = self.walkthrough or odds
        marks = {**(under or {}), **(shown.highlights() if shown else {}), **over}

        def look(cell: Cell) -> Look:
            symbol = self._board.symbol(cell)
            role, letter = marks.get(cell, (None, ""))
            return Look(symbol, role, letter, odds.percent(cell, symbol) if odds else None)

        return look

    def messages(self) -> list[str]:
        if self.walkthrough is not None:
            return [self.walkthrough.text()]
        cell = self._mode.cursor.cell
        return self._odds.describe(cell, self._board.symbol(cell)) if self._odds else []

    def key_hint(self) -> KeyHint:
        has_more = self.walkthrough is not None and self.walkthrough.has_more
        return KeyHint("i", "next step" if has_more else "hint", "i")

    def _evaluate(self) -> wire.Evaluation | None:
        try:
            return None if self._board.cut else self._board.evaluate(GUESSES_LISTED)
        except RequestError as error:
            if error.code != "game_over":
                raise
        return None
