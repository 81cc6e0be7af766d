//! What a player sees.

use super::{Cell, Grid, RowsError, Size, count_of, digit};

/// The open counts of a board and its mine total: all that a player has to go on.
///
/// Flags and question marks are opinions, so a position holds them as covered cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    counts: Grid<Option<u8>>,
    mines: usize,
}

impl Position {
    pub(crate) fn new(counts: Grid<Option<u8>>, mines: usize) -> Self {
        Self { counts, mines }
    }

    /// A board with nothing open.
    pub(crate) fn blank(size: Size, mines: usize) -> Self {
        Self::new(Grid::filled(size, None), mines)
    }

    /// Reads rows of `#`, `F`, `?` (all covered) and `0` to `8`; `mines` is the board's total.
    pub fn from_rows(rows: &[impl AsRef<str>], mines: usize) -> Result<Self, RowsError> {
        let counts = Grid::parse(rows, "#, F, ? or a count from 0 to 8", |symbol| match symbol {
            '#' | 'F' | '?' => Some(None),
            _ => count_of(symbol).map(Some),
        })?;
        Ok(Self { counts, mines })
    }

    /// The board's rows and columns.
    pub fn size(&self) -> Size {
        self.counts.size()
    }

    /// The total of mines.
    pub fn mines(&self) -> usize {
        self.mines
    }

    /// The count that a cell shows, if it is open.
    pub fn count(&self, cell: Cell) -> Option<u8> {
        self.counts.get(cell)?
    }

    /// The cells that are not open, in row order.
    pub fn covered_cells(&self) -> impl Iterator<Item = Cell> {
        self.counts.cells_where(|count| count.is_none())
    }

    /// One string a row, of `#` and counts: the reverse of [`Self::from_rows`].
    pub fn to_rows(&self) -> Vec<String> {
        self.counts.draw(|count| count.map_or('#', digit))
    }

    pub(crate) fn open(&mut self, cell: Cell, count: u8) {
        self.counts[cell] = Some(count);
    }

    /// The count of each open cell, and `None` for each covered one.
    pub(crate) fn counts(&self) -> &Grid<Option<u8>> {
        &self.counts
    }
}
