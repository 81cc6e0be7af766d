//! A grid holds one value for each cell of a board, and can be parsed from rows of characters.

use std::ops::{Index, IndexMut};

use super::{Cell, MAX_SIDE, Size};

/// One value for each cell of a board, stored in row order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, values: vec![value; size.area()] }
    }

    /// Makes a grid from exactly one value per cell, in row order.
    pub fn from_values(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area());
        Self { size, values }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Returns the value of a cell, if it is on the board.
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.size.contains(cell).then(|| self[cell])
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.size.cols())
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }

    /// Returns the cells whose value passes `test`, in row order.
    pub fn cells_where(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = Cell> {
        self.size
            .cells()
            .zip(&self.values)
            .filter_map(move |(cell, &value)| test(value).then_some(cell))
    }

    /// Draws the grid as one string per row, with one character per cell.
    pub fn draw(&self, symbol: impl Fn(T) -> char) -> Vec<String> {
        self.rows().map(|row| row.iter().map(|&value| symbol(value)).collect()).collect()
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.size.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[self.size.index(cell)]
    }
}

// Parsing rows of characters

/// Why some rows of characters are not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowsError {
    /// There is no cell at all.
    #[error("the board is empty: it needs at least one row and one column")]
    Empty,
    /// A side is past the limit.
    #[error("the board is past the limit of {MAX_SIDE} rows and {MAX_SIDE} columns")]
    TooLarge,
    /// A row is not as long as the first.
    #[error("row {row} has {found} cells, but the first row has {expected}: make them equal")]
    #[allow(missing_docs)]
    Ragged { row: u16, found: usize, expected: usize },
    /// A character stands for no cell.
    #[error("{cell} is {found:?}: use {allowed}")]
    #[allow(missing_docs)]
    Symbol { cell: Cell, found: char, allowed: &'static str },
    /// A layout's count disagrees with its mines.
    #[error("{cell} says {found}, but {actual} of its neighbours are mines: correct it or write .")]
    #[allow(missing_docs)]
    WrongCount { cell: Cell, found: u8, actual: u8 },
    /// A layout is all mines.
    #[error("every cell is a mine: at least one must be safe")]
    NoSafeCell,
}

impl RowsError {
    /// Returns the row that caused the error, if a single row did.
    pub(crate) fn row(&self) -> Option<usize> {
        match self {
            Self::Ragged { row, .. } => Some(usize::from(*row)),
            Self::Symbol { cell, .. } | Self::WrongCount { cell, .. } => Some(cell.row.into()),
            Self::Empty | Self::TooLarge | Self::NoSafeCell => None,
        }
    }
}

impl<T: Copy> Grid<T> {
    /// Parses each ASCII character with `read`. The text `allowed` lists the valid characters for
    /// an error message.
    pub fn parse(
        rows: &[impl AsRef<str>],
        allowed: &'static str,
        read: impl Fn(char) -> Option<T>,
    ) -> Result<Self, RowsError> {
        let size = measure(rows)?;
        // A lookup table is faster than a match here, because the processor cannot predict the
        // branches.
        let table: [Option<T>; 128] = std::array::from_fn(|code| read(char::from(code as u8)));
        let look_up = |symbol: char| table.get(symbol as usize).copied().flatten();
        let mut values = Vec::with_capacity(size.area());
        for (row, text) in (0..).zip(rows) {
            for (col, found) in (0..).zip(text.as_ref().chars()) {
                let refusal = || RowsError::Symbol { cell: Cell { row, col }, found, allowed };
                values.push(look_up(found).ok_or_else(refusal)?);
            }
        }
        Ok(Self::from_values(size, values))
    }
}

fn measure(rows: &[impl AsRef<str>]) -> Result<Size, RowsError> {
    let widths: Vec<_> = rows.iter().map(|row| row.as_ref().chars().count()).collect();
    if rows.len() > MAX_SIDE || widths.iter().any(|&width| width > MAX_SIDE) {
        return Err(RowsError::TooLarge);
    }
    let expected = widths.first().copied().unwrap_or(0);
    if let Some((row, found)) = (0..).zip(widths).find(|&(_, width)| width != expected) {
        return Err(RowsError::Ragged { row, found, expected });
    }
    Size::new(rows.len(), expected).ok_or(RowsError::Empty)
}

/// Returns the count that a character from `0` to `8` stands for.
pub fn count_of(symbol: char) -> Option<u8> {
    symbol.to_digit(9).map(|count| count as u8)
}

/// Returns the character for a count from 0 to 8.
pub fn digit(count: u8) -> char {
    char::from(b'0' + count)
}
