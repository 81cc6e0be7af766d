//! Plain data: sizes and cells, where the mines are, and what a player sees.

mod bbbv;
mod flood;
mod grid;
mod layout;
mod position;
mod rows;
mod size;

pub use bbbv::Bbbv;
pub use flood::flood;
pub use grid::Grid;
pub use layout::Layout;
pub use position::Position;
pub use rows::{RowsError, count_of, digit};
pub use size::{Cell, MAX_SIDE, Size};
