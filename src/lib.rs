//! A headless Minesweeper engine and solver.
//!
//! Most programs spawn the `minewire` binary and speak the protocol of `protocol/README.md` to it.
//! From Rust, [`Engine`] speaks that protocol without a process, and [`Solver`] analyses a
//! [`Position`] without any JSON.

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
