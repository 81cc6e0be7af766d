"""The curses game's loop: wait, act, draw."""

from __future__ import annotations

import itertools

from ..controller import Controller
from ..interactive.scene import Board, Scene
from ..model.wording import THINKING
from . import theme
from .decoder import Event, Mouse, Paste, Wheel
from .dialog_box import DialogBox
from .footer import Footer
from .menu_bar import MenuBar
from .screen import Screen, wrap
from .terminal import Terminal
from .views import BoardView, PageView, room_for_board, room_for_page

MIN_HEIGHT, MIN_WIDTH = 8, 20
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
        self._menu_bar = MenuBar(screen, controller.menus, controller.perform)
        self._last_dialog_box: DialogBox | None = None
        self._face_held = False
        self._spinner = itertools.cycle("|/-\\")
        self._scene = self._fitted_scene()
        controller.session.game.engine.while_waiting = self._show_thinking

    def run(self) -> None:
        controller = self._controller
        while not controller.ui.exiting:
            self._draw()
            for event in self._terminal.wait(controller.seconds_to_next_tick()):
                if not controller.ui.exiting:
                    self._handle(event)
            controller.tick()

    # Input

    def _handle(self, event: Event) -> None:
        if event == "interrupt":
            raise KeyboardInterrupt
        if event == "hang-up":
            self._controller.ui.exit()
        elif event == "redraw":
            self._terminal.reset()
        elif event == "suspend":
            self._controller.suspend()
            self._draw()  # A terminal with no alternate screen keeps showing this frame.
            self._terminal.suspend()
        elif dialog_box := self._dialog_box():
            dialog_box.handle(event)
        else:
            self._handle_input(event)

    def _handle_input(self, event: Event) -> None:
        self._scene = self._fitted_scene()
        if isinstance(event, Wheel):
            self._controller.scroll(*(step * CELLS_PER_WHEEL_STEP for step in event))
        elif isinstance(event, Paste):
            self._controller.paste(event.text)
        elif isinstance(event, Mouse):
            self._handle_mouse(event)
        elif self._menu_bar.wants_key(event):
            self._menu_bar.key(event)
        else:
            self._controller.press_key(event)

    def _handle_mouse(self, mouse: Mouse) -> None:
        if not self._fits():
            return
        view, controller = self._view(), self._controller
        key = Footer(self._screen, self._scene, view.free_lines).key_at(mouse.y, mouse.x)
        if self._menu_bar.wants_mouse(mouse):
            self._menu_bar.mouse(mouse)
        elif view.graph.holds(mouse.y, mouse.x) and mouse.action != "release":
            controller.click_graph((mouse.x - view.graph.left) / (view.graph.width - 1))
        elif key and mouse.action == "press":
            controller.press_key(key)
        else:
            self._handle_button(mouse, view)

    def _handle_button(self, mouse: Mouse, view: BoardView | PageView) -> None:
        on_face, cell = view.face.holds(mouse.y, mouse.x), view.cell_at(mouse.y, mouse.x)
        if mouse.action == "press":
            self._face_held = on_face and mouse.button == "left"
            self._controller.press(mouse.button, cell)
        elif mouse.action == "drag":
            self._controller.drag(None if self._face_held else cell)
        else:
            was_on_face, self._face_held = self._face_held, False
            self._controller.release(None if was_on_face else cell)
            if was_on_face and on_face:
                self._controller.click_face()

    # Drawing

    def _fits(self) -> bool:
        return self._screen.height >= MIN_HEIGHT and self._screen.width >= MIN_WIDTH

    def _fitted_scene(self) -> Scene:
        screen, body = self._screen, self._controller.scene().body
        if isinstance(body, Board):
            self._controller.fit(*room_for_board(screen, body))
        else:
            self._controller.fit(*room_for_page(screen, body))
        return self._controller.scene()

    def _view(self) -> BoardView | PageView:
        screen, body = self._screen, self._scene.body
        return BoardView(screen, body) if isinstance(body, Board) else PageView(screen, body)

    def _dialog_box(self) -> DialogBox | None:
        dialog, controller = self._controller.ui.dialog, self._controller
        if dialog is None:
            return None
        if self._last_dialog_box is None or self._last_dialog_box.dialog is not dialog:
            self._last_dialog_box = DialogBox(self._screen, dialog, controller.answer)
            if dialog.to_copy and dialog.to_copy not in controller.exit_messages:
                controller.exit_messages.append(dialog.to_copy)
        return self._last_dialog_box

    def _show_thinking(self) -> None:
        """The game may be half way through a change, so only the last line is drawn again."""
        if self._terminal.take_interrupt():
            raise KeyboardInterrupt
        screen, text = self._screen, f"{THINKING} {next(self._spinner)}"
        screen.put(screen.height - 1, 0, text.center(screen.width), theme.STRONG)
        screen.show(screen.height - 1, 0)

    def _draw(self) -> None:
        screen = self._screen
        screen.clear()
        if not self._fits():
            for y, line in enumerate(wrap(["Too small to play in. q exits."], screen.width)):
                screen.put(y, 0, line, theme.TEXT)
            screen.show(0, 0)
            return
        self._scene = self._fitted_scene()
        view = self._view()
        view.draw()
        Footer(screen, self._scene, view.free_lines).draw()
        self._menu_bar.draw(self._scene.caption)
        if dialog_box := self._dialog_box():
            dialog_box.draw()
            screen.show(*dialog_box.focus)
        else:
            screen.show(*(self._menu_bar.focus if self._menu_bar.is_open else view.focus))
