"""The window: its parts, and the events that drive them."""

from __future__ import annotations

import math
import signal
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..controller import Controller
from ..errors import FrontendError
from ..interactive.controls import Item
from ..model.wording import THINKING
from .bars import MenuBar
from .dialog_window import DialogWindow
from .inputs import Inputs
from .panels import Actions, Panels

ZOOMS = (50, 67, 80, 100, 125, 150, 200, 300, 400)
# Python sees a signal only when Tk calls it, so it must be called now and then.
MAX_SLEEP_SECONDS = 0.25


def play(controller: Controller) -> None:
    try:
        window = Window(controller)
    except tk.TclError as error:
        message = f"cannot open a window ({error}); try --ui curses or --ui text"
        raise FrontendError(message) from error
    try:
        window.run()
    finally:
        controller.session.game.engine.while_waiting = None
        with suppress(tk.TclError):  # The desktop may have destroyed it already.
            window.destroy()
    controller.save_for_next_time()


class Window(tk.Tk):
    def __init__(self, controller: Controller) -> None:
        super().__init__(className="minewire")
        self._controller = controller
        self._dialog: DialogWindow | None = None
        self._failure: BaseException | None = None
        self._busy = False
        self._shown = False
        self._timer = self.after(0, self._tick)
        self._add_parts()
        self._handle_exit_and_suspend()
        controller.session.game.engine.while_waiting = self._show_thinking

    def run(self) -> None:
        self._draw()
        self.update_idletasks()
        self.focus_force()
        self._shown = True
        self._draw()
        self.mainloop()
        if self._failure is not None:
            raise self._failure

    def report_callback_exception(
        self, _kind: object, error: BaseException, _trace: object
    ) -> None:
        """End the game on any exception, such as the engine's death.

        Tk would print it and go on.
        """
        self._failure = self._failure or error
        self.quit()

    def _add_parts(self) -> None:
        controller = self._controller
        controller.more_options = [
            Item("Larger", "+", partial(self._zoom, 1)),
            Item("Smaller", "-", partial(self._zoom, -1)),
        ]
        self._menu_bar = MenuBar(self, partial(self._act, self._choose))
        methods = controller.click_face, controller.click_graph, controller.press_key
        actions = [partial(self._on_input, method) for method in (*methods, controller.scroll)]
        self._panels = panels = Panels(self, Actions(*actions))
        self._inputs = Inputs(self, panels, controller, self._on_input, self._menu_bar.drop_down)
        for part in (panels.board.canvas, panels.page.canvas, panels.graph, panels.keys):
            part.bind("<Configure>", lambda _event: self._draw())

    def _handle_exit_and_suspend(self) -> None:
        """Defer each signal to the event loop's next turn, so that none cuts a move in half."""
        self.bind("<Unmap>", self._on_unmap)
        self.protocol("WM_DELETE_WINDOW", self.quit)
        self.createcommand("::tk::mac::Quit", self.quit)  # Cmd-Q would otherwise exit at once.
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: self.after(0, self.quit))
        if hasattr(signal, "SIGTSTP"):
            signal.signal(signal.SIGTSTP, lambda *_: self.after(0, self._suspend))

    def _on_unmap(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self:
            self._act(self._controller.suspend)

    def _suspend(self) -> None:
        self._act(self._controller.suspend)
        self.update()
        signal.raise_signal(signal.SIGSTOP)

    # Input

    def _act(self, action: Callable[..., object], *arguments: Any) -> None:
        self._busy = True
        action(*arguments)
        self._busy = False
        if self._controller.ui.exiting:
            self.quit()
        self._draw()
        self._set_timer()

    def _on_input(self, action: Callable[..., object], *arguments: Any) -> None:
        if self._dialog is None:
            self._act(action, *arguments)

    def _choose(self, item: Item) -> None:
        self._controller.answer(None)
        self._controller.perform(item.action)

    def _zoom(self, step: int) -> None:
        options = self._controller.session.options
        nearest = min(range(len(ZOOMS)), key=lambda index: abs(ZOOMS[index] - options.zoom))
        options.remember(zoom=ZOOMS[max(0, min(nearest + step, len(ZOOMS) - 1))])

    # Time

    def _set_timer(self) -> None:
        due = self._controller.seconds_to_next_tick()
        self.after_cancel(self._timer)
        if due is not None and due <= MAX_SLEEP_SECONDS:
            # The delay is never 0, which would leave Tk no idle moment to paint in.
            self._timer = self.after(max(1, math.ceil(due * 1000)), self._tick)
        else:
            self._timer = self.after(round(MAX_SLEEP_SECONDS * 1000), self._set_timer)

    def _tick(self) -> None:
        self._act(self._controller.tick)

    # Drawing

    def _draw(self) -> None:
        if not self._busy:  # Half way through an action, the game has no scene to give.
            self._draw_scene()
            self._draw_dialog()

    def _draw_scene(self) -> None:
        controller = self._controller
        zoom = max(ZOOMS[0], min(controller.session.options.zoom, ZOOMS[-1]))
        controller.fit(*self._panels.arrange(controller.scene(), zoom))
        scene = controller.scene()
        self.title(f"minewire: {scene.caption}")
        self._menu_bar.draw(controller.menus())
        self._panels.draw(scene, with_cursor=self._inputs.shows_cursor)

    def _show_thinking(self) -> None:
        self._panels.say(f"{THINKING}...")
        self.update_idletasks()

    def _draw_dialog(self) -> None:
        wanted = self._controller.ui.dialog
        if self._dialog is not None and self._dialog.dialog is not wanted:
            self._dialog.destroy()
            self._dialog = None
            self.focus_force()
        if wanted is not None and self._dialog is None and self._shown:
            self._busy = True  # Placing the dialog lets Tk run, and it may ask for a redraw.
            self._dialog = DialogWindow(self, wanted, partial(self._act, self._controller.answer))
            self._busy = False
        if self._dialog is not None:
            self._dialog.draw()
