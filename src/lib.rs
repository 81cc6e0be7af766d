//! A headless Minesweeper engine and solver.

mod board;
mod cli;
mod coach;
mod deal;
mod formats;
mod game;
mod protocol;
mod solver;

pub use board::{Cell, Position, RowsError};
pub use cli::run;
pub use protocol::Engine;
pub use solver::{Analysis, Hint, Impossible, Solver};
