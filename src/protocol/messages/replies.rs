//! The replies about playing. [`super::views`] fills them in from a game.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::Cell;
use crate::deal::{FirstClick, Preset};
use crate::game::{Mark, Origin, Status};
use crate::protocol::limits::Limits;

#[derive(Serialize, JsonSchema)]
pub struct Done {}

#[derive(Serialize, JsonSchema)]
pub struct Hello {
    /// The engine's name.
    pub name: &'static str,
    /// The engine's release.
    pub version: &'static str,
    /// The protocol's number.
    pub protocol: u32,
    /// The name of every command.
    pub commands: Vec<&'static str>,
    /// The classic boards, by name.
    #[schemars(with = "BTreeMap<String, Dimensions>")]
    pub presets: BTreeMap<Preset, Dimensions>,
    pub limits: Limits,
}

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

#[derive(Serialize, JsonSchema)]
pub struct Snapshot {
    #[serde(flatten)]
    pub dimensions: Dimensions,
    pub origin: Origin,
    pub first_click: FirstClick,
    /// Whether logic alone clears the board from its first open.
    pub no_guess: bool,
    /// Whether flags exactly on the mines also win.
    pub win_by_flags: bool,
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

#[derive(Serialize, JsonSchema)]
pub struct Moved {
    #[serde(flatten)]
    pub progress: Progress,
    /// Every cell whose character changed, once, in row order.
    pub changed: Vec<Change>,
}

/// A cell and the character that it now shows.
#[derive(Serialize, JsonSchema)]
pub struct Change {
    /// The row, from 0 at the top.
    pub row: u16,
    /// The column, from 0 at the left.
    pub col: u16,
    /// The character, as in `board`.
    #[schemars(pattern(r"^[#F?0-8@*X]$"))]
    pub cell: char,
}

#[derive(Serialize, JsonSchema)]
pub struct History {
    /// Each accepted move, oldest first.
    pub moves: Vec<PastMove>,
}

/// The command that made a move.
#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoveCommand {
    Open,
    Flag,
    Chord,
}

/// An accepted move.
#[derive(Serialize, JsonSchema)]
pub struct PastMove {
    pub cmd: MoveCommand,
    #[serde(flatten)]
    pub at: Cell,
    /// For a `flag`, the mark that the cell was left with.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Mark")]
    pub mark: Option<Mark>,
    /// The game's clock when the move was made.
    pub at_ms: u64,
}
