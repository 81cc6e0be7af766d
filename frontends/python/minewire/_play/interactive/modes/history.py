"""The list of past games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ...model import wording
from ...model.board import Cell
from ...model.records import GameRecord
from ...model.selection import ORDERS, OUTCOMES, Selection
from ...storage.stored_game import StoredGame
from .. import game_dialogs, help_texts
from ..dialog_model import Choice, Dialog
from ..menu_model import Item
from ..mouse import Gesture
from ..scene import Column, KeyHint, Page, Scene
from .base import BACK, HELP, UiState
from .lists import ListMode

COLUMNS = (
    Column("Date", 16),
    Column("Board", 19),
    Column("Result", 13),
    Column("Seconds", 7, ">"),
    Column("3BV", 4, ">"),
    Column("3BV/s", 5, ">"),
    Column("", 9),
)
KEYS = (
    KeyHint("r", "resume", "r"),
    KeyHint("e", "export", "e"),
    KeyHint("d", "delete", "d"),
    KeyHint("Enter", "open", "enter"),
    KeyHint("b", "board", "b"),
    KeyHint("f", "result", "f"),
    KeyHint("o", "order", "o"),
    KeyHint("c", "CSV", "c"),
    HELP,
    BACK,
)
Action = Callable[[StoredGame], None]
Value = TypeVar("Value")


class HistoryMode(ListMode[GameRecord]):
    help_title, help_text = "The history", help_texts.HISTORY

    def __init__(self, ui: UiState, open_game: Action, resume_game: Action) -> None:
        self._games = ui.session.history.records()
        self._selection = Selection()
        super().__init__(ui, self._selection.of(self._games))
        self._open = open_game
        self._resume = resume_game

    def click(self, gesture: Gesture, cell: Cell) -> None:
        """A click chooses a game, and a second one opens it."""
        if cell == self.cursor.cell and gesture == "open":
            self._with_chosen(self._open)
        self.cursor.click(cell)

    def game_menu(self) -> Sequence[Sequence[Item]]:
        actions = [
            ("Open this game", "enter", self._open),
            ("Resume, or play its board again", "r", self._resume),
            ("Export...", "e", self._export),
            ("Delete...", "d", self._ask_to_delete),
        ]
        return [
            [Item(label, key, partial(self._with_chosen, act)) for label, key, act in actions],
            [
                Item("Filter by the next board", "b", self._next_board),
                Item("Filter by the next result", "f", self._next_outcome),
                Item("Sort by date, time or 3BV/s", "o", self._next_order),
                Item("Export the list as CSV...", "c", self._export_csv),
            ],
        ]

    def scene(self) -> Scene:
        page = Page(self.cursor.view, self.table(COLUMNS, self._fields))
        messages = [self._describe_selection(), _describe(self.chosen) if self.chosen else ""]
        return Scene(f"history: {wording.plural(len(self._games), 'game')}", page, messages, KEYS)

    # The list

    def _next_board(self) -> None:
        """The boards that were played most come first."""
        tally = Counter(game.category for game in self._games)
        boards = [None, *(category for category, _ in tally.most_common())]
        self._select(self._selection._replace(category=_after(self._selection.category, boards)))

    def _next_outcome(self) -> None:
        self._select(self._selection._replace(outcome=_after(self._selection.outcome, OUTCOMES)))

    def _next_order(self) -> None:
        self._select(self._selection._replace(order=_after(self._selection.order, list(ORDERS))))

    def _select(self, selection: Selection) -> None:
        self._selection = selection
        self.rows = selection.of(self._games)
        self.cursor.reset(len(self.rows), 1)

    def _describe_selection(self) -> str:
        if not self._games:
            return "No games yet."
        category, outcome, order = self._selection
        board = self.board_name(category) if category else "All boards"
        games = wording.plural(len(self.rows), "game")
        return f"{board}, {outcome or 'any result'}, by {order}: {games}."

    def _export_csv(self) -> None:
        game_dialogs.export_csv(self.ui, self.rows)

    # The chosen game

    def _with_chosen(self, action: Action) -> None:
        if self.chosen is not None:
            action(self.session.history.load(self.chosen))

    def _export(self, stored: StoredGame) -> None:
        game = self.session.game.sibling("export")
        game.import_(stored.save)
        game_dialogs.export(self.ui, game, stored.record.played_at)

    def _ask_to_delete(self, stored: StoredGame) -> None:
        if self.session.autosave.is_following(stored):
            self.ui.notice = "That is the game that you are playing. Start another one first."
            return
        lines = [f"Delete the game of {wording.date(stored.record.played_at)} for good?"]
        choices = [Choice("Delete", partial(self._delete, stored)), Choice("Cancel")]
        self.ui.dialog = Dialog("Delete", lines, choices)

    def _delete(self, stored: StoredGame) -> None:
        self.session.history.delete(stored.record)
        self._games.remove(stored.record)
        self.rows.remove(stored.record)
        self.cursor.resize(len(self.rows), 1)
        self.session.saved_game.remove(stored.digest)

    def _fields(self, game: GameRecord) -> list[str]:
        outcome = "lost, mistake" if game.avoidable else game.outcome
        start = [wording.date(game.played_at), self.board_name(game.category), outcome]
        figures = [
            f"{game.ms / 1000:.2f}",
            str(game.bbbv or ""),
            wording.speed(game.bbbv_per_second),
        ]
        return [*start, *figures, game.kind]


def _after(value: Value, values: Sequence[Value]) -> Value:
    """The next of `values`, or the first after the last or after one that is gone."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


def _describe(game: GameRecord) -> str:
    parts = [wording.size(game.rows, game.cols, game.mines)]
    if game.imported:
        parts += filter(None, [game.player, game.program, game.mode and f"mode {game.mode}"])
    else:
        parts += filter(None, [f"rule {game.rules}", game.kind])
    if game.efficiency is not None:
        parts.append(f"efficiency {game.efficiency:.0%}")
    if game.safe_left:
        parts.append(f"{wording.plural(game.safe_left, 'cell')} left to open")
    return f"{', '.join(parts)}."
