//! This module holds the plain data of a board: its size, its cells, its mines and what a player
//! sees.
//!
//! ```
//! use minewire::board::{Cell, Layout, Position};
//!
//! let layout = Layout::from_rows(&["*..", "..*"])?;
//! assert_eq!(layout.count(Cell::new(0, 1)), Some(2));
//!
//! let position = Position::from_rows(&["#2#", "###"], 2)?;
//! assert_eq!(position.covered_cells().count(), 5);
//! # Ok::<(), minewire::RowsError>(())
//! ```

mod grid;
mod layout;
mod position;
mod size;

pub use grid::RowsError;
pub use layout::Layout;
pub use position::Position;
pub use size::{Cell, Side, Size};

pub(crate) use layout::Bbbv;

pub(crate) use grid::{Grid, count_of, digit};
pub(crate) use size::{MAX_SIDE, flood};
