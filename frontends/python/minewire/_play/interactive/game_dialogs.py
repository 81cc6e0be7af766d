"""The game's dialogs."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence

from ..errors import InputError
from ..model import wording
from ..model.game import Game
from ..model.records import GameRecord, StoredGame
from ..storage import import_export
from ..storage.import_export import as_csv
from ..version import version
from .controls import Choice, Dialog, file_dialog, numbers_dialog
from .mode import UiState

# A notice longer than one line of a terminal could push the other messages off the screen.
MAX_NOTICE_LENGTH = 78


def offer_saved_game(ui: UiState, saved: StoredGame, resume: Callable[[], None]) -> None:
    game = saved.record
    size = wording.size(game.rows, game.cols, game.mines)
    left = wording.plural(game.safe_left, "cell")
    lines = [
        "You left a game unfinished:",
        f"{size}, {left} to open, {game.ms // 1000} s on the clock.",
    ]
    ui.dialog = Dialog("Saved game", lines, [Choice("Resume", resume), Choice("New game")])


def choose_game(ui: UiState, games: int, open_game: Callable[[int], None]) -> None:
    def take(game: int) -> None:
        if not 1 <= game <= games:
            raise InputError(f"Choose a game from 1 to {games}.")
        open_game(game - 1)

    ui.dialog = numbers_dialog("Open", {"Game": "1"}, take, [f"This file has {games} games."])


def notes(ui: UiState, sentences: Sequence[str]) -> None:
    """Show what the engine skipped or assumed when it read a file."""
    text = " ".join(sentences)
    if len(text) > MAX_NOTICE_LENGTH:
        ui.dialog = Dialog("How it was read", sentences)
    elif text:
        ui.notice = wording.joined(ui.notice, text)


def best_times(ui: UiState) -> None:
    ui.dialog = Dialog("Best times", ui.session.best_times.table(), tabular=True)


def board_id(ui: UiState) -> None:
    game = ui.session.game
    if not game.over:
        ui.notice = "The board's ID gives the mines away, so finish the game first."
        return
    text = game.export("tatham").decode().strip()
    excerpt = text if len(text) <= 500 else f"{text[:500]}..."
    lines = ["Anyone can play this board with --board ID, or in Simon Tatham's Mines.", "", excerpt]
    ui.dialog = Dialog("Board ID", lines, to_copy=text)


def export(ui: UiState, game: Game, played_at: float | None = None) -> None:
    def write(name: str) -> None:
        ui.notice = f"Exported to {import_export.export(game, name)}"

    name = time.strftime("minewire-%Y%m%d-%H%M%S.evf", time.localtime(played_at))
    line = f"The name's ending sets the format: {import_export.EXPORT_ENDINGS}."
    ui.dialog = file_dialog("Export", line, name, write)


def export_csv(ui: UiState, games: Sequence[GameRecord]) -> None:
    def write(name: str) -> None:
        ui.notice = f"Exported to {import_export.write_new(name, as_csv(games))}"

    name = time.strftime("minewire-%Y%m%d-%H%M%S.csv")
    line = f"A table of the {wording.plural(len(games), 'game')} in the list, for a spreadsheet."
    ui.dialog = file_dialog("Export as CSV", line, name, write)


def mode_help(ui: UiState) -> None:
    mode = ui.modes[-1]
    ui.dialog = Dialog(mode.help_title, mode.help_text.splitlines(), tabular=True)


def about(ui: UiState) -> None:
    hello = ui.session.game.hello
    lines = [
        "minewire: Minesweeper on an engine that any program can drive.",
        "By the minewire developers, under the MIT licence.",
        "",
        f"Frontend {version()}",
        f"Engine {hello['name']} {hello['version']}, protocol {hello['protocol']}",
    ]
    ui.dialog = Dialog("About", lines)
