"""The solver's hint and odds, as they stand on a board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from minewire import RequestError, wire

from ..model.board import Cell
from ..model.game import Game
from ..model.highlights import Highlights
from ..model.odds import GUESSES_LISTED, Odds
from ..model.position import Position
from ..model.walkthrough import Walkthrough
from .menu_model import Item
from .scene import KeyHint, Look


class Advice:
    def __init__(self, board: Game | Position) -> None:
        self.showing_odds = False
        self._forget(board)

    def _forget(self, board: Game | Position) -> None:
        self._board = board
        self.walkthrough: Walkthrough | None = None
        self._odds: Odds | None = None

    def refresh(self, board: Game | Position) -> None:
        """Catch up with a changed board."""
        self._forget(board)
        if self.showing_odds and not board.over:
            self._odds = Odds(board.analyze(), self._evaluate(), safe_start=board.safe_start)

    def toggle_odds(self) -> None:
        self.showing_odds = not self.showing_odds
        self.refresh(self._board)

    def hint(self, *, last_step: bool = False) -> Walkthrough:
        """Ask for a hint or, if one is on the board, go to its next step."""
        if self.walkthrough is None:
            self.walkthrough = Walkthrough(self._board.hint(), self._board.symbol)
        else:
            self.walkthrough.advance()
        if last_step:
            self.walkthrough.skip_to_end()
        return self.walkthrough

    def menu(self, show_hint: Callable[..., None], toggle_odds: Callable[[], None]) -> list[Item]:
        """`show_hint` takes what `hint` takes."""
        return [
            Item("Hint, or its next step", "i", show_hint),
            Item("Last step of the hint", "I", partial(show_hint, last_step=True)),
            Item("Show the odds", "o", toggle_odds, lambda: self.showing_odds),
        ]

    def looks(self, more: Highlights) -> Callable[[Cell], Look]:
        """A hint's proof hides the odds, which would give its steps away and crowd them."""
        odds = None if self.walkthrough else self._odds
        shown = self.walkthrough or odds
        marks = {**(shown.highlights() if shown else {}), **more}

        def look(cell: Cell) -> Look:
            symbol = self._board.symbol(cell)
            role, letter = marks.get(cell, (None, ""))
            return Look(symbol, role, letter, odds.percent(cell, symbol) if odds else None)

        return look

    def messages(self, cursor: Cell) -> list[str]:
        if self.walkthrough is not None:
            return [self.walkthrough.text()]
        return self._odds.describe(cursor, self._board.symbol(cursor)) if self._odds else []

    def key_hint(self) -> KeyHint:
        has_more = self.walkthrough is not None and self.walkthrough.has_more
        return KeyHint("i", "next step" if has_more else "hint", "i")

    def _evaluate(self) -> wire.Evaluation | None:
        try:
            return self._board.evaluate(GUESSES_LISTED)
        except RequestError as error:
            if error.code != "game_over":
                raise
        return None
