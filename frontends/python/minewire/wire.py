"""The protocol's values and replies, as types. At run time they are plain strings and dicts.

protocol/README.md says what every field means. A newer engine may send more fields.
This file is generated from the protocol's schemas by `protocol/generate`. Do not edit it.
"""

from typing import Any, Literal, TypedDict

Save = dict[str, Any]
Preset = Literal["beginner", "intermediate", "expert"]
Format = Literal[
    "grid",
    "mbf",
    "tatham",
    "mine",
    "position",
    "rawvf",
    "avf",
    "rmv",
    "evf",
    "mvf",
    "save",
    "evfs",
    "board",
    "zini",
    "image",
]
Effort = Literal["fast", "deep"]
MoveCommand = Literal["open", "flag", "chord"]
Mark = Literal["flag", "question", "none"]
Origin = Literal["random", "seed", "layout"]
FirstClick = Literal["safe", "opening", "any"]
Level = Literal["easy", "medium", "hard", "evil"]
Guesses = Literal["chance", "fair", "strict", "kind"]
Status = Literal["ready", "playing", "won", "lost"]
HintKind = Literal["safe", "guess"]
Rule = Literal["full", "satisfied", "overlap", "pattern", "cases", "total"]
Certainty = Literal["safe", "mine", "unknown"]
Basis = Literal["search", "model", "rough"]
Grade = Literal["safe", "best_guess", "worse_guess", "needless_guess"]
Ruling = Literal["saved", "punished"]
VerdictKind = Literal["won", "bad_luck", "mistake"]
Cause = Literal[
    "first_open",
    "forced_guess",
    "worse_guess",
    "needless_guess",
    "proved_mine",
    "wrong_flag",
]
Difficulty = Literal["easy", "medium", "hard", "evil", "guess"]
FileKind = Literal["position", "layout", "game", "finished"]
Side = Literal["top", "bottom", "left", "right"]
TextFormat = Literal["grid", "mbf", "tatham", "mine", "position", "rawvf", "save", "board", "zini"]
BinaryFormat = Literal["avf", "rmv", "evf", "mvf", "evfs", "image"]


class _OptionalPastMove(TypedDict, total=False):
    mark: Mark


class PastMove(_OptionalPastMove):
    """An accepted move."""

    cmd: MoveCommand
    row: int
    col: int
    at_ms: int


class MousePoint(TypedDict):
    """Where the pointer was at one time."""

    at_ms: int
    x: float
    y: float


class Size(TypedDict):
    """A board's size and mine total."""

    rows: int
    cols: int
    mines: int


class Hello(TypedDict):
    """Names the engine, and lists its commands, presets and limits."""

    name: str
    version: str
    protocol: int
    commands: list[str]
    presets: dict[str, Size]
    limits: dict[str, int]


class Cell(TypedDict):
    """A place on a board, counted from 0 at the top left. Cells sort in row order."""

    row: int
    col: int


class _OptionalResult(TypedDict, total=False):
    seed: int


class Result(_OptionalResult):
    """What is told once a game is over, and only then."""

    solution: list[str]
    start: Cell
    bbbv: int
    solved_bbbv: int
    clicks: int
    assisted: bool


class _OptionalSnapshot(TypedDict, total=False):
    difficulty: Level
    result: Result


class Snapshot(_OptionalSnapshot):
    """Shows the game as it stands."""

    rows: int
    cols: int
    mines: int
    origin: Origin
    first_click: FirstClick
    no_guess: bool
    win_by_flags: bool
    guesses: Guesses
    status: Status
    mines_left: int
    safe_left: int
    elapsed_ms: int
    paused: bool
    assisted: bool
    board: list[str]


class Change(TypedDict):
    """A cell and the character that it now shows."""

    row: int
    col: int
    cell: str


class _OptionalMoveReply(TypedDict, total=False):
    result: Result


class MoveReply(_OptionalMoveReply):
    """Opens a covered cell. A zero opens its neighbours too."""

    status: Status
    mines_left: int
    safe_left: int
    elapsed_ms: int
    changed: list[Change]


class _OptionalAnalysis(TypedDict, total=False):
    board: list[str]
    mines: int
    percents: list[list[int]]
    usual_risk: float
    notes: list[str]


class Analysis(_OptionalAnalysis):
    """Gives the chance of a mine in every cell, and the cells that are certain."""

    probabilities: list[list[float]]
    safe_cells: list[Cell]
    mine_cells: list[Cell]
    exact: bool


class _OptionalStep(TypedDict, total=False):
    pattern: str


class Step(_OptionalStep):
    """One deduction in a proof, which a person can check."""

    counts: list[Cell]
    uses_total: bool
    mines: list[Cell]
    safe: list[Cell]
    text: str
    rule: Rule
    flagged: bool


class _OptionalHint(TypedDict, total=False):
    steps: list[Step]
    win_chance: float
    notes: list[str]


class Hint(_OptionalHint):
    """Gives the simplest safe move, or else the guess most likely to win, with its reason."""

    row: int
    col: int
    risk: float
    kind: HintKind
    reason: str
    witnesses: list[Cell]
    exact: bool
    wrong_flags: list[Cell]


class _OptionalExplanation(TypedDict, total=False):
    steps: list[Step]
    notes: list[str]


class Explanation(_OptionalExplanation):
    """Says whether one covered cell is safe or a mine, and proves it."""

    kind: Certainty
    risk: float
    exact: bool
    text: str
    wrong_flags: list[Cell]


class RatedMove(TypedDict):
    """A cell to open, and what opening it is worth."""

    row: int
    col: int
    risk: float
    win_chance: float


class _OptionalEvaluation(TypedDict, total=False):
    notes: list[str]


class Evaluation(_OptionalEvaluation):
    """Gives the chance of winning, and what the best moves or some given cells are worth."""

    win_chance: float
    moves: list[RatedMove]
    basis: Basis
    exact: bool


class _OptionalGradedMove(TypedDict, total=False):
    best: RatedMove
    win_chance: float
    loss: float
    text: str
    ruling: Ruling


class GradedMove(_OptionalGradedMove):
    """A move, judged by what the player could see when making it."""

    index: int
    cmd: Literal["open", "chord"]
    row: int
    col: int
    risk: float
    grade: Grade
    exact: bool
    mistake: bool
    think_ms: int


class _OptionalVerdict(TypedDict, total=False):
    index: int
    cause: Cause
    mine: Cell
    steps: list[Step]
    wrong_flags: list[Cell]


class Verdict(_OptionalVerdict):
    """Whether a game was won, or lost by bad luck or by a mistake."""

    kind: VerdictKind
    text: str


class _OptionalPause(TypedDict, total=False):
    rule: Rule
    pattern: str
    safe: Cell


class Pause(_OptionalPause):
    """A long wait before a move."""

    index: int
    think_ms: int
    text: str


class _OptionalLogicCost(TypedDict, total=False):
    rule: Rule
    pattern: str


class LogicCost(_OptionalLogicCost):
    """What one kind of logic cost a player."""

    slow_moves: int
    lost_ms: int
    mistakes: int


class CurvePoint(TypedDict):
    """The state of a game after some of its moves."""

    index: int
    win_chance: float
    at_ms: int
    solved_bbbv: int
    pace: float


class _OptionalReview(TypedDict, total=False):
    luck_text: str
    needs_guess: bool
    mode: str
    curve: list[CurvePoint]


class Review(_OptionalReview):
    """Gives the verdict on a finished game, grades its moves, and says where the time went."""

    moves: list[GradedMove]
    exact: bool
    start_chance: float
    loss: float
    luck: float
    verdict: Verdict
    mistakes: int
    mistakes_cost: float
    mistakes_text: str
    pauses: list[Pause]
    median_think_ms: int
    logic_costs: list[LogicCost]


class _OptionalStats(TypedDict, total=False):
    bbbv_per_second: float
    efficiency: float
    correctness: float
    throughput: float
    estimated_seconds: float


class Stats(_OptionalStats):
    """Gives the statistics of a dealt game: 3BV, ZiNi, clicks and rates."""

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


class Rounds(TypedDict):
    """How often play needs each level above easy. A round takes all that its level proves at
    once.
    """

    medium: int
    hard: int
    evil: int


class Puzzle(TypedDict):
    """A position in which no single clue proves anything, with its answer."""

    difficulty: Level
    board: list[str]
    mines: int
    safe_cells: list[Cell]
    mine_cells: list[Cell]


class _OptionalGenerated(TypedDict, total=False):
    puzzles: list[Puzzle]


class Generated(_OptionalGenerated):
    """Deals a board and rates it, without beginning a game."""

    layout: list[str]
    start: Cell
    seed: int
    difficulty: Difficulty
    rounds: Rounds
    exact: bool


class _OptionalRating(TypedDict, total=False):
    puzzles: list[Puzzle]
    notes: list[str]


class Rating(_OptionalRating):
    """Says how hard a board is for logic, and gives its puzzles."""

    difficulty: Difficulty
    rounds: Rounds
    exact: bool


class PixelGrid(TypedDict):
    """A board's place in a picture, in pixels."""

    x: float
    y: float
    cell_width: float
    cell_height: float


class _OptionalInspection(TypedDict, total=False):
    board: list[str]
    mines: int
    likely_mines: int
    player: str
    program: str
    mode: str
    played_at: str
    grid: PixelGrid
    doubtful: list[Cell]
    cut: list[Side]
    exploded: Cell


class Inspection(_OptionalInspection):
    """Says what a file holds and how it was read, and changes nothing."""

    format: Format
    kind: FileKind
    rows: int
    cols: int
    notes: list[str]
    games: int


class _OptionalImported(TypedDict, total=False):
    difficulty: Level
    result: Result
    notes: list[str]


class Imported(_OptionalImported):
    """Begins a game from a file in one of the community's formats."""

    rows: int
    cols: int
    mines: int
    origin: Origin
    first_click: FirstClick
    no_guess: bool
    win_by_flags: bool
    guesses: Guesses
    status: Status
    mines_left: int
    safe_left: int
    elapsed_ms: int
    paused: bool
    assisted: bool
    board: list[str]


class _OptionalProgress(TypedDict, total=False):
    result: Result


class Progress(_OptionalProgress):
    """How a game stands. It has a `result` once it is over."""

    status: Status
    mines_left: int
    safe_left: int
    elapsed_ms: int
