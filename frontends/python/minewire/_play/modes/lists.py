"""The two modes that show a list: the history of games, and the statistics."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from ..interactive import game_dialogs
from ..interactive.controls import Choice, Dialog, Item
from ..interactive.mode import BACK, HELP, Mode, UiState
from ..interactive.pointer import Gesture
from ..interactive.scene import Column, Graph, KeyHint, Page, Scene, Table
from ..model import wording
from ..model.board import Category, Cell
from ..model.records import (
    ORDERS,
    OUTCOMES,
    GameRecord,
    Selection,
    Statistics,
    StoredGame,
    summarise,
)

Row = TypeVar("Row")


class ListMode(Mode, Generic[Row]):
    """The cursor sees the list as a board of one column."""

    def __init__(self, ui: UiState, rows: list[Row]) -> None:
        super().__init__(ui)
        self.rows = rows
        self.cursor.reset(len(rows), 1)

    @property
    def chosen(self) -> Row | None:
        return self.rows[self.cursor.cell.row] if self.rows else None

    def press_key(self, key: str) -> None:
        if key in ("home", "end"):
            self.cursor.go_to(Cell(0 if key == "home" else len(self.rows), 0))
        else:
            self.cursor.press_key(key)

    def hover(self, cell: Cell | None) -> None:
        """Only a click or a key changes the chosen row."""

    def table(self, columns: Sequence[Column], fields: Callable[[Row], Sequence[str]]) -> Table:
        span = self.cursor.view.rows
        shown = self.rows[span.first : span.first + span.size]
        rows = list(map(fields, shown))
        widened = [
            column._replace(width=max([column.width, *(len(row[index]) for row in rows)]))
            for index, column in enumerate(columns)
        ]
        return Table(widened, rows, self.cursor.cell.row - span.first)

    def board_name(self, category: Category) -> str:
        """Return a name such as "Expert" or "20x20/80 Evil fair". The default rule is left out."""
        rows, cols, mines, rules = category
        names = (
            name.title()
            for name, size in self.session.game.hello["presets"].items()
            if (size["rows"], size["cols"], size["mines"]) == (rows, cols, mines)
        )
        rules = re.sub(r"no-guess-(\w+)", lambda level: level[1].title(), rules)
        words = rules.removeprefix("safe").replace("win-by-", "").split("+")
        return " ".join(filter(None, [next(names, f"{rows}x{cols}/{mines}"), *words]))


# The history

HISTORY_COLUMNS = (
    Column("Date", 16),
    Column("Board", 19),
    Column("Result", 13),
    Column("Seconds", 7, ">"),
    Column("3BV", 4, ">"),
    Column("3BV/s", 5, ">"),
    Column("", 9),
)
HISTORY_KEYS = (
    KeyHint("r", "resume", "r"),
    KeyHint("e", "export", "e"),
    KeyHint("d", "delete", "d"),
    KeyHint("Enter", "open", "enter"),
    KeyHint("b", "board", "b"),
    KeyHint("f", "result", "f"),
    KeyHint("o", "order", "o"),
    KeyHint("c", "CSV", "c"),
    HELP,
    BACK,
)
Action = Callable[[StoredGame], None]
Value = TypeVar("Value")
HISTORY_HELP = """\
Every game that you finished or left is here, the latest first.

Enter         view a finished game, or resume an unfinished one
r             resume it or, if it is finished, play its board again
e             export it as an EVF or RAWVF replay, or as a save
d             delete it
b, f          list only one board; only one result. Press again for more.
o             sort by date, time or 3BV/s, with the wins first
c             export the list as CSV
Esc           go back"""


class HistoryMode(ListMode[GameRecord]):
    help_title, help_text = "The history", HISTORY_HELP

    def __init__(self, ui: UiState, open_game: Action, resume_game: Action) -> None:
        self._games = ui.session.history.records()
        self._selection = Selection()
        super().__init__(ui, self._selection.of(self._games))
        self._open = open_game
        self._resume = resume_game

    def click(self, gesture: Gesture, cell: Cell) -> None:
        """A click chooses a game, and a second one opens it."""
        if cell == self.cursor.cell and gesture == "open":
            self._with_chosen(self._open)
        self.cursor.click(cell)

    def game_menu(self) -> Sequence[Sequence[Item]]:
        actions = [
            ("Open this game", "enter", self._open),
            ("Resume, or play its board again", "r", self._resume),
            ("Export...", "e", self._export),
            ("Delete...", "d", self._ask_to_delete),
        ]
        return [
            [Item(label, key, partial(self._with_chosen, act)) for label, key, act in actions],
            [
                Item("Filter by the next board", "b", self._next_board),
                Item("Filter by the next result", "f", self._next_outcome),
                Item("Sort by date, time or 3BV/s", "o", self._next_order),
                Item("Export the list as CSV...", "c", self._export_csv),
            ],
        ]

    def scene(self) -> Scene:
        page = Page(self.cursor.view, self.table(HISTORY_COLUMNS, self._fields))
        messages = [self._describe_selection(), _describe_game(self.chosen) if self.chosen else ""]
        return Scene(
            f"history: {wording.plural(len(self._games), 'game')}", page, messages, HISTORY_KEYS
        )

    # The list

    def _next_board(self) -> None:
        """The boards that were played most come first."""
        tally = Counter(game.category for game in self._games)
        boards = [None, *(category for category, _ in tally.most_common())]
        self._select(self._selection._replace(category=_after(self._selection.category, boards)))

    def _next_outcome(self) -> None:
        self._select(self._selection._replace(outcome=_after(self._selection.outcome, OUTCOMES)))

    def _next_order(self) -> None:
        self._select(self._selection._replace(order=_after(self._selection.order, list(ORDERS))))

    def _select(self, selection: Selection) -> None:
        self._selection = selection
        self.rows = selection.of(self._games)
        self.cursor.reset(len(self.rows), 1)

    def _describe_selection(self) -> str:
        if not self._games:
            return "No games yet."
        category, outcome, order = self._selection
        board = self.board_name(category) if category else "All boards"
        games = wording.plural(len(self.rows), "game")
        return f"{board}, {outcome or 'any result'}, by {order}: {games}."

    def _export_csv(self) -> None:
        game_dialogs.export_csv(self.ui, self.rows)

    # The chosen game

    def _with_chosen(self, action: Action) -> None:
        if self.chosen is not None:
            action(self.session.history.load(self.chosen))

    def _export(self, stored: StoredGame) -> None:
        game = self.session.game.sibling("export")
        game.import_(stored.save)
        game_dialogs.export(self.ui, game, stored.record.played_at)

    def _ask_to_delete(self, stored: StoredGame) -> None:
        if self.session.autosave.is_following(stored):
            self.ui.notice = "That is the game that you are playing. Start another one first."
            return
        lines = [f"Delete the game of {wording.date(stored.record.played_at)} for good?"]
        choices = [Choice("Delete", partial(self._delete, stored)), Choice("Cancel")]
        self.ui.dialog = Dialog("Delete", lines, choices)

    def _delete(self, stored: StoredGame) -> None:
        self.session.history.delete(stored.record)
        self._games.remove(stored.record)
        self.rows.remove(stored.record)
        self.cursor.resize(len(self.rows), 1)
        self.session.saved_game.remove(stored.digest)

    def _fields(self, game: GameRecord) -> list[str]:
        outcome = "lost, mistake" if game.avoidable else game.outcome
        start = [wording.date(game.played_at), self.board_name(game.category), outcome]
        figures = [
            f"{game.ms / 1000:.2f}",
            str(game.bbbv or ""),
            wording.speed(game.bbbv_per_second),
        ]
        return [*start, *figures, game.kind]


def _after(value: Value, values: Sequence[Value]) -> Value:
    """Return the item after `value`, or the first item if `value` is the last or is missing."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


def _describe_game(game: GameRecord) -> str:
    parts = [wording.size(game.rows, game.cols, game.mines)]
    if game.imported:
        parts += filter(None, [game.player, game.program, game.mode and f"mode {game.mode}"])
    else:
        parts += filter(None, [f"rule {game.rules}", game.kind])
    if game.efficiency is not None:
        parts.append(f"efficiency {game.efficiency:.0%}")
    if game.safe_left:
        parts.append(f"{wording.plural(game.safe_left, 'cell')} left to open")
    return f"{', '.join(parts)}."


# The statistics

STATISTICS_COLUMNS = (
    Column("Board", 20),
    Column("", 9),
    Column("Games", 5, ">"),
    Column("Won", 5, ">"),
    Column("Left", 5, ">"),
    Column("Rate", 6, ">"),
    Column("Streak", 6, ">"),
    Column("Longest", 7, ">"),
    Column("Mistakes", 8, ">"),
)
TOP_COLUMNS = (
    Column("", 2, ">"),
    Column("Top times", 9, ">"),
    Column("3BV/s", 5, ">"),
    Column("Date", 10),
)
STATISTICS_KEYS = (KeyHint("Arrows", "choose"), KeyHint("g", "history", "g"), HELP, BACK)
STATISTICS_HELP = """\
Each row counts the games of one size and rule. Games with hints,
odds or undo ("assisted"), games on a seed, a file or a board played
again ("set board") and imported games have rows of their own.

Left          games that you began and left unfinished
Rate          wins, out of all the games that you began
Streak        wins in a row; Longest is the best such run
Mistakes      losses by a mistake and not bad luck, out of all losses"""


class StatisticsMode(ListMode[Statistics]):
    help_title, help_text = "Statistics", STATISTICS_HELP

    def __init__(self, ui: UiState) -> None:
        """The page opens on the size and rules that the player is playing."""
        super().__init__(ui, summarise(ui.session.past_games()))
        playing = Category.of(ui.session.setup)
        matches = (index for index, row in enumerate(self.rows) if row.category == playing)
        self.cursor.go_to(Cell(next(matches, 0), 0))

    def scene(self) -> Scene:
        page = Page(self.cursor.view, self.table(STATISTICS_COLUMNS, self._fields))
        if (chosen := self.chosen) is None:
            return Scene("statistics", page, ["No games yet."], STATISTICS_KEYS)
        trends = [_trend("Seconds", chosen.time_trend()), _trend("3BV/s", chosen.speed_trend())]
        page = page._replace(details=_top_times(chosen), graphs=trends)
        return Scene(
            "statistics",
            page,
            [f"{self.board_name(chosen.category)}: {_describe_statistics(chosen)}"],
            STATISTICS_KEYS,
        )

    def _fields(self, row: Statistics) -> list[str]:
        wins = len(row.wins)
        counts = [row.games, wins, row.unfinished, f"{wins / row.games:.1%}"]
        counts += [row.streak, row.best_streak]
        avoidable = f"{row.avoidable_losses}/{row.losses}"
        return [self.board_name(row.category), row.kind, *map(str, counts), avoidable]


def _top_times(row: Statistics) -> Table:
    lines = []
    for rank, game in enumerate(row.fastest(), 1):
        day = wording.date(game.played_at).split()[0]
        lines.append([str(rank), f"{game.ms / 1000:.3f}", wording.speed(game.bbbv_per_second), day])
    return Table(TOP_COLUMNS, lines)


def _trend(title: str, values: Sequence[float]) -> Graph:
    low, high = min(values, default=0), max(values, default=0)
    digits = 0 if high >= 100 else 1 if high >= 10 else 2
    labels = (f"{low:.{digits}f}", f"{high:.{digits}f}") if values else ("", "")
    points = list(enumerate(values))
    return Graph(f"{title}, first win to last", points, max(0, len(values) - 1), low, high, labels)


def _describe_statistics(row: Statistics) -> str:
    parts = [f"won {len(row.wins)}, lost {row.losses} and left {row.unfinished} unfinished."]
    if row.losses:
        parts.append(f"A mistake was behind {row.avoidable_losses} of the losses.")
    return " ".join(parts)
