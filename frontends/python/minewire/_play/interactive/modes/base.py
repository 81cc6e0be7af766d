"""What every mode has, and the stack that they are on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ...model.board import Cell
from ...model.game import Game
from ...model.position import Position
from ...session import Session
from ..cursor import Cursor
from ..dialog_model import Dialog
from ..menu_model import Item
from ..mouse import Gesture, Mouse
from ..scene import KeyHint, Scene

BACK = KeyHint("Esc", "close", "escape")
HELP = KeyHint("?", "help", "?")


class Mode(ABC):
    """One thing on screen. A mode overrides the input that means something to it."""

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
        """A key that is no menu item's."""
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
        """What to put on the analysis board."""
        return None

    def studied(self) -> tuple[Game, int | None] | None:
        """The finished game on screen, if any, and the index of the move that is shown."""
        return None

    def due(self) -> float | None:
        """When `tick` has work to do or the scene changes by itself, on the monotonic clock."""
        return None

    def tick(self) -> None:
        return

    def pause(self) -> None:
        """The player is looking elsewhere."""
        return


class UiState:
    """The modes, of which the last is on screen, and what is shown over or under it."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.modes: list[Mode] = []
        self.dialog: Dialog | None = None
        self.notice = session.options.problem
        self.exiting = False

    def push(self, mode: Mode) -> None:
        """Going back never meets two modes of one kind."""
        for old in self.modes:
            old.pause()
        self.modes = [old for old in self.modes if type(old) is not type(mode)] + [mode]

    def back(self) -> None:
        self.modes.pop()

    def exit(self) -> None:
        self.exiting = True
