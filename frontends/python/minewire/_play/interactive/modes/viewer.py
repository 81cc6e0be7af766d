"""The replay viewer: a game move by move, with its mistakes and its win chance."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from minewire import wire

from ...model import commentary, wording
from ...model.board import Cell
from ...model.game import Game
from ...model.highlights import Highlight, Highlights
from ...model.position import Position
from ...model.replay import Replay, WinCurve
from ...model.results import is_mistake
from .. import game_dialogs, help_texts
from ..advice import Advice
from ..menu_model import Item
from ..playback import Playback
from ..scene import Board, Face, Graph, KeyHint, Scene
from .base import BACK, HELP, Mode, UiState

LEAP = 10
CLOCK_REDRAW_SECONDS = 0.2
# How long a tick may spend on the graph before keys are read again.
CURVE_SECONDS = 0.03
PlayFrom = Callable[[Game, int, Cell], None]


class ViewerMode(Mode):
    help_title, help_text = "The viewer", help_texts.VIEWER

    def __init__(self, ui: UiState, game: Game, play_from: PlayFrom) -> None:
        """It opens just before a loss's fatal move, and otherwise at the start."""
        super().__init__(ui)
        self._replay = Replay(game)
        self._curve = WinCurve(self._replay)
        self._playback = Playback(self._replay)
        self._advice = Advice(self._replay.frame)
        self._play_from = play_from
        self.cursor.reset(game.setup.rows, game.setup.cols)
        self._seek(len(self._replay.moves) - 1 if game.status == "lost" else 0)

    # Moving through the game

    def press_key(self, key: str) -> None:
        if key in ("H", "L"):
            self._step(LEAP if key == "L" else -LEAP)

    def click_graph(self, fraction: float) -> None:
        self._seek(round(fraction * len(self._replay.moves)))

    def pause(self) -> None:
        if self._playback.playing:
            self._seek(self._replay.position)

    def _step(self, moves: int) -> None:
        self._seek(self._replay.position + moves)

    def _seek(self, position: int) -> None:
        self._playback.stop()
        self._show(position)

    def _jump_to_mistake(self, direction: int) -> None:
        position = self._replay.mistake_after(direction)
        if position is not None:
            self._seek(position)
        elif self._replay.result is None:
            self.ui.notice = "Only a finished game's moves are graded."
        elif self._replay.mistakes:
            self.ui.notice = f"There is no {'later' if direction > 0 else 'earlier'} mistake."
        else:
            self.ui.notice = "This game has no mistakes."

    def _toggle_playing(self) -> None:
        if self._playback.playing:
            self.pause()
            return
        if self._replay.at_end:
            self._show(0)
        self._advice.walkthrough = None
        self._playback.start()

    def _show(self, position: int) -> None:
        replay = self._replay
        replay.seek(position)
        self._advice.refresh(replay.frame)
        if replay.next_move is not None:
            self.cursor.follow(Cell.of(replay.next_move))
        if not self._playback.playing:
            self._curve.chance_at(replay.position)
        if (mistake := self._mistake()) and mistake["grade"] == "needless_guess":
            self._advice.hint()  # The safe cell, and its proof.

    def _mistake(self) -> wire.GradedMove | None:
        guess = self._replay.guesses.get(self._replay.position)
        return guess if guess and is_mistake(guess) and not self._playback.playing else None

    def _hint(self, *, last_step: bool = False) -> None:
        self.pause()
        if not self._replay.frame.over:
            self.cursor.go_to(self._advice.hint(last_step=last_step).cell)

    def _try_from_here(self) -> None:
        replay = self._replay
        moves = replay.position - 1 if replay.frame.over else replay.position
        self._play_from(replay.game, moves, self.cursor.cell)

    def position(self) -> Position:
        return Position.of(self._replay.frame)

    # Time

    def due(self) -> float | None:
        if not self._curve.complete:
            return time.monotonic()
        due = self._playback.due
        return None if due is None else min(due, time.monotonic() + CLOCK_REDRAW_SECONDS)

    def tick(self) -> None:
        if (position := self._playback.advance()) != self._replay.position:
            self._show(position)
        deadline = time.monotonic() + CURVE_SECONDS
        while not self._curve.complete and time.monotonic() < deadline:
            self._curve.extend()

    # Menus

    def game_menu(self) -> Sequence[Sequence[Item]]:
        playback, last = self._playback, len(self._replay.moves)
        return [
            [
                Item("Next move", "right", partial(self._step, 1)),
                Item("Previous move", "left", partial(self._step, -1)),
                Item("Start", "home", partial(self._seek, 0)),
                Item("End", "end", partial(self._seek, last)),
                Item("Next mistake", "n", partial(self._jump_to_mistake, 1)),
                Item("Previous mistake", "p", partial(self._jump_to_mistake, -1)),
            ],
            [
                Item("Play", " ", self._toggle_playing, lambda: playback.playing),
                Item("Faster", "up", partial(playback.change_speed, 1)),
                Item("Slower", "down", partial(playback.change_speed, -1)),
            ],
            [
                Item("Try from here", "t", self._try_from_here),
                Item("Export...", "e", partial(game_dialogs.export, self.ui, self._replay.game)),
            ],
        ]

    def solver_menu(self) -> Sequence[Item]:
        return self._advice.menu(self._hint, self._advice.toggle_odds)

    # The scene

    def scene(self) -> Scene:
        caption = f"viewer: {wording.describe(self._replay.game.setup)}"
        return Scene(caption, self._board(), self._messages(), self._keys())

    def _board(self) -> Board:
        frame, has_odds = self._replay.frame, self._advice.showing_odds
        face: Face = "won" if frame.status == "won" else "lost" if frame.over else "playing"
        look = self._advice.looks(self._highlights())
        cursor = self.cursor.cell if has_odds else None
        counters = frame.mines_left, self._playback.elapsed_ms // 1000
        return Board(self.cursor.view, look, cursor, *counters, face, has_odds, self._graph())

    def _highlights(self) -> Highlights:
        move, mistake = self._replay.next_move, self._mistake()
        if move is None:
            return self._replay.result.highlights() if self._replay.result else {}
        marks = {Cell.of(move): Highlight("wrong" if mistake else "move")}
        if mistake and mistake["grade"] == "worse_guess" and "best" in mistake:
            marks[Cell.of(mistake["best"])] = Highlight("guess")
        hinted = self._advice.walkthrough.highlights() if self._advice.walkthrough else {}
        if Cell.of(move) in hinted and not mistake:
            return {}
        if mistake and (count := hinted.get(Cell.of(move))):
            marks[Cell.of(move)] = Highlight("wrong", count.letter)
        return marks

    def _graph(self) -> Graph:
        replay, chances = self._replay, self._curve.chances
        points, labels = sorted(chances.items()), ("0%", "100%")
        graph = Graph("Win chance", points, len(replay.moves), 0, 1, labels, replay.mistakes)
        is_known = replay.position in chances and not self._playback.playing
        reading = wording.chance(chances[replay.position]) if is_known else ""
        return graph._replace(position=replay.position, reading=reading)

    def _messages(self) -> list[str]:
        replay, playback, mistake = self._replay, self._playback, self._mistake()
        if replay.at_end and replay.result:
            return [replay.result.figures.speed(), replay.result.verdict(), replay.result.luck()]
        lines = [commentary.next_move(replay, graded=not playback.playing)]
        if playback.playing or playback.speed != 1:
            lines[0] += f" Speed {playback.speed:g}x."
        if mistake and mistake["grade"] == "worse_guess" and "best" in mistake:
            lines.append(commentary.better_guess(mistake))
        return lines + self._advice.messages(self.cursor.cell)

    def _keys(self) -> list[KeyHint]:
        return [
            HELP,
            KeyHint("←", "", "left", "back"),
            KeyHint("→", "step", "right", "forward"),
            KeyHint("Space", "stop" if self._playback.playing else "play", " "),
            KeyHint("p", "", "p", "previous mistake"),
            KeyHint("n", "mistakes", "n", "next mistake"),
            self._advice.key_hint(),
            KeyHint("t", "try it", "t", "try from here"),
            BACK,
        ]
