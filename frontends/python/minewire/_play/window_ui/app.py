"""The window: its parts, and the events that drive them."""

from __future__ import annotations

import math
import signal
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..interactive import dialogs
from ..interactive.controller import Controller
from ..interactive.keys import MAIN_KEYS, press_key, uses_cursor
from ..interactive.menus import Item, build_menus
from ..shared.errors import FrontendError
from ..shared.wording import WORKING, printable
from . import art, events
from .board import Board
from .dialog_window import DialogWindow
from .header import Header
from .menu_bar import MenuBar

TILE_POINTS = 22.5  # 30 pixels at 96 dots an inch.
ZOOMS = (50, 67, 80, 100, 125, 150, 200, 300, 400)
# Python sees a signal only when Tk calls it, so it must be called now and then.
LONGEST_SLEEP_SECONDS = 0.25


def play(controller: Controller) -> None:
    try:
        window = Window(controller)
    except tk.TclError as error:
        message = f"cannot open a window ({error}); try --ui curses or --ui text"
        raise FrontendError(message) from error
    try:
        window.run()
    finally:
        controller.game.engine.while_waiting = None
        with suppress(tk.TclError):  # The desktop may have destroyed it already.
            window.destroy()
    controller.save_for_next_time()


class Window(tk.Tk):
    def __init__(self, controller: Controller) -> None:
        super().__init__(className="minewire")
        self._controller = controller
        self._dialog: DialogWindow | None = None
        self._failure: BaseException | None = None
        self._using_keys = False
        self._scaled_for = (0, 0, 0)
        self._timer = self.after(0, self._tick)
        self._add_parts()
        self._bind_events()
        self._catch_signals()
        controller.game.engine.while_waiting = self._show_working

    def run(self) -> None:
        self._draw()
        self.update_idletasks()
        self._board.canvas.focus_force()
        self._act(dialogs.offer_saved_game, self._controller)
        self.mainloop()
        if self._failure is not None:
            raise self._failure

    def report_callback_exception(
        self, _kind: object, error: BaseException, _trace: object
    ) -> None:
        """Tk would print it and carry on; the engine's death has to end the game."""
        self._failure = self._failure or error
        self.quit()

    def _add_parts(self) -> None:
        controller = self._controller
        zooms = [Item("Larger", "+", partial(self._zoom, 1))]
        zooms += [Item("Smaller", "-", partial(self._zoom, -1))]
        self._menus = build_menus(controller, zooms)
        self._menu_bar = MenuBar(self, self._menus, lambda item: self._choose(item.action))
        self._header = Header(self, controller, partial(self._choose, controller.new_game))
        self._board = Board(self, controller, self._draw)
        self._message = tk.Label(self, name="message", background=art.GREY, anchor="n", width=1)
        keys = "   ".join(f"{key}\N{NO-BREAK SPACE}{meaning}" for key, meaning in MAIN_KEYS)
        self._keys = tk.Label(self, text=keys, background=art.GREY, foreground="#484848", width=1)
        self.configure(background=art.GREY)
        self.columnconfigure(0, weight=1)
        self.rowconfigure(1, weight=1)
        # Room is kept for three lines, so that the window seldom has to grow for a message.
        self.rowconfigure(2, minsize=3 * self._message.winfo_reqheight())

    def _bind_events(self) -> None:
        canvas = self._board.canvas
        for number in (1, 2, 3):
            canvas.bind(f"<ButtonPress-{number}>", partial(self._on_input, self._press))
            canvas.bind(f"<ButtonRelease-{number}>", partial(self._on_input, self._release))
            canvas.bind(f"<B{number}-Motion>", partial(self._on_input, self._drag))
        for wheel in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            canvas.bind(wheel, partial(self._on_input, self._wheel))
        canvas.bind("<Key>", partial(self._on_input, self._key))
        self.bind("<Unmap>", self._on_unmap)
        self.protocol("WM_DELETE_WINDOW", self.quit)

    def _catch_signals(self) -> None:
        """Each is put off until the event loop's next turn, so none cuts a move in half."""
        endings = [signal.SIGINT, signal.SIGTERM]
        if sys.platform != "win32":
            endings.append(signal.SIGHUP)
            signal.signal(signal.SIGTSTP, lambda *_: self.after(0, self._suspend))
        for number in endings:
            signal.signal(number, lambda *_: self.after(0, self.quit))

    def _on_unmap(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self:
            self._act(self._controller.suspend)

    def _suspend(self) -> None:
        self._act(self._controller.suspend)
        self.update()
        signal.raise_signal(signal.SIGSTOP)

    # Input

    def _act(self, action: Callable[..., None], *arguments: Any) -> None:
        with self._controller.explaining():
            action(*arguments)
        if self._controller.leaving:
            self.quit()
        self._draw()
        self._set_timer()

    def _choose(self, action: Callable[[], None]) -> None:
        self._controller.answer(None)
        self._act(action)

    def _on_input(self, handler: Callable[[tk.Event[tk.Misc]], None], event: Any) -> None:
        if self._dialog is None:
            self._act(handler, event)

    def _press(self, event: tk.Event[tk.Misc]) -> None:
        self._using_keys = False
        self._controller.press(events.button(event), self._board.cell_at(event.x, event.y))

    def _drag(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.drag(self._board.cell_at(event.x, event.y))

    def _release(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.release(self._board.cell_at(event.x, event.y))

    def _wheel(self, event: tk.Event[tk.Misc]) -> None:
        self._controller.scroll(*events.wheel_step(event))

    def _key(self, event: tk.Event[tk.Misc]) -> None:
        key = events.key_name(event)
        self._using_keys |= uses_cursor(self._controller, key)
        if key == "m":
            self.event_generate("<F10>", when="tail")
        else:
            press_key(self._controller, self._menus, "+" if key == "=" else key)

    def _zoom(self, step: int) -> None:
        options = self._controller.session.options
        nearest = min(range(len(ZOOMS)), key=lambda index: abs(ZOOMS[index] - options.zoom))
        options.remember(zoom=ZOOMS[max(0, min(nearest + step, len(ZOOMS) - 1))])

    # Time

    def _set_timer(self) -> None:
        due = self._controller.seconds_to_next_tick()
        self.after_cancel(self._timer)
        if due is not None and due <= LONGEST_SLEEP_SECONDS:
            self._timer = self.after(math.ceil(due * 1000), self._tick)
        else:
            self._timer = self.after(round(LONGEST_SLEEP_SECONDS * 1000), self._set_timer)

    def _tick(self) -> None:
        self._act(self._controller.tick)

    # Drawing

    def _draw(self) -> None:
        self._scale()
        self.title(f"minewire: {self._controller.caption()}")
        self._menu_bar.draw()
        self._header.draw()
        self._board.draw(with_cursor=self._using_keys)
        self._say("\n".join(map(printable, self._controller.messages())))
        self._draw_dialog()

    def _say(self, text: str) -> None:
        width = max(self._board.winfo_width(), self._header.winfo_reqwidth())
        self._keys.configure(wraplength=width)
        self._message.configure(text=text, wraplength=width)

    def _show_working(self) -> None:
        self._draw()
        self._say(f"{WORKING}...")
        self.update_idletasks()

    def _scale(self) -> None:
        """Fit the window to a new size of board, or a new zoom."""
        setup = self._controller.game.setup
        zoom = max(ZOOMS[0], min(self._controller.session.options.zoom, ZOOMS[-1]))
        if self._scaled_for == (setup.rows, setup.cols, zoom):
            return
        self._scaled_for = (setup.rows, setup.cols, zoom)
        tile = round(self.winfo_fpixels(f"{TILE_POINTS}p") * zoom / 100)
        self._header.scale(tile)
        self._board.scale(tile)
        self.configure(padx=tile // 4, pady=tile // 8)
        for row, part in enumerate((self._header, self._board, self._message, self._keys)):
            part.grid(row=row, column=0, sticky="nsew", pady=tile // 8)
        self.geometry("")

    def _draw_dialog(self) -> None:
        wanted = self._controller.dialog
        if self._dialog is not None and self._dialog.dialog is not wanted:
            self._dialog.destroy()
            self._dialog = None
            self._board.canvas.focus_force()
        if wanted is not None:
            answer = partial(self._act, self._controller.answer)
            self._dialog = self._dialog or DialogWindow(self, wanted, answer)
            self._dialog.draw()
