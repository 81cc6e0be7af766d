"""The protocol's values and replies, as types. At run time they are plain strings and dicts.

protocol/README.md says what every field means. A newer engine may send more fields.
"""

from typing import Any, Literal, TypedDict

Preset = Literal["beginner", "intermediate", "expert"]
FirstClick = Literal["safe", "opening", "any"]
Mark = Literal["flag", "question", "none"]
Status = Literal["ready", "playing", "won", "lost"]
Origin = Literal["random", "seed", "layout"]
Grade = Literal["safe", "best_guess", "worse_guess", "needless_guess"]
Basis = Literal["search", "model", "rough"]
TextFormat = Literal["grid", "mbf", "tatham", "rawvf", "mine", "position", "save"]
BinaryFormat = Literal["avf", "rmv", "evf", "mvf"]
Format = Literal[TextFormat, BinaryFormat]
Save = dict[str, Any]


class Size(TypedDict):
    """A board's size and its number of mines."""

    rows: int
    cols: int
    mines: int


class Cell(TypedDict):
    """A place on the board, counted from 0 at the top left."""

    row: int
    col: int


class Change(Cell):
    """A cell and the character that it now shows."""

    cell: str


class Hello(TypedDict):
    """What the engine is and can do."""

    name: str
    version: str
    protocol: int
    commands: list[str]
    presets: dict[str, Size]
    limits: dict[str, int]


class _OptionalSeed(TypedDict, total=False):
    seed: int


class Result(_OptionalSeed):
    """What is told once a game is over. A game on a given layout has no `seed`."""

    solution: list[str]
    start: Cell
    bbbv: int
    solved_bbbv: int
    clicks: int
    assisted: bool


class _OptionalResult(TypedDict, total=False):
    result: Result


class Progress(_OptionalResult):
    """How a game stands. It has a `result` once it is over."""

    status: Status
    mines_left: int
    safe_left: int
    elapsed_ms: int


class Snapshot(Progress, Size):
    """All that a player can see of a game."""

    origin: Origin
    first_click: FirstClick
    no_guess: bool
    win_by_flags: bool
    paused: bool
    assisted: bool
    board: list[str]


class MoveReply(Progress):
    """What a move did."""

    changed: list[Change]


class _OptionalMark(TypedDict, total=False):
    mark: Mark


class PastMove(Cell, _OptionalMark):
    """A move in a game's history. Only a flag has a `mark`."""

    cmd: Literal["open", "flag", "chord"]
    at_ms: int


class _OptionalPosition(TypedDict, total=False):
    board: list[str]
    mines: int


class Analysis(_OptionalPosition):
    """Each cell's chance of a mine, and the cells that are proved.

    With `echo`, it also has the `board` and `mines` that were read from the request's `data`.
    """

    probabilities: list[list[float]]
    safe_cells: list[Cell]
    mine_cells: list[Cell]
    exact: bool


class Step(TypedDict):
    """One deduction in the proof of a safe hint. Its `text` calls the `counts` A, B, C."""

    counts: list[Cell]
    uses_total: bool
    mines: list[Cell]
    safe: list[Cell]
    text: str


class _OptionalHintFields(TypedDict, total=False):
    steps: list[Step]
    win_chance: float


class Hint(Cell, _OptionalHintFields):
    """The cell to open next, and why. A safe hint has `steps`, and a guess has a `win_chance`."""

    risk: float
    kind: Literal["safe", "guess"]
    reason: str
    witnesses: list[Cell]
    exact: bool


class RatedMove(Cell):
    """A covered cell, with the chance of winning by opening it."""

    risk: float
    win_chance: float


class Evaluation(TypedDict):
    """The chance of winning from a position, and its moves, best first."""

    win_chance: float
    moves: list[RatedMove]
    basis: Basis
    exact: bool


class _OptionalGuessFields(TypedDict, total=False):
    best: RatedMove
    win_chance: float
    loss: float


class GradedMove(Cell, _OptionalGuessFields):
    """An open or a chord, judged by what the player could see at the time.

    Only a guess has `best`, `win_chance` and `loss`.
    """

    cmd: Literal["open", "chord"]
    index: int
    risk: float
    grade: Grade
    exact: bool


class Review(TypedDict):
    """A finished game's moves, graded, and its outcome split into mistakes and luck."""

    moves: list[GradedMove]
    start_chance: float
    loss: float
    luck: float
    exact: bool


class _OptionalRates(TypedDict, total=False):
    bbbv_per_second: float
    efficiency: float
    correctness: float
    throughput: float
    estimated_seconds: float


class Stats(_OptionalRates):
    """A board's difficulty and a game's clicks. A rate that would divide by zero is left out."""

    bbbv: int
    solved_bbbv: int
    openings: int
    islands: int
    zini: int
    human_zini: int
    left: int
    right: int
    double: int
    effective: int
    seconds: float
