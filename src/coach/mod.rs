//! The solver at the board: it reviews finished games and plays its own.

mod review;
mod selfplay;
mod start;

pub use review::{Grade, Review, review};
pub use selfplay::{Player, confidence_interval};
pub use start::{best_start, first_hint};
