//! The plain types of a game: its rules, its status, its tiles and its moves.

use super::Millis;
use crate::board::{Cell, Size, digit};
use crate::deal::DealError;

/// The choices in the rules. The default is the classic game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Whether flags exactly on the mines also win.
    pub win_by_flags: bool,
    /// What becomes of a guess.
    pub guesses: Guesses,
}

/// What becomes of a guess: an open or a chord of cells that are not all proved safe.
///
/// A guess is forced if no cell is proved safe, or if no play elsewhere could tell more about it.
/// Otherwise it is needless. Under every rule, a proved mine loses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Guesses {
    /// Every guess takes its chance, as in the classic game.
    #[default]
    Chance,
    /// A forced guess is safe, and a needless one takes its chance.
    Fair,
    /// A forced guess is safe, and a needless one loses.
    Strict,
    /// Every guess is safe.
    Kind,
}

impl Rules {
    /// Sets whether flags exactly on the mines also win.
    pub fn with_win_by_flags(mut self, wins: bool) -> Self {
        self.win_by_flags = wins;
        self
    }

    /// Sets the rule for guesses.
    pub fn with_guesses(self, guesses: Guesses) -> Self {
        Self { guesses, ..self }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Status {
    /// No cell has been opened yet.
    Ready,
    /// Begun and not over.
    Playing,
    /// Every safe cell is open.
    Won,
    /// A mine was opened.
    Lost,
}

// Tiles

/// What a player can put on a covered cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
pub enum Mark {
    /// A flag, shown as `F`.
    Flag,
    /// A question mark, shown as `?`.
    Question,
    /// No mark, shown as `#`.
    None,
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A covered cell, with its mark.
    Covered(Mark),
    /// An open cell, with its count of neighbouring mines.
    Open(u8),
    /// After a loss, a mine that was opened.
    Exploded,
    /// After a loss, any other mine with no flag.
    Mine,
    /// After a loss, a flag on a safe cell.
    WrongFlag,
}

impl Tile {
    pub(crate) const BLANK: Self = Self::Covered(Mark::None);
    pub(crate) const FLAG: Self = Self::Covered(Mark::Flag);

    /// Returns the tile's character in the protocol: `#`, `F`, `?`, a count, `@`, `*` or `X`.
    pub fn symbol(self) -> char {
        match self {
            Self::Covered(Mark::None) => '#',
            Self::Covered(Mark::Flag) => 'F',
            Self::Covered(Mark::Question) => '?',
            Self::Open(count) => digit(count),
            Self::Exploded => '@',
            Self::Mine => '*',
            Self::WrongFlag => 'X',
        }
    }

    /// Returns the count, if the cell is open.
    pub fn count(self) -> Option<u8> {
        match self {
            Self::Open(count) => Some(count),
            _ => None,
        }
    }

    /// Returns whether a flag stands here, right or wrong.
    pub(crate) fn has_flag(self) -> bool {
        matches!(self, Self::FLAG | Self::WrongFlag)
    }

    /// Returns the mark that a `flag` command leaves when it names no mark.
    pub(crate) fn toggled(self) -> Mark {
        if self.has_flag() { Mark::None } else { Mark::Flag }
    }

    /// Returns whether an open, a chord or a flood would open this cell.
    pub(crate) fn can_open(self) -> bool {
        matches!(self, Self::Covered(Mark::None | Mark::Question))
    }
}

// Moves

/// What a player does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Opens a covered cell.
    Open,
    /// Opens the unflagged neighbours of a count that equals the flags around it.
    Chord,
    /// Sets the mark on a covered cell.
    Mark(Mark),
}

/// An action on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// What is done.
    pub action: Action,
    /// Where it is done.
    pub cell: Cell,
}

impl Move {
    /// Opens a covered cell.
    pub fn open(cell: Cell) -> Self {
        Self { action: Action::Open, cell }
    }

    /// Chords on an open cell.
    pub fn chord(cell: Cell) -> Self {
        Self { action: Action::Chord, cell }
    }

    /// Sets or removes the mark on a covered cell.
    pub fn mark(cell: Cell, mark: Mark) -> Self {
        Self { action: Action::Mark(mark), cell }
    }
}

/// A move in a game's history.
// The struct is packed, since a process may hold 16 million moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed(2))]
pub struct Played {
    mv: Move,
    at: Millis,
    version: u32,
}

impl Played {
    pub(super) fn new(mv: Move, at: Millis, version: usize) -> Self {
        Self { mv, at, version: version as u32 }
    }

    /// Returns the move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// Returns the time on the game's clock when the move was made.
    pub fn at_ms(&self) -> u64 {
        self.at
    }

    /// Returns the version that the field had before the move.
    pub(super) fn version(&self) -> usize {
        self.version as usize
    }

    pub(super) fn first_open(history: &[Self]) -> Option<Cell> {
        first_open(history.iter().map(Self::mv))
    }
}

pub(super) fn first_open(mut moves: impl Iterator<Item = Move>) -> Option<Cell> {
    moves.find(|mv| mv.action == Action::Open).map(|mv| mv.cell)
}

/// Why a move is not allowed. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is won or lost.
    #[error("the game is over: undo, restart or begin a new one")]
    GameOver,
    /// The board has no such cell.
    #[error("{cell} is off a {size} board: count from 0")]
    #[allow(missing_docs)]
    OffBoard { cell: Cell, size: Size },
    /// An open or a mark on an open cell.
    #[error("{0} is already open: choose a covered cell")]
    AlreadyOpen(Cell),
    /// An open on a flag.
    #[error("{0} has a flag: remove it before opening the cell")]
    Flagged(Cell),
    /// A chord on a covered cell.
    #[error("{0} is covered: a chord needs an open cell")]
    NotOpen(Cell),
    /// A chord on a count that differs from the flags around it.
    #[error(
        "{cell} shows {count}, but the flags around it number {flags}: a chord needs them equal"
    )]
    #[allow(missing_docs)]
    FlagMismatch { cell: Cell, count: u8, flags: usize },
    /// The first open could not deal a board.
    #[error(transparent)]
    Deal(#[from] DealError),
}
