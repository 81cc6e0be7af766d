//! What a player can do, and why a move may be refused.

use super::{Mark, Millis};
use crate::board::{Cell, Size};
use crate::deal::DealError;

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
// It is packed, since a process may hold 16 million.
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

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The game's clock when it was made.
    pub fn at_ms(&self) -> u64 {
        self.at
    }

    /// The field's version before it.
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
