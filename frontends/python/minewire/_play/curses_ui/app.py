"""The curses game's loop: wait, act, draw."""

from __future__ import annotations

import itertools

from ..interactive import dialogs
from ..interactive.controller import Controller
from ..interactive.keys import press_key
from ..interactive.menus import build_menus
from ..shared.wording import WORKING
from . import theme
from .board_view import BoardView
from .decoder import Event, Mouse, Wheel
from .dialog_box import DialogBox
from .menu_bar import MenuBar
from .screen import Screen, wrap
from .terminal import Terminal

CELLS_PER_WHEEL_STEP = 3


def play(controller: Controller, *, ascii_only: bool) -> None:
    with Terminal() as terminal:
        screen = Screen(
            terminal.window, ascii_only=ascii_only or not theme.terminal_takes_unicode()
        )
        try:
            App(terminal, screen, controller).run()
        except KeyboardInterrupt:
            controller.save_for_next_time()
            raise
        controller.save_for_next_time()


class App:
    def __init__(self, terminal: Terminal, screen: Screen, controller: Controller) -> None:
        self._terminal = terminal
        self._screen = screen
        self._controller = controller
        self._menus = build_menus(controller)
        self._menu_bar = MenuBar(screen, self._menus)
        self._last_dialog_box: DialogBox | None = None
        self._face_held = False
        self._spinner = itertools.cycle("|/-\\")
        controller.game.engine.while_waiting = self._show_working

    def run(self) -> None:
        controller = self._controller
        with controller.explaining():
            dialogs.offer_saved_game(controller)
        while not controller.leaving:
            self._draw()
            for event in self._terminal.wait(controller.seconds_to_next_tick()):
                if not controller.leaving:
                    with controller.explaining():
                        self._handle(event)
            controller.tick()

    def _handle(self, event: Event) -> None:
        if event == "interrupt":
            raise KeyboardInterrupt
        if event == "hang-up":
            self._controller.leave()
        elif event == "redraw":
            self._terminal.start_afresh()
        elif event == "suspend":
            self._controller.suspend()
            self._draw()  # A terminal with one screen goes on showing this.
            self._terminal.suspend()
        elif dialog_box := self._dialog_box():
            dialog_box.handle(event)
        else:
            self._handle_input(event, BoardView(self._screen, self._controller))

    def _handle_input(self, event: Event, view: BoardView) -> None:
        if isinstance(event, Wheel):
            self._controller.scroll(*(step * CELLS_PER_WHEEL_STEP for step in event))
        elif isinstance(event, Mouse):
            self._handle_mouse(event, view)
        elif self._menu_bar.wants_key(event):
            self._menu_bar.key(event)
        else:
            press_key(self._controller, self._menus, event)

    def _handle_mouse(self, mouse: Mouse, view: BoardView) -> None:
        on_face, cell = view.face.holds(mouse.y, mouse.x), view.cell_at(mouse.y, mouse.x)
        if self._menu_bar.wants_mouse(mouse):
            self._menu_bar.mouse(mouse)
        elif mouse.action == "press":
            self._face_held = on_face and mouse.button == "left"
            self._controller.press(mouse.button, cell)
        elif mouse.action == "drag":
            self._controller.drag(None if self._face_held else cell)
        else:
            was_on_face, self._face_held = self._face_held, False
            self._controller.release(None if was_on_face else cell)
            if was_on_face and on_face:
                self._controller.new_game()

    def _dialog_box(self) -> DialogBox | None:
        dialog, controller = self._controller.dialog, self._controller
        if dialog is None:
            return None
        if self._last_dialog_box is None or self._last_dialog_box.dialog is not dialog:
            self._last_dialog_box = DialogBox(self._screen, dialog, controller.answer)
            if dialog.to_copy and dialog.to_copy not in controller.parting_words:
                controller.parting_words.append(dialog.to_copy)
        return self._last_dialog_box

    def _show_working(self) -> None:
        if self._terminal.take_interrupt():
            raise KeyboardInterrupt
        self._draw(working=f"{WORKING} {next(self._spinner)}")

    def _draw(self, working: str = "") -> None:
        screen, view = self._screen, BoardView(self._screen, self._controller)
        screen.clear()
        if not view.fits:
            for y, line in enumerate(wrap(["Too small to play in. q exits."], screen.width)):
                screen.put(y, 0, line, theme.TEXT)
            screen.show(0, 0)
            return
        view.draw(face_held=self._face_held, working=working)
        self._menu_bar.draw(self._controller.caption())
        if dialog_box := self._dialog_box():
            dialog_box.draw()
            screen.show(*dialog_box.focus)
        elif self._menu_bar.is_open:
            screen.show(*self._menu_bar.focus)
        else:
            screen.show(*view.place_of(self._controller.cursor))
