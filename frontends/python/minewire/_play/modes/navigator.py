"""The ways from one mode to another, and from a file or a paste to the mode that suits it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from minewire import RequestError, wire

from ..errors import InputError, StorageError
from ..interactive import game_dialogs
from ..interactive.controls import file_dialog, total_dialog
from ..interactive.mode import UiState
from ..model import wording
from ..model.board import Cell
from ..model.game import Game
from ..model.position import Position
from ..model.records import StoredGame, encode, fingerprint
from ..storage.import_export import Source
from .analysis import AnalysisMode
from .lists import HistoryMode, StatisticsMode
from .play import PlayMode
from .practice import Exercise, PracticeMode, fresh_puzzles, game_exercises
from .viewer import ViewerMode

VIEWED = "viewed"
GAMES_TO_PRACTISE = 100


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
        viewed = game.sibling(VIEWED)
        if game.over:
            viewed.import_(encode(game.save()))  # `copy` would mark the game as assisted.
        else:
            viewed.copy(game)
            self._session.note_assistance()
        self._ui.push(ViewerMode(self._ui, viewed, self._play_from))

    def history(self) -> None:
        self.play.pause()
        self._session.autosave.save()  # The list then shows the game in play as it stands.
        self._ui.push(HistoryMode(self._ui, self.open_stored, self.resume))

    def statistics(self) -> None:
        self._ui.push(StatisticsMode(self._ui))

    def analyse(self) -> None:
        """Open the analysis board on the position on screen.

        From a list, the board starts empty.
        """
        position = self._ui.modes[-1].position() or Position.of(self._session.game).cleared()
        self._show_position(position)

    def _show_position(self, position: Position) -> AnalysisMode:
        if isinstance(mode := self._ui.modes[-1], AnalysisMode):
            mode.show(position)
        else:
            self._ui.push(mode := AnalysisMode(self._ui, position))
        return mode

    def practise(self) -> None:
        """Practise the game on screen, then the latest games in the history, and then puzzles."""
        session, studied = self._session, self._ui.modes[-1].studied()
        self.play.pause()
        own: Iterable[Exercise] = ()
        seen = None
        if studied is not None:
            game, index = studied
            own = list(game_exercises(game, "this game", "deep", index))
            seen = fingerprint(game)
        fresh = fresh_puzzles(session.game, session.setup.difficulty)
        self._ui.push(PracticeMode(self._ui, chain(own, self._past_exercises(seen), fresh)))

    def _past_exercises(self, seen: str | None) -> Iterator[Exercise]:
        """Yield exercises from the latest games, except the one with the fingerprint `seen`."""
        history, game = self._session.history, self._session.game.sibling("practised")
        try:
            for record in history.records(GAMES_TO_PRACTISE):
                if record.finished and (seen is None or record.fingerprint != seen):
                    game.import_(history.load(record).save)
                    name = f"your game of {wording.date(record.played_at)}"
                    yield from game_exercises(game, name, "fast")
        except (StorageError, RequestError) as error:
            self._ui.notice = str(error)

    # Files and pastes

    def ask_to_open(self) -> None:
        def open_named(name: str) -> None:
            self.open(Source.named(name, self._session.game.hello))

        line = "A board, a replay, a saved game, a position, a screenshot or a board ID."
        self._ui.dialog = file_dialog("Open", line, "", open_named)

    def open(self, source: Source, index: int | None = None) -> None:
        """Play a file. A position goes to the analysis board, as any file does while that is up."""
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
        """Show a position even if no layout fits it, so that the player can correct it."""

        def show(position: Position) -> None:
            mode = self._show_position(position)
            if "exploded" in found:
                mode.explain_loss(Cell.of(found["exploded"]))
            game_dialogs.notes(self._ui, found["notes"])

        mines = found.get("mines", found.get("likely_mines", 0))
        cut, doubtful = found.get("cut", []), map(Cell.of, found.get("doubtful", []))
        position = Position(
            self._session.game, found["board"], mines, tuple(cut), frozenset(doubtful)
        )
        if "mines" in found or cut:
            show(position)
        else:
            self._ui.dialog = total_dialog(position, show)
