"""The base class of the modes, and the stack that they are on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..model.board import Cell
from ..model.game import Game
from ..model.position import Position
from ..session import Session
from .controls import Dialog, Item
from .pointer import Cursor, Gesture, Mouse
from .scene import KeyHint, Scene

BACK = KeyHint("Esc", "close", "escape")
HELP = KeyHint("?", "help", "?")


class Mode(ABC):
    """A mode is one screen, such as the viewer. It overrides the handlers of the input it uses."""

    help_title: ClassVar[str]
    help_text: ClassVar[str]

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self.session = ui.session
        self.cursor = Cursor()
        self.mouse = Mouse()

    @abstractmethod
    def scene(self) -> Scene: ...

    def game_menu(self) -> Sequence[Sequence[Item]]:
        return []

    def solver_menu(self) -> Sequence[Item]:
        return []

    def press_key(self, key: str) -> None:
        """Handle a key that belongs to no menu item."""
        self.cursor.press_key(key)

    def click(self, gesture: Gesture, cell: Cell) -> None:
        self.cursor.click(cell)

    def hover(self, cell: Cell | None) -> None:
        self.cursor.hover(cell)

    def click_face(self) -> None:
        return

    def click_graph(self, fraction: float) -> None:
        return

    def position(self) -> Position | None:
        """Return what to put on the analysis board."""
        return None

    def studied(self) -> tuple[Game, int | None] | None:
        """Return the finished game on screen, if any, and the index of the move that is shown."""
        return None

    def due(self) -> float | None:
        """Return the monotonic time at which `tick` has work or the scene changes, if any."""
        return None

    def tick(self) -> None:
        return

    def pause(self) -> None:
        """Stop anything that runs by itself, because the player is looking elsewhere."""
        return


class UiState:
    """This holds the stack of modes, whose last is on screen, and any dialog or notice."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.modes: list[Mode] = []
        self.dialog: Dialog | None = None
        self.notice = session.options.problem
        self.exiting = False

    def push(self, mode: Mode) -> None:
        """Show a mode. It replaces any earlier mode of its class, so the stack stays short."""
        for old in self.modes:
            old.pause()
        self.modes = [old for old in self.modes if type(old) is not type(mode)] + [mode]

    def back(self) -> None:
        self.modes.pop()

    def exit(self) -> None:
        self.exiting = True
