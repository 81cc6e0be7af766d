//! The geometry of a board: its size, its cells, their neighbours and the flood fill.

use std::fmt;

use smallvec::{SmallVec, smallvec};

/// A board has at most this many rows, and at most this many columns.
pub const MAX_SIDE: usize = 1024;

/// One of a board's four edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "protocol",
    derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)
)]
#[cfg_attr(feature = "protocol", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Side {
    /// Above the first row.
    Top,
    /// Below the last row.
    Bottom,
    /// Before the first column.
    Left,
    /// After the last column.
    Right,
}

impl Side {
    /// The four sides, in the order in which replies list them.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
}

/// A place on a board, counted from 0 at the top left. Cells sort in row order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "protocol", derive(serde::Serialize, schemars::JsonSchema))]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: u16,
    /// The column, from 0 at the left.
    pub col: u16,
}

impl Cell {
    /// Returns the cell in that row and column.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// Returns the Chebyshev distance to `other`, which is the number of king's moves.
    pub(crate) fn distance(self, other: Self) -> u16 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// Returns a key that sorts cells by distance from `other`: first Chebyshev distance, then
    /// straight-line distance, then row order.
    pub(crate) fn remoteness(self, other: Self) -> (u16, u16, Self) {
        let shorter_side = self.row.abs_diff(other.row).min(self.col.abs_diff(other.col));
        (self.distance(other), shorter_side, self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "row {}, col {}", self.row, self.col)
    }
}

/// Rows and columns, each from 1 to 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    /// Makes a size, or returns `None` if a side is 0 or above 1,024.
    pub const fn new(rows: usize, cols: usize) -> Option<Self> {
        if rows == 0 || cols == 0 || rows > MAX_SIDE || cols > MAX_SIDE {
            return None;
        }
        Some(Self { rows: rows as u16, cols: cols as u16 })
    }

    /// Adds rows and columns. The result may exceed [`MAX_SIDE`].
    pub(super) fn grown(self, rows: u16, cols: u16) -> Self {
        Self { rows: self.rows + rows, cols: self.cols + cols }
    }

    /// Returns the number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// Returns the number of columns.
    pub const fn cols(self) -> usize {
        self.cols as usize
    }

    /// Returns the number of cells.
    pub const fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// Returns whether the cell is on the board.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Returns whether the cell has all eight neighbours.
    pub(crate) fn is_inner(self, cell: Cell) -> bool {
        (1..self.rows - 1).contains(&cell.row) & (1..self.cols - 1).contains(&cell.col)
    }

    /// Returns the cell at that place, if it is on the board.
    pub(crate) fn cell(self, row: i64, col: i64) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        self.contains(cell).then_some(cell)
    }

    /// Returns a cell's index in row order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * self.cols() + usize::from(cell.col)
    }

    /// Returns the cell with that index in row order, if there is one.
    pub(crate) fn nth(self, index: usize) -> Option<Cell> {
        self.cell((index / self.cols()) as i64, (index % self.cols()) as i64)
    }

    /// Returns every cell, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).scan(Cell::new(0, 0), move |next, _| {
            let wraps = next.col + 1 == self.cols;
            let after =
                if wraps { Cell::new(next.row + 1, 0) } else { Cell::new(next.row, next.col + 1) };
            Some(std::mem::replace(next, after))
        })
    }

    /// Returns the up to eight cells that touch `cell`, in row order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const STEPS: [(i16, i16); 8] =
            [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        STEPS.iter().filter_map(move |&(down, right)| {
            let row = cell.row.wrapping_add_signed(down);
            let col = cell.col.wrapping_add_signed(right);
            (row < self.rows && col < self.cols).then_some(Cell { row, col })
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Runs a flood fill from `start`. It calls `open` on that cell, and then on the 3 by 3 square
/// around each cell for which `open` returns true.
///
/// `open` must return true only when it has just opened a zero, and so at most once for each cell.
pub fn flood(size: Size, start: Cell, mut open: impl FnMut(Cell) -> bool) {
    if !open(start) {
        return;
    }
    let mut zeros: SmallVec<[Cell; 64]> = smallvec![start];
    while let Some(zero) = zeros.pop() {
        for row in zero.row.saturating_sub(1)..(zero.row + 2).min(size.rows() as u16) {
            for col in zero.col.saturating_sub(1)..(zero.col + 2).min(size.cols() as u16) {
                if open(Cell { row, col }) {
                    zeros.push(Cell { row, col });
                }
            }
        }
    }
}
