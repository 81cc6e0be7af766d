//! The limits that keep the engine's memory bounded, whatever it is sent.

use schemars::JsonSchema;
use serde::Serialize;

use crate::board::MAX_SIDE;
use crate::game::MAX_MOVES;
use crate::solver::MAX_BUDGET;

/// What the engine accepts at most. Later releases may raise these and name more.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Limits {
    /// Rows of a board.
    pub rows: usize,
    /// Columns of a board.
    pub cols: usize,
    /// Bytes in a request line, without its line ending.
    pub line_bytes: usize,
    /// Bytes in an `id` or a `game`.
    pub name_bytes: usize,
    /// Moves in one game's history.
    pub moves: usize,
    /// Games open at once.
    pub games: usize,
    /// Cells over all open games.
    pub total_cells: usize,
    /// Moves over all open games.
    pub total_moves: usize,
    /// Steps of the solver for one request, and the default `budget`.
    pub budget: u64,
}

pub const LIMITS: Limits = Limits {
    rows: MAX_SIDE,
    cols: MAX_SIDE,
    line_bytes: 32 << 20,
    name_bytes: 256,
    moves: MAX_MOVES,
    games: 100_000,
    total_cells: 64 << 20,
    total_moves: 16 << 20,
    budget: MAX_BUDGET,
};
