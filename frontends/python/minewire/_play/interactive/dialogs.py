"""The game's dialogs."""

from __future__ import annotations

from minewire import RequestError

from ..shared import wording
from .controller import Controller
from .dialog import Choice, Dialog

HOW_TO_PLAY = """\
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
New game    click the face           n or F2
Menus       click                    m or F10

The menus show the other keys. A game in which you used a hint,
the odds or undo sets no best time."""


def offer_saved_game(controller: Controller) -> None:
    saved = controller.session.saved_game.find()
    if saved is None:
        return
    size = wording.size(saved["rows"], saved["cols"], saved["mines"])
    left = wording.plural(saved["safe_left"], "cell")
    lines = [
        "You left a game unfinished:",
        f"{size}, {left} to open, {saved['elapsed_ms'] // 1000} s on the clock.",
    ]
    choices = [Choice("Resume", controller.resume_saved_game), Choice("New game")]
    controller.dialog = Dialog("Saved game", lines, choices)


def custom_size(controller: Controller) -> None:
    setup = controller.session.setup
    fields = {"Rows": str(setup.rows), "Cols": str(setup.cols), "Mines": str(setup.mines)}

    def start() -> None:
        for label, text in fields.items():
            if not text:
                raise RequestError("bad_request", f"{label} needs a number")
        controller.new_game(**{label.lower(): int(text) for label, text in fields.items()})

    controller.dialog = Dialog("Custom", (), [Choice("OK", start), Choice("Cancel")], fields)


def best_times(controller: Controller) -> None:
    controller.dialog = Dialog("Best times", controller.session.best_times.table(), tabular=True)


def board_id(controller: Controller) -> None:
    if not controller.game.over:
        controller.notice = "The board's ID gives the mines away, so finish the game first."
        return
    text = controller.game.engine.export("tatham").strip()
    excerpt = text if len(text) <= 500 else f"{text[:500]}..."
    lines = ["Anyone can play this board with --board ID, or in Simon Tatham's Mines.", "", excerpt]
    controller.dialog = Dialog("Board ID", lines, to_copy=text)


def how_to_play(controller: Controller) -> None:
    controller.dialog = Dialog("How to play", HOW_TO_PLAY.splitlines(), tabular=True)


def about(controller: Controller) -> None:
    hello = controller.game.hello
    lines = [
        "minewire: Minesweeper on an engine that any program can drive.",
        "By the minewire developers, under the MIT licence.",
        "",
        f"Frontend {wording.VERSION}",
        f"Engine {hello['name']} {hello['version']}, protocol {hello['protocol']}",
    ]
    controller.dialog = Dialog("About", lines)
