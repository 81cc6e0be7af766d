"""The ways from one mode to another, and from a file or a paste to the mode that suits it."""

from __future__ import annotations

from functools import partial

from minewire import wire

from ..errors import InputError
from ..model.board import Cell
from ..model.game import Game
from ..model.position import Position
from ..storage.board_file import Source
from ..storage.stored_game import StoredGame
from . import game_dialogs
from .dialog_model import file_dialog, numbers_dialog
from .modes.analysis import AnalysisMode
from .modes.base import UiState
from .modes.history import HistoryMode
from .modes.play import PlayMode
from .modes.statistics import StatisticsMode
from .modes.viewer import ViewerMode

VIEWED = "viewed"


class Navigator:
    def __init__(self, ui: UiState) -> None:
        self._ui = ui
        self._session = ui.session
        self.play = PlayMode(ui)
        ui.push(self.play)

    # Games

    def offer_saved_game(self) -> None:
        if saved := self._session.find_saved_game():
            game_dialogs.offer_saved_game(self._ui, saved, partial(self._resume_at_once, saved))

    def open_stored(self, stored: StoredGame) -> None:
        if not stored.record.finished:
            self.resume(stored)
            return
        game = self._session.game.sibling(VIEWED)
        game.import_(stored.save)
        self._ui.push(ViewerMode(self._ui, game, self._play_from))

    def resume(self, stored: StoredGame) -> None:
        """Go on with an unfinished game, or play a finished one's board again."""
        self._session.resume(stored)
        if stored.record.finished:
            self._session.restart()
        self.play.begin()

    def _resume_at_once(self, stored: StoredGame) -> None:
        self._session.resume(stored)
        self.play.begin()
        self.play.resume()

    def _play_from(self, game: Game, moves: int, cursor: Cell) -> None:
        self._session.branch(game, moves)
        self.play.begin()
        self.play.cursor.go_to(cursor)

    # Modes

    def view(self) -> None:
        game = self._session.game
        if game.status == "ready":
            raise InputError("This game has no moves yet. Press g for your earlier games.")
        if not game.over and game.ranked and not game.assisted:
            raise InputError("Finish the game first: with the viewer's help it sets no best time.")
        copy = game.sibling(VIEWED)
        copy.copy(game)
        if not game.over:
            self._session.note_assistance()
        self._ui.push(ViewerMode(self._ui, copy, self._play_from))

    def history(self) -> None:
        self.play.pause()
        self._session.autosave.save()  # So that the list has the game being played, as it stands.
        self._ui.push(HistoryMode(self._ui, self.open_stored, self.resume))

    def statistics(self) -> None:
        self._ui.push(StatisticsMode(self._ui))

    def analyse(self) -> None:
        """From a list there is no position to take along, so the board starts empty."""
        position = self._ui.modes[-1].position() or Position.of(self._session.game).cleared()
        self._show_position(position)

    def _show_position(self, position: Position) -> None:
        if isinstance(mode := self._ui.modes[-1], AnalysisMode):
            mode.show(position)
        else:
            self._ui.push(AnalysisMode(self._ui, position))

    # Files and pastes

    def ask_to_open(self) -> None:
        def open_named(name: str) -> None:
            self.open(Source.named(name, self._session.game.hello))

        line = "A board, a replay, a saved game, a position or a board ID."
        self._ui.dialog = file_dialog("Open", line, "", open_named)

    def open(self, source: Source, index: int | None = None) -> None:
        """Analyse a position, and anything while the analysis board is up. Play the rest."""
        game = self._session.game
        found = source.inspect(game.engine, index)
        if found["games"] > 1 and index is None:
            game_dialogs.choose_game(self._ui, found["games"], partial(self.open, source))
            return
        if found["kind"] == "position":
            self._open_position(found)
            return
        if isinstance(self._ui.modes[-1], AnalysisMode):
            with source.reading(), game.scratch() as read:
                read.import_(source.data, index)
            self._show_position(Position.of(read))
        else:
            self._session.open(source, found, index)
            self.play.begin()
        game_dialogs.notes(self._ui, found["notes"])

    def _open_position(self, found: wire.Inspection) -> None:
        """One that no layout fits is shown too, so that the player can put it right."""

        def show(mines: int) -> None:
            game = self._session.game
            self._show_position(Position(game.engine, game.hello, found["board"], mines))
            game_dialogs.notes(self._ui, found["notes"])

        if "mines" in found:
            show(found["mines"])
        else:
            lines = ["How many mines has the whole board, flagged ones included?"]
            defaults = {"Mines": str(found.get("likely_mines", ""))}
            self._ui.dialog = numbers_dialog("Position", defaults, show, lines)
