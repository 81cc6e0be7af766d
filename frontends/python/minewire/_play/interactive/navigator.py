"""The ways from one mode to another, and from a file or a paste to the mode that suits it."""

from __future__ import annotations

from functools import partial

from minewire import RequestError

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

    def open(self, source: Source) -> None:
        """Analyse a position, and anything while the analysis board is up. Play the rest."""
        if isinstance(self._ui.modes[-1], AnalysisMode) or self._is_solved_position(source):
            self._open_position(source)
        else:
            self.play_or_analyse(source)

    def play_or_analyse(self, source: Source) -> None:
        """Play whatever gives mines to play on."""
        try:
            self._session.open(source)
        except RequestError as error:
            self._open_position(source, not_playable=error)
        else:
            self.play.begin()

    def _is_solved_position(self, source: Source) -> bool:
        """Its counts fix every mine, so the engine would make it a game with nothing open."""
        game = self._session.game
        try:
            with game.scratch() as imported:
                imported.import_(source.data, source.format)
            if imported.status != "ready":
                return False
            rows = Position.read(game, source.data, source.format, None).rows
        except RequestError:
            return False
        return any(symbol.isdigit() for row in rows for symbol in row)

    def _open_position(
        self, source: Source, mines: int | None = None, not_playable: RequestError | None = None
    ) -> None:
        try:
            position = Position.read(self._session.game, source.data, source.format, mines)
        except RequestError as error:
            if error.field == "mines" and mines is None:
                accept = partial(self._open_position, source)
                lines = ["How many mines has the whole board, flagged ones included?"]
                self._ui.dialog = numbers_dialog("Position", {"Mines": ""}, accept, lines)
                return
            is_position = error.code == "impossible_position"
            raise source.refused(error if is_position else not_playable or error) from error
        self._show_position(position)
