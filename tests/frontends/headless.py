"""The layer that curses and the window share, driven in this process."""

from minewire._play.cli import start
from minewire._play.cli.arguments import Arguments, Parser
from minewire._play.controller import Controller
from minewire._play.model.board import Cell


class Headless:
    def __init__(self, engine, *words):
        arguments = Parser().parse_args(list(map(str, words)), Arguments())
        self.session = start.new_session(engine, arguments, use_options=True)
        self.controller = Controller(self.session)
        start.open_in_controller(self.controller, arguments)
        self.game = self.session.game

    def keys(self, *keys):
        for key in keys:
            self.controller.press_key(key)
        return self

    def click(self, *cells, button="left"):
        for cell in cells:
            self.controller.press(button, Cell(*cell))
            self.controller.release(Cell(*cell))
        return self

    def flag(self, *cells):
        return self.click(*cells, button="right")

    def choose(self, label):
        items = (item for menu in self.controller.menus() for item in menu.items)
        self.controller.perform(next(item for item in items if item.label.startswith(label)).action)
        return self

    def ticked(self):
        """Return the menu items that have a tick, up to any colon."""
        items = (item for menu in self.controller.menus() for item in menu.items)
        return [item.label.split(":")[0] for item in items if item.checked and item.checked()]

    def win(self):
        """Win by hints on a copy of the position, so that the game is not assisted."""
        while not self.game.over:
            rows, mines = list(map("".join, self.game.board)), self.game.setup.mines
            self.click(Cell.of(self.game.engine.hint(board=rows, mines=mines)))
        return self

    def answer(self, label, **fields):
        dialog = self.controller.ui.dialog
        dialog.fields.update(fields)
        self.controller.answer(next(one for one in dialog.choices if one.label == label))
        return self

    def autosave(self):
        """Run the autosave now, as if three seconds had passed."""
        assert self.session.autosave.due is not None
        self.session.autosave.due = 0
        self.controller.tick()
        return self

    def exit(self):
        self.controller.save_for_next_time()

    @property
    def scene(self):
        self.controller.fit(100, 100)
        return self.controller.scene()

    @property
    def text(self):
        return " ".join(self.scene.messages)

    @property
    def board(self):
        body = self.scene.body
        rows, cols = (span.shown for span in body.view)
        return ["".join(body.look(Cell(row, col)).symbol for col in cols) for row in rows]

    @property
    def mines(self):
        return self.scene.body.mines_left + "".join(self.board).count("F")

    def cells(self, role):
        body = self.scene.body
        return [cell for cell in body.view.cells() if body.look(cell).role == role]

    def history(self):
        """Return the status of each stored game, oldest first."""
        return [game.status for game in reversed(self.session.history.records())]
