"""The list of past games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from ...model import wording
from ...model.board import Cell
from ...model.records import GameRecord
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
    Column("Result", 15),
    Column("Seconds", 8, ">"),
    Column("3BV/s", 5, ">"),
    Column("", 9),
)
KEYS = (
    KeyHint("Arrows", "choose"),
    KeyHint("Enter", "open", "enter"),
    KeyHint("r", "resume", "r"),
    KeyHint("e", "export", "e"),
    KeyHint("d", "delete", "d"),
    HELP,
    BACK,
)
OUTCOMES = {"won": "won", "lost": "lost", "playing": "unfinished"}
Action = Callable[[StoredGame], None]


class HistoryMode(ListMode[GameRecord]):
    help_title, help_text = "The history", help_texts.HISTORY

    def __init__(self, ui: UiState, open_game: Action, resume_game: Action) -> None:
        super().__init__(ui, ui.session.history.records())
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
        return [[Item(label, key, partial(self._with_chosen, act)) for label, key, act in actions]]

    def scene(self) -> Scene:
        page = Page(self.cursor.view, self.table(COLUMNS, self._fields))
        message = _describe(self.chosen) if self.chosen else "No games yet."
        return Scene(f"history: {wording.plural(len(self.rows), 'game')}", page, [message], KEYS)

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
        self.rows.remove(stored.record)
        self.cursor.resize(len(self.rows), 1)
        self.session.saved_game.remove(stored.digest)

    def _fields(self, game: GameRecord) -> list[str]:
        outcome = "lost, avoidable" if game.avoidable else OUTCOMES[game.status]
        speed = wording.speed(game.bbbv_per_second)
        start = [wording.date(game.played_at), self.board_name(game.category)]
        return [*start, outcome, f"{game.ms / 1000:.2f}", speed, game.kind]


def _describe(game: GameRecord) -> str:
    parts = [wording.size(game.rows, game.cols, game.mines), f"rule {game.rules}"]
    if game.bbbv is not None:
        parts.append(f"3BV {game.bbbv}")
    if game.safe_left:
        parts.append(f"{wording.plural(game.safe_left, 'cell')} left to open")
    return f"{', '.join(parts)}."
