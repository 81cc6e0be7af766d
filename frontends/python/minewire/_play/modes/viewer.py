"""The replay viewer: a game move by move, with its mistakes, its pauses and a graph."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial

from minewire import wire

from ..errors import InputError
from ..interactive import game_dialogs
from ..interactive.advice import Advice
from ..interactive.controls import Item
from ..interactive.mode import BACK, HELP, Mode, UiState
from ..interactive.pointer import Gesture
from ..interactive.scene import Board, Face, Graph, KeyHint, Scene
from ..model import wording
from ..model.board import Cell, Highlight, Highlights
from ..model.game import Game
from ..model.position import Position
from ..model.review import Replay, better_move

LEAP = 10
CLOCK_REDRAW_SECONDS, MOUSE_REDRAW_SECONDS = 0.2, 0.04
MOUSE_TRAIL_MS = 700
PlayFrom = Callable[[Game, int, Cell], None]
HELP_TEXT = """\
The board is shown just before a move, which is marked blue, or
red if it was a mistake. The better move is then green if it is
safe, or orange if it is a guess. The graph is the chance of
winning with the engine's play, and its red marks are mistakes.
The window draws a replay's mouse, over the wait for each move.

Left, Right   one move; H and L for ten; or click the graph
Home, End     the start, the end
n, p          the next mistake, the previous one
z, Z          the longest pause, and on to the shorter; back
c             chart the pace, or the win chance
w, W, click   ask about this cell, one by number, the clicked one
Space         play at real speed; Up and Down change the speed
i             a hint, or the next step of its proof; I for the last
o             the odds
t             try from here: play on from this position
a, x, e       the analysis board; practise this game; export it
Esc           go back"""


class ViewerMode(Mode):
    help_title, help_text = "The viewer", HELP_TEXT

    def __init__(self, ui: UiState, game: Game, play_from: PlayFrom) -> None:
        """The viewer opens just before a loss's fatal move, and otherwise at the start."""
        super().__init__(ui)
        self._replay = replay = Replay(game)
        self._playback = Playback(replay)
        self._advice = Advice(self, replay.frame, self._may_ask)
        self._play_from = play_from
        # Where good play always wins, the win chance is a flat line.
        self._showing_pace = game.setup.no_guess or game.setup.guesses != "chance"
        self.cursor.reset(game.setup.rows, game.setup.cols)
        self._seek(replay.result.verdict.get("index", 0) if replay.result else 0)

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
        self._need_review()
        position = self._replay.mistake_after(direction)
        if position is not None:
            self._seek(position)
        elif self._replay.mistakes:
            self.ui.notice = f"There is no {'later' if direction > 0 else 'earlier'} mistake."
        else:
            self.ui.notice = "This game has no mistakes."

    def _jump_to_pause(self, step: int) -> None:
        """Go to the longest pause or, from a pause, to the next shorter (1) or longer (-1) one."""
        self._need_review()
        pauses, rank = self._replay.pauses, self._replay.pause_rank
        if not pauses:
            raise InputError("This game has no pauses.")
        pause = pauses[0 if rank is None else (rank + step) % len(pauses)]
        self._seek(pause["index"])
        if "safe" in pause and self._advice.walkthrough is None:
            self._advice.explain(Cell.of(pause["safe"]))

    def _need_review(self) -> None:
        if self._replay.result is None:
            raise InputError("Only a finished game is reviewed.")

    def _toggle_playing(self) -> None:
        if self._playback.playing:
            self.pause()
            return
        if self._replay.at_end:
            self._show(0)
        self._advice.walkthrough = None
        self._playback.start()

    def _toggle_graph(self) -> None:
        self._need_review()
        self._showing_pace = not self._showing_pace

    def _show(self, position: int) -> None:
        replay = self._replay
        replay.seek(position)
        self._advice.refresh(replay.frame)
        if replay.next_move is not None:
            self.cursor.follow(Cell.of(replay.next_move))
        if cell := self._cell_to_prove():
            self._advice.explain(Cell.of(cell))

    def _mistake(self) -> wire.GradedMove | None:
        move = self._replay.graded
        return move if move and move["mistake"] and not self._playback.playing else None

    def _cell_to_prove(self) -> wire.Cell | None:
        """At a mistake, return the proved mine that it opened, or else a cell that was safe."""
        mistake, result = self._mistake(), self._replay.result
        if mistake is None or result is None:
            return None
        if result.verdict.get("index") == mistake["index"] and "steps" in result.verdict:
            return result.verdict["mine"]
        return mistake["best"] if "best" in mistake and not mistake["best"]["risk"] else None

    def _try_from_here(self) -> None:
        replay = self._replay
        moves = replay.position - 1 if replay.frame.over else replay.position
        self._play_from(replay.game, moves, self.cursor.cell)

    # Asking

    def click(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor.click(cell)
        if not self._replay.frame.symbol(cell).isdigit():
            self._advice.ask_about(cell)

    def _may_ask(self) -> bool:
        self.pause()
        if self._replay.frame.over:
            self.ui.notice = "The game is over here. Step back to ask about it."
        return not self._replay.frame.over

    def position(self) -> Position:
        return Position.of(self._replay.frame)

    def studied(self) -> tuple[Game, int] | None:
        return (self._replay.game, self._replay.position) if self._replay.result else None

    # Time

    def due(self) -> float | None:
        due = self._playback.due
        redraw = MOUSE_REDRAW_SECONDS if self._replay.mouse else CLOCK_REDRAW_SECONDS
        return None if due is None else min(due, time.monotonic() + redraw)

    def tick(self) -> None:
        if (position := self._playback.advance()) != self._replay.position:
            self._show(position)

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
                Item("Longest pause, or the next", "z", partial(self._jump_to_pause, 1)),
                Item("Previous pause", "Z", partial(self._jump_to_pause, -1)),
            ],
            [
                Item("Play", " ", self._toggle_playing, lambda: playback.playing),
                Item("Faster", "up", partial(playback.change_speed, 1)),
                Item("Slower", "down", partial(playback.change_speed, -1)),
                Item("Chart the pace", "c", self._toggle_graph, lambda: self._showing_pace),
            ],
            [
                Item("Try from here", "t", self._try_from_here),
                Item("Export...", "e", partial(game_dialogs.export, self.ui, self._replay.game)),
            ],
        ]

    def solver_menu(self) -> Sequence[Item]:
        return self._advice.menu()

    # The scene

    def scene(self) -> Scene:
        replay = self._replay
        caption = f"viewer: {wording.describe(replay.game.setup)}"
        if replay.at_end and (result := replay.result):
            messages = [*result.lines(), result.mistakes_and_luck()]
            return Scene(caption, self._board(), messages, self._keys(), result.won)
        return Scene(caption, self._board(), self._messages(), self._keys())

    def _board(self) -> Board:
        frame, has_odds = self._replay.frame, self._advice.showing_odds
        face: Face = "won" if frame.status == "won" else "lost" if frame.over else "playing"
        look = self._advice.looks(self._highlights())
        cursor = self.cursor.cell if has_odds else None
        counters = frame.mines_left, self._playback.elapsed_ms // 1000
        extras = self._graph(), self._mouse_path()
        return Board(self.cursor.view, look, cursor, *counters, face, has_odds, *extras)

    def _highlights(self) -> Highlights:
        move, mistake = self._replay.next_move, self._mistake()
        if move is None:
            return self._replay.result.highlights() if self._replay.result else {}
        marks = {Cell.of(move): Highlight("wrong" if mistake else "move")}
        if guess := self._better_guess():
            marks[Cell.of(guess)] = Highlight("guess")
        hinted = self._advice.walkthrough.highlights() if self._advice.walkthrough else {}
        if Cell.of(move) in hinted and not mistake:
            return {}
        if mistake and (count := hinted.get(Cell.of(move))):
            marks[Cell.of(move)] = Highlight("wrong", count.letter)
        return marks

    def _better_guess(self) -> wire.RatedMove | None:
        best = mistake.get("best") if (mistake := self._mistake()) else None
        return best if best and best["risk"] else None

    def _mouse_path(self) -> list[tuple[float, float]]:
        if not self._playback.playing:
            return self._replay.mouse_before_move()
        now = self._playback.elapsed_ms
        return self._replay.mouse_between(now - MOUSE_TRAIL_MS, now)

    def _graph(self) -> Graph | None:
        replay, spell = self._replay, wording.speed if self._showing_pace else wording.chance
        if not replay.curve:
            return None
        if self._showing_pace:
            points = [(point["index"], point["pace"]) for point in replay.curve]
            high = max(1.0, *(pace for _, pace in points))
            labels = "0", f"{high:.{1 if high < 100 else 0}f}"
            graph = Graph("Pace 3BV/s", points, len(replay.moves), 0, high, labels)
        else:
            points = [(point["index"], point["win_chance"]) for point in replay.curve]
            graph = Graph("Win chance", points, len(replay.moves), 0, 1, ("0%", "100%"))
        reading = spell(max(point for point in points if point[0] <= replay.position)[1])
        return graph._replace(marks=replay.mistakes, position=replay.position, reading=reading)

    def _messages(self) -> list[str]:
        replay, playback = self._replay, self._playback
        speed = f"Speed {playback.speed:g}x." if playback.playing or playback.speed != 1 else ""
        comment = "" if playback.playing else replay.comment()
        better = better_move(guess) if (guess := self._better_guess()) else ""
        return [
            wording.joined(replay.name_move(), comment, better, speed),
            *self._advice.messages(),
        ]

    def _keys(self) -> list[KeyHint]:
        return [
            HELP,
            KeyHint("←", "", "left", "back"),
            KeyHint("→", "step", "right", "forward"),
            KeyHint("Space", "stop" if self._playback.playing else "play", " "),
            KeyHint("p", "", "p", "previous mistake"),
            KeyHint("n", "mistakes", "n", "next mistake"),
            KeyHint("z", "pauses", "z"),
            self._advice.key_hint(),
            KeyHint("t", "try it", "t", "try from here"),
            BACK,
        ]


# Playing at the game's own speed

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
# A program's moves can all have one time, and would flash past.
MIN_GAP_MS = 20


class Playback:
    def __init__(self, replay: Replay, clock: Callable[[], float] = time.monotonic) -> None:
        self._replay = replay
        self._clock = clock
        self.speed: float = 1
        self.due: float | None = None
        """This is when the next move is due, or None while playback is stopped."""

    @property
    def playing(self) -> bool:
        return self.due is not None

    @property
    def elapsed_ms(self) -> int:
        """Return the time on the replayed game's clock."""
        position = self._replay.position
        last_move = self._replay.ms_at(position)
        if self.due is None:
            return last_move
        to_go = max(0, self.due - self._clock()) * 1000 * self.speed
        return max(last_move, round(self._replay.ms_at(position + 1) - to_go))

    def start(self) -> None:
        if not self._replay.at_end:
            self.due = self._clock() + self._gap(self._replay.position)

    def stop(self) -> None:
        self.due = None

    def change_speed(self, steps: int) -> None:
        old = self.speed
        self.speed = SPEEDS[max(0, min(SPEEDS.index(old) + steps, len(SPEEDS) - 1))]
        if self.due is not None:
            self.due = self._clock() + (self.due - self._clock()) * old / self.speed

    def advance(self) -> int:
        """Return the position to show now, which is several moves on if drawing fell behind."""
        position = self._replay.position
        while self.due is not None and self.due <= self._clock():
            position += 1
            self.due = (
                self.due + self._gap(position) if position < len(self._replay.moves) else None
            )
        return position

    def _gap(self, position: int) -> float:
        ms = self._replay.ms_at(position + 1) - self._replay.ms_at(position)
        return max(ms, MIN_GAP_MS) / 1000 / self.speed
