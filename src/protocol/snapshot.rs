//! How a game looks on the wire.

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::{Cell, Size};
use crate::deal::{FirstClick, Level, Recipe};
use crate::game::{Game, Guesses, Origin, Status};

/// A board's size and mine total.
#[derive(Serialize, JsonSchema)]
pub struct Dimensions {
    /// The number of rows.
    #[schemars(range(min = 1))]
    pub rows: usize,
    /// The number of columns.
    #[schemars(range(min = 1))]
    pub cols: usize,
    /// The number of mines.
    pub mines: usize,
}

impl Dimensions {
    pub fn new(size: Size, mines: usize) -> Self {
        Self { rows: size.rows(), cols: size.cols(), mines }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Progress {
    pub status: Status,
    /// Mines minus flags, wrong ones too. It may be negative.
    pub mines_left: isize,
    /// Safe cells that are not yet open.
    pub safe_left: usize,
    /// The game's clock, in milliseconds.
    pub elapsed_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "GameResult")]
    pub result: Option<Box<GameResult>>,
}

impl Progress {
    pub fn of(game: &Game) -> Self {
        Self { result: GameResult::of(game).map(Box::new), ..Self::without_result(game) }
    }

    pub fn without_result(game: &Game) -> Self {
        Self {
            status: game.status(),
            mines_left: game.mines_left(),
            safe_left: game.safe_left(),
            elapsed_ms: game.elapsed_ms(),
            result: None,
        }
    }
}

/// What is told once a game is over, and only then.
#[derive(Serialize, JsonSchema)]
pub struct GameResult {
    /// Rows of `*` and counts. It can be sent back as a `layout`.
    #[schemars(inner(pattern(r"^[*0-8]+$")))]
    pub solution: Vec<String>,
    /// The first open.
    pub start: Cell,
    /// 3BV: the fewest opens that clear the board.
    pub bbbv: usize,
    /// The part of the 3BV that was done.
    pub solved_bbbv: usize,
    /// The opens, flags and chords in the history.
    pub clicks: usize,
    /// Whether the player had help.
    pub assisted: bool,
    /// The board's seed, unless the origin is `layout`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u64")]
    pub seed: Option<u64>,
}

impl GameResult {
    /// Returns `None` until the game is over, because a result gives the mines away.
    fn of(game: &Game) -> Option<Self> {
        let layout = game.layout().filter(|_| game.is_over())?;
        let bbbv = game.bbbv()?;
        Some(Self {
            solution: layout.solution(),
            start: game.start()?,
            bbbv: bbbv.total,
            solved_bbbv: bbbv.solved,
            clicks: game.history().len(),
            assisted: game.is_assisted(),
            seed: game.recipe().map(Recipe::seed),
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Snapshot {
    #[serde(flatten)]
    pub dimensions: Dimensions,
    pub origin: Origin,
    pub first_click: FirstClick,
    /// Whether logic alone clears the board from its first open.
    pub no_guess: bool,
    /// The level of a no-guess board, if one was asked for or its promise was checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Level")]
    pub difficulty: Option<Level>,
    /// Whether flags exactly on the mines also win.
    pub win_by_flags: bool,
    pub guesses: Guesses,
    #[serde(flatten)]
    pub progress: Progress,
    /// Whether the clock of a game in play is stopped.
    pub paused: bool,
    /// True for good after `undo`, or after a command that tells of covered cells during the game.
    pub assisted: bool,
    /// One string a row: `#` covered, `F` flag, `?` question mark, `0` to `8` open; and after a
    /// loss `@` an opened mine, `*` another unflagged mine, `X` a wrong flag.
    #[schemars(inner(pattern(r"^[#F?0-8@*X]+$")))]
    pub board: Vec<String>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        Self {
            dimensions: Dimensions::new(game.size(), game.mines()),
            origin: game.source().origin(),
            first_click: game.source().first_click(),
            no_guess: game.no_guess(),
            difficulty: game.level(),
            win_by_flags: game.rules().win_by_flags,
            guesses: game.rules().guesses,
            progress: Progress::of(game),
            paused: game.is_paused(),
            assisted: game.is_assisted(),
            board: game.board(),
        }
    }
}
