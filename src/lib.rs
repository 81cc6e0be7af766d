//! A headless Minesweeper engine and solver.

mod board;
mod cli;
mod deal;
mod formats;
mod game;
mod protocol;

pub use cli::run;
pub use protocol::Engine;
