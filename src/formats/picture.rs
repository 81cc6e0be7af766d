//! What is known of a board that was read from a picture, apart from its cells.

use crate::board::{Cell, Side};

/// Where a picture's board is, and how far its reading can be trusted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct Picture {
    /// Where the cells are in a picture.
    pub grid: PixelGrid,
    /// The cells of a picture that the reader is not sure of. They are read as covered.
    pub doubtful: Vec<Cell>,
    /// The sides at which the board may go on beyond a picture.
    pub cut: Vec<Side>,
    /// The cell that lost the game in a picture, if one is marked.
    #[cfg_attr(feature = "protocol", serde(default, skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "protocol", schemars(with = "Cell"))]
    pub exploded: Option<Cell>,
}

/// A board's place in a picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
#[non_exhaustive]
pub struct PixelGrid {
    /// The left edge of the first column.
    pub x: f64,
    /// The top edge of the first row.
    pub y: f64,
    /// The distance from one column to the next.
    pub cell_width: f64,
    /// The distance from one row to the next.
    pub cell_height: f64,
}
