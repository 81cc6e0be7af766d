"""The game itself, played by the player or by the engine's hints."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from minewire import RequestError, wire

from ..interactive import game_dialogs
from ..interactive.advice import Advice
from ..interactive.controls import Item, size_dialog
from ..interactive.mode import HELP, Mode, UiState
from ..interactive.pointer import Cursor, Gesture, Mouse
from ..interactive.scene import Board, Face, KeyHint, Look, Scene
from ..model import wording
from ..model.board import Cell
from ..model.game import Game
from ..model.position import Position

GESTURES: dict[str, Gesture] = {" ": "open", "enter": "open", "f": "mark"}
PRESET_KEYS = {"beginner": "1", "intermediate": "2", "expert": "3"}
SILENT_REFUSALS = ("already_open", "not_open")
HELP_TEXT = """\
Open every cell that is not a mine. A number counts the mines
in the eight cells around it. When a number has all its flags,
chord on it to open its other neighbours at once.

            Mouse                    Keys
Move        wheel scrolls            arrows or h j k l
Move far                             H J K L, Home, End, PgUp, PgDn
Open        left click               Space or Enter
Flag        right click              f
Chord       click a number, middle   Space or Enter on a number
            click, or both buttons
New game    click the face           n or F2; u brings the old one back
Hint                                 i for each step, I for the last
Why?        point at a cell, and     w: is this cell safe, and why?
Menus       click                    m or F10

The menus show the other keys. A game in which you used a hint,
the odds or undo sets no best time."""


class PlayMode(Mode):
    help_title, help_text = "How to play", HELP_TEXT

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui)
        self._game = ui.session.game
        self._reset()

    # Starting a game

    def begin(self) -> None:
        """Come to the front and show the session's game, which has just been replaced."""
        self.ui.modes = [self]
        self._reset()
        if self.session.displaced is not None and not self.session.autosave.played:
            self.ui.notice = "Press u to bring back the game that you left."

    def new_game(self, **changes: Any) -> None:
        """Start afresh, with any changes to the setup, which are remembered."""
        self.session.new_game(replace(self.session.setup, **changes))
        self.begin()
        if changes:
            self.session.options.remember(**changes)

    def restart(self) -> None:
        self.session.restart()
        self.begin()

    def _ask_size(self) -> None:
        self.ui.dialog = size_dialog("Custom", self.session.setup, self.new_game)

    def click_face(self) -> None:
        self.new_game()

    def _reset(self) -> None:
        self._advice = Advice(self, self._game, self._begin_assistance)
        self._bot = Bot(self._game, self._advice, self.cursor, self._after_move)
        self.mouse = Mouse()
        self.cursor.reset(self._game.setup.rows, self._game.setup.cols)

    # Playing

    def press_key(self, key: str) -> None:
        if key not in GESTURES:
            self.cursor.press_key(key)
        elif self.cursor.aimed:
            self._play(GESTURES[key], self.cursor.cell, open_chords=True)
        else:
            self.cursor.go_to(self.cursor.cell)  # Show where the next key would act.

    def click(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor.click(cell)
        on_count = self._game.symbol(cell).isdigit()
        if not (gesture == "mark" and on_count and self.mouse.defer_mark()):
            self._play(gesture, cell, open_chords=self._left_click_chords)

    @property
    def _left_click_chords(self) -> bool:
        return self.session.options.is_on("left_click_chords")

    def undo(self) -> None:
        self._bot.stop()
        if self.session.undo():
            self.begin()
        else:
            self._advice.refresh(self._game)

    def pause(self) -> None:
        self._bot.stop()
        if self._game.running:
            self._game.pause()
            self.session.autosave.note_clock()

    def resume(self) -> None:
        if self._game.paused:
            self._game.resume()
            self.session.autosave.note_clock()

    def _toggle_pause(self) -> None:
        (self.resume if self._game.paused else self.pause)()

    def _play(self, gesture: Gesture, cell: Cell, *, open_chords: bool) -> None:
        """A click that can do nothing is sent too, since it counts against efficiency."""
        self._bot.stop()
        game = self._game
        if game.paused or game.over:
            self.resume()
            return
        try:
            if gesture == "mark":
                game.flag(cell, self._next_mark(cell))
            elif gesture == "chord" or (open_chords and game.symbol(cell).isdigit()):
                game.chord(cell)
            else:
                game.open(cell)
        except RequestError as error:
            if error.code not in SILENT_REFUSALS:
                raise
        else:
            self._after_move(only_marks=gesture == "mark" and not game.over)

    def _next_mark(self, cell: Cell) -> wire.Mark:
        symbol = self._game.symbol(cell)
        if symbol == "F" and self.session.options.is_on("question_marks"):
            return "question"
        return "flag" if symbol == "#" else "none"

    def _after_move(self, *, only_marks: bool = False) -> None:
        self.session.note_move()
        if not only_marks:  # The solver does not look at marks, so its advice stands.
            self._advice.refresh(self._game)

    # Asking the solver

    def position(self) -> Position:
        if self._game.status == "playing":
            self._game.analyze()  # The game is now assisted, as it would be by its odds.
            self.session.note_assistance()
        return Position.of(self._game)

    def studied(self) -> tuple[Game, None] | None:
        return (self._game, None) if self._game.over else None

    def _toggle_bot(self) -> None:
        if self._bot.playing:
            self._bot.stop()
        elif self._begin_assistance():
            self._bot.start()

    def _begin_assistance(self) -> bool:
        if self._game.over:
            self.ui.notice = "The game is over. Press v to study it."
            return False
        self.resume()
        self.session.note_assistance()
        return True

    # Time

    def due(self) -> float | None:
        next_second = time.monotonic() + 1 - self._game.elapsed_ms % 1000 / 1000
        dues = (self._bot.due, next_second if self._game.running else None)
        return min((due for due in dues if due is not None), default=None)

    def tick(self) -> None:
        self._bot.tick()

    # Menus

    def game_menu(self) -> Sequence[Sequence[Item]]:
        return [
            [Item("New", "n", self.new_game), Item("Same board again", "r", self.restart)],
            [*map(self._preset_item, PRESET_KEYS), Item("Custom...", "c", self._ask_size)],
            [
                Item("Undo", "u", self.undo),
                Item("Pause", "p", self._toggle_pause, lambda: self._game.paused),
            ],
            [
                Item("Best times", "t", partial(game_dialogs.best_times, self.ui)),
                Item("Board ID", "d", partial(game_dialogs.board_id, self.ui)),
            ],
        ]

    def solver_menu(self) -> Sequence[Item]:
        bot = Item("Watch the bot", "b", self._toggle_bot, lambda: self._bot.playing)
        return [*self._advice.menu(), bot]

    def _preset_item(self, name: str) -> Item:
        size = self._game.preset_size(name)

        def is_chosen() -> bool:
            return replace(self.session.setup, **size) == self.session.setup

        return Item(name.title(), PRESET_KEYS[name], partial(self.new_game, **size), is_chosen)

    # The scene

    def scene(self) -> Scene:
        game = self._game
        state = "bot playing" if self._bot.playing else "assisted" if game.assisted else ""
        caption = ", ".join(filter(None, [wording.describe(game.setup), state]))
        won = self.session.result.won if self.session.result else None
        return Scene(caption, self._board(), self._messages(), self._keys(), won)

    def _board(self) -> Board:
        game, result = self._game, self.session.result
        advised = self._advice.looks(result.highlights() if result else {})
        chords = self._left_click_chords

        def look(cell: Cell) -> Look:
            if game.paused:
                return Look("#")
            pressed = not game.over and self.mouse.presses(cell, game.symbol, left_chords=chords)
            return advised(cell)._replace(pressed=True) if pressed else advised(cell)

        counters = game.mines_left, game.elapsed_ms // 1000
        has_odds = self._advice.showing_odds
        return Board(self.cursor.view, look, self.cursor.cell, *counters, self._face(), has_odds)

    def _face(self) -> Face:
        if self._game.status == "won" or self._game.status == "lost":
            return self._game.status
        return "held" if self.mouse.pending else "playing"

    def _messages(self) -> list[str]:
        if result := self.session.result:
            return result.lines(self.session.ranking)
        if self._game.paused:
            return ["Paused. Press p or click to go on."]
        return self._advice.messages()

    def _keys(self) -> list[KeyHint]:
        new, menu, exit_ = KeyHint("n", "new", "n"), KeyHint("m", "menu"), KeyHint("q", "exit")
        if self._game.over:
            again = [KeyHint("r", "same board", "r"), KeyHint("x", "practise", "x")]
            return [*again, menu, new, KeyHint("v", "view the game", "v"), HELP, exit_]
        moves = [KeyHint("Arrows", "move"), KeyHint("Space", "open"), KeyHint("f", "flag")]
        return [*moves, self._advice.key_hint(), new, menu, HELP, exit_]


SECONDS_PER_MOVE = 0.25


class Bot:
    def __init__(
        self, game: Game, advice: Advice, cursor: Cursor, after_move: Callable[[], None]
    ) -> None:
        self._game = game
        self._advice = advice
        self._cursor = cursor
        self._after_move = after_move
        self.due: float | None = None

    @property
    def playing(self) -> bool:
        return self.due is not None

    def start(self) -> None:
        """Show the next move, and play it when it is due."""
        hint = self._advice.hint()
        hint.skip_to_end()
        self._cell = hint.cell
        self._cursor.go_to(hint.cell)
        self.due = time.monotonic() + SECONDS_PER_MOVE

    def stop(self) -> None:
        self.due = None

    def tick(self) -> None:
        if self.due is None or self.due > time.monotonic():
            return
        self.stop()
        if self._game.symbol(self._cell) == "F":
            self._game.flag(self._cell, "none")
        self._game.open(self._cell)
        self._after_move()
        if not self._game.over:
            self.start()
